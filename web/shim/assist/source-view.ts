// A source file below the IR, with its lines linked to their instructions both ways.

import { standardKeymap } from "@codemirror/commands";
import { EditorState, type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import * as cm from "@codemirror/view";
import { layer } from "../annotations";
import { ask, type Host } from "./host";

const { Decoration, EditorView } = cm;

type Side = "source" | "ir";

class HasCode extends cm.GutterMarker {
  override elementClass = "has-code";
}

const HAS_CODE = new HasCode();
const LINKED = Decoration.line({ class: "linked-line" });
const linked = layer();
const setCode = StateEffect.define<RangeSet<cm.GutterMarker>>();
const code = StateField.define<RangeSet<cm.GutterMarker>>({
  create: () => RangeSet.of<cm.GutterMarker>([]),
  update: (old, { effects }) => effects.find((effect) => effect.is(setCode))?.value ?? old,
  provide: (field) => cm.gutterLineClass.from(field),
});

/** Both editors have this. */
export const linkedLines: Extension = [linked.field, EditorView.decorations.from(linked.field)];

/** Hears when the cursor moves, or the user comes back to it. Typing is no move. */
export const onMove = (listener: () => void) =>
  EditorView.updateListener.of(({ selectionSet, focusChanged, docChanged, view }) => {
    if (!docChanged && (selectionSet || (focusChanged && view.hasFocus))) listener();
  });

/** Marks the lines at some offsets, and may bring the first into view. */
function mark(view: cm.EditorView, offsets: number[], scrolls: boolean) {
  const starts = [...new Set(offsets.map((at) => view.state.doc.lineAt(at).from))];
  const scroll = starts.slice(0, scrolls ? 1 : 0).map((at) => EditorView.scrollIntoView(at, { yMargin: 64 }));
  view.dispatch({ effects: [linked.replace.of(Decoration.set(starts.map((at) => LINKED.range(at)))), ...scroll] });
}

export class SourceView {
  readonly view: cm.EditorView;
  /** As the debug info has it. */
  private path: string | undefined;
  /** Counts the user's moves, so that only the last one is followed. */
  private moves = 0;
  private leader: Side = "ir";

  constructor(
    private readonly host: Host,
    readonly name: string,
    text: string,
  ) {
    const extensions = [
      [linkedLines, code, cm.lineNumbers(), cm.drawSelection(), cm.highlightSpecialChars()],
      cm.keymap.of(standardKeymap),
      EditorState.readOnly.of(true),
      EditorView.contentAttributes.of({ "aria-label": `Source file ${name}`, inputmode: "none", tabindex: "0" }),
      onMove(() => void this.follow("source")),
    ];
    this.view = new EditorView({ doc: text, extensions });
  }

  /** Links it to the IR as that now stands. The result is nothing if the debug info does not name it. */
  async link() {
    const found = await ask(this.host, "SourceFile", { name: this.name });
    const { doc } = this.view.state;
    const lines = found?.lines.filter((line) => line <= doc.lines) ?? [];
    this.path = found?.path;
    this.view.dispatch({ effects: setCode.of(RangeSet.of(lines.map((line) => HAS_CODE.range(doc.line(line).from)))) });
    void this.follow(this.leader);
    return found && { path: found.path, isTooShort: lines.length < found.lines.length };
  }

  /** Marks the line at one editor's cursor, and its instructions. That editor stays where it is. */
  async follow(leader: Side) {
    const [{ path, host, view }, move] = [this, ++this.moves];
    const { doc } = view.state;
    this.leader = leader;
    if (!path) return;
    const cursor = (leader === "ir" ? host.view : view).state.selection.main.head;
    const line = leader === "ir" ? await ask(host, "SourceLine", { path, cursor }) : doc.lineAt(cursor).number;
    const instructions = line && move === this.moves ? await ask(host, "SourceInstructions", { path, line }) : [];
    if (move !== this.moves) return;
    mark(view, line && line <= doc.lines ? [doc.line(line).from] : [], leader === "ir");
    mark(host.view, instructions?.map(({ start }) => start) ?? [], leader === "source");
  }

  close() {
    this.moves++;
    this.view.destroy();
    mark(this.host.view, [], false);
  }
}
