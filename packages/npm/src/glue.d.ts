// What wasm-bindgen writes for `../wasm`.

export default function instantiate(options: { module_or_path: unknown }): Promise<unknown>;

export function check(reading: string, options: string, input: Uint8Array): string;
export function inspect(reading: string, options: string, input: Uint8Array): string;
export function print(reading: string, options: string, input: Uint8Array): string;
export function versions(reading: string, options: string, input: Uint8Array): string;
export function diff(reading: string, options: string, before: Uint8Array, after: Uint8Array): string;
export function run(reading: string, options: string, input: Uint8Array, stdin: Uint8Array): string;
