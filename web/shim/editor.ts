// CodeMirror behind the few calls that the page needs. The document lives here, and never in Rust's state.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { foldKeymap } from "@codemirror/language";
import { type Diagnostic, lintGutter, nextDiagnostic, previousDiagnostic, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { ChangeSet, Compartment, EditorState, type Extension, StateEffect, type Text } from "@codemirror/state";
import * as view from "@codemirror/view";
import { annotate, type Annotations, annotations, choose, hasChosen, type Range } from "./annotations";
import type { Assistant } from "./assist";
import { breakpointsOf, debugging, drawScene, type Value } from "./debugging";
import { prose } from "./elements";
import { describe } from "./messages";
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

export interface Change {
  doc: Text;
  changes: ChangeSet;
  /** What was there is gone, so this is another document. */
  replacesAll: boolean;
  /** All of the text has just arrived, as by a paste. */
  isAllNew: boolean;
}

/** Each question is answered only if the text is still what it was when it was asked. */
interface EditorListeners {
  edit: (change: Change) => void;
  /** The user has paused after typing, and the verdict is in. */
  pause: () => void;
  /** The user moved the cursor. */
  cursor: (at: number) => void;
  definition: (at: number) => void;
  references: (at: number) => void;
  hover: (at: number) => Promise<[Range, HTMLElement] | undefined>;
  annotations: (start: number, end: number) => Promise<Annotations | undefined>;
  /** Any other question, as it travels. */
  ask: (question: object) => Promise<unknown>;
  /** Why something that the user asked for was not done. */
  refuse: (why: string) => void;
}

type Task = (assistant: Assistant) => Promise<void>;

const { EditorView } = view;
/**
 * The panels wait for a pause, or each keystroke would queue behind the rebuilding of their rows. That takes longer
 * in a longer document, and so does the wait.
 */
const pauseMs = (doc: Text) => Math.min(200 + doc.length / 20_000, 1500);
const lock = new Compartment();

export class Editor {
  private readonly view: view.EditorView;
  private readonly extensions: Extension[];
  /** The edits that the worker has not been sent; nothing while it lacks the document altogether. */
  private unsent: ChangeSet | undefined;
  /** Those of the text as it stands: nothing from an edit until its verdict. */
  private problems: Problem[] | undefined;
  private readonly jumps: number[] = [];
  private annotating: number | undefined;
  /** The browser is putting text in place of a selection of everything. */
  private isInputOverAll = false;
  private typing = false;
  private pausing: number | undefined;
  private assistant: Promise<Assistant> | undefined;
  private hasDebugInfo = false;
  private readonly awaitingVerdict: (() => void)[] = [];

  constructor(private readonly on: EditorListeners) {
    const atCursor = (listener: (at: number) => void) => () => {
      listener(this.view.state.selection.main.head);
      return true;
    };
    const assisted = (task: Task) => atCursor(this.withAssistant.bind(this, task));
    this.extensions = [
      debugging,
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
        { key: "F2", run: assisted((assistant) => assistant.rename()) },
        { key: "Shift-Alt-f", mac: "Shift-Ctrl-f", run: assisted((assistant) => assistant.format()) },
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
      EditorView.domEventHandlers({ click: this.followClick, beforeinput: this.noteSelection }),
      EditorView.updateListener.of(this.updated),
    ];
    this.view = new EditorView({ extensions: [this.extensions, lock.of(EditorState.readOnly.of(true))] });
  }

  mount(parent: Element) {
    parent.append(this.view.dom);
  }

  /** Starts on a new document, which the worker has not been sent. */
  load(doc: string | Text) {
    this.view.setState(EditorState.create({ doc, extensions: [this.extensions, lock.of([])] }));
    this.view.dispatch({ effects: EditorView.scrollIntoView(0, { yMargin: 40 }) });
    this.unsent = this.problems = undefined;
    this.jumps.length = 0;
    this.typing = false;
    clearTimeout(this.pausing);
  }

  /** Refuses edits while another document is on its way, as they would be lost. */
  setLocked(locked: boolean) {
    if (locked === this.view.state.readOnly) return;
    this.view.dispatch({ effects: lock.reconfigure(EditorState.readOnly.of(locked)) });
  }

  isTyping(): boolean {
    return this.typing;
  }

  snapshot(): Text {
    return this.view.state.doc;
  }

  utf8(): Uint8Array {
    return new TextEncoder().encode(this.view.state.doc.toString());
  }

  breakpoints(): number[] {
    return breakpointsOf(this.view.state);
  }

  /** Marks where a run stands, and puts its values beside their lines. */
  showScene(current: Range | undefined, values: Value[] = []) {
    this.view.dispatch({ effects: drawScene(this.view.state, current, values) });
  }

  holds(doc: Text): boolean {
    return this.view.state.doc.eq(doc);
  }

  /** The worker has the document as it stands. */
  markSent() {
    this.unsent = ChangeSet.empty(this.view.state.doc.length);
  }

  /** The worker has lost the document. */
  resend() {
    this.unsent = undefined;
  }

  /** All edits since the last call as one replacement in the worker's text; with no range, of all of it. */
  takeEdit(): [replaced: Range | undefined, inserted: Uint8Array] {
    const { doc } = this.view.state;
    const changes = this.unsent;
    this.markSent();
    if (!changes) return [undefined, this.utf8()];
    let [start, end] = [changes.length, changes.length];
    changes.iterChangedRanges((from, to) => {
      [start, end] = [Math.min(start, from), to];
    });
    return [{ start, end }, new TextEncoder().encode(doc.sliceString(start, end + doc.length - changes.length))];
  }

  setProblems(problems: Problem[], hasDebugInfo: boolean) {
    const diagnostics = problems.flatMap(({ severity, code, message, place, fix }, index): Diagnostic[] => {
      if (!place) return [];
      const apply = () => {
        if (this.problems === problems) this.applyFix(index);
      };
      return [
        {
          ...this.clamped(place.range),
          severity: severity === "note" ? "info" : severity,
          source: code,
          message,
          renderMessage: () => prose(message),
          actions: fix ? [{ name: fix.title.replaceAll("`", ""), apply }] : [],
        },
      ];
    });
    [this.problems, this.hasDebugInfo] = [problems, hasDebugInfo];
    for (const resume of this.awaitingVerdict.splice(0)) resume();
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
    this.requestAnnotations();
    clearTimeout(this.pausing);
    if (this.typing) this.pausing = window.setTimeout(this.paused, pauseMs(this.view.state.doc));
    else this.refreshAssistant();
  }

  private readonly paused = () => {
    this.on.cursor(this.view.state.selection.main.head);
    this.stopTyping();
  };

  private stopTyping() {
    this.typing = false;
    clearTimeout(this.pausing);
    this.on.pause();
    this.refreshAssistant();
  }

  /** Fetches the assistant, which the first verdict does not wait for. */
  private assist(): Promise<Assistant> {
    if (this.assistant) return this.assistant;
    this.assistant = import("./assist").then(({ Assistant }) => {
      const assistant = new Assistant({ view: this.view, ask: this.ask, refuse: this.on.refuse });
      this.extensions.push(assistant.extension);
      this.view.dispatch({ effects: StateEffect.appendConfig.of(assistant.extension) });
      assistant.refresh(this.hasDebugInfo);
      return assistant;
    });
    this.assistant.catch(() => (this.assistant = undefined));
    return this.assistant;
  }

  private refreshAssistant() {
    this.assistant?.then((assistant) => {
      assistant.refresh(this.hasDebugInfo);
    }, console.warn);
  }

  private readonly ask = async (question: object) => {
    const { doc } = this.view.state;
    if (!this.problems) await new Promise<void>((resume) => this.awaitingVerdict.push(resume));
    const reply = doc === this.view.state.doc ? await this.on.ask(question) : undefined;
    return doc === this.view.state.doc ? reply : undefined;
  };

  private withAssistant(task: Task) {
    this.assist()
      .then(task, (error: unknown) => {
        this.on.refuse(`This part of irlens could not be loaded: ${describe(error)}`);
      })
      .catch(console.error);
  }

  showRewrites(button: Element) {
    this.withAssistant((assistant) => assistant.showMenu(button));
  }

  /** Shows the file that is the source of the IR, if there is one, and returns the others. */
  async takeSource(files: File[]) {
    return (await this.assist()).takeSource(files);
  }

  /** Applies the fix of the problem with this index. */
  applyFix(index: number) {
    const edits = this.problems?.[index]?.fix?.edits;
    if (!edits || this.view.state.readOnly) return;
    const changes = edits.map(([{ start, end }, insert]) => ({ from: start, to: end, insert }));
    const selection = changes[0] && { anchor: changes[0].from };
    this.view.dispatch({ changes, selection, scrollIntoView: true, annotations: isolateHistory.of("full") });
    this.view.focus();
  }

  /** Marks a place and brings it into view. A jump also takes the keyboard there, and can be undone. */
  show(range: Range, jump: boolean) {
    const { from, to } = this.clamped(range);
    const inView = this.view.coordsAtPos(from);
    const { top, bottom } = this.view.scrollDOM.getBoundingClientRect();
    const y = inView && inView.top > top && inView.bottom < bottom ? "nearest" : "center";
    if (jump) this.jumps.push(this.view.state.selection.main.head);
    if (this.typing && this.problems) this.stopTyping();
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

  private clamped({ start, end }: Range) {
    const { length } = this.view.state.doc;
    return { from: Math.min(start, length), to: Math.min(end, length) };
  }

  private readonly updated = (update: view.ViewUpdate) => {
    if (update.docChanged) {
      this.unsent = this.unsent?.compose(update.changes);
      this.problems = undefined;
      this.typing = true;
      clearTimeout(this.pausing);
      this.on.edit(changeOf(update, this.isInputOverAll));
      this.isInputOverAll = false;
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
      const { viewport } = this.view;
      void this.on.annotations(viewport.from, viewport.to).then((found) => {
        if (!found) return;
        this.view.dispatch({ effects: annotate(found) });
        void this.assist();
      });
    }, 40);
  }

  private async tooltip(at: number): Promise<view.Tooltip | null> {
    const found = await this.on.hover(at);
    if (!found) return null;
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
    if (this.problems) this.applyFix(this.problems.findIndex(here));
  };

  private readonly jumpBack = (at: number) => {
    const anchor = Math.min(this.jumps.pop() ?? at, this.view.state.doc.length);
    const effects = EditorView.scrollIntoView(anchor, { y: "center" });
    this.view.dispatch({ selection: { anchor }, effects, userEvent: "select" });
  };

  /** If the editor has not seen the selection yet, it trims off what the old and new text share at their ends. */
  private readonly noteSelection = () => {
    const selection = getSelection();
    const range = selection?.type === "Range" ? selection.getRangeAt(0) : undefined;
    this.isInputOverAll =
      range !== undefined &&
      this.view.contentDOM.contains(range.commonAncestorContainer) &&
      this.view.posAtDOM(range.startContainer, range.startOffset) === 0 &&
      this.view.posAtDOM(range.endContainer, range.endOffset) === this.view.state.doc.length;
  };

  private readonly followClick = (event: MouseEvent) => {
    const at = event.ctrlKey || event.metaKey ? this.view.posAtCoords(event) : null;
    if (at !== null) this.on.definition(at);
  };
}

function changeOf({ changes, state }: view.ViewUpdate, isOverAll: boolean): Change {
  let kept = 0;
  changes.iterGaps((_before, _after, length) => (kept += length));
  const keepsNothing = isOverAll || kept <= changes.length / 20;
  return {
    doc: state.doc,
    changes,
    replacesAll: keepsNothing && changes.length > 1,
    isAllNew: keepsNothing && changes.newLength > 1,
  };
}
