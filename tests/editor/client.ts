// A bare client of the protocol, for what an editor would hide: wrong messages, and the time of each answer.
import { once } from "node:events";
import { pathToFileURL } from "node:url";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-jsonrpc/node";
import { compiler, start } from "../runner/process.ts";

export interface Published {
  uri: string;
  version?: number;
  diagnostics: { code: string; range: { start: { line: number; character: number } } }[];
}

export class Client implements Disposable {
  readonly server = start(compiler, ["lsp"]);
  readonly connection = createMessageConnection(
    new StreamMessageReader(this.server.stdout),
    new StreamMessageWriter(this.server.stdin),
  );
  #version = 0;
  #waiting?: (published: Published) => void;

  constructor() {
    this.connection.onNotification("textDocument/publishDiagnostics", (published: Published) => {
      if (published.version === this.#version) this.#waiting?.(published);
    });
    this.connection.listen();
  }

  async initialise(directory: string): Promise<void> {
    await this.connection.sendRequest("initialize", { rootUri: pathToFileURL(directory).href, capabilities: {} });
    await this.connection.sendNotification("initialized", {});
  }

  /** Each gives the file's diagnostics. */
  open(file: string, text: string): Promise<Published> {
    return this.#notify("didOpen", file, { text }, {});
  }

  change(file: string, change: { text: string; range?: object }): Promise<Published> {
    return this.#notify("didChange", file, {}, { contentChanges: [change] });
  }

  ask<Answer>(method: string, file: string, line: number, character: number): Promise<Answer> {
    const textDocument = { uri: pathToFileURL(file).href };
    return this.connection.sendRequest(`textDocument/${method}`, { textDocument, position: { line, character } });
  }

  async exit(): Promise<number | null> {
    await Promise.all([once(this.server, "exit"), this.connection.sendNotification("exit")]);
    return this.server.exitCode;
  }

  [Symbol.dispose](): void {
    this.connection.dispose();
    this.server.kill();
  }

  #notify(method: string, file: string, inner: object, outer: object): Promise<Published> {
    const textDocument = { uri: pathToFileURL(file).href, version: ++this.#version, ...inner };
    void this.connection.sendNotification(`textDocument/${method}`, { textDocument, ...outer });
    return new Promise((resolve) => (this.#waiting = resolve));
  }
}
