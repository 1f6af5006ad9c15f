// Colours for LLVM IR and SPIR-V assembly. Both can be told line by line, so only what is on screen is ever read.

import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";

const NAME = String.raw`(?:"[^"]*"|[-\w$.\\]+)`;

/** In order of precedence. Each name but `local` is a class `tok-NAME`. */
const TOKENS = {
  comment: ";.*",
  label: String.raw`^[-\w$.]+:(?=\s*(?:;|$))|(?<=label )%${NAME}`,
  string: String.raw`(?:\bc|!)?"[^"]*"?`,
  local: `%${NAME}`,
  global: `[@$]${NAME}`,
  meta: `[!#^]${NAME}|!`,
  field: String.raw`\b[a-zA-Z]\w*:`,
  type: String.raw`\b(?:i\d+|void|ptr|half|bfloat|float|double|x86_(?:fp80|mmx|amx)|(?:ppc_)?fp128|label|metadata|token|opaque)\b`,
  number: String.raw`-?\b(?:[usf]?0x[\w.]+|\d+(?:\.\d*)?(?:[eE][-+]?\d+)?)|\b(?:true|false|null|undef|poison|zeroinitializer|none|(?:DW_|DIFlag|DISPFlag)\w+)\b`,
  keyword: String.raw`(?<=^\s*(?:%${NAME} = )?(?:(?:must|no)?tail )?)[a-zA-Z]\w*(?![\w.])|\b(?:global|constant|alias|ifunc|distinct|to)\b`,
  word: String.raw`\b[a-zA-Z_][\w.]*`,
};

const KINDS = Object.keys(TOKENS);
const PATTERN = new RegExp(`(${Object.values(TOKENS).join(")|(")})`, "g");
const MARKS = new Map(KINDS.map((kind) => [kind, Decoration.mark({ class: `tok-${kind}` })]));

function* tokens(line: string) {
  for (const match of line.matchAll(PATTERN)) {
    const kind = KINDS[match.indexOf(match[0], 1) - 1] ?? "word";
    // Locals keep the colour of the text, and each element less makes a screenful quicker to draw.
    if (kind !== "local") yield { kind, from: match.index, to: match.index + match[0].length };
  }
}

/** A line as alternating classes and pieces of text, for code outside the editor. */
export function tokenize(line: string): string[] {
  const pieces: string[] = [];
  let end = 0;
  for (const { kind, from, to } of tokens(line)) {
    if (from > end) pieces.push("", line.slice(end, from));
    pieces.push(`tok-${kind}`, line.slice(from, to));
    end = to;
  }
  if (end < line.length) pieces.push("", line.slice(end));
  return pieces;
}

function colour(view: EditorView): DecorationSet {
  const marks = [];
  for (const visible of view.visibleRanges) {
    let start = visible.from;
    for (const line of view.state.sliceDoc(visible.from, visible.to).split("\n")) {
      for (const { kind, from, to } of tokens(line)) marks.push(MARKS.get(kind)?.range(start + from, start + to) ?? []);
      start += line.length + 1;
    }
  }
  return Decoration.set(marks.flat());
}

export const highlighting = ViewPlugin.define(
  (view) => ({
    marks: colour(view),
    update(update: ViewUpdate) {
      if (update.docChanged || update.viewportChanged) this.marks = colour(update.view);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);
