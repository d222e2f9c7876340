// Starts xo's language server, which does all the work.
import fs from "node:fs";
import path from "node:path";
import { commands, type ExtensionContext, workspace } from "vscode";
import { LanguageClient, type ServerOptions, TransportKind } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

function serverOptions(): ServerOptions {
  const chosen = workspace.getConfiguration("xo").get<string>("path");
  const installed = (workspace.workspaceFolders ?? [])
    .map(({ uri }) => path.join(uri.fsPath, "node_modules/xo-wasm/build/npm/command.js"))
    .find((file) => fs.existsSync(file));
  if (!chosen && installed) return { module: installed, args: ["lsp"], transport: TransportKind.stdio };
  return { command: chosen || "xo-wasm", args: ["lsp"] };
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}

async function restart(): Promise<void> {
  await deactivate();
  const documentSelector = ["gleam", "xo"].map((language) => ({ scheme: "file", language }));
  client = new LanguageClient("xo", "xo", serverOptions(), { documentSelector });
  await client.start();
}

export async function activate({ subscriptions }: ExtensionContext): Promise<void> {
  subscriptions.push(
    commands.registerCommand("xo.restart", restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("xo.path") && restart()),
  );
  await restart();
}
