// Tells a source file from IR, and reads it.

import { ask, type Host } from "./host";

/** Twice the size of SQLite in one file. */
const MAX_BYTES = 20_000_000;
const HEAD_BYTES = 1 << 16;
const BINARY_OR_IR = /\0|^(?:de(?:fine|clare) .*@|; ModuleID|source_filename =|target \w+ = "| *OpCapability )/m;

/** In UTF-8, or in UTF-16 behind its byte order mark. */
export async function textOf(file: Blob) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const mark = bytes.subarray(0, 2).join();
  return new TextDecoder({ "255,254": "utf-16le", "254,255": "utf-16be" }[mark]).decode(bytes);
}

export const mayBeSource = async (file: File) =>
  file.size <= MAX_BYTES && !BINARY_OR_IR.test(await textOf(file.slice(0, HEAD_BYTES)));

/** A lone file that the document's debug info names, or the one of two that the other names. */
export async function sourceAmong(host: Host, files: File[]): Promise<File | undefined> {
  const fits = await Promise.all(files.map(mayBeSource));
  const [source, [module]] = [files[fits.indexOf(true)], files.filter((_, index) => !fits[index])];
  if (!source) return undefined;
  if (files.length === 1) return (await ask(host, "SourceFile", { name: source.name })) && source;
  // Bitcode has the names of files as plain bytes too.
  return module && (await module.text()).includes(source.name) ? source : undefined;
}
