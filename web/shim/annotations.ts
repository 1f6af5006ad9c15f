// What the analysis draws into the editor: hints, folds, skipped text, and the place that a chosen row stands for.

import { foldGutter, foldService } from "@codemirror/language";
import { type EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";

/** In UTF-16 units, as the editor counts. */
export interface Range {
  start: number;
  end: number;
}

export interface Annotations {
  hints: [at: number, text: string][];
  folds: Range[];
  skipped: Range[];
}

/** Decorations that follow edits until they are replaced. */
export function layer() {
  const replace = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (value, { effects, changes }) => effects.find((effect) => effect.is(replace))?.value ?? value.map(changes),
  });
  return { replace, field };
}

const hints = layer();
const folds = layer();
const skipped = layer();
const chosen = layer();

export class Hint extends WidgetType {
  constructor(
    private readonly text: string,
    private readonly className = "hint",
  ) {
    super();
  }

  override eq(other: Hint) {
    return other.text === this.text && other.className === this.className;
  }

  toDOM() {
    const hint = Object.assign(document.createElement("span"), { className: this.className });
    // Drawn by CSS, so that it is no part of the editor's text.
    hint.dataset.hint = this.text;
    return hint;
  }
}

function marks(ranges: Range[], className: string): DecorationSet {
  const mark = Decoration.mark({ class: className });
  return Decoration.set(
    ranges.filter(({ start, end }) => start < end).map(({ start, end }) => mark.range(start, end)),
    true,
  );
}

export function annotate(annotations: Annotations) {
  const widgets = annotations.hints.map(([at, text]) =>
    Decoration.widget({ widget: new Hint(text), side: 1 }).range(at),
  );
  return [
    hints.replace.of(Decoration.set(widgets, true)),
    folds.replace.of(marks(annotations.folds, "")),
    skipped.replace.of(marks(annotations.skipped, "skipped")),
  ];
}

export const choose = (ranges: Range[]) => chosen.replace.of(marks(ranges, "chosen"));

export const hasChosen = (state: EditorState) => state.field(chosen.field).size > 0;

export const annotations: Extension = [
  [hints.field, folds.field, skipped.field, chosen.field],
  EditorView.outerDecorations.from(skipped.field),
  EditorView.decorations.from(hints.field),
  EditorView.outerDecorations.from(chosen.field),
  EditorView.decorations.from(chosen.field, (set) => (view) => {
    const first = set.iter();
    const line = Decoration.line({ class: "chosen-line" });
    return first.value ? Decoration.set(line.range(view.state.doc.lineAt(first.from).from)) : Decoration.none;
  }),
  foldService.of((state, lineStart, lineEnd) => {
    let fold = null as { from: number; to: number } | null;
    state.field(folds.field).between(lineStart, lineEnd, (from, to) => {
      if (from >= lineStart && to > lineEnd) fold ??= { from: lineEnd, to };
    });
    return fold;
  }),
  foldGutter({
    markerDOM: (open) => Object.assign(document.createElement("span"), { className: open ? "twisty open" : "twisty" }),
    foldingChanged: ({ state, startState }) => state.field(folds.field) !== startState.field(folds.field),
  }),
];
