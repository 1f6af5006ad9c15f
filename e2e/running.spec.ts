import { expect, fragmentOf, type Playground, test } from "./playground";

const region = (app: Playground, name: string) => app.panel.getByRole("region", { name });
const value = (app: Playground, text: string) => app.editor.locator(`.value[data-hint="${text}"]`);

async function openExample(app: Playground, title: string) {
  await app.button("Examples").click();
  await app.page.getByText(title).click();
  await expect(region(app, "Outcome")).toBeVisible();
}

test("a program prints, and its path is marked in the graph", async ({ app }) => {
  await openExample(app, "A sieve of primes");
  await app.button(/^Run/).click();
  await expect(region(app, "Outcome")).toContainText("Finished with status 0");
  await expect(region(app, "Standard output")).toContainText("41\n43\n47");
  await app.click("%crossed = load", "load");
  await app.tab("Graph");
  await expect(app.panel.locator(".edge.on-path").filter({ hasText: "×47" })).toHaveCount(1);
});

test("input is read, and output stays text", async ({ app }) => {
  await app.write(`declare i32 @getchar()
declare i32 @putchar(i32)
define i32 @main() {
  br label %read
read:
  %c = call i32 @getchar()
  %end = icmp slt i32 %c, 0
  br i1 %end, label %done, label %echo
echo:
  call i32 @putchar(i32 %c)
  br label %read
done:
  ret i32 3
}`);
  await app.tab("Run");
  await app.panel.getByLabel("Standard input").fill("<b>é</b>");
  await app.button(/^Run/).click();
  await expect(region(app, "Outcome")).toContainText("Finished with status 3");
  await expect(region(app, "Standard output").locator("pre")).toHaveText("<b>é</b>");
});

test("checking goes on during an endless loop, which Stop or a limit ends", async ({ app, page }) => {
  await app.write("define i32 @main() {\n  br label %again\nagain:\n  br label %again\n}\n");
  await app.tab("Run");
  await app.panel.getByText("Limits").click();
  await app.panel.getByLabel("Steps").fill("1000");
  await app.button(/^Run/).click();
  await expect(region(app, "Outcome")).toContainText("Stopped at a limit");

  await app.panel.getByLabel("Steps").fill("1000000000000000");
  await app.button(/^Run/).click();
  await expect(region(app, "Outcome")).toContainText(/Running….*,000,\d+ steps/);
  await app.editor.press("ControlOrMeta+End");
  await page.keyboard.insertText("@x = global i8 @missing\n");
  await expect(app.status).toHaveText(/^\d+ error/);
  await expect(region(app, "Outcome")).toContainText("Running…");
  await expect.poll(() => page.workers().length).toBe(2);
  await app.button("Stop").click();
  await expect(region(app, "Outcome")).toContainText("Stopped");
  await expect.poll(() => page.workers().length).toBe(1);
});

test("a breakpoint pauses, and steps go in, over and back", async ({ app }) => {
  const current = app.editor.locator(".current-line");
  await openExample(app, "A sieve of primes");
  await app.click("call void @cross_out", "call");
  await app.editor.press("F9");
  await app.button(/^Run/).click();
  await expect(current).toContainText("call void @cross_out");
  await expect(value(app, "%n = 2")).toBeVisible();

  await app.button("Step in").click();
  await expect(value(app, "%prime = 2")).toBeVisible();
  await expect(region(app, "Call stack").getByRole("button")).toHaveText(["@cross_out", "@main"]);
  await app.button("Step back").click();
  await expect(current).toContainText("call void @cross_out");
  await app.button("Step over").click();
  await expect(current).toContainText("br label %advance");

  await app.button("@composite").click();
  await expect(region(app, "Contents").getByRole("row").filter({ hasText: "[4]" })).toContainText("true");
  await expect(region(app, "Contents").getByRole("row").filter({ hasText: "[9]" })).toContainText("false");
  await app.button("Continue").click();
  await expect(value(app, "%n = 3")).toBeVisible();
});

test("poison is traced from where it does harm to where it was made", async ({ app }) => {
  await openExample(app, "Valid, and wrong");
  await app.button(/^Run/).click();
  await expect(region(app, "Outcome")).toContainText("Undefined behaviour");
  await expect(region(app, "Standard output")).toContainText("12! = 479001600");
  await expect(app.editor.locator(".value.poison").first()).toBeVisible();
  await region(app, "Outcome").getByRole("button", { name: "mul nsw" }).click();
  await expect(app.chosenLine).toContainText("%product = mul nsw");
});

test("a link carries the entry and its arguments, and starts no run", async ({ app, elsewhere }) => {
  const text = "define i8 @one() {\n  ret i8 1\n}\ndefine i8 @twice(i8 %n) {\n  %r = add i8 %n, %n\n  ret i8 %r\n}\n";
  await app.visit(`./${fragmentOf(text, "tab=run", "entry=twice", "arg=zz")}`);
  await app.button(/^Run/).click();
  await expect(region(app, "Outcome")).toContainText("zz cannot be %n");
  await app.panel.getByLabel("i8 %n").fill("21");

  const other = await elsewhere(await app.copiedLink());
  await expect(other.panel.getByLabel("i8 %n")).toHaveValue("21");
  await expect(region(other, "Outcome")).toContainText("To set a breakpoint");
  await other.button(/^Run/).click();
  await expect(region(other, "Outcome")).toContainText("returned i8 42");
});
