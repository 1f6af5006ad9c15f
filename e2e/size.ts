// Measures what a first visit fetches before its verdict on LLVM text, and fails above the ceiling.

import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { filesIn } from "../web/files";
import { DIST, launchOptions, serve } from "./site";

const CEILING = 1_200_000;

async function fetchedBeforeVerdict(): Promise<string[]> {
  const [site, browser] = [await serve(), await chromium.launch(launchOptions)];
  const page = await browser.newPage({ serviceWorkers: "block" });
  // By the page's own clock, since the panels ask for the rest of the site a moment after the verdict.
  await page.addInitScript(() => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector("[role=status]")?.textContent.startsWith("Valid")) return;
      performance.mark("verdict");
      observer.disconnect();
    }).observe(document, { childList: true, characterData: true, subtree: true });
  });
  await page.goto(site.url);
  await page.getByRole("status").getByText("Valid").waitFor({ timeout: 120_000 });
  await page.waitForLoadState("networkidle");
  const urls = await page.evaluate(() => {
    const verdict = performance.getEntriesByName("verdict")[0]?.startTime ?? Infinity;
    return performance.getEntriesByType("resource").flatMap(({ name, startTime }) => (startTime < verdict ? name : []));
  });
  await browser.close();
  site.stop();
  const paths = urls.filter((url) => url.startsWith(site.url)).map((url) => url.slice(site.url.length));
  return ["index.html", ...new Set(paths)].map((path) => join(DIST, path));
}

const gzipped = (file: string) => gzipSync(readFileSync(file), { level: 9 }).length;
const total = (files: string[]) => files.reduce((sum, file) => sum + gzipped(file), 0);
const kilobytes = (bytes: number) => `${(bytes / 1000).toFixed(1).padStart(7)} KB`;

const first = await fetchedBeforeVerdict();
for (const file of first) console.log(kilobytes(gzipped(file)), relative(DIST, file));
console.log(kilobytes(total(first)), `with gzip before the first verdict; the ceiling is ${CEILING / 1000} KB`);
console.log(kilobytes(total(filesIn(DIST))), "in the whole site, which is fetched afterwards for offline use");
if (total(first) > CEILING) process.exitCode = 1;
