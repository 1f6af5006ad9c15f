// Serves the built site as any static host would, for the tests and the benchmark.

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

export const DIST = fileURLToPath(new URL("../dist", import.meta.url));

export const launchOptions = { executablePath: process.env.CHROMIUM, args: ["--disable-background-networking"] };

/** The site must work under any path, so it is never served from the root. */
const PATH = "/some/path";

export async function serve(folder = DIST) {
  const files = sirv(folder, { dev: true });
  const requested: string[] = [];
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(`${PATH}/`)) return void response.writeHead(404).end();
    request.url = request.url.slice(PATH.length);
    requested.push(request.url);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${PATH}/`,
    /** Each path that the site has been asked for. */
    requested,
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}
