// Installs what `cargo xtask package` built into an empty folder outside the checkout, as a user would.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { test as base, expect } from "@playwright/test";
import type * as Irlens from "../npm/src/index.js";

export const BROKEN = "define i32 @f() {\n  ret i32 %x\n}\n";
export const ITS_ERROR = { severity: "error", code: "undefined-local", line: 2, column: 11 };

export const inCheckout = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export function built(extension: string) {
  const folder = inCheckout("target/packages");
  const [file, ...others] = readdirSync(folder).filter((name) => name.endsWith(extension));
  if (file === undefined || others.length > 0) throw new Error(`${folder} must have one ${extension} file.`);
  return join(folder, file);
}

export function execute(cwd: string, program: string, args: string[], input?: string) {
  const result = spawnSync(program, args, { cwd, input, encoding: "utf8", maxBuffer: Infinity });
  if (result.error) throw result.error;
  return result;
}

export function succeed(cwd: string, program: string, args: string[]) {
  const { status, stdout, stderr } = execute(cwd, program, args);
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

interface Fixtures {
  /** It starts with nothing but `broken.ll`. */
  folder: string;
  /** The npm package, as Node resolves it there. */
  irlens: typeof Irlens;
  /** Runs the wheel's command there. */
  command: (...args: string[]) => { status: number | null; stdout: string };
}

export const test = base.extend<object, Fixtures>({
  folder: [
    async ({}, use) => {
      const folder = mkdtempSync(join(tmpdir(), "irlens-"));
      writeFileSync(join(folder, "broken.ll"), BROKEN);
      await use(folder);
      rmSync(folder, { recursive: true });
    },
    { scope: "worker" },
  ],
  irlens: [
    async ({ folder }, use) => {
      writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
      succeed(folder, "npm", ["install", "--offline", "--no-audit", built(".tgz")]);
      writeFileSync(join(folder, "user.js"), 'export * from "irlens";');
      await use((await import(pathToFileURL(join(folder, "user.js")).href)) as typeof Irlens);
    },
    { scope: "worker" },
  ],
  command: [
    async ({ folder }, use) => {
      succeed(folder, "python3", ["-m", "venv", "venv"]);
      succeed(folder, "venv/bin/pip", ["install", "--no-index", built(".whl")]);
      await use((...args) => execute(folder, "venv/bin/irlens", args));
    },
    { scope: "worker" },
  ],
});
