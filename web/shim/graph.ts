// Lays out the graphs that the page draws, and saves them.

import { download } from "./browser";

type Size = [width: number, height: number];
type Point = [x: number, y: number];
type Edge = [from: number, to: number, labelWidth: number];
type Layout = [Size, centres: Point[], edges: [route: Point[], label: Point][]];

/** How far a loop stands out from its box. */
const LOOP_WIDTH = 28;

export async function layOut(nodes: Size[], edges: Edge[]): Promise<Layout> {
  const { graphlib, layout } = await import("@dagrejs/dagre");
  const graph = new graphlib.Graph({ multigraph: true });
  const whole = { nodesep: 28, ranksep: 40, marginx: 16, marginy: 16, width: 0, height: 0 };
  graph.setGraph(whole);
  // dagre misplaces an edge from a node to itself, so it only leaves room for one, on either side of the box.
  const loops = new Map(edges.flatMap(([from, to, label]) => (from === to ? [[from, LOOP_WIDTH + label]] : [])));
  // dagre writes its results into these objects.
  const boxes = nodes.map(([width, height], index) => {
    const box = { width: width + 2 * (loops.get(index) ?? 0), height, x: 0, y: 0, reach: width / 2 };
    graph.setNode(String(index), box);
    return box;
  });
  const routes = edges.map(([from, to, width], index) => {
    const route = { width, height: width && 14, labelpos: "c", x: 0, y: 0, points: [] as { x: number; y: number }[] };
    if (from !== to) graph.setEdge(String(from), String(to), route, String(index));
    return { from, to, route };
  });
  layout(graph);
  return [
    [whole.width, whole.height],
    boxes.map(({ x, y }) => [x, y]),
    routes.map(({ from, to, route }) => {
      const [source, target] = [boxes[from], boxes[to]];
      if (source && source === target) return loop(source, route.width);
      const points = route.points.map(({ x, y }, index): Point => {
        const box = index === 0 ? source : index === route.points.length - 1 ? target : undefined;
        return [box ? Math.min(Math.max(x, box.x - box.reach), box.x + box.reach) : x, y];
      });
      return [points, [route.x, route.y]];
    }),
  ];
}

/** Out of a box's right side and back into it, further up. */
function loop(box: { x: number; y: number; height: number; reach: number }, labelWidth: number): [Point[], Point] {
  const [side, rise] = [box.x + box.reach, box.height / 3];
  const far = side + LOOP_WIDTH - 4;
  const route: Point[] = [
    [side, box.y + rise],
    [far, box.y + rise],
    [far, box.y - rise],
    [side, box.y - rise],
  ];
  return [route, [side + LOOP_WIDTH + labelWidth / 2, box.y]];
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
