import { expect, onBothScreens, test } from "./playground";

test("a constant and its source mark each other", async ({ app }) => {
  await app.open("constants.ll");
  await app.tab("Constants");
  await app.row("-56").click();
  await expect(app.chosen).toContainText("-56");
  await expect(app.details).toContainText("200");
  await expect(app.details).toContainText(/0xc8/i);

  await app.click("@half", "0xH2E66");
  await expect(app.chosenRow).toContainText("half");
  await expect(app.details.locator(".bits")).toHaveText(["0", "01011", "1001100110"]);
});

test("the inspector lays out a struct with its padding", async ({ app }) => {
  await app.write("@s = constant { i8, i32 } { i8 7, i32 258 }\n");
  await app.tab("Constants");
  await app.row("{ i8, i32 }").click();
  const bytes = app.details.getByRole("group", { name: "Bytes in memory" });
  await expect(bytes.locator("span:not(.padding)")).toHaveText(["07", "02", "01", "00", "00"]);
  await expect(bytes.locator(".padding")).toHaveCount(3);
});

test("metadata opens on demand, and marks a cycle", async ({ app, page }) => {
  await app.write('!list = !{!7}\n!7 = distinct !{!7, !"leaf"}\n');
  await app.tab("Metadata");
  await app.row("!list").first().click();
  await page.keyboard.press("ArrowRight");
  await expect(app.chosenRow).toHaveAttribute("aria-expanded", "true");
  await page.keyboard.press("ArrowDown");
  await expect(app.chosenRow).toHaveAttribute("aria-level", "2");
  await page.keyboard.press("ArrowRight");
  await expect(app.panel.locator('[aria-level="3"]')).toHaveText([/cycle/, /leaf/]);
});

test("a list taller than a browser allows draws few rows, reaches its end and filters", async ({ app, page }) => {
  const count = 400_000;
  await app.open("many.ll", Array.from({ length: count }, (_, n) => `!${n} = !{!"s${n}."}\n`).join(""));
  await app.tab("Metadata");
  await app.row('"s1."').click();
  await page.keyboard.press("End");
  await expect(app.chosenRow).toContainText(`s${count - 1}.`);
  await expect(app.chosenRow).toBeInViewport({ ratio: 0.8 });
  expect(await app.panel.getByRole("row").count()).toBeLessThan(100);
  await page.getByRole("searchbox", { name: "Filter" }).fill("s123456.");
  await expect(app.panel.locator("[aria-level]")).toHaveText([/!123456/]);
});

test("both of LLVM 18's blockers lead to their lines", async ({ app }) => {
  await app.open("versions.ll");
  await app.tab("Versions");
  await expect(app.button(/^LLVM 22/)).toContainText("reads it");
  await app.button(/^LLVM 18/).click();
  await expect(app.panel.getByRole("heading")).toHaveText("What stops LLVM 18");
  for (const construct of ["#dbg_value", "captures(none)"]) {
    await app.panel.getByRole("button", { name: construct }).first().click();
    await expect(app.chosenLine).toContainText(construct);
  }
});

test("the version picker changes the verdict", async ({ app, page }) => {
  await app.open("versions.ll");
  await expect(page.getByRole("contentinfo")).toContainText(/LLVM 20 to 2\d/);
  await page.getByLabel("LLVM version").selectOption("LLVM 19");
  await expect(app.status).toHaveText(/^1 error \(/);
  await page.getByLabel("LLVM version").selectOption("LLVM 20");
  await expect(app.status).toHaveText(/^Valid/);
});

const TABLES = String.raw`@word = constant [7 x i8] c"gr\C3\B6\C3\9Fe"
@first = global float 0x3FB99999A0000000
@second = global float 0x3FB99999A0000000
@long = global [900 x i32] [${Array.from({ length: 900 }, (_, n) => `i32 ${n}`).join(", ")}]
!1000 = !{!"leaf"}
${Array.from({ length: 150 }, (_, n) => `!${n} = distinct !{!1000}`).join("\n")}
`;

onBothScreens(() => {
  test("rows read as text, are found as written, and lead on through a filter", async ({ app }) => {
    const rows = app.panel.locator("[aria-level]");
    await app.write(TABLES);
    await app.goTo("second");
    await app.tab("Constants");
    for (const [filter, value] of [
      ["größe", 'c"größe"'],
      ["0x3FB99999A0000000", "0.1"],
      ["@second", "0.1"],
      ["@long [900", "i32 0"],
    ] as const) {
      await app.filter(filter);
      await expect(rows).toContainText([value]);
      await expect(rows).toHaveCount(1);
    }
    await rows.click();
    await expect(app.details.locator(".title")).toBeInViewport();
    await expect(app.details).toContainText(/The table shows the first [\d,]+ of 3,600 bytes/);
    await app.select('c"gr');
    await expect(app.details.locator(".title")).toContainText("größe");
    await expect(app.details).toContainText("The filter hides this row");

    await app.tab("Metadata");
    await app.filter("leaf");
    await expect(rows).toHaveCount(1);
    await expect(rows.getByRole("gridcell").first()).toHaveText("!1000");
    expect(await app.cutCells(1)).toEqual([]);
    await rows.click();
    await app.button("Later uses").click();
    await app.details.getByRole("button", { name: "!149 =" }).click();
    await expect(app.details.locator(".title")).toContainText("!149 =");
    await app.button("Clear the filter").click();
    await expect(app.chosenRow).toContainText("!149");
  });
});
