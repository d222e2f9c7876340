import assert from "node:assert/strict";
import fs from "node:fs";
import { isBuiltin } from "node:module";
import path from "node:path";
import { unzipSync } from "fflate";
import { assertStatus, group } from "../runner/harness.ts";
import { root, succeed } from "../runner/process.ts";
import { Client } from "./client.ts";

const test = group("editor/protocol");

test("requests out of turn, unknown or malformed get errors, and the server goes on", async (scratch) => {
  using client = new Client();
  const fails = (method: string, code: number) => assert.rejects(client.connection.sendRequest(method, {}), { code });
  await fails("textDocument/hover", -32002);
  await client.initialise(scratch.directory);
  await fails("textDocument/nothing", -32601);
  await fails("textDocument/hover", -32602);
  assert.equal(await client.ask("hover", scratch.path("absent.gleam"), 7, 7), null);
  await client.connection.sendRequest("shutdown");
  await fails("textDocument/hover", -32600);
  assert.equal(await client.exit(), 0);
});

test("an exit without a shutdown is a failure", async () => {
  using client = new Client();
  assert.equal(await client.exit(), 1);
});

test("what is not the protocol is refused", async (scratch) => {
  const outcome = await scratch.xo(["lsp"], { input: "Content-Length: 1\r\n\r\n{hello\r\n\r\n" });
  assertStatus(outcome, 2);
  assert.match(outcome.stdout, /"code":-32700/);
  assert.match(outcome.stderr, /no valid `Content-Length`/);
});

test("a lone CR ends a line, and a byte-order mark takes a column", async (scratch) => {
  using client = new Client();
  await client.initialise(scratch.directory);
  const { diagnostics } = await client.open(scratch.path("new.xo"), "\uFEFFecho one\recho two\r");
  const starts = diagnostics.map(({ range }) => range.start);
  assert.deepEqual(starts, [
    { line: 0, character: 6 },
    { line: 1, character: 5 },
  ]);
});

test("every feature survives each prefix of a file", async (scratch) => {
  using client = new Client();
  let bugs = 0;
  client.connection.onNotification("window/logMessage", () => void bugs++);
  await client.initialise(scratch.directory);
  for (const name of ["traits/main.xo", "effects/main.xo", "calculator/expression.gleam"]) {
    const text = fs.readFileSync(path.join(root, "playground/examples", name), "utf8");
    const file = scratch.path(name);
    await client.open(file, text);
    for (let end = 0; end < text.length; end += 7) {
      const lines = text.slice(0, end).split("\n");
      await client.change(file, { text: text.slice(0, end) + text.slice(end + 40) });
      for (const method of ["hover", "definition", "completion", "signatureHelp", "references", "documentSymbol"])
        await client.ask(method, file, lines.length - 1, lines.at(-1)!.length);
    }
    assert.deepEqual((await client.change(file, { text })).diagnostics, []);
  }
  assert.equal(bugs, 0);
});

test("the extension for VS Code has all that its manifest names, and needs no other package", async (scratch) => {
  const vsix = (await succeed(path.join(root, "dev"), ["extension", scratch.directory])).trim();
  for (const [name, bytes] of Object.entries(unzipSync(fs.readFileSync(vsix)))) scratch.write(name, bytes);
  const manifest = scratch.read("extension/package.json").toString();
  const named = Array.from(manifest.matchAll(/"\.\/(.*?)"/g), ([, name]) => name);
  assert.equal(new Set(named).size, 4);
  for (const name of named) assert.ok(fs.existsSync(scratch.path(`extension/${name}`)), name);
  const script = scratch.read("extension/extension.cjs").toString();
  const required = Array.from(script.matchAll(/\brequire\(["`]([^"`]+)["`]\)/g), ([, name]) => name);
  assert.deepEqual([...new Set(required.filter((name) => !isBuiltin(name)))], ["vscode"]);
});
