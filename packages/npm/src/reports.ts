// The JSON of each command. Later versions may add keys.

import type { Container, Dxil, Spirv } from "./shaders.js";

/** UTF-8 bytes of the text, or bits of a binary file. The end is left out. */
export interface Span {
  start: number;
  end: number;
}

/** Lines and columns count from 1. For a binary file they are those of what `print` gives. */
export interface Place {
  line?: number;
  /** In Unicode code points. */
  column?: number;
  span?: Span;
  /** For a binary file. */
  bit?: number;
}

export interface Diagnostic extends Place {
  severity: "error" | "warning" | "note";
  /** Stable, unlike the wording. */
  code: string;
  message: string;
  /** A few words on the place. */
  label: string;
  /** Related places. */
  labels: (Place & { message: string })[];
  notes: string[];
  /** A repair that is certain to be right. */
  fix?: { title: string; edits: { span: Span; text: string }[] };
  /** The module's name, if the file has several. */
  module?: string;
  /** The id of the matching rule of DXC's validator. */
  dxc_rule?: string;
}

export interface CheckReport {
  file: string;
  format: "text" | "bitcode" | "dxil-container" | "spirv" | "spirv-text" | "unknown";
  /** Whether there is no error. */
  valid: boolean;
  errors: number;
  /** At most 1,000 for each module. */
  diagnostics: Diagnostic[];
  /** How many more diagnostics there are. */
  omitted: number;
  /** The release that the verdict is for. 3 stands for all of 3.x. */
  llvm?: number;
  /** The same in words, with the reason. */
  judged: string[];
  /** What the verdict leaves open. */
  qualifiers: { kind: "fragment" | "skipped" | "repaired" | "partial" | "newer-producer"; text: string }[];
  /** If there are errors, the releases that accept the input. */
  accepted_by?: number[];
}

export interface InspectReport extends CheckReport {
  /** With several modules, their sum. */
  module?: Summary;
  modules?: (Summary & { name: string })[];
  constants?: Row[];
  metadata?: Row[];
  types?: StructLayout[];
  container?: Container;
  dxil?: Dxil;
  spirv?: Spirv;
}

export interface Summary {
  producer: string | null;
  source_filename: string | null;
  triple: string | null;
  data_layout: string | null;
  /** In file order, without `@`. */
  defined_functions: string[];
  declarations: number;
  variables: number;
  aliases: number;
  instructions: number;
  metadata_nodes: number;
}

/** A row has a further key for each column of its table, such as `type` and `used_by`, with the text of the cell. */
export interface Row {
  [column: string]: unknown;
  value: string;
  /** From 1. */
  depth: number;
  children: number;
  cycle: boolean;
  origin: { span: Span | null; bits: Span | null };
}

/** In bytes. An opaque struct has no size. */
export interface StructLayout {
  name: string;
  size: number | null;
  align: number | null;
  fields: { offset: number; size: number; padding: number; type: string; name?: string }[];
}

export interface PrintReport extends CheckReport {
  text: string;
}

export interface VersionsReport {
  file: string;
  valid: boolean;
  /** The releases that read the input as it stands. */
  accepts: number[];
  /** Those that would read it once its paste damage is repaired. */
  accepts_repaired?: number[];
  producer?: string;
  obstacles: (Diagnostic & { refused_by: number[]; history: string })[];
  omitted: number;
}

export interface RunReport extends CheckReport {
  /** For `undefined`, the first error says where. `stopped` is at a limit, and `invalid` was not run. */
  outcome: "finished" | "undefined" | "unsupported" | "stopped" | "invalid";
  /** From `@main` or `exit`, modulo 256. */
  status?: number;
  /** What the entry returned, as an IR constant. */
  result?: string;
  stdout: string;
  stderr: string;
  steps: number;
}

export interface DiffReport {
  verdict: "same" | "only-debug-info" | "only-metadata" | "different";
  /** Whether both inputs are. */
  valid: boolean;
  /** These three name defined functions, without `@`. */
  changed: string[];
  added: string[];
  removed: string[];
  unchanged_functions: number;
  changes: Change[];
  /** These two come with the option `run`. */
  counterexamples?: Counterexample[];
  trials?: Trial[];
}

export type Status = "same" | "changed" | "added" | "removed";

export interface Change {
  kind: "property" | "target" | "function" | "declaration" | "global" | "type" | "metadata" | "debug-info";
  status: Status;
  name: string;
  old_name: string | null;
  demangled: string | null;
  lines_added: number;
  lines_removed: number;
  rows?: { status: Status; before: Line | null; after: Line | null }[];
}

export interface Line {
  /** What differs from the other side is marked. */
  pieces: { text: string; marked: boolean }[];
  line: number | null;
  span: Span | null;
}

export interface Counterexample {
  function: string;
  arguments: string[];
  before: string;
  after: string;
}

export interface Trial {
  function: string;
  /** How many were tried. */
  inputs: number;
  is_exhaustive: boolean;
  /** Why the function could not be run. */
  obstacle: string | null;
  counterexample: Counterexample | null;
}
