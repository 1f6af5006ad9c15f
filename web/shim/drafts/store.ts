// Where drafts lie in the browser. docs/playground.md describes the format.
//
// Each draft is one record in localStorage, whose writes are atomic and finish even while the page closes. A large
// draft's record names a base in IndexedDB, which has the room, and holds only the changes since. A base is never
// overwritten, so a slow write cannot undo a later one.

import * as database from "idb-keyval";

/** Rust reads the other fields. */
export interface Cover {
  name: string;
}

export interface DraftRecord {
  id: string;
  cover: Cover;
  /** In milliseconds since 1970. */
  changedAt: number;
  preview: string;
  /** It holds something that the user typed or pasted, and so may be the only copy. */
  typed: boolean;
  /** New with each write of the content, so that a tab can tell that another has written. */
  stamp: string;
  /** The key of the file or text that the draft starts from. With none, it starts empty. */
  base?: string | undefined;
  /** A CodeMirror `ChangeSet`, as JSON. */
  changes?: unknown;
}

const PREFIX = "irlens.drafts2.";
const RECORD = `${PREFIX}record.`;
const BASE = `${PREFIX}base.`;
/** In sessionStorage, since each tab has its own. */
const PINNED = `${PREFIX}pinned`;
/** Format 1 has one list, and each draft's content in localStorage or IndexedDB. */
const OLD_LIST = "irlens.drafts";
const OLD_CONTENT = "irlens.draft.";
/** How many drafts are kept that hold nothing typed, such as copies of files. */
const UNTYPED_KEPT = 6;
/** A base this old that no record names will never be named: its tab closed too soon. */
const ABANDONED_MS = 10 * 60_000;
export const PREVIEW_CHARS = 2000;

/** It starts with the time. */
export const uniqueId = () => `${Date.now()}-${Math.random().toString(36).slice(2)}`;

export const isOurs = (key: string) => key.startsWith(OLD_LIST) || key.startsWith(OLD_CONTENT);

/** A tab of an earlier release may still overwrite such a base, so no changes may be kept against it. */
export const isOldBase = (key: string | undefined) => key?.startsWith(OLD_CONTENT) ?? false;

export function previewOf(text: string): string {
  const lines = text.slice(0, PREVIEW_CHARS).split("\n");
  return lines
    .flatMap((line) => (line.trim() ? line.slice(0, 120) : []))
    .slice(0, 3)
    .join("\n");
}

/** Nothing, if storage is blocked or the entry is damaged. */
function parse(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

export const read = (id: string) => parse(RECORD + id) as DraftRecord | undefined;

export const newestFirst = (a: DraftRecord, b: DraftRecord) => b.changedAt - a.changedAt;

export const readAll = (): DraftRecord[] =>
  storedKeys()
    .flatMap((key) => (key.startsWith(RECORD) ? (read(key.slice(RECORD.length)) ?? []) : []))
    .sort(newestFirst);

export function write(record: DraftRecord) {
  localStorage.setItem(RECORD + record.id, JSON.stringify(record));
}

/** Changes how a draft is listed, and leaves its content alone. */
export function relabel(id: string, labels: Partial<Pick<DraftRecord, "cover" | "preview">>) {
  const record = read(id);
  if (record) write({ ...record, ...labels });
}

/** The id of the draft that this tab compares with. */
export function pinned(): string | undefined {
  try {
    return sessionStorage.getItem(PINNED) ?? undefined;
  } catch {
    return undefined;
  }
}

export function setPinned(id: string | undefined) {
  try {
    if (id === undefined) sessionStorage.removeItem(PINNED);
    else sessionStorage.setItem(PINNED, id);
  } catch {
    // With storage blocked, the draft's own save has said so.
  }
}

export async function remove(id: string) {
  const base = read(id)?.base;
  localStorage.removeItem(RECORD + id);
  await release(base);
}

export async function removeAll() {
  for (const key of storedKeys().filter(isOurs)) localStorage.removeItem(key);
  await database.delMany((await database.keys<string>()).filter(isOurs));
}

export async function readBase(key: string): Promise<Blob> {
  const text = localStorage.getItem(key);
  const blob = text === null ? await database.get<Blob>(key) : new Blob([text]);
  if (!blob) throw new Error("the browser no longer has it");
  return blob;
}

/** Returns its key. */
export async function writeBase(content: Blob): Promise<string> {
  const key = BASE + uniqueId();
  await database.set(key, content);
  return key;
}

/** Deletes a base, unless a draft starts from it. */
export async function release(base: string | undefined) {
  if (base === undefined) return;
  importOldList();
  if (readAll().some((record) => record.base === base)) return;
  localStorage.removeItem(base);
  await database.del(base);
}

/** Drops what is of no use to anyone. Nothing typed is among it. */
export async function tidy() {
  const untyped = readAll().filter(({ typed }) => !typed);
  await Promise.all(untyped.slice(UNTYPED_KEPT).map(({ id }) => remove(id)));
  const named = new Set(readAll().map(({ base }) => base));
  const isAbandoned = (key: string) =>
    key.startsWith(BASE) && !named.has(key) && parseInt(key.slice(BASE.length)) < Date.now() - ABANDONED_MS;
  await database.delMany((await database.keys<string>()).filter(isAbandoned));
}

/** Gives each draft of format 1 a record, whose base is the content where it lies. */
export function importOldList() {
  const oldList = parse(OLD_LIST) as { id: string; cover: Cover }[] | undefined;
  if (!oldList) return;
  const named = new Set(readAll().map(({ base }) => base));
  let changedAt = 0;
  for (const old of oldList.toReversed()) {
    // The list has the last changed first, and an id says only when the draft was started.
    changedAt = Math.max(changedAt + 1, Number(old.id) || 0);
    const [id, base] = [uniqueId(), OLD_CONTENT + old.id];
    if (named.has(base)) continue;
    const text = localStorage.getItem(base);
    write({ id, cover: old.cover, changedAt, preview: previewOf(text ?? ""), typed: true, stamp: id, base });
    if (text === null) addPreview(id, base).catch(console.warn);
  }
  localStorage.removeItem(OLD_LIST);
}

async function addPreview(id: string, base: string) {
  const start = await (await readBase(base)).slice(0, PREVIEW_CHARS).text();
  if (!start.includes("\0")) relabel(id, { preview: previewOf(start) });
}
