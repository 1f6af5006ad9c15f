import { expect, test } from "./playground";

test("a compute container shows its parts, threads and bindings", async ({ app }) => {
  await app.open("shaders/blur.dxil");
  await expect(app.status).toHaveText(/^Valid \(as DXIL/);
  await app.tab("DXIL");
  await expect(app.panel).toContainText("PSV0");
  await expect(app.panel).toContainText(/64\D+1\D+1/);
  await expect(app.panel.getByRole("cell", { name: /^u0/ }).first()).toBeVisible();
  await expect(app.editor.locator('.hint[data-hint*="createHandle" i]').first()).toBeVisible();
});

test("a ray-tracing library lists each entry", async ({ app }) => {
  await app.open("shaders/ray-tracing.dxil");
  await app.tab("DXIL");
  await expect(app.panel.getByRole("heading")).toContainText([/CastRay/, /Shade/, /Sky/]);
  await expect(app.panel).toContainText(/payload/i);
});

test("a signature is drawn, and each element leads to its metadata", async ({ app }) => {
  await app.open("shaders/lit-surface.dxil");
  await app.tab("DXIL");
  await app.panel.locator(".packing").getByRole("button", { name: "SV_Position" }).click();
  await expect(app.chosenLine).toContainText('!"SV_Position"');
});

test("a thread count of 2048 is an error on that operand", async ({ app, page }) => {
  await app.open("shaders/histogram.ll");
  await app.select("!{i32 8, i32 8, i32 1}");
  await page.keyboard.insertText("!{i32 2048, i32 8, i32 1}");
  await expect(app.status).toHaveText(/^\d+ error/);
  await expect(app.editor.locator(".cm-lintRange-error").filter({ hasText: "2048" })).toHaveText(/^(i32 )?2048$/);
  await app.tab("Problems");
  await expect(app.panel).toContainText("SM.THREADGROUPCHANNELRANGE");
});

test("a SPIR-V binary shows as assembly, with its constants", async ({ app }) => {
  await app.open("shaders/particles.spv");
  await expect(app.editor).toContainText("OpEntryPoint");
  await app.tab("Constants");
  await app.row("BOUNCE").click();
  await expect(app.chosenLine).toContainText("OpSpecConstant");
  await app.tab("Problems");
  await expect(app.panel).toContainText("Judged as SPIR-V");
});
