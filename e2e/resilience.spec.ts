import { cpSync, readFileSync, writeFileSync } from "node:fs";
import type { Route } from "@playwright/test";
import { example, expect, Playground, test } from "./playground";
import { DIST, serve } from "./site";

/** The lean worker answers no question, so it has gone once a panel is filled. */
async function fullWorker(app: Playground) {
  await app.tab("Constants");
  await app.panel.getByRole("gridcell").first().waitFor();
  await app.editor.focus();
  return app.page.workers().at(-1);
}

test("a worker that dies is restarted, and the text is kept", async ({ app, page }) => {
  await app.write("@kept = global i8 1\n");
  await (
    await fullWorker(app)
  )?.evaluate(() => {
    self.onmessage = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  page.removeAllListeners("pageerror");
  await page.keyboard.type("@more = global i8 @absent");
  await expect(page.getByRole("alert")).toContainText("restarted");
  await expect(app.editor).toContainText("@kept");
  await expect(app.status).toHaveText(/^\d+ error/);
});

test("a panic says what happened", async ({ app, page }) => {
  // No input is known to cause one. An exception that cuts a request short does, as the service then stays borrowed.
  await (
    await fullWorker(app)
  )?.evaluate(() => {
    const [post, bigInt] = [self.postMessage.bind(self), BigInt.asUintN.bind(BigInt)];
    self.postMessage = (message: object) => {
      if (!("crash" in message) || BigInt.asUintN === bigInt) post(message);
      else BigInt.asUintN = bigInt;
    };
    BigInt.asUintN = () => {
      throw new Error("cut short");
    };
  });
  await app.tab("Problems");
  await app.editor.press("Enter");
  await expect(page.getByRole("alert")).toContainText(/panicked at .*\.rs:\d+.*already borrowed/s);
  await expect(app.status).toHaveText(/^Valid/);
});

test("the verdict does not wait for the full worker, which then takes over the edits and questions", async ({
  page,
}) => {
  const held = new Promise<Route>((resolve) => void page.route("**/full_bg.wasm", resolve));
  const app = new Playground(page);
  await app.visit();
  await app.write("@third = constant half 0xH3555\n");
  await page.keyboard.type("@p = global ptr @third");
  await expect(app.status).toHaveText(/^Valid/);
  await app.tab("Constants");
  await (await held).continue();
  await expect(app.panel).toContainText("0.3333");
  await app.editor.press("s");
  await expect(app.status).toHaveText(/^1 error/);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("without the full worker, text is still judged and a shader gets no verdict", async ({ page, context }) => {
  await context.route("**/full_bg.wasm", (route) => route.abort());
  const app = new Playground(page);
  await app.visit();
  await expect(page.getByRole("alert")).toContainText("only checks LLVM text");
  await app.write("@p = global ptr @missing\n");
  await expect(app.status).toHaveText(/^1 error/);
  await app.editor.fill(example("shaders/histogram.ll").toString());
  await expect(app.status).toHaveText("Checking failed");
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  await context.unrouteAll();
  await app.editor.press("Enter");
  await expect(app.status).toHaveText(/^Valid/);
  await expect(page.getByRole("contentinfo")).toContainText("DXIL");
});

test("a worker that cannot start is given up on, and tried again at the next edit", async ({ page, context }) => {
  const app = new Playground(page);
  await context.route("**/lean-worker.js", (route) => route.abort());
  await page.goto("./");
  await expect(app.status).toHaveText("Checking failed");
  await expect(app.editor).toContainText("@total_area");
  await context.unrouteAll();
  await app.editor.press("Enter");
  await expect(app.status).toHaveText(/^Valid/);
});

const STORAGE_FAULTS = {
  blocked: () => {
    for (const name of ["localStorage", "indexedDB"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("Access is denied", "SecurityError");
        },
      });
    }
  },
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("No room", "QuotaExceededError");
    };
  },
};

for (const [fault, cause] of Object.entries(STORAGE_FAULTS)) {
  test(`${fault} storage loses nothing on screen`, async ({ app, page }) => {
    await page.addInitScript(cause);
    await app.visit();
    await app.write("@unsaved = global i8 1\n");
    await expect(page.getByText("will not survive a reload")).toBeVisible();
    await expect(app.status).toHaveText(/^Valid/);
    expect((await app.saved("Save a copy")).text).toBe("@unsaved = global i8 1\n");
  });
}

