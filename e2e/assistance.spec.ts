import { example, expect, type Playground, test } from "./playground";

const NUMBERED = "define i32 @f(i32 %0, ptr %p) {\n  %2 = add i32 %0, 1\n  ret i32 %2\n}\n";
/** The example has its source in a comment. */
const LIST_C = Array.from(
  example("debug-info.ll")
    .toString()
    .matchAll(/^; {3}\d {2}(.*)/gm),
  (line) => line[1],
).join("\n");

const sourceOf = ({ page }: Playground, name: string) => page.getByRole("textbox", { name: `Source file ${name}` });

async function rewrite(app: Playground, title: string) {
  await app.button("Rewrite").click();
  await app.page.getByRole("group", { name: "Rewrites" }).getByRole("button", { name: title }).click();
}

test("a value is renamed in one step, and a name that is taken is refused", async ({ app, page }) => {
  await app.write(NUMBERED);
  for (const name of ["p", "sum"]) {
    await app.click("ret i32", "%2");
    await page.keyboard.press("F2");
    await expect(page.getByLabel("New name")).toHaveValue("2");
    await page.keyboard.type(`${name}\n`);
    await expect(page.getByText("The name %p is taken.")).toBeVisible();
  }
  await expect(app.editor).toContainText("%sum = add i32 %0, 1 ret i32 %sum");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(app.editor).toContainText("%2 = add i32 %0, 1 ret i32 %2");
});

test("an insertion is renumbered, and all values get names", async ({ app }) => {
  await app.write(NUMBERED);
  for (const menus of [1, 0]) {
    await app.button("Rewrite").click();
    await expect(app.page.locator(".rewrites")).toHaveCount(menus);
  }
  await rewrite(app, "Name all values");
  await expect(app.editor).toContainText("%add2 = add i32 %arg0, 1 ret i32 %add2");

  await app.write(NUMBERED.replace("  ret", "  %2 = mul i32 %2, 3\n  ret"));
  await app.tab("Problems");
  await app.panel.getByRole("button", { name: "Renumber" }).click();
  await expect(app.editor).toContainText("%3 = mul i32 %2, 3 ret i32 %3");
  await expect(app.status).toHaveText(/^Valid/);
});

test("formatting keeps comments, and says why it leaves broken text alone", async ({ app, page }) => {
  await app.write("define i8 @f( i8 %n ){ret i8 %n ; CHECK: ret\n}");
  await page.keyboard.press("Shift+Alt+F");
  await expect(app.editor.locator(".cm-line")).toHaveText(["define i8 @f(i8 %n) {", "ret i8 %n ; CHECK: ret", "}", ""]);

  await app.write("define  i8 @f(");
  await rewrite(app, "Format");
  await expect(page.getByText("The text stays as it is: not all of it can be read.")).toBeVisible();
});

test("completion offers what fits, and leaves Enter alone", async ({ app, page }) => {
  const options = page.getByRole("listbox", { name: "Completions" }).getByRole("option");
  await app.write(NUMBERED);
  await expect(page.locator("[aria-autocomplete]")).toBeVisible();
  await app.click("add i32", "1");
  await page.keyboard.press("End");
  await page.keyboard.type("\n%m = call i32 @llvm.sma");
  await expect(options.first()).toHaveText("@llvm.smax.i32T @llvm.smax(T, T)");
  await page.keyboard.press("Tab");
  await page.keyboard.type("(i32 %");
  await expect(options).toHaveText(["%2i32", "%0i32"]);
  await page.keyboard.press("Enter");
  await expect(app.line("%m = call")).toHaveText(/\(i32 %$/);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(app.editor).toContainText("declare i32 @llvm.smax.i32(i32, i32)");
});

test("an address is worked out beside its instruction", async ({ app }) => {
  await app.write(NUMBERED.replace("  ret", "  %q = getelementptr [4 x i32], ptr %p, i32 %2, i32 1\n  ret"));
  await expect(app.editor.locator(".hint")).toHaveAttribute("data-hint", "%p + 16·%2 + 4");
});

test("a source file and its IR link both ways", async ({ app, page }) => {
  const source = sourceOf(app, "list.c");
  await app.open("debug-info.ll");
  await app.dragIn({ "list.c": Buffer.from(`\ufeff${LIST_C.replaceAll("\n", "\r\n")}`, "utf16le") });
  await expect(page.getByRole("region", { name: "Debug info" })).toContainText("/src/list.c");
  await expect(page).toHaveTitle(/^debug-info\.ll/);

  await app.click("%doubled = shl", "shl");
  await expect(source.locator(".linked-line")).toHaveText("return n * 2;");
  await source.getByText("return twice").click();
  await expect(app.editor.locator(".linked-line")).toHaveText([/= load/, /= shl/, /ret i32/]);

  await app.open("tour.ll");
  await expect(page.getByRole("region", { name: "Debug info" })).toBeHidden();
});

test("a source file may come with its IR, and any other file is opened", async ({ app, page }) => {
  await app.drop({ "list.c": LIST_C, "list.ll": example("debug-info.ll") });
  await sourceOf(app, "list.c").getByText("return n").click();
  await expect(app.editor.locator(".linked-line")).toHaveText(/= shl/);
  await app.button("Close the source").click();
  await expect(page.locator(".linked-line")).toHaveCount(0);

  await app.drop({ "notes.txt": "no IR" });
  await expect(app.editor).toHaveText("no IR");
});

test("a switch hides debug info, but for the cursor's line", async ({ app, page }) => {
  await app.open("debug-info.ll");
  await page.getByLabel("Hide debug info").check();
  await expect(app.line("%doubled = shl")).toHaveText("%doubled = shl nsw i32 %value, 1");
  await expect(app.editor).not.toContainText(/#dbg_value|!DI|!6 =/);
  await expect(app.editor).toContainText("Dwarf Version");

  await app.click("%doubled = shl", "shl");
  await app.click("%doubled = shl", "!23", "ControlOrMeta");
  await expect(app.editor.getByText("!DILocation")).toHaveCount(1);
  await app.click("!23 =", "12");
  await page.keyboard.type("x");
  await expect(app.status).toHaveText(/^1 error/);
  await app.editor.press("ControlOrMeta+Home");
  await expect(app.editor.getByText("!DILocation")).toHaveCount(1);

  await page.getByLabel("Hide debug info").uncheck();
  await expect(app.editor.getByText("!DILocation")).toHaveCount(5);
});
