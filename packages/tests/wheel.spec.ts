import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "@playwright/test";
import { Ajv } from "ajv";
import addFormats from "ajv-formats";
import { ITS_ERROR, inCheckout, succeed, test } from "./installed";

test("the wheel's command checks a broken file", ({ command }) => {
  const { status, stdout } = command("check", "--json", "broken.ll");
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ valid: false, diagnostics: [ITS_ERROR] });
});

/** The crate serde-sarif carries the standard's own. */
function sarifSchema() {
  const metadata = succeed(inCheckout("."), "cargo", ["metadata", "--locked", "--format-version=1"]);
  const { packages } = JSON.parse(metadata) as { packages: { name: string; manifest_path: string }[] };
  const crate = packages.find(({ name }) => name === "serde-sarif");
  return JSON.parse(readFileSync(join(dirname(crate?.manifest_path ?? ""), "src/schema.json"), "utf8")) as object;
}

test("its SARIF passes the schema", ({ command, folder }) => {
  writeFileSync(join(folder, "cut short é.bc"), readFileSync(inCheckout("cli/tests/data/twice.bc")).subarray(0, 300));
  writeFileSync(join(folder, "many.ll"), Array.from({ length: 1001 }, (_, n) => `@g${n} = global i8 300\n`).join(""));
  const paths = ["broken.ll", "cut short é.bc", "many.ll", "missing.ll", inCheckout("core/tests/files")];
  const log = JSON.parse(command("check", "--format=sarif", ...paths).stdout) as { runs: [{ results: object[] }] };
  expect(log.runs[0].results.length).toBeGreaterThan(1500);

  // One of the schema's patterns is no regular expression in Unicode mode.
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(sarifSchema());
  validate(log);
  expect(validate.errors).toBeNull();
  log.runs[0].results.push({ message: { text: "" }, level: "fatal" });
  expect(validate(log)).toBe(false);
});
