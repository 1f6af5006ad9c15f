// What a run draws into the editor: breakpoints, the current instruction, and each value beside its line.

import { type EditorState, type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, gutterLineClass, GutterMarker, keymap, lineNumbers } from "@codemirror/view";
import { Hint, layer, type Range } from "./annotations";

export type Value = [at: number, text: string, isDefined: boolean];

class Breakpoint extends GutterMarker {
  override elementClass = "breakpoint";
}

const marker = new Breakpoint();
/** With the start of a line. */
const toggled = StateEffect.define<number>();
const scene = layer();

const breakpoints = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty as RangeSet<GutterMarker>,
  update(old, { changes, docChanged, effects, newDoc }) {
    if (!docChanged && !effects.some((effect) => effect.is(toggled))) return old;
    const lines = new Set(positions(old.map(changes)).map((at) => newDoc.lineAt(at).from));
    for (const effect of effects) if (effect.is(toggled) && !lines.delete(effect.value)) lines.add(effect.value);
    return RangeSet.of(
      [...lines].map((at) => marker.range(at)),
      true,
    );
  },
  provide: (field) => gutterLineClass.from(field),
});

function positions(set: RangeSet<GutterMarker>): number[] {
  const all = [];
  const cursor = set.iter();
  while (cursor.value) {
    all.push(cursor.from);
    cursor.next();
  }
  return all;
}

function toggle(view: EditorView, at: number) {
  view.dispatch({ effects: toggled.of(view.state.doc.lineAt(at).from) });
  return true;
}

/** The start of each line that has one. */
export const breakpointsOf = (state: EditorState) => positions(state.field(breakpoints));

export function drawScene({ doc }: EditorState, current: Range | undefined, values: Value[]) {
  const marks = values.map(([at, text, isDefined]) => {
    const widget = new Hint(text, isDefined ? "hint value" : "hint value poison");
    return Decoration.widget({ widget, side: 2 }).range(doc.lineAt(at).to);
  });
  if (current) marks.push(Decoration.line({ class: "current-line" }).range(doc.lineAt(current.start).from));
  const scroll = current ? [EditorView.scrollIntoView(current.start, { yMargin: 60 })] : [];
  return [scene.replace.of(Decoration.set(marks, true)), ...scroll];
}

export const debugging: Extension = [
  lineNumbers({ domEventHandlers: { click: (view, line) => toggle(view, line.from) } }),
  keymap.of([{ key: "F9", run: (view) => toggle(view, view.state.selection.main.head) }]),
  breakpoints,
  scene.field,
  EditorView.decorations.from(scene.field),
];
