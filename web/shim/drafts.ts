// Keeps the last few documents in the browser. Small text goes to localStorage, whose writes finish even while the
// page closes; the rest goes to IndexedDB, which has the room.

import type { Text } from "@codemirror/state";
import { del, get, set } from "idb-keyval";

/** Rust reads the other fields. */
interface Draft {
  id: string;
}

export type Content = Text | Uint8Array<ArrayBuffer>;

const LIST = "irlens.drafts";
const KEPT = 6;
const SMALL_CHARS = 300_000;
const SLICE_CHARS = 500_000;

const keyOf = (id: string) => `irlens.draft.${id}`;
const isSmall = (content: Content): content is Text => !(content instanceof Uint8Array) && content.length < SMALL_CHARS;

export class Drafts {
  private unsaved: { draft: Draft; content: Content } | undefined;
  private timer: number | undefined;
  private largeWrites = Promise.resolve();
  private readonly written = new Map<string, Content>();

  constructor(private readonly onSaved: (succeeded: boolean) => void) {
    addEventListener("pagehide", this.flush);
    addEventListener("visibilitychange", this.flush);
  }

  /** Newest first. */
  list(): Draft[] {
    try {
      return JSON.parse(localStorage.getItem(LIST) ?? "[]") as Draft[];
    } catch {
      return [];
    }
  }

  async load(id: string): Promise<string | Uint8Array> {
    this.flush();
    await this.largeWrites;
    const text = localStorage.getItem(keyOf(id));
    if (text !== null) return text;
    const blob = await get<Blob>(keyOf(id));
    if (!blob) throw new Error("the browser no longer has it");
    return new Uint8Array(await blob.arrayBuffer());
  }

  /** Saves once the user pauses, leaves the page or turns to another document. */
  save(draft: Draft, content: Content) {
    if (this.unsaved?.draft.id !== draft.id) this.flush();
    this.unsaved = { draft, content };
    clearTimeout(this.timer);
    this.timer = window.setTimeout(this.flush, content.length < SMALL_CHARS ? 150 : 1500);
  }

  readonly flush = () => {
    if (!this.unsaved) return;
    const { draft, content } = this.unsaved;
    this.unsaved = undefined;
    const write = () =>
      this.write(draft, content).then(
        () => {
          this.onSaved(true);
        },
        () => {
          this.onSaved(false);
        },
      );
    if (isSmall(content)) void write();
    else this.largeWrites = this.largeWrites.then(write);
  };

  private async write(draft: Draft, content: Content) {
    const key = keyOf(draft.id);
    if (isSmall(content)) {
      localStorage.setItem(key, content.toString());
    } else if (this.written.get(key) !== content) {
      await set(key, await toBlob(content));
      localStorage.removeItem(key);
    }
    this.written.clear();
    this.written.set(key, content);
    const drafts = [draft, ...this.list().filter(({ id }) => id !== draft.id)];
    localStorage.setItem(LIST, JSON.stringify(drafts.slice(0, KEPT)));
    for (const { id } of drafts.slice(KEPT)) {
      localStorage.removeItem(keyOf(id));
      await del(keyOf(id));
    }
  }
}

/** Works in slices, so that a large document does not hold up typing. */
export async function toBlob(content: Content): Promise<Blob> {
  if (content instanceof Uint8Array) return new Blob([content]);
  const parts: Blob[] = [];
  for (let from = 0; from < content.length;) {
    // Ending at a line's end keeps surrogate pairs whole.
    const { to } = content.lineAt(Math.min(from + SLICE_CHARS, content.length));
    parts.push(new Blob([content.sliceString(from, to)]));
    from = to;
    await new Promise((resume) => setTimeout(resume));
  }
  return new Blob(parts);
}
