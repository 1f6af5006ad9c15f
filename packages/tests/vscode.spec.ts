import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { createMessageConnection } from "vscode-jsonrpc/node.js";
import { BROKEN, built, succeed, test } from "./installed";

test("the extension has each file that it names, and its server checks a broken file", async ({ folder }) => {
  succeed(folder, "unzip", ["-q", built(".vsix")]);
  const extension = join(folder, "extension");
  const named = readFileSync(join(extension, "package.json"), "utf8").match(/(?<=")\.\/[^"]+/g);
  expect(named?.filter((file) => !existsSync(join(extension, file)))).toEqual([]);

  const server = spawn(join(extension, "server/irlens"), ["lsp"], { cwd: folder });
  const connection = createMessageConnection(server.stdout, server.stdin);
  const published = new Promise((resolve) => connection.onNotification("textDocument/publishDiagnostics", resolve));
  connection.listen();
  await connection.sendRequest("initialize", { capabilities: {} });
  await connection.sendNotification("initialized", {});
  const textDocument = { uri: "untitled:broken", languageId: "llvm", version: 1, text: BROKEN };
  await connection.sendNotification("textDocument/didOpen", { textDocument });
  expect(await published).toMatchObject({ diagnostics: [{ code: "undefined-local" }] });
  server.stdin.end();
  await once(server, "exit");
});
