import { example, expect, test } from "./playground";

const RETURN = (value: string) => `define i32 @f(i32 %a) {\n  ret i32 ${value}\n}\n`;

test("an error appears and goes as the user types", async ({ app, page }) => {
  await app.write(RETURN("%a"));
  await expect(app.status).toHaveText(/^Valid/);
  await app.tab("Problems");
  await app.select("ret i32 %a");
  await page.keyboard.press("End");
  await page.keyboard.type("bc");
  await expect(app.status).toHaveText(/^1 error \(/);
  await expect(app.editor.locator(".cm-lintRange-error")).toHaveText("%abc");
  await expect(app.panel).toContainText("line 2:11");
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Backspace");
  await expect(app.status).toHaveText(/^Valid/);
  await expect(app.editor.locator(".cm-lintRange-error")).toHaveCount(0);
});

test("a problem leads to its place, after wide characters and CRLF", async ({ app }) => {
  await app.open("wide.ll", `; é€😀😀\n${RETURN("%missing")}`.replaceAll("\n", "\r\n"));
  await app.tab("Problems");
  await app.editor.press("ControlOrMeta+Home");
  await expect(app.chosen).toHaveCount(0);
  await app.button(/^Line 3/).click();
  await expect(app.chosen).toHaveText("%missing");
  await expect(app.editor).toBeFocused();
});

test("a certain fix takes one click, and can be undone", async ({ app, page }) => {
  await app.write('@s = constant [2 x i8] c"four"\n');
  await app.tab("Problems");
  await app.panel.locator("button.fix").click();
  await expect(app.editor).toContainText("[4 x i8]");
  await expect(app.status).toHaveText(/^Valid/);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(app.status).toHaveText(/^1 error \(/);
});

test("a rule explains itself with an example", async ({ app }) => {
  await app.open("dominance.ll");
  await app.tab("Problems");
  await expect(app.panel).toContainText("use-not-dominated");
  await app.button("Explain the rule").click();
  await expect(app.panel.locator(".rule pre")).toContainText("define");
});

test("an excerpt is offered fragment mode, which ends with it", async ({ app, page }) => {
  await app.open("excerpt.ll");
  await expect(app.status).toHaveText(/^\d+ error/);
  await app.button("Check it as a fragment").click();
  await expect(app.status).toHaveText(/^Valid.*as a fragment/);
  await expect(page.getByRole("checkbox", { name: "Fragment" })).toBeChecked();

  await app.editor.press("ControlOrMeta+a");
  await app.paste("@p = global ptr @missing\n");
  await expect(page.getByRole("checkbox", { name: "Fragment" })).not.toBeChecked();
  await expect(app.status).toHaveText(/^1 error/);
});

test("markup in the input stays text", async ({ app, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await app.open(`${markup}.ll`, `@s = constant [28 x i8] c"${markup}"\n!0 = !{!"${markup}", ptr @"${markup}"}\n`);
  for (const tab of ["Problems", "Constants", "Metadata"]) {
    await app.tab(tab);
    await expect(app.panel).toContainText(markup);
    await expect(page.locator("main img")).toHaveCount(0);
  }
});

test("the draft survives a reload, and opening other things", async ({ app, page }) => {
  await app.write(RETURN("12345"));
  await page.reload();
  await expect(app.editor).toContainText("12345");
  await app.button("Examples").click();
  await app.button("Debug info").first().click();
  await expect(app.editor).toContainText("struct node");
  await app.openDraft("12345");
});

test("a large draft survives a reload", async ({ app, page }) => {
  await app.open("large.ll", "; padding 😀\n".repeat(80_000) + RETURN("%gone"));
  await app.editor.press("ControlOrMeta+Home");
  await page.keyboard.type("; first");
  await app.tab("DXIL");
  await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).toContain("dxil");
  await page.reload();
  await expect(app.chosen).toHaveText("%gone");
  await app.tab("Problems");
  await expect(app.panel).toContainText("line 80002:11");
  await app.editor.press("ControlOrMeta+Home");
  await expect(app.editor).toContainText("; first; padding");
});

test("each example opens, and only the mistakes have errors", async ({ app, page }) => {
  const groups = page.locator("#examples > div");
  await expect(groups).toHaveCount(4);
  for (const group of await groups.all()) {
    const mistaken = (await group.locator("h2").textContent()) === "Mistakes";
    for (const item of await group.locator("button").all()) {
      await app.open("before.ll", mistaken ? example("tour.ll") : "broken");
      await app.button("Examples").click();
      await item.click();
      await expect(app.status).toHaveText(mistaken ? /^\d+ error/ : /^Valid \(as /);
    }
  }
});
