import { expect, test } from "./playground";

const twice = (body: string, name = "twice") => `define i8 @${name}(i8 %x) {\n  %y = ${body}\n  ret i8 %y\n}\n`;
const dump = (pass: string, body: string) => `; *** IR Dump After ${pass} on twice ***\n${twice(body)}`;
const LOG = [
  dump("FirstPass", "add i8 %x, %x"),
  dump("IdlePass", "add i8 %x, %x"),
  dump("SoundPass", "shl i8 %x, 1"),
  dump("RashPass", "shl nsw i8 %x, 1"),
].join("");

test("two dropped files are compared, here and through a link", async ({ app, page, elsewhere }) => {
  await app.drop({ "old.ll": twice("add nsw i8 %x, %x"), "new.ll": twice("add i8 %x, %x").replaceAll("%y", "%sum") });
  await page.reload();
  await expect(app.panel).toContainText("1 function changed");
  await expect(app.panel.locator(".before mark")).toHaveText("nsw");

  const other = await elsewhere(await app.copiedLink());
  await expect(other.panel).toContainText("Before: old.ll");
  await other.editor.press("Enter");
  await other.settled();
  await other.page.reload();
  await expect(other.panel.locator(".before mark")).toHaveText("nsw");

  const left = async (side: string) => (await app.panel.locator(`${side}.differs`).boundingBox())?.x;
  expect(await left(".before")).not.toBe(await left(".after"));
  await page.setViewportSize({ width: 390, height: 800 });
  await expect.poll(async () => (await left(".before")) === (await left(".after"))).toBe(true);
});

test("a pinned text is compared as one types, outlives a reload, and stays out of other tabs' links", async ({
  app,
  page,
}) => {
  await app.write(twice("add i8 %x, 7"));
  await app.tab("Compare");
  await app.button("Pin as").click();
  await expect(app.panel).toContainText("no difference");
  await app.select("7");
  await page.keyboard.type("9");
  await expect(app.panel.locator("mark")).toHaveText([/7/, /9/]);
  await page.reload();
  await expect(app.panel.locator("mark")).toHaveText([/7/, /9/]);
  await app.tab("Problems");
  expect(await app.copiedLink()).toContain("#v1.");

  await app.tab("Compare");
  await app.button("Drafts").click();
  await app.draft("%x, 7").getByRole("button", { name: "Delete" }).click();
  await app.button("Delete for good").press("Enter");
  await expect(app.panel).not.toContainText("Before:");
});

for (const [form, text] of [
  ["@src and @tgt", twice("add i8 %x, %x", "src") + twice("add nsw i8 %x, %x", "tgt")],
  ["=>", `${twice("add i8 %x, %x")}=>\n${twice("add nsw i8 %x, %x")}`],
] as const) {
  test(`the counterexample of a pair with ${form} opens in the Run tab`, async ({ app }) => {
    await app.write(text);
    await app.tab("Compare");
    await app.button("Compare behaviour").click();
    await app.button("Open in the Run tab").click();
    await app.button(/^Run/).click();
    await expect(app.panel).toContainText("returned i8 poison");
  });
}

test("the timeline and the editor follow each other", async ({ app, page }) => {
  const passes = app.panel.getByRole("list", { name: "Passes" }).getByRole("button");
  await app.open("passes.log", LOG);
  await app.tab("Compare");
  await expect(passes).toHaveText([/SoundPass/, /RashPass/]);
  await passes.first().click();
  await expect(app.panel.locator(".after.differs")).toContainText("shl i8");
  await expect(app.chosenLine).toContainText("define");
  await page.keyboard.press("ArrowDown");
  await expect(app.panel.locator(".after mark")).toHaveText(["nsw"]);

  await app.click("shl i8", "shl");
  await expect(passes.first()).toHaveAttribute("aria-current", "true");
  await expect(app.panel).toContainText("The line at the cursor came with SoundPass");
  await app.panel.getByLabel("Filter passes").fill("rash");
  await expect(passes).toHaveText([/RashPass/]);
});

test("the guilty pass is found, and its counterexample runs", async ({ app }) => {
  await app.open("passes.log", LOG);
  await app.tab("Compare");
  await app.button("Find the guilty pass").click();
  await expect(app.panel.getByRole("region", { name: "Guilty pass" })).toContainText("first differs after RashPass");
  await app.button("Open in the Run tab").click();
  await app.button(/^Run/).click();
  await expect(app.panel).toContainText("returned i8 poison");
});

test("sizes fold copies together, and sort", async ({ app }) => {
  const copies = ["_ZN3app1fIiEEvv", "_ZN3app1fIcEEvv", "a"].map((name) => twice("add i8 %x, %x", name));
  await app.write(copies.join(""));
  await app.tab("Compare");
  await app.button("Sizes").click();
  await expect(app.panel.locator("tbody tr")).toHaveText(["app::f<_>42", "a21"]);
  await app.button("Name").click();
  await expect(app.panel.locator("tbody tr")).toHaveText(["a21", "app::f<_>42"]);
});
