// CodeMirror behind the few calls that the page needs. The document lives here, and never in Rust's state.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { foldKeymap } from "@codemirror/language";
import { type Diagnostic, lintGutter, nextDiagnostic, previousDiagnostic, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { ChangeSet, Compartment, EditorState, type Extension, Text } from "@codemirror/state";
import * as view from "@codemirror/view";
import { annotate, type Annotations, annotations, choose, hasChosen, type Range } from "./annotations";
import { highlighting } from "./syntax";

interface Fix {
  title: string;
  edits: [Range, string][];
}

interface Problem {
  severity: "error" | "warning" | "note";
  code: string;
  message: string;
  place?: { range: Range };
  fix?: Fix;
}

interface EditorListeners {
  edit: (replacedAll: boolean) => void;
  /** The user has paused after typing, and the verdict is in. */
  pause: () => void;
  /** The user moved the cursor. */
  cursor: (at: number) => void;
  definition: (at: number) => void;
  references: (at: number) => void;
  hover: (at: number) => Promise<[Range, HTMLElement] | undefined>;
  annotations: (start: number, end: number) => Promise<Annotations | undefined>;
}

const { EditorView } = view;
/** The panels wait for a pause, or each keystroke would queue behind the rebuilding of their rows. */
const PAUSE_MS = 200;
/** A large file is split into lines a piece at a time: one array of them all keeps the garbage collector busy. */
const PIECE_BYTES = 1 << 18;
const lock = new Compartment();

export class Editor {
  private readonly view: view.EditorView;
  private readonly extensions: Extension;
  /** The edits that the worker has not been sent; nothing while it lacks the document altogether. */
  private unsent: ChangeSet | undefined;
  private problems: Problem[] = [];
  /** The document that `problems` describes. */
  private checked: Text | undefined;
  private readonly jumps: number[] = [];
  private annotating: number | undefined;
  private typing = false;
  private pausing: number | undefined;

  constructor(private readonly on: EditorListeners) {
    const atCursor = (listener: (at: number) => void) => () => {
      listener(this.view.state.selection.main.head);
      return true;
    };
    this.extensions = [
      view.lineNumbers(),
      lintGutter(),
      annotations,
      highlighting,
      // A phone is too narrow to read long lines by scrolling.
      matchMedia("(width < 760px)").matches ? EditorView.lineWrapping : [],
      history(),
      search({ top: true }),
      highlightSelectionMatches(),
      view.drawSelection(),
      view.highlightActiveLine(),
      view.highlightActiveLineGutter(),
      view.highlightSpecialChars({ addSpecialChars: /[\u00a0\u202a-\u202c\u2068]/ }),
      view.placeholder("Paste LLVM IR or SPIR-V assembly, or drop a file."),
      view.hoverTooltip((_, at, side) => this.tooltip(side < 0 ? at - 1 : at), { hideOnChange: true }),
      view.keymap.of([
        { key: "F12", run: atCursor(on.definition), shift: atCursor(on.references) },
        { key: "Mod-b", run: atCursor(on.definition), shift: atCursor(on.references) },
        { key: "Mod-i", run: atCursor(this.showHover) },
        { key: "Mod-.", run: atCursor(this.fixAt) },
        { key: "Alt-b", mac: "Ctrl--", run: atCursor(this.jumpBack) },
        { key: "F8", run: nextDiagnostic, shift: previousDiagnostic },
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
        ...foldKeymap,
      ]),
      EditorState.languageData.of(() => [{ commentTokens: { line: ";" } }]),
      // The core drops a byte order mark, which would put its offsets out of step with the editor's.
      EditorView.clipboardInputFilter.of((text) => text.replace(/^\ufeff/, "")),
      EditorView.contentAttributes.of({ "aria-label": "IR source", tabindex: "0" }),
      EditorView.domEventHandlers({ click: this.followClick }),
      EditorView.updateListener.of(this.updated),
    ];
    this.view = new EditorView({ extensions: [this.extensions, lock.of(EditorState.readOnly.of(true))] });
  }

  mount(parent: Element) {
    parent.append(this.view.dom);
  }

  prepare(utf8: Uint8Array): Text {
    const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    let doc = Text.empty;
    for (let end = PIECE_BYTES; end - PIECE_BYTES < utf8.length; end += PIECE_BYTES) {
      const piece = decoder.decode(utf8.subarray(end - PIECE_BYTES, end), { stream: end < utf8.length });
      doc = doc.append(Text.of(piece.split("\n")));
    }
    return doc;
  }

  /** Starts on a new document. The worker already has a prepared one, and need not be sent it. */
  load(doc: string | Text) {
    const known = typeof doc !== "string";
    this.view.setState(EditorState.create({ doc, extensions: [this.extensions, lock.of([])] }));
    this.view.dispatch({ effects: EditorView.scrollIntoView(0, { yMargin: 40 }) });
    this.unsent = known ? ChangeSet.empty(this.view.state.doc.length) : undefined;
    this.jumps.length = 0;
    this.typing = false;
    clearTimeout(this.pausing);
  }

  /** Refuses edits while another document is on its way, as they would be lost. */
  setLocked(locked: boolean) {
    this.view.dispatch({ effects: lock.reconfigure(EditorState.readOnly.of(locked)) });
  }

  isTyping(): boolean {
    return this.typing;
  }

  snapshot(): Text {
    return this.view.state.doc;
  }

  /** The worker has lost the document. */
  resend() {
    this.unsent = undefined;
  }

  /** All edits since the last call as one replacement in the worker's text; with no range, of all of it. */
  takeEdit(): [replaced: Range | undefined, inserted: Uint8Array] {
    const { doc } = this.view.state;
    const changes = this.unsent;
    this.unsent = ChangeSet.empty(doc.length);
    if (!changes) return [undefined, new TextEncoder().encode(doc.toString())];
    let [start, end] = [changes.length, changes.length];
    changes.iterChangedRanges((from, to) => {
      [start, end] = [Math.min(start, from), to];
    });
    return [{ start, end }, new TextEncoder().encode(doc.sliceString(start, end + doc.length - changes.length))];
  }

  setProblems(problems: Problem[]) {
    const diagnostics = problems.flatMap(({ severity, code, message, place, fix }): Diagnostic[] => {
      if (!place) return [];
      const apply = () => {
        if (fix) this.applyFix(fix);
      };
      return [
        {
          ...this.current(place.range),
          severity: severity === "note" ? "info" : severity,
          source: code,
          message,
          renderMessage: () => prose(message),
          actions: fix ? [{ name: fix.title.replaceAll("`", ""), apply }] : [],
        },
      ];
    });
    this.problems = problems;
    this.checked = this.unsent?.empty ? this.view.state.doc : undefined;
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
    this.requestAnnotations();
    if (this.typing && this.checked) this.pausing = window.setTimeout(this.paused, PAUSE_MS);
  }

  private readonly paused = () => {
    this.on.cursor(this.view.state.selection.main.head);
    this.stopTyping();
  };

  private stopTyping() {
    this.typing = false;
    clearTimeout(this.pausing);
    this.on.pause();
  }

  applyFix({ edits }: Fix) {
    if (this.view.state.readOnly || this.view.state.doc !== this.checked) return;
    const changes = edits.map(([{ start, end }, insert]) => ({ from: start, to: end, insert }));
    const selection = changes[0] && { anchor: changes[0].from };
    this.view.dispatch({ changes, selection, scrollIntoView: true, annotations: isolateHistory.of("full") });
    this.view.focus();
  }

  /** Marks a place and brings it into view. A jump also takes the keyboard there, and can be undone. */
  show(range: Range, jump: boolean) {
    const { from, to } = this.current(range);
    const inView = this.view.coordsAtPos(from);
    const { top, bottom } = this.view.scrollDOM.getBoundingClientRect();
    const y = inView && inView.top > top && inView.bottom < bottom ? "nearest" : "center";
    if (jump) this.jumps.push(this.view.state.selection.main.head);
    if (this.typing && this.checked) this.stopTyping();
    this.view.dispatch({
      selection: { anchor: from },
      effects: [choose([{ start: from, end: to }]), EditorView.scrollIntoView(from, { y, xMargin: 120 })],
    });
    if (jump) this.view.focus();
  }

  /** Where `text` first stands, for an example that opens on a point of interest. */
  find(text: string): number | undefined {
    const at = this.view.state.doc.toString().indexOf(text);
    return at < 0 ? undefined : at;
  }

  /** Carries a range in the worker's text over the edits made since. */
  private current({ start, end }: Range) {
    const changes = this.unsent ?? ChangeSet.empty(this.view.state.doc.length);
    const map = (at: number) => changes.mapPos(Math.min(at, changes.length));
    return { from: map(start), to: map(end) };
  }

  private readonly updated = (update: view.ViewUpdate) => {
    if (update.docChanged) {
      this.unsent = this.unsent?.compose(update.changes);
      this.typing = true;
      clearTimeout(this.pausing);
      this.on.edit(replacesAll(update.changes));
    } else if (update.viewportChanged) {
      this.requestAnnotations();
    }
    if (update.docChanged || update.transactions.some((transaction) => transaction.isUserEvent("select"))) {
      if (!update.docChanged) this.on.cursor(update.state.selection.main.head);
      if (hasChosen(update.state)) this.view.dispatch({ effects: choose([]) });
    }
  };

  private requestAnnotations() {
    clearTimeout(this.annotating);
    this.annotating = window.setTimeout(() => {
      const { viewport, state } = this.view;
      void this.on.annotations(viewport.from, viewport.to).then((found) => {
        if (found && this.view.state.doc === state.doc) this.view.dispatch({ effects: annotate(found) });
      });
    }, 40);
  }

  private async tooltip(at: number): Promise<view.Tooltip | null> {
    const { doc } = this.view.state;
    const found = await this.on.hover(at);
    if (!found || this.view.state.doc !== doc) return null;
    const [{ start, end }, dom] = found;
    return { pos: start, end, create: () => ({ dom }) };
  }

  private readonly showHover = (at: number) => {
    view.activateHover(this.view, at, 1, { until: (transaction) => transaction.docChanged || !!transaction.selection });
  };

  private readonly fixAt = (at: number) => {
    const line = this.view.state.doc.lineAt(at);
    const here = ({ place, fix }: Problem) =>
      fix && place && place.range.start <= line.to && place.range.end >= line.from;
    const fix = this.problems.find(here)?.fix;
    if (fix) this.applyFix(fix);
  };

  private readonly jumpBack = (at: number) => {
    const anchor = Math.min(this.jumps.pop() ?? at, this.view.state.doc.length);
    const effects = EditorView.scrollIntoView(anchor, { y: "center" });
    this.view.dispatch({ selection: { anchor }, effects, userEvent: "select" });
  };

  private readonly followClick = (event: MouseEvent) => {
    const at = event.ctrlKey || event.metaKey ? this.view.posAtCoords(event) : null;
    if (at !== null) this.on.definition(at);
  };
}

/** A paste over everything. The editor may have trimmed off what the two texts share at their ends. */
function replacesAll(changes: ChangeSet): boolean {
  let kept = 0;
  changes.iterGaps((_before, _after, length) => (kept += length));
  return kept <= changes.length / 20 && changes.newLength > kept + 1;
}

/** A sentence with code in backticks. */
function prose(text: string): Node {
  const sentence = document.createElement("span");
  text.split("`").forEach((piece, index) => {
    sentence.append(index % 2 ? Object.assign(document.createElement("code"), { textContent: piece }) : piece);
  });
  return sentence;
}
