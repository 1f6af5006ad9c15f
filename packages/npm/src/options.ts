// What the functions take. The options are the command's, in camel case.

/** The content of a file, never its path. The format is told from it. */
export type Input = string | Uint8Array | ArrayBuffer | Blob;

/** How to read the input. */
export interface Options {
  /** What the report calls the input. */
  name?: string;
  /** Judge as this release of LLVM alone would, from 14 on. By default the release is inferred. */
  llvm?: number;
  /** The input is an excerpt: take what it does not define on trust. */
  fragment?: boolean;
  /** Hold SPIR-V to the rules of this API too. */
  env?: `vulkan1.${0 | 1 | 2 | 3 | 4}`;
  /** Take only this module of an archive or a pass log, counting from 1. */
  module?: number;
}

export interface InspectOptions extends Options {
  /** Give only these parts. `types` is given only if it is asked for. */
  show?: ("summary" | "shader" | "constants" | "metadata" | "types")[];
  /** Keep the rows that have each of these words. */
  filter?: string;
  /** Give at most this many rows of each table. */
  limit?: number;
  /** Open aggregates, expressions and nodes down to this level. Shared nodes are repeated, so set a `limit`. */
  depth?: number;
  /** Decode each row in full. */
  details?: boolean;
}

export interface PrintOptions extends Options {
  /** Print only the functions with this name, mangled or not. */
  function?: string;
}

export interface DiffOptions extends Options {
  /** Also run both versions of each changed function, and look for an input on which they differ. */
  run?: boolean;
  /** Count debug info too. */
  debugInfo?: boolean;
  /** Give the `rows` of the changes whose name, mangled or not, has this in it. */
  function?: string;
  /** Give the `rows` of every change. */
  all?: boolean;
}

export interface RunOptions extends Options {
  /** The function to run. The default is `main`. */
  entry?: string;
  /** An IR constant for each parameter, such as `42`, `i8 -1` or `@table`. */
  args?: string[];
  /** The program's standard input. */
  stdin?: Input;
  /** Stop after this many instructions. The default is a billion. */
  maxSteps?: number;
  /** Stop when the program holds this many MiB. */
  maxMemory?: number;
  /** Stop at this many nested calls. */
  maxDepth?: number;
  /** Stop when the program has written this many MiB. */
  maxOutput?: number;
}
