// The glue that wasm-bindgen writes for the Rust programs. web/bundle.ts gives it these names.

declare module "@irlens/page" {
  export default function start(): Promise<unknown>;
}

declare module "@irlens/worker" {
  export default function start(from: { module_or_path: WebAssembly.Module }): Promise<{ memory: WebAssembly.Memory }>;
  export function serve(
    revision: number,
    request: unknown,
    attachment: Uint8Array,
  ): [outcome: import("./messages").Reply["outcome"], attachment: Uint8Array<ArrayBuffer> | undefined];
}