const chain = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => line(n)).join("\n");
const DEEP_INPUTS: Record<string, [verdict: RegExp, text: () => string]> = {
  "types nested to the limit": [
    /^Valid/,
    () => `@g = global ${"[1 x ".repeat(250)}i8${"]".repeat(250)} zeroinitializer`,
  ],
  "metadata nested to the limit": [/^Valid/, () => `!0 = ${"!{".repeat(250)}${"}".repeat(250)}`],
  "types nested past the limit": [/^\d+ error/, () => `%t = type ${"{".repeat(100_000)}`],
  "a chain of types": [
    /^Valid/,
    () =>
      `${chain(50_000, (n) => `%t${n} = type { %t${n + 1} }`)}\n%t50000 = type { i8 }\n@g = global %t0 zeroinitializer`,
  ],
  "a chain of shared nodes": [
    /^Valid/,
    () => `!n = !{!0}\n${chain(50_000, (n) => `!${n} = !{!${n + 1}, !${n + 1}}`)}\n!50000 = !{}`,
  ],
  "errors past the limit": [/^\d{4} errors/, () => chain(5000, (n) => `@g${n} = global ptr @missing${n}`)],
};

for (const [name, [verdict, text]] of Object.entries(DEEP_INPUTS)) {
  test(`every tab survives ${name}`, async ({ app, page }) => {
    await app.open("deep.ll", text());
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      await expect(app.panel).not.toBeEmpty();
    }
    await app.editor.press("Enter");
    await expect(app.status).toHaveText(verdict);
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
}

test("neither the page nor its worker asks another origin for anything, and neither may", async ({
  page,
  context,
  site,
}) => {
  const requests: string[] = [];
  context.on("request", (request) => requests.push(request.url()));
  const app = new Playground(page);
  await app.visit();
  await app.tab("Graph");
  await expect(app.panel.locator(".node").first()).toBeVisible();
  await app.copiedLink();
  expect(requests.filter((url) => !url.startsWith(site) && !url.startsWith("blob:"))).toEqual([]);

  const other = await serve();
  const tryFetch = (url: string) =>
    new Promise((resolve) => {
      addEventListener("securitypolicyviolation", (event) => {
        resolve(event.effectiveDirective);
      });
      fetch(url, { mode: "no-cors" }).then(resolve, () => undefined);
    });
  const refused = [
    await page.evaluate(tryFetch, other.url),
    await page.workers().at(-1)?.evaluate(tryFetch, other.url),
  ];
  other.stop();
  expect([refused, other.requested]).toEqual([["connect-src", "connect-src"], []]);
});

test.describe("with the service worker", () => {
  test.use({ serviceWorkers: "allow" });

  async function install(app: Playground, url: string) {
    await app.visit(url);
    await app.page.waitForFunction(() => navigator.serviceWorker.controller);
  }

  test("the site works once its server is gone", async ({ page }) => {
    const [site, app] = [await serve(), new Playground(page)];
    await install(app, site.url);
    site.stop();
    await page.reload();
    await app.button("Examples").click();
    await app.button("A value on one path only").click();
    await expect(app.status).toHaveText(/^1 error \(/);
    await expect(app.panel.locator(".node")).toHaveCount(5);
    await app.open("shaders/blur.dxil");
    await expect(app.status).toHaveText(/^Valid/);
  });

  test("a new release is taken up whole, when the user says so", async ({ page }, { outputDir }) => {
    cpSync(DIST, outputDir, { recursive: true });
    const [site, app] = [await serve(outputDir), new Playground(page)];
    await install(app, site.url);
    writeFileSync(`${outputDir}/examples/tour.ll`, `; The next release\n${example("tour.ll").toString()}`);
    const worker = readFileSync(`${outputDir}/offline.js`, "utf8");
    writeFileSync(`${outputDir}/offline.js`, worker.replace(/"[0-9a-f]{16}"/, '"next"'));

    await app.visit(site.url);
    await expect(app.editor).not.toContainText("The next release");
    await page.evaluate(() => navigator.serviceWorker.ready.then((worker) => worker.update()).then(() => true));
    await app.button("Reload").click();
    await expect(app.editor).toContainText("The next release");
    await expect.poll(() => page.evaluate(() => caches.keys())).toEqual([expect.stringContaining("next")]);
    site.stop();
  });
});
