// The page as a user sees it, by role and name.

import { mkdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { deflateSync } from "node:zlib";
import { test as base, expect, type Page } from "@playwright/test";
import { serve } from "./site";

export { expect };

export const example = (name: string) => readFileSync(new URL(`../static/examples/${name}`, import.meta.url));

/** A link's fragment, made from docs/permalinks.md and not by the code under test. */
export function fragmentOf(input: string | Buffer, ...settings: string[]) {
  const header = Buffer.from([...settings, "", ""].join("\n"));
  return `#v1.${deflateSync(Buffer.concat([header, Buffer.from(input)])).toString("base64url")}`;
}

export class Playground {
  readonly editor;
  readonly status;
  readonly panel;
  readonly details;
  /** The text that is marked in the editor. */
  readonly chosen;
  readonly chosenLine;
  readonly chosenRow;

  constructor(readonly page: Page) {
    this.editor = page.getByRole("textbox", { name: "IR source" });
    this.status = page.getByRole("status");
    this.panel = page.getByRole("tabpanel");
    this.details = page.getByRole("region", { name: "Details" });
    this.chosen = this.editor.locator(".chosen");
    this.chosenLine = this.editor.locator(".chosen-line");
    this.chosenRow = this.panel.getByRole("row", { selected: true });
  }

  async visit(url = "./") {
    await this.page.goto(url);
    await this.settled();
  }

  async settled() {
    await expect(this.status).toHaveText(/^(Valid|\d+ error)/);
  }

  async open(name: string, content: string | Buffer = example(name)) {
    const file = { name: basename(name), mimeType: "application/octet-stream", buffer: Buffer.from(content) };
    await this.page.getByLabel("Open file").setInputFiles(file);
    await expect(this.page).toHaveTitle(`${file.name} · irlens`);
    await this.settled();
  }

  /** The last of them becomes the document. */
  async drop(contents: Record<string, string | Buffer>) {
    await this.dragIn(contents);
    await expect(this.page).toHaveTitle(`${Object.keys(contents).at(-1) ?? ""} · irlens`);
    await this.settled();
  }

  /** Drags files from the disk onto the editor, as the system would. They were last changed in the order given. */
  async dragIn(contents: Record<string, string | Buffer>) {
    const files = Object.entries(contents).map(([name, content], age) => {
      const path = base.info().outputPath(name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
      utimesSync(path, age, age);
      return path;
    });
    const [input, box] = [await this.page.context().newCDPSession(this.page), await this.editor.boundingBox()];
    // A file manager may list the newer first.
    const data = { items: [], files: files.toReversed(), dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await input.send("Input.dispatchDragEvent", { type, x: (box?.x ?? 0) + 40, y: 140, data });
    }
  }

  async write(text: string) {
    // `fill` selects behind the editor's back, and a redraw before its next step would undo that.
    await this.editor.press("ControlOrMeta+a");
    await this.editor.fill(text);
    await this.settled();
  }

  /** Through the clipboard, at the editor's selection. */
  async paste(text: string) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.editor.press("ControlOrMeta+v");
    await this.settled();
  }

  /** Enter follows the name at once, before the list can change. */
  async goTo(symbol: string) {
    await this.button("Go to symbol").click();
    await this.page.getByRole("combobox", { name: "Search" }).evaluate((input: HTMLInputElement, symbol) => {
      input.value = symbol;
      input.dispatchEvent(new InputEvent("input", { bubbles: true }));
      input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
    }, symbol);
    await expect(this.chosenLine).toContainText(symbol);
  }

  filter(text: string) {
    return this.panel.getByRole("searchbox", { name: "Filter" }).fill(text);
  }

  /** The entries that hold `text` in the list of drafts. */
  draft(text: string | RegExp) {
    return this.page.getByRole("dialog").getByRole("listitem").filter({ hasText: text });
  }

  async openDraft(text: string) {
    await this.button("Drafts").click();
    await this.draft(text).getByRole("button", { name: "Open" }).click();
    await expect(this.editor).toContainText(text);
    await this.settled();
  }

  async tab(name: string) {
    await this.page.getByRole("tab", { name }).click();
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name });
  }

  row(text: string | RegExp) {
    return this.panel.getByRole("row").filter({ hasText: text });
  }

  /** The text of each cell in a column of the tree that is too narrow for it. Columns count from 1. */
  cutCells(column: number) {
    return this.panel
      .locator(`[role=gridcell]:nth-child(${column})`)
      .evaluateAll((cells) => cells.flatMap((cell) => (cell.scrollWidth > cell.clientWidth ? cell.textContent : [])));
  }

  /** The first line on screen that holds `text`. */
  line(text: string) {
    return this.editor.locator(".cm-line", { hasText: text }).first();
  }

  /** The middle of the last `word` in a line. Not every word has an element of its own. */
  private positionOf(line: string, word: string) {
    return this.line(line).evaluate((element, word) => {
      const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      const range = new Range();
      while (texts.nextNode()) {
        const at = texts.currentNode.nodeValue?.lastIndexOf(word) ?? -1;
        if (at < 0) continue;
        range.setStart(texts.currentNode, at);
        range.setEnd(texts.currentNode, at + word.length);
      }
      if (range.collapsed) throw new Error(`${word} is not in this line`);
      const [box, whole] = [range.getBoundingClientRect(), element.getBoundingClientRect()];
      return { x: box.x + box.width / 2 - whole.x, y: box.y + box.height / 2 - whole.y };
    }, word);
  }

  async click(line: string, word: string, ...modifiers: "ControlOrMeta"[]) {
    await this.line(line).click({ position: await this.positionOf(line, word), modifiers });
  }

  async hover(line: string, word: string) {
    await this.line(line).hover({ position: await this.positionOf(line, word) });
  }

  /** Selects the next occurrence of `text` with the editor's own search. */
  async select(text: string) {
    await this.editor.press("ControlOrMeta+f");
    await this.page.keyboard.type(text);
    await this.page.keyboard.press("Enter");
    await this.page.keyboard.press("Escape");
  }

  async copiedLink(button = "Share") {
    await this.button(button).click();
    await expect(this.page.getByText("Link copied")).toBeVisible();
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async saved(button: string) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(button).click()]);
    const bytes = readFileSync(await download.path());
    return { name: download.suggestedFilename(), bytes, text: bytes.toString() };
  }
}

interface Fixtures {
  /** The page on its first visit. An uncaught error in it fails the test. */
  app: Playground;
  /** Opens a link as someone else would: in a browser context of its own. */
  elsewhere: (url: string) => Promise<Playground>;
}

export const test = base.extend<Fixtures, { site: string }>({
  site: [
    async ({}, use) => {
      const site = await serve();
      await use(site.url);
      site.stop();
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site),
  app: async ({ page }, use) => {
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    const app = new Playground(page);
    await app.visit();
    await use(app);
    expect(errors).toEqual([]);
  },
  elsewhere: async ({ browser }, use) => {
    const context = await browser.newContext();
    await use(async (url) => {
      const other = new Playground(await context.newPage());
      await other.visit(url);
      return other;
    });
    await context.close();
  },
});

const PHONE = { viewport: { width: 390, height: 800 }, isMobile: true, hasTouch: true };

/** Declares the same tests for a small desktop and for a phone. */
export function onBothScreens(tests: () => void) {
  for (const [name, screen] of Object.entries({ desktop: { viewport: { width: 1280, height: 800 } }, phone: PHONE })) {
    test.describe(`on a ${name}`, () => {
      test.use(screen);
      tests();
    });
  }
}
