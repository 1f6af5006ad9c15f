import type { Page } from "@playwright/test";
import { example, expect, Playground, test } from "./playground";

/** Too large for localStorage, so that its draft needs IndexedDB. */
const LARGE = `; start\n${`; padding 😀 ${"x".repeat(100)}\n`.repeat(12_000)}@end = global i8 0\n`;

async function secondTab(page: Page) {
  const other = new Playground(await page.context().newPage());
  await other.visit();
  return other;
}

async function typeAtStart(app: Playground, text: string, delay = 0) {
  await app.editor.press("ControlOrMeta+Home");
  await app.page.keyboard.type(text, { delay });
}

/** Every key and value in the browser's storage, as one string. */
function storage(page: Page) {
  return page.evaluate(async () => {
    const done = <T>(request: IDBRequest<T>) =>
      new Promise<T>(
        (resolve) =>
          (request.onsuccess = () => {
            resolve(request.result);
          }),
      );
    const database = await done(indexedDB.open("keyval-store"));
    const keys = await done(database.transaction("keyval").objectStore("keyval").getAllKeys());
    database.close();
    return JSON.stringify([Object.entries(localStorage), keys]);
  });
}

/** Waits until a large draft's base is stored. */
const baseStored = (page: Page) => expect.poll(() => storage(page)).toContain(String.raw`\"base\":`);

/** From now on, a write to IndexedDB does not seem to finish until the result is called. */
async function holdWrites(page: Page) {
  const gate = await page.evaluateHandle(() => {
    const gate = { isOpen: false, held: [] as (() => void)[] };
    Object.defineProperty(IDBTransaction.prototype, "oncomplete", {
      set(this: IDBTransaction, listener: () => void) {
        this.addEventListener("complete", () => {
          if (gate.isOpen) listener();
          else gate.held.push(listener);
        });
      },
    });
    return gate;
  });
  return {
    started: () => expect.poll(() => gate.evaluate(({ held }) => held.length)).toBeGreaterThan(0),
    finish: () =>
      gate.evaluate((gate) => {
        gate.isOpen = true;
        for (const listener of gate.held) listener();
      }),
  };
}

/** Whether the page would ask the user before it is left. */
const asksBeforeLeaving = (page: Page) =>
  page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

test("a stale tab does not overwrite another's work, and each reloads into its own", async ({ app, page }) => {
  await app.write("@shared = global i8 1\n");
  await expect.poll(() => storage(page)).toContain("@shared");
  const other = await secondTab(page);
  await expect(other.editor).toContainText("@shared");
  await typeAtStart(other, "; second tab\n");

  await app.tab("Metadata");
  await other.page.reload();
  await expect(other.editor).toContainText("; second tab");
  await page.reload();
  await expect(app.editor).toContainText("@shared");
  await expect(app.editor).not.toContainText("; second tab");
});

for (const [size, text] of Object.entries({ small: "; start\n", large: LARGE })) {
  test(`two tabs that both edit one ${size} draft keep both texts`, async ({ app, page }) => {
    await app.open("both.ll", text);
    await expect.poll(() => storage(page)).toContain("both.ll");
    const other = await secondTab(page);
    await typeAtStart(other, "; theirs ");
    await typeAtStart(app, "; mine ");
    await Promise.all([page.reload(), other.page.reload()]);
    await expect(app.line("; start")).toHaveText("; mine ; start");
    await expect(other.line("; start")).toHaveText("; theirs ; start");
  });
}

test("no number of drafts or files pushes out a draft", async ({ app, page }) => {
  for (let count = 1; count <= 8; count++) {
    await app.open(`typed${count}.ll`, "\n");
    await typeAtStart(app, `; note ${count}`);
    await app.open(`opened${count}.ll`, `; file ${count}\n`);
  }
  await page.reload();
  await expect(app.editor).toContainText("; file 8");
  await app.button("Drafts").click();
  await expect(app.draft("; note")).toHaveCount(8);
  await expect(app.draft("not edited")).toHaveCount(6);
  await app.draft("; note 1").getByRole("button", { name: "Open" }).click();
  await expect(app.editor).toContainText("; note 1");
});

for (const keys of [["ControlOrMeta+a"], ["ControlOrMeta+a", "Delete"]]) {
  test(`a paste after ${keys.join(" and ")} leaves the draft before it`, async ({ app, page }) => {
    await app.write("@first = global i8 1\n");
    for (const key of keys) await app.editor.press(key);
    await app.paste("@second = global i8 1\n");
    await page.reload();
    await expect(app.editor).toContainText("@second");
    await app.openDraft("@first");
    await expect(app.editor).toHaveText("@first = global i8 1");
  });
}

test("steady typing in a large draft survives a reload and a close, and is stored as changes", async ({
  app,
  page,
}) => {
  await app.open("large.ll", LARGE);
  await baseStored(page);
  await typeAtStart(app, "; typed without a pause ", 30);
  await page.reload();
  await expect(app.line("; start")).toHaveText("; typed without a pause ; start");
  expect((await storage(page)).length).toBeLessThan(2000);

  await app.settled();
  await typeAtStart(app, "; more ");
  await page.close({ runBeforeUnload: true });
  await expect.poll(() => page.isClosed()).toBe(true);
  const other = await secondTab(page);
  expect((await other.saved("Save as text")).text).toBe(`; more ; typed without a pause ${LARGE}`);
});

