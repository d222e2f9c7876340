// `xo-wasm run --html`.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import readline from "node:readline";
import { assertContains, group, type Scratch } from "../runner/harness.ts";
import { compiler, start } from "../runner/process.ts";
import { assertOneError } from "../commands/common.ts";
import { GamePage } from "./game-page.ts";

const test = group("browser/games/run");

const GAME = `import words/greeting
import xo/game

fn init() { 0 }
fn update(frames: Int, _: Float) { frames + 1 }
fn draw(_: Int) { game.text(greeting.text, 400.0, 300.0, 40.0, game.Center, game.Color(0xFFFFFF)) }
`;

async function run(scratch: Scratch) {
  scratch.write("hello.gleam", GAME);
  fs.mkdirSync(scratch.path("temporary"));
  const env = { XO_PORT: "0", TMPDIR: scratch.path("temporary") };
  const server = start(compiler, ["run", "--html", "hello.gleam", "-I", "library"], { cwd: scratch.directory, env });
  const closed = once(server, "close");
  const [line] = (await Promise.race([once(readline.createInterface(server.stdout), "line"), closed])) as unknown[];
  const address = /http:\/\/localhost:\d+\//.exec(String(line));
  assert.ok(address, `it printed no address: ${String(server.stderr.read())}`);
  async function stop(): Promise<void> {
    server.kill("SIGTERM");
    await closed;
  }
  return { url: new URL(address[0]), stop, [Symbol.asyncDispose]: stop };
}

const greet = (scratch: Scratch, value: string) =>
  scratch.write("library/words/greeting.gleam", `pub const text = ${value}\n`);

async function reloadsAfter(game: GamePage, change: () => void): Promise<void> {
  const loaded = game.page.waitForEvent("load");
  change();
  await loaded;
  await game.started();
}

test("reloads when a source or an asset changes", async (scratch) => {
  greet(scratch, '"one"');
  await using server = await run(scratch);
  await using game = await GamePage.open(server.url);
  assert.deepEqual(await game.texts(), ["one"]);
  await reloadsAfter(game, () => greet(scratch, '"two"'));
  assert.deepEqual(await game.texts(), ["two"]);

  // Many editors save by renaming.
  scratch.write("draft", GAME.replace("greeting.text", 'greeting.text <> "!"'));
  await reloadsAfter(game, () => fs.renameSync(scratch.path("draft"), scratch.path("hello.gleam")));
  assert.deepEqual(await game.texts(), ["two!"]);

  await reloadsAfter(game, () => scratch.write("assets/deep/a note.txt", "new"));
  assert.equal(await (await fetch(new URL("assets/deep/a note.txt", server.url))).text(), "new");
});

const COUNTER = `import gleam/int
import xo/game

fn init() { #(0, Nil) }
fn update(state: #(Int, Nil), _: Float) { #(state.0 + 1, state.1) }
fn draw(state: #(Int, _)) { game.text("a" <> int.to_string(state.0), 400.0, 300.0, 40.0, game.Center, game.Color(0)) }
`;

test("keeps the game's state across an edit", async (scratch) => {
  greet(scratch, '"one"');
  await using server = await run(scratch);
  await using game = await GamePage.open(server.url);
  async function shownAfter(source: string, frames: number): Promise<string[]> {
    await reloadsAfter(game, () => scratch.write("hello.gleam", source));
    await game.step(frames);
    return game.texts();
  }
  assert.deepEqual(await shownAfter(COUNTER, 5), ["a5"]);
  assert.deepEqual(await shownAfter(COUNTER.replace('"a"', '"b"').replace("+ 1", "+ 10"), 2), ["b25"]);

  // The failure loses the state, so the game goes on from the last snapshot before it.
  await reloadsAfter(game, () => scratch.write("hello.gleam", COUNTER.replace("+ 1", "+ panic")));
  await game.step();
  assertContains(await game.page.locator("#messages").innerText(), "panic");
  assert.deepEqual(await shownAfter(COUNTER, 1), ["a26"]);

  await game.reload();
  await game.step(2);
  assert.deepEqual(await game.texts(), ["a2"]);
  assert.deepEqual(await shownAfter(COUNTER.replace("0, Nil", '0, ""').replace("Int, Nil", "Int, String"), 1), ["a1"]);
});

test("shows errors over the running game", async (scratch) => {
  greet(scratch, '"one"');
  await using server = await run(scratch);
  await using game = await GamePage.open(server.url);
  greet(scratch, '"<b>two</b>" oops');
  const errors = await game.page.locator("#errors:not(:empty)").innerText();
  assertContains(errors, "greeting.gleam:1:");
  assertContains(errors, '"<b>two</b>" oops');
  await game.step();
  assert.deepEqual([await game.texts(), await game.page.evaluate(() => probe.now)], [["one"], 40]);
  await reloadsAfter(game, () => greet(scratch, '"three"'));
  assert.deepEqual([await game.texts(), await game.page.locator("#errors").textContent()], [["three"], ""]);
});

test("waits for a game that does not compile yet", async (scratch) => {
  await using server = await run(scratch);
  await using game = await GamePage.open(server.url);
  assertContains(await game.page.locator("#errors").innerText(), "there is no module `words/greeting`");
  await reloadsAfter(game, () => greet(scratch, '"found"'));
  assert.deepEqual(await game.texts(), ["found"]);
});

test("serves only the game, and cleans up", async (scratch) => {
  greet(scratch, '"one"');
  await using server = await run(scratch);
  async function statusOf(path: string, host = server.url.host): Promise<number | undefined> {
    const request = http.get({ host: "127.0.0.1", port: server.url.port, path, headers: { host } });
    const [response] = (await once(request, "response")) as [http.IncomingMessage];
    return response.resume().statusCode;
  }
  assert.equal(await statusOf("/game.wasm?fresh"), 200);
  assert.equal(await statusOf("/game.wasm", "elsewhere.test"), 403);
  for (const path of ["/../../../hello.gleam", "/..%2f..%2f..%2fhello.gleam", "/%", "/absent"]) {
    assert.equal(await statusOf(path), 404, path);
  }

  const second = await scratch.xo(["run", "--html", "hello.gleam", "-I", "library"], {
    env: { XO_PORT: server.url.port, TMPDIR: scratch.path("temporary") },
  });
  assertOneError(second, 1, /address already in use/);

  assert.equal(fs.readdirSync(scratch.path("temporary")).length, 1);
  await server.stop();
  assert.deepEqual(fs.readdirSync(scratch.path("temporary")), []);
});
