// Pasting, drafts and links in the Firefox that people have. Playwright only drives its own patched build, or a
// nightly one, so Puppeteer speaks WebDriver BiDi to it.

import { fileURLToPath } from "node:url";
import { type Browser, launch, type Page } from "puppeteer-core";
import { expect, test as base } from "./playground";

const test = base.extend<{ firefox: Browser }>({
  firefox: async ({}, use) => {
    const executablePath = process.env.FIREFOX;
    if (!executablePath) throw new Error("This test needs Firefox: put it on the path, or set FIREFOX to its path.");
    const extraPrefsFirefox = { "dom.events.testing.asyncClipboard": true };
    const firefox = await launch({ browser: "firefox", executablePath, extraPrefsFirefox, timeout: 0 });
    await use(firefox);
    await firefox.close();
  },
});

const [EDITOR, STATUS] = ["[aria-label='IR source']", "[role=status]"];

/** An expectation about an element's text, which waits until it is met. */
const expectText = (page: Page, selector: string) =>
  expect.poll(() => page.evaluate((selector) => document.querySelector(selector)?.textContent ?? "", selector));

async function command(page: Page, key: "a" | "v") {
  const modifier = process.platform === "darwin" ? "Meta" : "Control";
  await page.keyboard.down(modifier);
  await page.keyboard.press(key);
  await page.keyboard.up(modifier);
}

test("in Firefox, a paste is judged, kept as a draft and shared", async ({ firefox, site }) => {
  const [page, errors] = [await firefox.newPage(), [] as unknown[]];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(site);
  await expectText(page, STATUS).toMatch(/^Valid/);

  await page.focus(EDITOR);
  await page.evaluate(() => navigator.clipboard.writeText("It fails: é😀\ndefine i8 @mine() {\n  ret i8 %gone\n}\n"));
  await command(page, "a");
  await command(page, "v");
  await expectText(page, STATUS).toMatch(/^1 error.*1 line skipped/);
  await expectText(page, ".cm-lintRange-error").toBe("%gone");
  await page.keyboard.type("; typed");
  await page.reload();
  await expectText(page, EDITOR).toMatch(/é😀.*@mine.*; typed$/);

  await expectText(page, STATUS).toMatch(/^1 error/);
  await page.click("::-p-text(Share)");
  await expectText(page, ".toast").toContain("Link copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());

  // A binary needs the full worker, and its draft IndexedDB.
  const files = await page.$("input[type=file]");
  await files?.uploadFile(fileURLToPath(new URL("../static/examples/physics.bc", import.meta.url)));
  await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).toContain("physics.bc");
  await page.reload();
  await expectText(page, EDITOR).toContain("@planck");
  await page.click("header ::-p-text(Drafts)");
  await expectText(page, "dialog").toMatch(/physics\.c.*@mine/s);
  expect(errors).toEqual([]);

  const other = await (await firefox.createBrowserContext()).newPage();
  await other.goto(link);
  await expectText(other, EDITOR).toMatch(/é😀.*@mine.*; typed$/);
  await expectText(other, STATUS).toMatch(/^1 error/);
});
