import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { example, expect, fragmentOf, test } from "./playground";

async function expectNoViolation(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect
    .soft(
      violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary ?? ""}`)),
    )
    .toEqual([]);
}

/** For each tab, an example that fills it, text to select, and something that shows once it is drawn. */
const SCENES = {
  Problems: ["mistakes.ll", "0.1", ".card"],
  Constants: ["constants.ll", "0xH2E66", ".bits"],
  Metadata: ["debug-info.ll", "!23 =", ".details"],
  DXIL: ["shaders/lit-surface.dxil", "define", ".packing"],
  Bitstream: ["physics.bc", "fmul", ".marked"],
  Versions: ["versions.ll", "define", ".card"],
  Graph: ["dominance.ll", "ret i32", ".node"],
} as const;

for (const colorScheme of ["light", "dark"] as const) {
  test.describe(`in ${colorScheme}`, () => {
    test.use({ colorScheme });

    for (const [tab, [file, text, drawn]] of Object.entries(SCENES)) {
      test(`axe finds nothing on ${tab}`, async ({ app, page }) => {
        await app.open(file);
        await app.tab(tab);
        await app.select(text);
        await expect(app.panel.locator(drawn).first()).toBeVisible();
        await expectNoViolation(page);
      });
    }

    test("axe finds nothing on empty tabs, the menu and the dialogs", async ({ app, page }) => {
      for (const tab of ["Problems", "DXIL", "Bitstream"]) {
        await app.tab(tab);
        await expect(app.panel.locator(".empty")).toBeVisible();
        await expectNoViolation(page);
      }
      await app.write("; a draft\n");
      for (const opener of ["Examples", "Drafts", "Help", "Go to symbol"]) {
        await app.button(opener).click();
        await expectNoViolation(page);
        await page.keyboard.press("Escape");
      }
    });
  });
}

test("the keyboard gets from the editor through the tabs to a row, and back", async ({ app, page }) => {
  await app.editor.focus();
  await page.keyboard.press("Tab");
  await expect(page.getByRole("separator", { name: "Resize the editor" })).toBeFocused();
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("tab", { name: "Metadata", selected: true })).toBeFocused();
  await page.keyboard.press("Tab");
  await page.keyboard.type("unroll.count");
  await expect(app.row("PIC")).toHaveCount(0);
  await page.keyboard.press("Tab");
  await page.keyboard.press("End");
  await page.keyboard.press("Enter");
  await expect(app.editor).toBeFocused();
  await expect(app.chosenLine).toContainText("llvm.loop.unroll.count");
});

test("panes resize by pointer and by key", async ({ page, app }) => {
  const handle = page.getByRole("separator", { name: "Resize the editor" });
  const left = async () => (await app.panel.boundingBox())?.x;
  await handle.hover();
  await page.mouse.down();
  await page.mouse.move(400, 300);
  await page.mouse.up();
  await expect.poll(left).toBeCloseTo(400, -1);
  await handle.press("ArrowRight");
  await expect.poll(left).toBeGreaterThan(420);
});

test("the theme can be switched, and is remembered", async ({ app, page }) => {
  await app.button("Switch between light and dark").click();
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 375, height: 700 }, isMobile: true, hasTouch: true });

  test("a link shows its code and its problem, with no sideways scrolling", async ({ app, page }) => {
    await app.visit(fragmentOf(example("dominance.ll"), "tab=problems"));
    await expect(app.panel.locator(".message")).toBeInViewport({ ratio: 1 });
    await expect(app.line("ret i32").getByText("%quotient", { exact: true }).last()).toBeInViewport();
    await expect(app.button("Share")).toBeInViewport({ ratio: 1 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  });

  test("a container's list of modules leaves room for the buttons", async ({ app }) => {
    await app.visit(fragmentOf(example("shaders/blur.dxil")));
    await expect(app.button("Save as text")).toBeInViewport({ ratio: 1 });
  });
});
