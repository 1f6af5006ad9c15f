// Trunk's last step: bundles the scripts and styles around the two wasm programs, and writes the service worker.

import { createHash } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { build, type BuildOptions, type Plugin } from "esbuild";
import subsetFont from "subset-font";
import { filesIn } from "./files";

const site = process.env.TRUNK_STAGING_DIR;
if (site === undefined) throw new Error("Trunk runs this script: use `cargo xtask build`.");

// `trunk serve` adds an inline script that reloads the page. It needs leave to run, and no cache in its way.
const index = join(site, "index.html");
const html = readFileSync(index, "utf8").replaceAll(/<link data-trunk[^>]*>/g, "");
const reloading = html.includes("__TRUNK_ADDRESS__");
writeFileSync(index, reloading ? html.replace("script-src", "script-src 'unsafe-inline'") : html);

// Cut down to the characters and weights that the page itself uses, the fonts are half the size.
const CHARACTERS = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index)) + "·…×";
const smallFonts: Plugin = {
  name: "small-fonts",
  setup(bundler) {
    bundler.onLoad({ filter: /\.woff2$/ }, async ({ path }) => {
      const options = {
        targetFormat: "woff2",
        variationAxes: { wght: { min: 400, max: 600 } },
        noLayoutClosure: true,
      } as const;
      return { contents: await subsetFont(readFileSync(path), CHARACTERS, options), loader: "file" };
    });
  },
};

const glue = { "@irlens/page": join(site, "page.js"), "@irlens/worker": join(site, "worker.js") };
const common: BuildOptions = { bundle: true, minify: true, outdir: site, target: "es2022", logLevel: "warning" };
await build({
  ...common,
  entryPoints: [
    { in: "web/shim/main.ts", out: "main" },
    { in: "web/shim/workers/analysis.ts", out: "analysis" },
    { in: "static/styles/main.css", out: "main" },
  ],
  format: "esm",
  // wasm-bindgen names the shim once for each function that it imports.
  logOverride: { "duplicate-object-key": "silent" },
  splitting: true,
  alias: { ...glue, "@irlens/shim": resolve("web/shim/index.ts") },
  plugins: [smallFonts],
  define: { OFFLINE: String(!reloading) },
});
for (const file of Object.values(glue)) rmSync(file);

// The sources that the binary examples were compiled from lie beside them, but the page never asks for one.
for (const file of filesIn(site)) if (/\.(c|comp|hlsl)$/.test(file)) rmSync(file);

const files = filesIn(site);
const release = createHash("sha256");
for (const file of files) release.update(readFileSync(file));
await build({
  ...common,
  entryPoints: ["web/shim/workers/offline.ts"],
  define: {
    FILES: JSON.stringify(files.map((file) => relative(site, file).replaceAll(sep, "/"))),
    RELEASE: JSON.stringify(release.digest("hex").slice(0, 16)),
  },
});
