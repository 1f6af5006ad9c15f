// The user's drafts, and the one that this tab has open. Nothing typed is deleted unless the user deletes it.

import { Text } from "@codemirror/state";
import { rememberCover, rememberDraft, setFragment } from "../address";
import type { Change } from "../editor";
import { type Bytes, decodeIfPlain } from "../text";
import { Journal } from "./journal";
import * as store from "./store";
import type { Cover, DraftRecord } from "./store";

/** The longest that a change waits to be stored, however steadily the user types. */
const SAVE_MS = 200;

interface DraftListeners {
  /** Whether some draft could not be stored. */
  failing: (failing: boolean) => void;
  /** Another tab has changed the list. */
  listed: () => void;
}

export class Drafts {
  private current: Journal | undefined;
  /** Those that storage lacks some of. They stay listed, so that turning to another document loses nothing. */
  private readonly unsaved = new Set<Journal>();
  /** That of the document on show, which may not be a draft yet. */
  private cover: Cover = { name: "" };
  private timer: number | undefined;
  private isFailing = false;

  constructor(private readonly on: DraftListeners) {
    for (const event of ["pagehide", "visibilitychange", "blur"]) addEventListener(event, this.flush);
    addEventListener("beforeunload", (event) => {
      this.flush();
      if ([...this.unsaved].some(({ record }) => record.typed)) event.preventDefault();
    });
    addEventListener("storage", ({ key }) => {
      if (key !== null && !store.isOurs(key)) return;
      this.current?.notice();
      this.flush();
      on.listed();
    });
    store.tidy().catch(console.warn);
  }

  /** Newest first, and without the empty ones. */
  list(): DraftRecord[] {
    this.flush();
    attempt(store.importOldList);
    const records = [...store.readAll(), ...[...this.unsaved].map(({ record }) => record)];
    const byId = new Map(records.map((record) => [record.id, { ...record, changes: undefined }]));
    return [...byId.values()].filter(({ typed, preview, base }) => typed || preview || base).sort(store.newestFirst);
  }

  currentId(): string | undefined {
    return this.current?.record.id;
  }

  currentName(): string | undefined {
    return this.current?.cover.name;
  }

  async load(id: string): Promise<Journal> {
    this.flush();
    const [held, record] = [this.held(id), store.read(id)];
    if (held && this.unsaved.has(held)) return held;
    if (!record) throw new Error("the browser no longer has it");
    return Journal.load(record);
  }

  ofFile(cover: Cover, file: Bytes): Journal {
    return Journal.create(cover, file);
  }

  /** Turns to another document, which is a draft or else becomes one at its first edit. */
  turnTo(journal: Journal | undefined) {
    this.flush();
    this.current = journal;
    if (journal) rememberDraft(journal.record.id);
  }

  /** The editor now shows the current draft's file: as it stands if `verbatim`. */
  opened(shown: Text, verbatim: boolean) {
    this.current?.opened(shown, verbatim);
    this.saveSoon();
  }

  edit({ doc, changes, replacesAll }: Change) {
    // A reload must now open the draft, and not the link that it came from or was shared as.
    setFragment("");
    // Neither a new text nor an edited listing may overwrite the only copy of what was there.
    if (this.current?.doc && !replacesAll) {
      this.current.edit(doc, changes);
    } else {
      this.turnTo(Journal.create(this.cover, doc));
      this.current?.edit(doc);
    }
    this.saveSoon();
  }

  setCover(cover: Cover) {
    this.cover = cover;
    attempt(() => this.current?.setCover(cover));
    attempt(() => {
      rememberCover(cover);
    });
  }

  /** Keeps the older version of a comparison as a draft of its own, which a reload of this tab pins again. */
  pin(cover: Cover, file: Bytes, isFromEditor: boolean) {
    const [journal, text] = [Journal.create(cover, file), decodeIfPlain(file)];
    const { typed, changedAt } = this.current?.record ?? journal.record;
    // A new tab opens the newest draft, which must stay the document.
    journal.record = { ...journal.record, typed: typed && isFromEditor, changedAt: changedAt - 1 };
    journal.opened(text ?? Text.empty, text !== undefined);
    this.unsaved.add(journal);
    this.flush();
    store.setPinned(journal.record.id);
  }

  unpin() {
    store.setPinned(undefined);
  }

  /** Nothing, once that draft is deleted. */
  pinnedId(): string | undefined {
    const id = store.pinned();
    return id !== undefined && (this.held(id) ?? store.read(id)) ? id : undefined;
  }

  rename(id: string, name: string) {
    const [held, stored] = [this.held(id), store.read(id)];
    if (held) held.record.cover = { ...held.cover, name };
    if (stored) attempt(() => store.relabel(id, { cover: { ...stored.cover, name } }));
  }

  /** Deletes one draft, or with no id all of them. */
  async remove(id: string | undefined) {
    for (const journal of [this.current, ...this.unsaved]) {
      if (!journal || (id !== undefined && journal.record.id !== id)) continue;
      journal.discard();
      if (journal === this.current) this.current = undefined;
      this.settled(journal);
    }
    await (id === undefined ? store.removeAll() : store.remove(id));
  }

  private held(id: string) {
    return [this.current, ...this.unsaved].find((journal) => journal?.record.id === id);
  }

  private saveSoon() {
    this.timer ??= window.setTimeout(this.flush, SAVE_MS);
  }

  private readonly flush = () => {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.current && this.current.state !== "saved") this.unsaved.add(this.current);
    for (const journal of this.unsaved) {
      journal.onSettled = () => this.settled(journal);
      journal.save();
    }
  };

  private settled(journal: Journal) {
    if (journal.state === "saved") this.unsaved.delete(journal);
    if (journal.state === "saved" && journal === this.current) rememberDraft(journal.record.id);
    const isFailing = [...this.unsaved].some(({ state }) => state === "failed");
    if (isFailing !== this.isFailing) this.on.failing((this.isFailing = isFailing));
  }
}

/** For a write that holds no typing. If storage is full or blocked, the next save says so. */
function attempt(write: () => void) {
  try {
    write();
  } catch (error) {
    console.warn(error);
  }
}
