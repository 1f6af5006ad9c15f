import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect } from "@playwright/test";
import { serve } from "../../e2e/site";
import type * as Irlens from "../npm/src/index.js";
import { BROKEN, ITS_ERROR, inCheckout, succeed, test } from "./installed";

const twice = (flag: string) => `define i8 @twice(i8 %n) {\n  %r = add ${flag} i8 %n, %n\n  ret i8 %r\n}\n`;

test("Node checks a broken file, in whatever form it is given", async ({ irlens, folder }) => {
  const file = readFileSync(join(folder, "broken.ll"));
  for (const input of [BROKEN, file, new Uint8Array(file).buffer, new Blob([BROKEN])]) {
    expect(await irlens.check(input, { llvm: 22 })).toMatchObject({ valid: false, llvm: 22, diagnostics: [ITS_ERROR] });
  }
});

test("wrong usage is rejected, and never valid", async ({ irlens }) => {
  await expect(irlens.check(Promise.resolve(BROKEN) as never)).rejects.toThrow("must be a string");
  await expect(irlens.check("", { llvm: 9 })).rejects.toThrow("LLVM 9 is not one of 14 to");
  await expect(irlens.check("", { llvm: NaN })).rejects.toThrow("`llvm` cannot be NaN");
  await expect(irlens.inspect("", { lvm: 22 } as never)).rejects.toThrow("`lvm`");
  await expect(irlens.print(twice(""), { function: "thrice" })).rejects.toThrow("has no function `thrice`");
  expect((await irlens.check(twice(""))).valid).toBe(true);
});

test("a program reads its input, and stops at a limit", async ({ irlens }) => {
  const echo = `declare i32 @getchar()
    declare i32 @putchar(i32)
    define i32 @main() {
      %c = call i32 @getchar()
      call i32 @putchar(i32 %c)
      ret i32 3
    }`;
  expect(await irlens.run(echo, { stdin: "x" })).toMatchObject({ outcome: "finished", status: 3, stdout: "x" });
  const endless = "define i32 @main() {\n  br label %again\nagain:\n  br label %again\n}";
  expect((await irlens.run(endless, { maxSteps: 100 })).outcome).toBe("stopped");
});

test("each function gives the command's JSON, which fits its type", async ({ irlens, command, folder }) => {
  writeFileSync(join(folder, "before.ll"), twice(""));
  writeFileSync(join(folder, "after.ll"), twice("nsw"));
  const [bitcode, archive] = [inCheckout("cli/tests/data/twice.bc"), inCheckout("cli/tests/data/two.a")];
  const [dxil, spirv] = [
    inCheckout("core/tests/dxil/buffers.dxil"),
    inCheckout("static/examples/shaders/particles.spv"),
  ];
  const file = (name: string) => readFileSync(resolve(folder, name));
  const inspected = (name: string) =>
    ["InspectReport", ["inspect", name], irlens.inspect(file(name), { name })] as const;
  const cases = [
    ["CheckReport", ["check", "broken.ll"], irlens.check(BROKEN, { name: "broken.ll" })],
    ...[archive, dxil, spirv].map(inspected),
    ["PrintReport", ["print", bitcode], irlens.print(file(bitcode), { name: bitcode })],
    ["VersionsReport", ["versions", bitcode], irlens.versions(file(bitcode), { name: bitcode })],
    [
      "DiffReport",
      ["diff", "before.ll", "after.ll", "--run", "--all"],
      irlens.diff(twice(""), twice("nsw"), { run: true, all: true }),
    ],
    [
      "RunReport",
      ["run", "after.ll", "--entry=twice", "--arg=100"],
      irlens.run(twice("nsw"), { name: "after.ll", entry: "twice", args: ["100"] }),
    ],
  ] as const;

  // As the bound of a parameter, a type lets further keys pass.
  let source = 'import type * as irlens from "irlens";\n';
  for (const [type, args, report] of cases) {
    const { stdout } = command(...args, "--json");
    expect(await report, args.join(" ")).toEqual(JSON.parse(stdout));
    source += `(<const T extends irlens.${type}>(report: T) => report)(${stdout});\n`;
  }
  writeFileSync(join(folder, "reports.ts"), source);
  const options = ["--strict", "--noEmit", "--module", "nodenext", "--skipDefaultLibCheck"];
  succeed(folder, "node", [inCheckout("node_modules/typescript/bin/tsc"), ...options, "reports.ts"]);
});

test("a browser checks a broken file, also after a failed download", async ({ irlens, folder, page }) => {
  writeFileSync(join(folder, "index.html"), "<title>A page</title>");
  const site = await serve(folder);
  await page.goto(site.url);
  const check = () =>
    page.evaluate(async ({ url, text }) => ((await import(url)) as typeof Irlens).check(text), {
      url: `${site.url}node_modules/irlens/index.js`,
      text: BROKEN,
    });
  await page.route("**/*.wasm", (route) => route.abort(), { times: 1 });
  await expect(check()).rejects.toThrow("fetch");
  expect(await check()).toEqual(await irlens.check(BROKEN));
  site.stop();
});
