import { example, expect, test } from "./playground";

const SHADER = "shaders/soft-focus.spvasm";

for (const [file, tab] of [
  ["shaders/blur.dxil", "DXIL"],
  [SHADER, "SPIR-V"],
] as const) {
  test(`the ${tab} tab draws a buffer's layout`, async ({ app }) => {
    await app.open(file);
    await app.tab(tab);
    await expect(app.panel.getByRole("columnheader", { name: "Padding after" }).first()).toBeVisible();
    await expect(
      app.panel
        .getByRole("group", { name: /\d+ bytes$/ })
        .first()
        .locator(".hue-0")
        .first(),
    ).toBeVisible();
  });
}

test("a broken SPIR-V body is an error on its line", async ({ app }) => {
  await app.open("broken.spvasm", example(SHADER).toString().replace("= OpFAdd", "= OpIAdd"));
  await expect(app.status).toHaveText(/^\d+ error/);
  await expect(app.chosenLine).toContainText("%next_sum = OpIAdd");
});

test("SPIR-V has a graph, hovers and definitions", async ({ app, page }) => {
  await app.open(SHADER);
  await app.tab("Graph");
  await app.button("Fit the whole graph").click();
  await app.panel.locator(".node .name", { hasText: "advance" }).click();
  await expect(app.chosenLine).toContainText("%advance = OpLabel");
  await app.hover("%next_sum = OpFAdd", "%share");
  await expect(page.locator(".cm-tooltip")).toContainText("OpVectorTimesScalar");
  await app.click("%next_sum = OpFAdd", "%share", "ControlOrMeta");
  await expect(app.chosenLine).toContainText("%share = OpVectorTimesScalar");
});

test("an environment adds its rules, and stays in drafts and links", async ({ app, page, elsewhere }) => {
  await app.open(SHADER);
  await page.getByLabel("SPIR-V environment").selectOption("Vulkan 1.3");
  await expect(app.status).toHaveText(/^Valid.*only some of Vulkan's rules/);
  await page.reload();
  await expect(app.status).toHaveText(/^Valid.*only some of Vulkan's rules/);
  await page.getByLabel("SPIR-V environment").selectOption("Vulkan 1.0");
  await expect(app.status).toHaveText(/^\d+ error/);
  const other = await elsewhere(await app.copiedLink());
  await expect(other.page.getByLabel("SPIR-V environment")).toHaveValue("Vulkan 1.0");
  await expect(other.status).toHaveText(/^\d+ error/);
});
