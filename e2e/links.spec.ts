import { randomBytes } from "node:crypto";
import { example, expect, fragmentOf, onBothScreens, test } from "./playground";

test("a link carries the text, the version and the tab to another browser", async ({ app, page, elsewhere }) => {
  await app.write("@shared = constant i32 4242 ; é😀\n");
  await page.getByLabel("LLVM version").selectOption("LLVM 16");
  await app.tab("Metadata");
  const link = await app.copiedLink();
  expect(page.url()).toBe(link);

  const other = await elsewhere(link);
  await expect(other.editor).toContainText("@shared = constant i32 4242 ; é😀");
  await expect(other.page.getByLabel("LLVM version")).toHaveValue("LLVM 16");
  await expect(other.page.getByRole("tab", { selected: true })).toHaveText("Metadata");
});

// This link is published. It must open for ever.
test("a link of format 1 opens", async ({ app }) => {
  await app.visit("#v1.eNorSUyyTc7PKy5JzCsp5uJySMwrLk8tUrBVgAkqZBobKZgYcQEANkUNmw");
  await expect(app.editor).toContainText("@answer = constant i32 42");
  await expect(app.page.getByRole("tab", { selected: true })).toHaveText("Constants");
});

test("opening and editing a link leaves the draft alone", async ({ app, page }) => {
  await app.write("@mine = global i8 1\n");
  await app.visit(fragmentOf("@theirs = global i8 2\n"));
  await expect(app.editor).toContainText("@theirs");
  await app.button("Back to my draft").click();
  await expect(app.editor).toContainText("@mine");

  await app.visit(fragmentOf("@theirs = global i8 2\n"));
  await expect(app.editor).toContainText("@theirs");
  await app.write("@changed = global i8 3\n");
  await page.reload();
  await expect(app.editor).toContainText("@changed");
  await app.openDraft("@mine");
});

const whole = () => fragmentOf(example("tour.ll"));
for (const [fault, fragment] of Object.entries({
  "cut off": () => whole().slice(0, -20),
  damaged: () => `${whole().slice(0, -4)}AAAA`,
  "format 9": () => whole().replace("v1", "v9"),
  "more than 256 MiB": () => fragmentOf(Buffer.alloc(257 << 20)),
})) {
  test(`a bad link says why, and shows the draft: ${fault}`, async ({ app, page }) => {
    await app.write("@mine = global i8 1\n");
    await page.goto("about:blank");
    await page.goto(`./${fragment()}`);
    await expect(page.getByRole("alert")).toContainText(fault, { timeout: 60_000 });
    await expect(app.editor).toContainText("@mine");
  });
}

test("a long link comes with a warning", async ({ app, page }) => {
  await app.write(`; ${randomBytes(3000).toString("hex")}\n`);
  await app.copiedLink();
  await expect(page.getByRole("alert")).toContainText("too long for chat tools");
});

test("a link to one problem holds only what gives it", async ({ app, page, elsewhere }) => {
  await app.open("both.ll", Buffer.concat([example("tour.ll"), example("dominance.ll")]));
  await app.tab("Problems");
  await app.button("Link to this problem").click();
  await expect(page.getByRole("dialog")).toContainText("@divide");
  await expect(page.getByRole("dialog")).not.toContainText("@total_area");

  const other = await elsewhere(await app.copiedLink("Copy link"));
  await expect(other.panel).toContainText("use-not-dominated");
  await expect(other.editor).not.toContainText("@total_area");
});

const MAIL = `Hello, this fails for me: é😀

> define i32 @mine(i32 %a) {
>   ret i32 %b
> }

Any idea why?
`;

onBothScreens(() => {
  test("a paste is shared, later settings outlive a reload, and Back leaves a link", async ({
    app,
    page,
    elsewhere,
  }) => {
    await app.editor.press("ControlOrMeta+a");
    await app.paste(MAIL);
    await expect(app.status).toHaveText(/^1 error.*2 lines skipped/);
    await expect(app.editor.locator(".cm-lintRange-error")).toHaveText("%b");
    await expect(app.line("Hello").locator(".skipped")).toContainText("this fails for me");
    await expect(app.line("Any idea").locator(".skipped")).toHaveText("Any idea why?");

    const other = await elsewhere(await app.copiedLink());
    await expect(other.editor).toContainText("é😀");
    await expect(other.status).toHaveText(/^1 error/);

    // What is chosen after sharing, or in a link, outlives a reload.
    for (const { page, status } of [app, other]) {
      await page.getByLabel("LLVM version").selectOption("LLVM 17");
      await page.reload();
      await expect(status).toContainText("as LLVM 17");
    }

    await app.visit(fragmentOf("@theirs = global i8 2\n"));
    await expect(app.editor).toContainText("@theirs");
    await page.goBack();
    await expect(app.editor).toContainText("@mine");
  });
});
