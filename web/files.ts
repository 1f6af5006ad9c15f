import { readdirSync } from "node:fs";
import { join } from "node:path";

/** Every file below a folder, in a fixed order. */
export const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
