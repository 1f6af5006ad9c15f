// Hides the text that is only debug info. The cursor's line always shows whole, so no edit happens out of sight.

import { type EditorState, type Extension, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Range } from "../annotations";

const LINES = Decoration.replace({ block: true });
const ATTACHMENT = Decoration.replace({});
/** Strings and comments are matched only to be passed over. */
const ATTACHMENTS = /"[^"]*"|;.*|(,? !(?:dbg|DIAssignID) !\d+)/g;

/** With the runs of whole lines to hide; with none, nothing is hidden at all. */
export const hide = StateEffect.define<Range[] | undefined>();

/** Without the lines from one offset to another. */
function without(runs: DecorationSet, doc: Text, from: number, to: number) {
  const [start, end] = [doc.lineAt(from).from, doc.lineAt(to).to];
  const add: ReturnType<typeof LINES.range>[] = [];
  runs.between(start, end, (runStart, runEnd) => {
    if (runStart < start) add.push(LINES.range(runStart, start - 1));
    if (runEnd > end) add.push(LINES.range(end + 1, runEnd));
  });
  return runs.update({ filterFrom: start, filterTo: end, filter: () => false, add, sort: true });
}

const hidden = StateField.define<DecorationSet | undefined>({
  create: () => undefined,
  update(runs, { effects, changes, newDoc }) {
    const given = effects.find((effect) => effect.is(hide));
    if (given) return given.value && Decoration.set(given.value.map(({ start, end }) => LINES.range(start, end)));
    if (!runs || changes.empty) return runs;
    let [from, to] = [newDoc.length, 0];
    changes.iterChangedRanges((_from, _to, newFrom, newTo) => ([from, to] = [Math.min(from, newFrom), newTo]));
    return without(runs.map(changes), newDoc, from, to);
  },
});

function lines(state: EditorState) {
  const [runs, { head }] = [state.field(hidden), state.selection.main];
  return runs ? without(runs, state.doc, head, head) : Decoration.none;
}

function attachments({ state, viewportLineBlocks }: EditorView) {
  if (!state.field(hidden)) return Decoration.none;
  const current = state.doc.lineAt(state.selection.main.head).from;
  const shown = viewportLineBlocks.map(({ from }) => state.doc.lineAt(from)).filter(({ from }) => from !== current);
  const within = ({ from, text }: { from: number; text: string }) =>
    [...text.matchAll(ATTACHMENTS)].flatMap(({ index, 1: attachment }) =>
      attachment ? ATTACHMENT.range(from + index, from + index + attachment.length) : [],
    );
  return Decoration.set(shown.flatMap(within));
}

export const noise: Extension = [
  hidden,
  EditorView.decorations.compute([hidden, "selection"], lines),
  EditorView.decorations.of(attachments),
];
