import { example, expect, onBothScreens, test } from "./playground";

const BITCODE = example("physics.bc");

/** An `ar` archive of BSD's kind, in which a member's name stands before its content. */
function archive(members: Record<string, Buffer>) {
  const parts = Object.entries(members).flatMap(([name, content]) => {
    const padded = name.padEnd(Math.ceil(name.length / 4) * 4, "\0");
    const header = `#1/${padded.length}`.padEnd(16) + "0".padEnd(12) + "0".padEnd(6).repeat(2) + "644".padEnd(8);
    return [Buffer.from(`${header}${String(padded.length + content.length).padEnd(10)}\`\n${padded}`), content];
  });
  return Buffer.concat([Buffer.from("!<arch>\n"), ...parts]);
}

test("a dropped file's x86_fp80 constant is traced to its bits, and shared", async ({ app, elsewhere }) => {
  await app.drop({ "physics.bc": BITCODE });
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

test("editing a listing makes it text, and the binary can be had back", async ({ app, page }) => {
  await app.open("physics.bc");
  expect(await app.saved("Save as text")).toMatchObject({
    name: "physics.ll",
    text: expect.stringContaining("@planck"),
  });
  await app.editor.press("Enter");
  await expect(page.getByText("this document is now text")).toBeVisible();
  await expect(page.getByRole("contentinfo")).toContainText("LLVM IR");
  await app.button("Back to the binary").click();
  await expect(page.getByRole("contentinfo")).toContainText("LLVM bitcode");
});

onBothScreens(() => {
  test("damage leads to its record and bytes, and an operand to its bits", async ({ app }) => {
    const marked = app.panel.locator(".marked");
    await app.drop({ "cut.bc": BITCODE.subarray(0, BITCODE.length - 800) });
    await app.button("Show its bytes").click();
    await expect(app.chosenRow).toContainText("unreadable");
    await expect(marked.first()).toBeInViewport();

    await app.open("physics.bc");
    await app.tab("Bitstream");
    await app.select("fmul");
    await expect(app.chosenRow).toContainText(/binop/i);
    await expect(app.details.locator(".title")).toBeInViewport();
    expect([...(await app.cutCells(1)), ...(await app.cutCells(5))]).toEqual([]);
    const bits = app.panel.locator(".stream code");
    const record = await bits.innerText();
    await app.details.getByRole("button", { name: "mul" }).last().click();
    // The opcode is 2, in four bits with the lowest first.
    await expect(bits).toHaveText("0100");
    await expect(bits).toBeInViewport();
    expect(record).toContain("0100");
    await expect(app.chosenRow).toContainText(/binop/i);

    await app.open("tour.ll");
    await expect(app.page.getByRole("tab", { selected: true })).toHaveText("Problems");
    await expect(app.page.getByRole("tab", { selected: true })).toBeInViewport({ ratio: 0.9 });

    const cutInHeader = archive({ "one.o": BITCODE, "two.o": BITCODE }).subarray(0, BITCODE.length + 100);
    await app.open("cut.a", cutInHeader);
    await expect(app.panel.getByRole("listitem")).toContainText(/bit [1-9]/);
    await app.button("Show its bytes").click();
    await expect(marked).toBeInViewport();

    await app.open("cut.dxil", example("shaders/blur.dxil").subarray(0, -200));
    await app.tab("DXIL");
    await expect(app.panel).toContainText("compute");
  });

  test("an archive opens on its bad module, is searched, and is saved from a link", async ({ app, page }) => {
    const name = (part: string) => `physics-8c1f0a7d2e.${part}.optimised-module.o`;
    const library = archive({
      [name("one")]: BITCODE,
      [name("two")]: BITCODE,
      [name("cut")]: BITCODE.subarray(0, 1000),
    });
    await app.open("lib.a", library);
    await expect(app.button(/^Module/)).toHaveText("3 of 3: ✗ …cut…");
    await expect(app.status).toHaveText(/^\d+ error/);
    await expect(app.editor).not.toContainText("@planck");

    await app.button(/^Module/).click();
    await expect(page.getByRole("dialog").getByRole("option")).toContainText(["…one…", "…two…", "has errors"]);
    await page.getByRole("combobox", { name: "Search" }).fill("two");
    await page.keyboard.press("Enter");
    await expect(app.button(/^Module 2 of 3/)).toBeVisible();
    await expect(app.editor).toContainText("@planck");
    await expect(app.status).toHaveText(/^1 error or more in 1 other module/);
    await app.button("Show it").click();
    await expect(app.button(/^Module 3 of 3/)).toBeVisible();

    await app.copiedLink();
    await page.reload();
    expect(await app.saved("Save the binary")).toMatchObject({ name: "lib.a", bytes: library });
  });
});
