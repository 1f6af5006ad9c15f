// Measures what a first visit fetches before its verdict on LLVM text, and fails above the ceiling.

import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { filesIn } from "../web/files";
import { DIST, launchOptions, serve } from "./site";

const TARGET = 1_200_000;
const CEILING = 1_600_000;

async function fetchedBeforeVerdict(): Promise<string[]> {
  const [site, browser] = [await serve(), await chromium.launch(launchOptions)];
  const page = await browser.newPage({ serviceWorkers: "block" });
  await page.goto(site.url);
  await page.getByRole("status").getByText("Valid").waitFor({ timeout: 120_000 });
  await browser.close();
  site.stop();
  return [...new Set(site.requested)].map((path) => join(DIST, path === "/" ? "index.html" : path));
}

const gzipped = (file: string) => gzipSync(readFileSync(file), { level: 9 }).length;
const total = (files: string[]) => files.reduce((sum, file) => sum + gzipped(file), 0);
const kilobytes = (bytes: number) => `${(bytes / 1000).toFixed(1).padStart(7)} KB`;

const first = await fetchedBeforeVerdict();
for (const file of first) console.log(kilobytes(gzipped(file)), relative(DIST, file));
const limits = `the target is ${TARGET / 1000} KB and the ceiling ${CEILING / 1000} KB`;
console.log(kilobytes(total(first)), `with gzip before the first verdict; ${limits}`);
console.log(kilobytes(total(filesIn(DIST))), "in the whole site, which is fetched afterwards for offline use");
if (total(first) > CEILING) process.exitCode = 1;
