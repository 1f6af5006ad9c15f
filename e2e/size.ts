// Checks that the whole site stays within its budget.

import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { filesIn } from "../web/files";
import { DIST } from "./site";

const BUDGET = 1_000_000;

const sizes = filesIn(DIST)
  .map((file) => ({ name: relative(DIST, file), bytes: brotliCompressSync(readFileSync(file)).length }))
  .sort((a, b) => b.bytes - a.bytes);
const total = sizes.reduce((sum, { bytes }) => sum + bytes, 0);

const kilobytes = (bytes: number) => `${(bytes / 1000).toFixed(1).padStart(7)} KB`;
for (const { name, bytes } of sizes.filter(({ bytes }) => bytes > BUDGET / 200)) console.log(kilobytes(bytes), name);
console.log(kilobytes(total), `in all with Brotli, of a budget of ${BUDGET / 1000} KB`);
if (total > BUDGET) process.exitCode = 1;
