// Each function gives the JSON of the command of its name. It rejects where that exits with 2: for wrong options, and
// for a question that does not apply. A fault in the input is part of the report.

import * as glue from "./glue.js";
import { load } from "./load.js";
import type { DiffOptions, Input, InspectOptions, Options, PrintOptions, RunOptions } from "./options.js";
import type { CheckReport, DiffReport, InspectReport, PrintReport, RunReport, VersionsReport } from "./reports.js";

/** Reads and verifies. */
export async function check(input: Input, options: Options = {}): Promise<CheckReport> {
  return call(glue.check, options, [input]);
}

/** Gives the module's summary, constants, metadata and shader. */
export async function inspect(input: Input, options: InspectOptions = {}): Promise<InspectReport> {
  return call(glue.inspect, options, [input]);
}

/** Gives the module as text, as the tools of its own version would print it. */
export async function print(input: Input, options: PrintOptions = {}): Promise<PrintReport> {
  return call(glue.print, options, [input]);
}

/** Says which releases of LLVM read the input, and what stops each of the others. */
export async function versions(input: Input, options: Options = {}): Promise<VersionsReport> {
  return call(glue.versions, options, [input]);
}

/** Compares two modules by their structure. */
export async function diff(before: Input, after: Input, options: DiffOptions = {}): Promise<DiffReport> {
  return call(glue.diff, options, [before, after]);
}

/** Interprets `@main` or another function, and stops at undefined behaviour. */
export async function run(input: Input, { stdin = "", ...options }: RunOptions = {}): Promise<RunReport> {
  return call(glue.run, options, [input, stdin]);
}

type Command = (reading: string, options: string, ...inputs: Uint8Array[]) => string;

async function call<Report>(command: Command, options: Options, inputs: Input[]): Promise<Report> {
  const { name, llvm, fragment, env, module, ...own } = options;
  const [reading, rest] = [toJson({ name, llvm, fragment, env, module }), toJson(own)];
  const bytes = await Promise.all(inputs.map(toBytes));
  await load();
  return JSON.parse(command(reading, rest, ...bytes)) as Report;
}

/** JSON would turn `NaN` into `null`, and so into the default. */
function toJson(options: object) {
  return JSON.stringify(options, (key, value: unknown) => {
    if (typeof value === "number" && !Number.isFinite(value)) throw new RangeError(`\`${key}\` cannot be ${value}`);
    return value;
  });
}

/** A copy, since the caller may use its buffer again before the WebAssembly has loaded. */
async function toBytes(input: Input): Promise<Uint8Array> {
  if (typeof input === "string") return new TextEncoder().encode(input);
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength).slice();
  if (input instanceof ArrayBuffer) return new Uint8Array(input).slice();
  if (input instanceof Blob) return new Uint8Array(await input.arrayBuffer());
  // Anything else would be read as an empty module, which is valid.
  throw new TypeError("the input must be a string, a Uint8Array, an ArrayBuffer or a Blob");
}
