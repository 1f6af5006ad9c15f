// Fetches the two builds of the analysis worker, each at most once.

export type Build = "lean" | "full";

export interface Program {
  /**
   * A `blob:` URL. A worker that starts from one is bound by the page's content security policy; one that starts from
   * a file is bound only by the headers that the host sends with it.
   */
  script: string;
  module: WebAssembly.Module;
}

const programs = new Map<Build, Promise<Program>>();
/** After a first visit, the service worker holds the whole site. */
let hasFullBuild = "serviceWorker" in navigator && navigator.serviceWorker.controller !== null;

/** The build that gives a verdict soonest. */
export const buildAtHand = (): Build => (hasFullBuild ? "full" : "lean");

async function fetchFile(name: string): Promise<Response> {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${name}`);
  return response;
}

async function download(build: Build): Promise<Program> {
  const [source, module] = await Promise.all([
    fetchFile(`${build}-worker.js`).then((response) => response.text()),
    // Not every static host gives the type that streaming demands.
    fetchFile(`${build}_bg.wasm`).then((response) =>
      response.headers.get("content-type") === "application/wasm"
        ? WebAssembly.compileStreaming(response)
        : response.arrayBuffer().then((bytes) => WebAssembly.compile(bytes)),
    ),
  ]);
  hasFullBuild ||= build === "full";
  return { script: URL.createObjectURL(new Blob([source], { type: "text/javascript" })), module };
}

export function program(build: Build): Promise<Program> {
  const loading = programs.get(build) ?? download(build);
  programs.set(build, loading);
  loading.catch(() => programs.delete(build));
  return loading;
}
