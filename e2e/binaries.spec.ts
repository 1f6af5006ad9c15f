import { example, expect, test } from "./playground";

const BITCODE = example("physics.bc");

/** An `ar` archive. */
function archive(members: Record<string, Buffer>) {
  const parts = Object.entries(members).flatMap(([name, content]) => {
    const header = `${name}/`.padEnd(16) + "0".padEnd(12) + "0".padEnd(6).repeat(2) + "644".padEnd(8);
    return [Buffer.from(`${header}${String(content.length).padEnd(10)}\`\n`), content];
  });
  return Buffer.concat([Buffer.from("!<arch>\n"), ...parts]);
}

test("a dropped file's x86_fp80 constant is traced to its bits, and shared", async ({ app, elsewhere }) => {
  await app.drop("physics.bc", BITCODE);
  await expect(app.status).toHaveText(/^Valid/);
  await app.tab("Constants");
  await app.row("x86_fp80").click();
  await expect(app.details).toContainText("6.62607015e-34");
  // 2^-111 <= Planck's constant < 2^-110, and the exponent's bias is 16383.
  await expect(app.details.locator(".exponent .bits")).toHaveText((16383 - 111).toString(2).padStart(15, "0"));

  await app.tab("Bitstream");
  await expect(app.chosenRow).toContainText(/float/i);
  await expect(app.panel.locator(".marked").first()).toBeInViewport();
  await expect(app.panel.getByRole("group", { name: "Bytes by block" })).toContainText(/metadata/i);

  const other = await elsewhere(await app.copiedLink());
  await expect(other.editor).toContainText("@planck");
  await expect(other.panel.getByRole("region", { name: "Bytes" })).toContainText("4243c0de");
});

test("a record and a byte lead back to the listing", async ({ app }) => {
  await app.open("physics.bc");
  await app.tab("Bitstream");
  await app.click("fmul", "fmul");
  await expect(app.chosenRow).toContainText(/binop/i);
  const record = await app.chosenRow.textContent();
  const bytes = app.panel.locator(".marked");
  await expect(bytes.first()).toBeInViewport();
  await bytes.last().locator("xpath=../../following-sibling::div[2]/div/span[1]").click();
  await expect(app.chosenRow).not.toHaveText(record ?? "");
  await app.row(/binop/i).first().click();
  await expect(app.chosenLine).toContainText("fmul");
});

test("a truncated file shows what could be read, and where it ends", async ({ app }) => {
  await app.open("cut.bc", BITCODE.subarray(0, BITCODE.length - 800));
  await expect(app.status).toHaveText(/^\d+ error/);
  await app.tab("Problems");
  await expect(app.panel).toContainText(/bit \d+/);
  await app.tab("Bitstream");
  await expect(app.row(/module/i).first()).toBeVisible();
});

test("editing a listing makes it text, and the binary can be had back", async ({ app, page }) => {
  await app.open("physics.bc");
  expect(await app.saved("Save as text")).toEqual({
    name: "physics.ll",
    text: expect.stringContaining("@planck") as unknown,
  });
  await app.editor.press("Enter");
  await expect(page.getByText("this document is now text")).toBeVisible();
  await expect(page.getByRole("contentinfo")).toContainText("LLVM IR");
  await app.button("Back to the binary").click();
  await expect(page.getByRole("contentinfo")).toContainText("LLVM bitcode");
});

test("a damaged archive opens on its bad module, and is not called valid in any", async ({ app, page }) => {
  await app.open("lib.a", archive({ "one.o": BITCODE, "two.o": BITCODE, "cut.o": BITCODE.subarray(0, 1000) }));
  const modules = page.getByLabel("Module");
  await expect(app.status).toHaveText(/^\d+ error/);
  await expect(modules).toHaveValue(/✗ .*cut\.o/);
  await expect(modules.getByRole("option", { name: "has errors" })).toHaveCount(1);
  await expect(app.editor).not.toContainText("@planck");

  await modules.selectOption({ index: 0 });
  await expect(app.editor).toContainText("@planck");
  await expect(app.status).toHaveText(/^1 error or more in 1 other module/);
  await app.button("Show it").click();
  await expect(modules).toHaveValue(/cut\.o/);
});
