// Loads the WebAssembly, once and only when it is needed.

import instantiate from "./glue.js";

let read = (url: URL): Promise<unknown> => fetch(url);
let loading: Promise<unknown> | undefined;

/** For a platform whose `fetch` does not read the package's own files. */
export function readWith(reader: typeof read) {
  read = reader;
}

/**
 * Loads irlens's WebAssembly. Each other function does so itself; call this first to load it early, or to say where it
 * is if your bundler does not follow `new URL(..., import.meta.url)`.
 *
 * @param wasm The address or the bytes of `irlens/irlens.wasm`.
 */
export async function load(wasm?: string | URL | ArrayBuffer | Uint8Array): Promise<void> {
  const attempt = (loading ??= instantiate({
    module_or_path: wasm ?? read(new URL("./irlens.wasm", import.meta.url)),
  }));
  try {
    await attempt;
  } catch (error) {
    // The network may be back at the next call.
    if (loading === attempt) loading = undefined;
    throw error;
  }
}
