// Between UTF-8 and the editor's text. Both ways go a piece at a time, as a document may be very large.

import { Text } from "@codemirror/state";

/** One array of all the lines would keep the garbage collector busy. */
const PIECE_BYTES = 1 << 18;
const SLICE_CHARS = 500_000;

export type Bytes = Uint8Array<ArrayBuffer>;
export type Content = Text | Bytes;

function* pieces(utf8: Uint8Array) {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  for (let end = PIECE_BYTES; end - PIECE_BYTES < utf8.length; end += PIECE_BYTES) {
    yield decoder.decode(utf8.subarray(end - PIECE_BYTES, end), { stream: end < utf8.length });
  }
}

const append = (doc: Text, piece: string) => doc.append(Text.of(piece.split("\n")));

export const decode = (utf8: Uint8Array): Text => Array.from(pieces(utf8)).reduce(append, Text.empty);

/** Signs that the worker will show another text than the file's own: it is binary, or in need of cleaning. */
const NOT_PLAIN = ["\0", "\r", "\ufeff", "\ufffd"];

/** A file's text, if the file looks as if it can be shown as it stands. */
export function decodeIfPlain(file: Uint8Array): Text | undefined {
  let doc = Text.empty;
  for (const piece of pieces(file)) {
    if (NOT_PLAIN.some((sign) => piece.includes(sign))) return undefined;
    doc = append(doc, piece);
  }
  return doc;
}

/** Pauses between slices, so that a large document does not hold up typing. */
export async function toBlob(content: Content): Promise<Blob> {
  if (content instanceof Uint8Array) return new Blob([content]);
  const parts: Blob[] = [];
  for (let from = 0; from < content.length;) {
    if (from > 0) await new Promise((resume) => setTimeout(resume));
    // Ending at a line's end keeps surrogate pairs whole.
    const { to } = content.lineAt(Math.min(from + SLICE_CHARS, content.length));
    parts.push(new Blob([content.sliceString(from, to)]));
    from = to;
  }
  return new Blob(parts);
}
