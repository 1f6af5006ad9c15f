// Times the built page in Chromium on the files named, beside native LLVM: `cargo xtask bench FILE...`.
// Set OPT to the `opt` to compare with. docs/performance.md describes each figure.

import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { basename } from "node:path";
import { chromium, type Locator, type Page } from "@playwright/test";
import { launchOptions, serve } from "./site";

const OPT = process.env.OPT ?? "opt-22";
const RUNS = 5;
const THREE_LINES = "define i32 @f(i32 %a) {\n  ret i32 %a\n}";
const EDITS = 100;
/** Functions differ much in size, so the edits are spread over the file. */
const PLACES = 5;
/** A file up to this size gets a thousand edits, for the memory figure. */
const SMALL_BYTES = 2_000_000;

const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)] ?? NaN;
const median = (values: number[]) => percentile(values, 0.5);
const ratio = (a: number, b: number) => `${(a / b).toFixed(2)} times`;
const ms = (value: number) => `${value.toFixed(0)} ms`;

function native(file: string) {
  const start = performance.now();
  const { error } = spawnSync(OPT, ["-passes=verify", "-disable-output", file]);
  return error ? NaN : performance.now() - start;
}

/** By the page's own clock: from the event that `act` causes to the next verdict. */
async function timeToVerdict(page: Page, event: string, act: () => Promise<void>) {
  const timer = await page.evaluateHandle((event) => {
    const status = document.querySelector("[role=status]") ?? document.body;
    const elapsed = new Promise<number>((resolve) => {
      let start: number | undefined;
      addEventListener(event, ({ timeStamp }) => (start = timeStamp), { capture: true, once: true });
      new MutationObserver((_, observer) => {
        if (start === undefined || status.textContent.startsWith("Checking")) return;
        observer.disconnect();
        resolve(performance.now() - start);
      }).observe(status, { childList: true, characterData: true, subtree: true });
    });
    return { elapsed };
  }, event);
  await act();
  return timer.evaluate(({ elapsed }) => elapsed);
}

/** The main thread's tasks of over 50 ms during `act`. */
async function longTasks(page: Page, act: () => Promise<void>) {
  const durations = await page.evaluateHandle(() => {
    const seen: number[] = [];
    new PerformanceObserver((list) => seen.push(...list.getEntries().map((task) => task.duration))).observe({
      type: "longtask",
    });
    return seen;
  });
  await act();
  // Long enough for the last analysis to be drawn and the draft to be saved.
  await page.waitForTimeout(3000);
  const seen = await durations.jsonValue();
  return seen.length === 0 ? "none" : `${seen.length}, the longest ${ms(Math.max(...seen))}`;
}

async function workerMemory(page: Page) {
  const bytes = await page.workers()[0]?.evaluate(() => (self as unknown as { wasmBytes: number }).wasmBytes);
  return `${((bytes ?? NaN) / 1e6).toFixed(1)} MB`;
}

async function scroll(page: Page) {
  for (const pane of [".cm-scroller", "[role=treegrid]"]) {
    await page.locator(pane).hover();
    for (let turn = 0; turn < 60; turn++) {
      await page.mouse.wheel(0, turn % 10 === 0 ? 100_000 : 400);
      await page.waitForTimeout(30);
    }
  }
}

/** Puts the cursor at the end of the next `ret` after a share of the document, and so inside a function. */
async function enterFunction(page: Page, share: number) {
  await page.locator(".cm-scroller").evaluate((it, share) => (it.scrollTop = it.scrollHeight * share), share);
  await page.waitForTimeout(500);
  await page.locator(".cm-scroller").click();
  await page.keyboard.press("ControlOrMeta+f");
  await page.keyboard.type("  ret ");
  for (const key of ["Enter", "Escape", "End"]) await page.keyboard.press(key);
  // Long enough for the panel to follow the cursor.
  await page.waitForTimeout(2000);
}

/** Prints the time from a keystroke to its verdict, and returns the median. */
async function edit(page: Page, edits: number) {
  const latencies: number[] = [];
  const memory: string[] = [];
  for (let count = 1; count <= edits; count++) {
    const place = ((count - 1) * PLACES) / edits;
    if (Number.isInteger(place)) await enterFunction(page, (place + 0.5) / PLACES);
    // A stray letter and its removal, so that the diagnostics change each time.
    latencies.push(await timeToVerdict(page, "keydown", () => page.keyboard.press(count % 2 ? "x" : "Backspace")));
    if (count === edits / 10 || count === edits) memory.push(`${await workerMemory(page)} after ${count} edits`);
  }
  console.log(`  keystroke to verdict     median ${ms(median(latencies))}, p95 ${ms(percentile(latencies, 0.95))}`);
  console.log(`  worker memory            ${memory.join(", ")}`);
  return median(latencies);
}

const site = await serve();
const browser = await chromium.launch(launchOptions);

/** A first visit that opens a file once the page has loaded, and how long that took. */
async function open(file: Parameters<Locator["setInputFiles"]>[0]) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
  await page.goto(site.url);
  await page.getByRole("status").getByText("Valid").waitFor();
  await page.waitForLoadState("networkidle");
  return { page, time: await timeToVerdict(page, "change", () => page.getByLabel("Open file").setInputFiles(file)) };
}

console.log("A file of three lines");
const small = await open({ name: "three.ll", mimeType: "text/plain", buffer: Buffer.from(THREE_LINES) });
const baseline = await edit(small.page, EDITS);
await small.page.close();

for (const file of process.argv.slice(2)) {
  const bytes = statSync(file).size;
  console.log(`${basename(file)}, ${(bytes / 1e6).toFixed(1)} MB`);
  const [ours, theirs]: [number[], number[]] = [[], []];
  for (let run = 1; run <= RUNS; run++) {
    theirs.push(native(file));
    const { page, time } = await open(file);
    ours.push(time);
    if (run === RUNS) {
      console.log(`  verdict                  ${await page.getByRole("status").innerText()}`);
      console.log(`  opening to verdict       ${ms(median(ours))}; native ${OPT} ${ms(median(theirs))}`);
      console.log(`  speed against native     ${ratio(median(theirs), median(ours))}`);
      await page.getByRole("gridcell").first().waitFor();
      console.log(`  long tasks, scrolling    ${await longTasks(page, () => scroll(page))}`);
      const keystroke = await edit(page, bytes < SMALL_BYTES ? 1000 : EDITS);
      console.log(`  against three lines      ${ratio(keystroke, baseline)}`);
      const type = () => page.keyboard.type(" ; typed at ten keys a second, without waiting", { delay: 100 });
      console.log(`  long tasks, typing       ${await longTasks(page, type)}`);
    }
    await page.close();
  }
}
await browser.close();
site.stop();
