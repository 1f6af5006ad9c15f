// Lays out the graphs that the page draws, and saves them.

import { download } from "./browser";

type Size = [width: number, height: number];
type Point = [x: number, y: number];
type Edge = [from: number, to: number, labelWidth: number];
type Layout = [Size, centres: Point[], edges: [route: Point[], label: Point][]];

export async function layOut(nodes: Size[], edges: Edge[]): Promise<Layout> {
  const { graphlib, layout } = await import("@dagrejs/dagre");
  const graph = new graphlib.Graph({ multigraph: true });
  const whole = { nodesep: 28, ranksep: 40, marginx: 16, marginy: 16, width: 0, height: 0 };
  graph.setGraph(whole);
  // dagre writes its results into these objects.
  const boxes = nodes.map(([width, height], index) => {
    const box = { width, height, x: 0, y: 0 };
    graph.setNode(String(index), box);
    return box;
  });
  const routes = edges.map(([from, to, width], index) => {
    const route = { width, height: width && 14, labelpos: "c", x: 0, y: 0, points: [] as { x: number; y: number }[] };
    graph.setEdge(String(from), String(to), route, String(index));
    return route;
  });
  layout(graph);
  const point = ({ x, y }: { x: number; y: number }): Point => [x, y];
  return [
    [whole.width, whole.height],
    boxes.map(point),
    routes.map((route) => [route.points.map(point), point(route)]),
  ];
}

const PAINT = [
  "fill",
  "stroke",
  "stroke-width",
  "stroke-dasharray",
  "font",
  "text-anchor",
  "paint-order",
  "white-space",
];

/** Saves a drawing with the colours that it has on screen, so that it needs no style sheet. */
export function saveSvg(name: string, drawing: SVGSVGElement) {
  const copy = drawing.cloneNode(true) as SVGSVGElement;
  const originals = drawing.querySelectorAll("*");
  copy.querySelectorAll<SVGElement>("*").forEach((element, index) => {
    const style = getComputedStyle(originals.item(index));
    for (const property of PAINT) element.style.setProperty(property, style.getPropertyValue(property));
  });
  copy.style.background = getComputedStyle(document.body).backgroundColor;
  download(name, new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" }));
}
