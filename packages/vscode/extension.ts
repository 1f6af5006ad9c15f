// Starts the language server that the extension carries. Every feature is the server's.

import { type ExtensionContext, workspace } from "vscode";
import { DidChangeConfigurationNotification, LanguageClient } from "vscode-languageclient/node";

const settings = () => workspace.getConfiguration().get("irlens");

export async function activate(context: ExtensionContext) {
  const command = context.asAbsolutePath(process.platform === "win32" ? "server/irlens.exe" : "server/irlens");
  const options = { documentSelector: ["llvm", "spirv"], initializationOptions: settings };
  const client = new LanguageClient("irlens", { command, args: ["lsp"] }, options);
  const watcher = workspace.onDidChangeConfiguration(async (change) => {
    if (!change.affectsConfiguration("irlens")) return;
    await client.sendNotification(DidChangeConfigurationNotification.type, { settings: { irlens: settings() } });
  });
  context.subscriptions.push(client, watcher);
  await client.start();
}
