import { expect, onBothScreens, test } from "./playground";

/** A `phi` that lacks an edge, a misspelt opcode, and a use that its definition does not dominate. */
const THREE_FAULTS = `define i32 @count(i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %twice = mull i32 %i, 2
  %next = add i32 %i, 1
  br label %head
done:
  ret i32 %next
}
`;

const CUT_OUT = `define i32 @area(ptr %shape) #0 !dbg !7 {
  %side = call i32 @side(ptr %shape) #1, !dbg !9
  %area = mul i64 %side, %side, !dbg !10
  ret i32 %side, !dbg !11
}
`;

onBothScreens(() => {
  test("each fault shows, a double click mends one, and a filter ends with its document", async ({ app }) => {
    const cards = app.panel.getByRole("listitem");
    await app.write(THREE_FAULTS);
    await expect(cards).toContainText(["phi-edges", "did you mean mul?", "use-not-dominated"]);
    await app.panel.locator("button.fix").click();
    await expect(app.editor).toContainText("= mul i32");
    await expect(app.status).toHaveText(/^2 errors/);

    const strings = Array.from({ length: 7 }, (_, n) => `@s${n} = constant [1 x i8] c"ab"\n`);
    await app.open("strings.ll", strings.join(""));
    // Slowly enough that the next problem has taken the place of the first.
    await app.panel.locator("button.fix").first().dblclick({ delay: 150 });
    await app.settled();
    await expect(app.status).toHaveText(/^6 errors/);

    await app.filter("nothing of the kind");
    await expect(app.panel).toContainText("No problem matches the filter.");
    await app.editor.press("ControlOrMeta+a");
    await app.paste(CUT_OUT);
    await expect(app.status).toHaveText(/^1 error.*as a fragment/);
    await expect(cards.filter({ hasText: "type-mismatch" })).toHaveCount(1);
    await expect(app.panel).toContainText("read as a fragment");
  });

  test("a link to a problem in a log has no other, and survives prose", async ({ app, elsewhere }) => {
    await app.open("passes.log", `; *** IR Dump After SomePass on area ***\n${CUT_OUT}`);
    await app.button("Link to this problem").click();
    const other = await elsewhere(`${await app.copiedLink("Copy link")}).`);
    await expect(other.status).toHaveText(/^1 error/);
    await expect(other.panel).toContainText("type-mismatch");
  });
});
