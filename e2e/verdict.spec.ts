import { expect, fragmentOf, test } from "./playground";

test("the status names the release that judged", async ({ app, page }) => {
  const newest = await page.getByLabel("LLVM version").getByRole("option").nth(1).textContent();
  await app.write("declare void @f(ptr)\n");
  await expect(app.status).toHaveText(`Valid (as ${newest ?? ""})`);
  await app.write("declare void @f(i8*)\n");
  await expect(app.status).toHaveText(/^Valid \(as LLVM 15, /);
});

test("one click switches to a release that accepts the module", async ({ app, page }) => {
  await app.write("%t = type { %t }\n");
  await expect(app.status).toHaveText(/^1 error/);
  const offer = app.button(/^Judge as LLVM/);
  const release = (await offer.innerText()).replace("Judge as ", "");
  await offer.click();
  await expect(app.status).toHaveText(`Valid (as ${release})`);
  await expect(page.getByLabel("LLVM version")).toHaveValue(release);
});

test("a link or a draft with an unknown release says so, and is judged as by default", async ({ app, page }) => {
  await app.visit(fragmentOf("this is not IR {{{", "llvm=99"));
  await expect(page.getByText("LLVM 99 is unknown to irlens")).toBeVisible();
  await expect(app.status).toHaveText(/^\d+ error/);

  await app.write("declare void @f()\n");
  await page.reload();
  await expect(page.getByLabel("LLVM version")).toHaveValue("LLVM 99 (unknown)");
  await expect(app.status).toHaveText(/^Valid, 1 warning \(as LLVM 2\d\)/);
  await app.button("Clear the choice").click();
  await expect(app.status).toHaveText(/^Valid \(/);
});

test("what was skipped is counted in the status, and marked", async ({ app }) => {
  await app.write("It fails on this:\n```llvm\ndeclare void @f()\n```\n");
  await expect(app.status).toHaveText(/^Valid.*skipped/);
  await expect(app.status).not.toHaveClass(/good/);
  await expect(app.editor.locator(".skipped").first()).toContainText("It fails");
});