test("a slow large write does not replace a newer small one", async ({ app, page }) => {
  await app.write(`; ${"kept ".repeat(20)}\n`);
  const writes = await holdWrites(page);
  await app.editor.press("ControlOrMeta+End");
  await app.paste(LARGE.slice(0, 100_000));
  await writes.started();
  await page.keyboard.press("ControlOrMeta+z");
  await page.keyboard.type("; newer");
  await expect.poll(() => storage(page)).toContain("; newer");
  await writes.finish();
  await page.reload();
  await app.settled();
  expect((await app.saved("Save as text")).text).toBe(`; ${"kept ".repeat(20)}\n; newer`);
});

test("the page asks before it is left only while a save is pending", async ({ app, page }) => {
  await app.write("; small\n");
  expect(await asksBeforeLeaving(page)).toBe(false);
  const writes = await holdWrites(page);
  await app.paste(LARGE);
  await page.keyboard.type("; typed meanwhile");
  await writes.started();
  expect(await asksBeforeLeaving(page)).toBe(true);

  await writes.finish();
  await expect.poll(() => asksBeforeLeaving(page)).toBe(false);
  await page.reload();
  await app.settled();
  expect((await app.saved("Save as text")).text).toBe(`; small\n${LARGE}; typed meanwhile`);
});

test("a draft that cannot be saved stays listed, and the page asks before it is left", async ({ app, page }) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("No room", "QuotaExceededError");
    };
  });
  await app.write("@unsaved = global i8 1\n");
  await app.open("tour.ll");
  await app.openDraft("@unsaved");
  await expect(app.editor).toContainText("@unsaved");

  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe("beforeunload");
  await (await asked).dismiss();
});

test("drafts can be renamed and deleted, one or all", async ({ app, page }) => {
  await app.open("secret.ll", LARGE);
  await typeAtStart(app, "; secret ");
  await baseStored(page);
  await app.write("@one = global i8 1\n");
  await app.write("@two = global i8 2\n");
  await app.button("Drafts").click();
  await app.draft("@two").getByLabel("Rename").fill("renamed.ll");
  await page.keyboard.press("Enter");
  await expect(page).toHaveTitle("renamed.ll · irlens");
  await app.draft("@one").getByRole("button", { name: "Delete" }).click();
  await app.button("Delete for good?").click();
  await expect(app.draft("@one")).toHaveCount(0);

  await page.reload();
  await expect(page).toHaveTitle("renamed.ll · irlens");
  await app.button("Drafts").click();
  await app.button("Delete all").click();
  await app.button("Delete 2 drafts for good?").click();
  await expect(page.getByRole("dialog")).toContainText("There are no drafts");
  await expect(app.editor).not.toContainText("@two");
  await expect.poll(() => storage(page)).toBe("[[],[]]");
});

// Users have drafts like these. They must open for ever.
test("drafts of format 1 open whole, from localStorage and from IndexedDB", async ({ app: { page } }) => {
  const small = "@small = global i8 1 ; é😀\n";
  await page.evaluate(
    async ({ small, large, binary }) => {
      localStorage.setItem(
        "irlens.drafts",
        `[{"id":"1700000000001","cover":{"name":"small.ll","settings":{"llvm":16,"fragment":true},"tab":"metadata"}},
          {"id":"1700000000003","cover":{"name":"large.ll","settings":{"fragment":false},"tab":"problems"}},
          {"id":"1700000000002","cover":{"name":"physics.bc","settings":{"fragment":false,"module":0},"tab":"bitstream"}}]`,
      );
      localStorage.setItem("irlens.draft.1700000000001", small);
      const opening = indexedDB.open("keyval-store");
      opening.onupgradeneeded = () => opening.result.createObjectStore("keyval");
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const store = opening.result.transaction("keyval", "readwrite").objectStore("keyval");
      store.put(new Blob([large]), "irlens.draft.1700000000003");
      store.put(new Blob([new Uint8Array(binary)]), "irlens.draft.1700000000002");
      await new Promise((resolve) => (store.transaction.oncomplete = resolve));
    },
    { small, large: LARGE, binary: [...example("physics.bc")] },
  );
  const user = await secondTab(page);
  await page.close();
  expect(await user.saved("Save as text")).toMatchObject({ name: "small.ll", text: small });
  await expect(user.page.getByLabel("LLVM version")).toHaveValue("LLVM 16");
  await expect(user.page.getByRole("checkbox", { name: "Fragment" })).toBeChecked();
  await expect(user.page.getByRole("tab", { selected: true })).toHaveText("Metadata");

  await user.button("Drafts").click();
  await user.draft(/./).last().getByRole("button", { name: "Open" }).click();
  await expect(user.page.getByRole("contentinfo")).toContainText("LLVM bitcode");
  await expect(user.editor).toContainText("@planck");

  await user.openDraft("; padding");
  await typeAtStart(user, "; edited ");
  await expect.poll(() => asksBeforeLeaving(user.page)).toBe(false);
  await user.page.reload();
  await user.settled();
  expect(await user.saved("Save as text")).toMatchObject({ name: "large.ll", text: `; edited ${LARGE}` });
  await user.openDraft("@small");
  expect(await user.saved("Save as text")).toMatchObject({ name: "small.ll", text: small });
});
