// One tab's hold on one draft: what it contains, and how much of that is stored.

import { ChangeSet, Text } from "@codemirror/state";
import { type Bytes, type Content, decode, toBlob } from "../text";
import * as store from "./store";
import type { Cover, DraftRecord } from "./store";

/** Changes past this size are folded into a new base. */
const JOURNAL_CHARS = 32_000;
/** While that base is written, a record holds changes up to this size, so that even a large paste is safe at once. */
const MOST_CHARS = 1_000_000;
/** Where localStorage has no room for changes of this size, moving them to a base may help. */
const WORTH_MOVING_CHARS = 1000;

/** A base, and what has changed in it. */
interface Delta {
  base?: string | undefined;
  changes?: ChangeSet | undefined;
}

const fromNothing = (doc: Text): Delta => ({ changes: ChangeSet.of({ from: 0, insert: doc }, 0) });

/** About how long it is as JSON. A file that has no base yet fits in no record. */
function sizeOf({ base, changes }: Delta): number {
  if (!changes) return base === undefined ? Infinity : 0;
  let size = 0;
  changes.iterChanges((_fromA, _toA, from, to) => (size += to - from + 16));
  return size;
}

export class Journal {
  /** The editor's text. There is none for a file that the editor shows in another form, such as a listing. */
  doc: Text | undefined;
  /** The content as bytes, until it is edited. */
  private file: Bytes | undefined;
  private delta: Delta = {};
  /** The same against the base that is being written. */
  private next: Delta | undefined;
  private typedHere = false;
  private isDiscarded = false;
  state: "saved" | "pending" | "failed" = "saved";
  /** Called when a save has ended, either way. */
  onSettled: (() => void) | undefined;

  /** The record's stamp is empty until it is first stored. */
  private constructor(
    public record: DraftRecord,
    content: Content,
  ) {
    if (content instanceof Text) [this.doc, this.delta] = [content, fromNothing(content)];
    else this.file = content;
  }

  static create(cover: Cover, content: Content): Journal {
    const record = { id: store.uniqueId(), cover, changedAt: Date.now(), preview: "", typed: false, stamp: "" };
    return new Journal(record, content);
  }

  static async load({ changes: json, ...record }: DraftRecord): Promise<Journal> {
    const { base } = record;
    const file = new Uint8Array(base === undefined ? [] : await (await store.readBase(base)).arrayBuffer());
    const changes = json === undefined ? undefined : ChangeSet.fromJSON(json);
    const journal = new Journal(record, changes ? changes.apply(decode(file)) : file);
    journal.delta = store.isOldBase(base) ? {} : { base, changes };
    return journal;
  }

  get cover(): Cover {
    return this.record.cover;
  }

  get content(): Content {
    return this.file ?? this.doc ?? Text.empty;
  }

  get bytes(): Bytes {
    return this.file ?? new TextEncoder().encode(this.doc?.toString());
  }

  /** The editor now shows the file: as it stands if `verbatim`. */
  opened(shown: Text, verbatim: boolean) {
    if (this.doc) return;
    this.record.preview = store.previewOf(shown.sliceString(0, store.PREVIEW_CHARS));
    if (verbatim) this.doc = shown;
    if (this.delta.base !== undefined) return;
    this.delta = this.doc ? fromNothing(this.doc) : {};
    this.state = "pending";
  }

  /** The user has made `doc`: by these changes, or with none at the draft's start. */
  edit(doc: Text, changes?: ChangeSet) {
    for (const delta of [this.delta, this.next]) {
      if (delta && changes) delta.changes = delta.changes?.compose(changes) ?? changes;
    }
    [this.doc, this.file, this.typedHere] = [doc, undefined, true];
    const preview = store.previewOf(doc.sliceString(0, store.PREVIEW_CHARS));
    this.record = { ...this.record, preview, changedAt: Date.now(), typed: doc.length > 0 };
    if (this.state === "saved") this.state = "pending";
  }

  setCover(cover: Cover) {
    this.record.cover = cover;
    if (store.read(this.record.id)?.stamp === this.record.stamp) store.relabel(this.record.id, { cover });
  }

  /** Another tab has written to storage. If it edited this draft, this tab keeps its own text as another. */
  notice() {
    const stored = store.read(this.record.id);
    if (stored?.stamp === this.record.stamp) this.record.cover = { ...this.cover, name: stored.cover.name };
    else if (stored && this.state === "saved") this.state = "pending";
  }

  /** The user has deleted the draft, so no write that is under way may bring it back. */
  discard() {
    [this.isDiscarded, this.state] = [true, "saved"];
  }

  /** Stores at once whatever a record can hold, and starts on a new base if one is due. */
  save() {
    if (this.state === "saved") return;
    const hasForked = this.forkIfOvertaken();
    if (this.doc && this.doc.length <= JOURNAL_CHARS / 2) this.delta = fromNothing(this.doc);
    const size = sizeOf(this.delta);
    if (size <= MOST_CHARS) this.write(this.delta);
    const limit = this.state === "failed" ? WORTH_MOVING_CHARS : JOURNAL_CHARS;
    // The tab that this one has parted from may be deleting the base that they share.
    if (size > limit || (hasForked && this.delta.base !== undefined)) void this.rebase();
    this.onSettled?.();
  }

  /** Takes a new id if another tab has changed or deleted the draft, so that neither overwrites the other. */
  private forkIfOvertaken(): boolean {
    const stored = store.read(this.record.id);
    if (this.record.stamp === "" || stored?.stamp === this.record.stamp) return false;
    if (stored?.base !== this.delta.base) this.delta = this.doc ? fromNothing(this.doc) : {};
    this.record = { ...this.record, id: store.uniqueId(), stamp: "", typed: this.typedHere };
    return true;
  }

  private write(delta: Delta) {
    const [record, old] = [{ ...this.record, base: delta.base, stamp: store.uniqueId() }, this.record];
    try {
      store.write({ ...record, changes: delta.changes?.toJSON() });
    } catch {
      this.state = "failed";
      return;
    }
    [this.record, this.delta, this.state] = [record, delta, "saved"];
    if (old.base !== record.base) store.release(old.base).catch(console.warn);
    if (old.stamp === "" && !record.typed) store.tidy().catch(console.warn);
  }

  private async rebase() {
    if (this.next) return;
    const next: Delta = (this.next = {});
    try {
      next.base = await store.writeBase(await toBlob(this.content));
    } catch {
      if (this.state === "pending") this.state = "failed";
    }
    this.next = undefined;
    if (next.base !== undefined) {
      if (!this.isDiscarded) this.forkIfOvertaken();
      if (!this.isDiscarded && sizeOf(next) <= MOST_CHARS) this.write(next);
      // A base counts only once a record names it.
      if (this.delta !== next) store.release(next.base).catch(console.warn);
      if (sizeOf(next) > JOURNAL_CHARS && !this.isDiscarded && this.state !== "failed") void this.rebase();
    }
    this.onSettled?.();
  }
}
