// Trunk's last step: bundles the scripts and styles around the wasm programs, and writes the service worker.

import { createHash } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
import { build, type BuildOptions } from "esbuild";
import { filesIn } from "./files";

const site = process.env.TRUNK_STAGING_DIR;
if (site === undefined) throw new Error("Trunk runs this script: use `cargo xtask build`.");

// `trunk serve` adds an inline script that reloads the page. It needs leave to run, and no cache in its way.
const index = join(site, "index.html");
const html = readFileSync(index, "utf8").replaceAll(/<link data-trunk[^>]*>/g, "");
const reloading = html.includes("__TRUNK_ADDRESS__");
writeFileSync(index, reloading ? html.replace("script-src", "script-src 'unsafe-inline'") : html);

/** What wasm-bindgen wrote for a program. */
const glue = (program: string) => join(site, `${program}.js`);
const common: BuildOptions = { bundle: true, minify: true, outdir: site, target: "es2022", logLevel: "warning" };
const { metafile } = await build({
  ...common,
  metafile: true,
  entryPoints: [
    { in: "web/shim/main.ts", out: "main" },
    { in: "static/styles/main.css", out: "main" },
  ],
  format: "esm",
  // wasm-bindgen names the shim once for each function that it imports.
  logOverride: { "duplicate-object-key": "silent" },
  splitting: true,
  alias: { "@irlens/page": glue("page"), "@irlens/shim": resolve("web/shim/index.ts") },
  define: { OFFLINE: String(!reloading) },
});
rmSync(glue("page"));
// What the page shares with its later parts is split off, and must not wait for a round trip of its own.
const main = Object.values(metafile.outputs).find(({ entryPoint }) => entryPoint === "web/shim/main.ts");
const shared = main?.imports.filter(({ kind }) => kind === "import-statement") ?? [];
const preloads = shared.map(({ path }) => `<link rel="modulepreload" href="${basename(path)}" />`);
writeFileSync(index, readFileSync(index, "utf8").replace("</head>", `${preloads.join("")}</head>`));
for (const worker of ["lean", "full"]) {
  const entryPoints = [{ in: "web/shim/workers/analysis.ts", out: `${worker}-worker` }];
  await build({ ...common, entryPoints, format: "esm", alias: { "@irlens/worker": glue(worker) } });
  rmSync(glue(worker));
}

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
