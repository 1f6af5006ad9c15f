import { expect, test } from "./playground";

test("go to definition, and back", async ({ app, page }) => {
  await app.click("%r = load", "%field");
  await page.keyboard.press("F12");
  await expect(app.chosenLine).toContainText("%field = getelementptr");
  await page.keyboard.press(process.platform === "darwin" ? "Control+-" : "Alt+b");
  await expect(app.editor.locator(".cm-activeLine")).toContainText("%r = load");
  await app.click("br i1 %empty", "!1", "ControlOrMeta");
  await expect(app.chosenLine).toContainText("branch_weights");
});

test("references are listed, and lead to their lines", async ({ app, page }) => {
  await app.click("%next = fadd", "%next");
  await page.keyboard.press("Shift+F12");
  await expect(page.getByRole("dialog").getByRole("option")).toContainText(["%so_far = phi", "%sum = phi"]);
  await page.getByRole("option", { name: "%sum" }).click();
  await expect(app.chosenLine).toContainText("%sum = phi");
});

test("hover gives a type, and a location's inlining chain", async ({ app, page }) => {
  await app.open("debug-info.ll");
  const tooltip = page.locator(".cm-tooltip");
  await app.hover("ret i32", "%doubled");
  await expect(tooltip).toContainText("i32");
  await app.click("%doubled = shl", "!23");
  await page.keyboard.press("ControlOrMeta+i");
  await expect(tooltip).toContainText(/list\.c:3:12.*list\.c:6:10/);
});

test("symbol search is fuzzy, and knows demangled names", async ({ app, page }) => {
  await app.write("declare void @other()\ndeclare void @_ZN5shape10total_areaEv()\n");
  await page.keyboard.press("ControlOrMeta+p");
  await page.getByRole("combobox", { name: "Search" }).fill("shtotar");
  await expect(page.getByRole("dialog").getByRole("option")).toHaveText([/shape::total_area/]);
  await page.keyboard.press("Enter");
  await expect(app.chosenLine).toContainText("total_area");
  await expect(app.editor).toBeFocused();
});

test("a function folds", async ({ app, page }) => {
  await page.locator(".cm-foldGutter .twisty.open:visible").first().click();
  await expect(app.editor).not.toContainText("fmul");
  await expect(app.editor).toContainText("branch_weights");
});

test("the graph draws a dominance error's path, follows clicks, zooms and saves", async ({ app, page }) => {
  await app.open("dominance.ll");
  await app.click("ret i32", "%quotient");
  await app.tab("Graph");
  await expect(app.panel.locator(".node")).toHaveCount(5);
  await expect(app.panel.locator(".node.on-path .name")).toHaveText([/entry/, /failed/, /done/]);
  await expect(app.panel.locator(".node.skipped .name")).toHaveText(/compute/);

  const report = app.panel.locator(".node", { hasText: "@complain" });
  await report.click();
  await expect(app.chosenLine).toContainText("report:");
  const before = await report.boundingBox();
  await app.button("Zoom out").click();
  await expect.poll(async () => (await report.boundingBox())?.width).toBeLessThan(before?.width ?? 0);

  const { name, text } = await app.saved("Save as SVG");
  expect(name).toBe("divide.svg");
  const read = await page.evaluate(
    (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement.tagName,
    text,
  );
  expect([read, text.includes("%quotient")]).toEqual(["svg", true]);

  await app.button("Dominators").click();
  await expect(app.panel.locator(".edge")).toHaveCount(4);
});

test("the graph shows the metadata around a node", async ({ app }) => {
  await app.open("debug-info.ll");
  await app.click("%doubled = shl", "!23");
  await app.tab("Graph");
  await app.button("Metadata").click();
  await expect(app.panel.locator(".node.current")).toContainText("!23");
  await expect(app.panel.locator(".edge", { hasText: "inlinedAt" })).toHaveCount(1);
});

test("a very large graph shows a neighbourhood", async ({ app }) => {
  const blocks = Array.from({ length: 20_000 }, (_, n) => `b${n}:\n  br label %b${n + 1}\n`).join("");
  await app.open("long.ll", `define void @f() {\n${blocks}b20000:\n  ret void\n}\n`);
  await app.tab("Graph");
  await expect(app.panel).toContainText("neighbourhood");
  expect(await app.panel.locator(".node").count()).toBeLessThan(300);
});
