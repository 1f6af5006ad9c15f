import { expect, onBothScreens, type Playground, test } from "./playground";

const LOOPS = `define void @_Z4spinb(i1 %again) {
entry:
  br label %spin
spin:
  br i1 %again, label %spin, label %done
done:
  ret void
}

define void @skips(i1 %c) {
entry:
  br label %head
head:
  %i = phi i8 [ 0, %entry ], [ %next, %tail ]
  br i1 %c, label %work, label %tail
work:
  %next = add i8 %i, 1
  br label %tail
tail:
  br label %head
}
`;

/** So wide that most of it is out of view, its entry block included if the drawing's corner is shown. */
function fan(count: number) {
  const cases = Array.from({ length: count }, (_, n) => n);
  const targets = cases.map((n) => `i8 ${n}, label %case${n}`).join(" ");
  const blocks = cases.map((n) => `case${n}:\n  ret void\n`).join("");
  return `define void @fan(i8 %n) {\nentry:\n  switch i8 %n, label %case0 [ ${targets} ]\n${blocks}}\n`;
}

async function boxOf(app: Playground, selector: string, hasText = "") {
  const box = await app.panel.locator(selector, { hasText }).first().boundingBox();
  if (!box) throw new Error(`${selector} is not drawn`);
  return box;
}

/** Two fingers that move apart about the middle of the viewport, to twice their distance. */
async function pinch(app: Playground) {
  const [input, box] = [await app.page.context().newCDPSession(app.page), await boxOf(app, ".viewport")];
  const fingers = (reach: number) =>
    [-1, 1].map((side, id) => ({ id, x: box.x + box.width / 2 + side * reach, y: box.y + box.height / 2 }));
  await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(40) });
  for (const reach of [60, 80]) {
    await input.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(reach) });
  }
  await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

onBothScreens(() => {
  test("the graph draws loops, keeps the cursor's block in view, and lets the keyboard out", async ({ app, page }) => {
    await app.open("loops.ll", LOOPS + fan(40));
    await app.tab("Graph");
    await expect(app.panel.locator(".edge.on-path")).toHaveCount(3);
    await expect(app.panel.locator(".edge.on-path", { hasText: "false" })).toHaveCount(1);

    await app.goTo("spin");
    await expect(app.panel.locator(".graph-title")).toHaveText("spin(bool)");
    await expect(app.panel.locator(".node")).toHaveCount(3);
    const block = await boxOf(app, ".node", "%again");
    const ends = await app.panel.locator(".edge:has-text('true') path").evaluate((path: SVGPathElement) =>
      [0, path.getTotalLength()].map((length) => {
        const { x, y } = path.getPointAtLength(length).matrixTransform(path.getScreenCTM() ?? undefined);
        return { x, y };
      }),
    );
    for (const { x, y } of ends) {
      expect(Math.abs(x - block.x - block.width)).toBeLessThan(3);
      expect(Math.abs(y - block.y - block.height / 2)).toBeLessThan(block.height / 2);
    }

    await app.goTo("fan");
    await expect(app.panel.locator(".node", { hasText: "switch" })).toBeInViewport();
    await app.select("case39:");
    const current = app.panel.locator(".node.current", { hasText: "case39" });
    await expect(current).toBeInViewport({ ratio: 0.99 });

    const before = await boxOf(app, ".node.current");
    await pinch(app);
    await expect.poll(async () => (await boxOf(app, ".node.current")).width / before.width).toBeCloseTo(2, 1);
    await expect(current).toBeInViewport();

    await app.panel.locator(".viewport").press("p");
    await expect(app.chosenLine).toContainText("case38:");
    for (const next of ["Zoom in", "Zoom out", "Fit the whole graph", "Save as SVG"]) {
      await page.keyboard.press("Tab");
      await expect(app.button(next)).toBeFocused();
    }

    await app.button("Dominators").click();
    await app.tab("Problems");
    await app.tab("Graph");
    await expect(app.button("Dominators")).toHaveAttribute("aria-pressed", "true");
  });
});
