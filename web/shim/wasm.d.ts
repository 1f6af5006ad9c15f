// The glue that wasm-bindgen writes for the two Rust programs. web/bundle.ts gives it these names.

declare module "@irlens/page" {
  export default function start(): Promise<unknown>;
}

declare module "@irlens/worker" {
  export default function start(): Promise<{ memory: WebAssembly.Memory }>;
  export function answer(
    request: Uint8Array,
    attachment: Uint8Array,
  ): [Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>];
}
