// What the assistant needs of the page, and what it asks the worker. The questions are in core/service/src/protocol.

import type { EditorView } from "@codemirror/view";
import type { Range } from "../annotations";

export interface Host {
  view: EditorView;
  /** Waits for the verdict on the text as it stands. There is no reply if the text changes first. */
  ask: (question: object) => Promise<unknown>;
  /** Tells the user why something was not done. */
  refuse: (why: string) => void;
}

export type Edited = { Ok: [Range, string][] } | { Err: string };

export interface Completion {
  label: string;
  role: string;
  detail: string;
  help: string;
  declaration: string | undefined;
}

interface Questions {
  Renamable: [{ cursor: number }, Range];
  Rename: [{ cursor: number; name: string }, Edited];
  Rewrites: [{ cursor: number }, [rewrite: string, title: string][]];
  Rewrite: [{ cursor: number; rewrite: string }, Edited];
  Format: [Record<string, never>, Edited];
  Complete: [{ cursor: number }, { typed: Range; items: Completion[]; declare_at: number }];
  SourceFile: [{ name: string }, { path: string; lines: number[] }];
  SourceLine: [{ path: string; cursor: number }, number];
  SourceInstructions: [{ path: string; line: number }, Range[]];
  DebugLines: [Record<string, never>, Range[]];
}

export const ask = <Name extends keyof Questions>(host: Host, name: Name, fields: Questions[Name][0]) =>
  host.ask({ [name]: fields }) as Promise<Questions[Name][1] | undefined>;
