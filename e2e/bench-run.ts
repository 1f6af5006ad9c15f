// Times the Run tab in Chromium on the programs named, beside LLVM's interpreter: `cargo xtask bench-run FILE...`.
// Set LLI to the `lli` to compare with.

import { spawnSync } from "node:child_process";
import { basename } from "node:path";
import { chromium, expect, type Page } from "@playwright/test";
import { launchOptions, serve } from "./site";

const LLI = process.env.LLI ?? "lli-22";
const RUNS = 5;

const median = (values: number[]) => values.toSorted((a, b) => a - b)[(values.length - 1) >> 1] ?? NaN;

function native(file: string) {
  const start = performance.now();
  const { error, status } = spawnSync(LLI, ["-force-interpreter", file]);
  if (error) throw error;
  return { time: performance.now() - start, status };
}

/** By the page's own clock: from the click on Run to the outcome, which includes starting the run's worker. */
async function inPage(page: Page) {
  const outcome = page.getByRole("region", { name: "Outcome" });
  const timer = await outcome.evaluateHandle((region) => ({
    elapsed: new Promise<number>((resolve) => {
      let start = 0;
      addEventListener("click", ({ timeStamp }) => (start = timeStamp), { capture: true, once: true });
      new MutationObserver(() => {
        if (/Finished|Undefined|Unsupported|Stopped/.test(region.textContent)) resolve(performance.now() - start);
      }).observe(region, { childList: true, characterData: true, subtree: true });
    }),
  }));
  await page.getByRole("button", { name: /^Run/ }).click();
  return { time: await timer.evaluate(({ elapsed }) => elapsed), outcome: await outcome.innerText() };
}

const site = await serve();
const browser = await chromium.launch(launchOptions);
for (const file of process.argv.slice(2)) {
  const [ours, theirs]: [number[], number[]] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    const reference = native(file);
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
    await page.goto(site.url);
    const [valid, text] = [page.getByRole("status").getByText("Valid"), page.locator(".cm-content")];
    await valid.waitFor();
    const example = await text.innerText();
    await page.getByLabel("Open file").setInputFiles(file);
    await expect.poll(() => text.innerText(), { timeout: 60_000 }).not.toBe(example);
    await valid.waitFor();
    await page.getByRole("tab", { name: /^Run/ }).click();
    const { time, outcome } = await inPage(page);
    await page.close();
    if (!outcome.includes(`Finished with status ${reference.status ?? NaN}`)) {
      throw new Error(`${LLI} exits with ${reference.status ?? "a signal"}, but the page says: ${outcome}`);
    }
    ours.push(time);
    theirs.push(reference.time);
  }
  const ratio = (median(theirs) / median(ours)).toFixed(2);
  const times = `${median(ours).toFixed(0)} ms; native ${LLI} ${median(theirs).toFixed(0)} ms`;
  console.log(`${basename(file)}: ${times}; ${ratio} times as fast`);
}
await browser.close();
site.stop();
