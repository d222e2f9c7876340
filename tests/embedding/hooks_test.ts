// A game's hooks, its state and its snapshots.
import assert from "node:assert/strict";
import fs from "node:fs";
import { assertOneError, assertPrints, FIB } from "../commands/common.ts";
import { group } from "../runner/harness.ts";
import { bind, library, MODES } from "./common.ts";

const test = group("embedding/hooks");

interface Game {
  init(): void;
  update(seconds: number): void;
  draw(): void;
  snapshot(): { type: string; bytes: Uint8Array };
  restore(snapshot: unknown): void;
}

const SHOW = '@external(wasm, "host", "show")\nfn show(text: String) -> Nil\n';

const RICH = `import gleam/dict.{type Dict}
import gleam/set.{type Set}
import gleam/string
import xo/array.{type Array}
import xo/bytes.{type Bytes}
${SHOW}
pub opaque type Path { Start Step(Path, Float) }
type State { State(frames: Int, path: Path, seen: Set(Int), names: Dict(Int, String), row: Array(Int), raw: Bytes) }
fn init() { State(0, Start, set.new(), dict.new(), array.new(0, 0), bytes.new(1, 0)) }
fn update(state: State, seconds: Float) {
  if seconds <. 0.0 { panic as "time ran backwards" }
  let frames = state.frames + 1
  array.push(state.row, frames)
  bytes.push(state.raw, frames)
  State(..state, frames:, path: Step(state.path, seconds), seen: set.insert(state.seen, frames),
    names: dict.insert(state.names, 0, "é"))
}
fn draw(state: State) { show(string.inspect(state)) }
`;

const counter = (state: string, start: string, next: string) => `import gleam/string\n${SHOW}
pub type State { ${state} }
pub fn init() { ${start} }
pub fn update(state: State, _seconds) { ${next} }
pub fn draw(state: State) { show(string.inspect(state)) }
`;

function screen() {
  let shown = "";
  return { imports: { host: { show: (text: string) => (shown = text) } }, of: (game: Game) => (game.draw(), shown) };
}

for (const flags of MODES) {
  test(`a snapshot restores the whole state, in any instance, at ${flags.join(" ")}`, async (scratch) => {
    scratch.write("game.xo", RICH);
    const { imports, of } = screen();
    const load = await bind<Game>(scratch, "game.xo", ...flags);
    const [game, other] = [await load(imports), await load(imports)];
    assert.throws(() => game.update(1), /the game has no state: call init/);
    game.init();
    game.update(0.5);
    const early = structuredClone(game.snapshot());
    const before = of(game);
    assert.match(before, /^State\(1, Step\(Start, 0\.5\), Set.*#\(1, .*#\(0, "é"\).*\[1\].*0, 1/);
    game.update(0.25);
    const after = of(game);
    assert.match(after, /^State\(2, Step\(Step\(Start, 0\.5\), 0\.25\)/);

    assert.throws(() => game.update(-1), { message: /time ran backwards/, file: "game.xo" });
    assert.throws(() => game.draw(), /the game has no state/);
    for (const one of [game, other, other]) {
      one.restore(early);
      assert.equal(of(one), before);
      one.update(0.25);
      assert.equal(of(one), after);
    }

    assert.throws(() => game.restore({ ...early, bytes: early.bytes.slice(0, -1) }), /wrong size/);
    assert.throws(() => game.restore(undefined), TypeError);
    assert.equal(of(game), after);
    for (let frame = 0; frame < 100_000; frame++) game.update(1);
    other.restore(game.snapshot());
    assert.deepEqual(other.snapshot(), game.snapshot());
  });
}

const VARIABLES = `import gleam/string
import xo/array.{type Array}
import xo/bytes
${SHOW}
type Room { Room(name: U8, doors: Array(Room)) }
let mut frames: U16 = 0
let speed = fn(seconds) { F32(seconds) *. 2.0 }
let xs: Array(F32) = array.new(2, 0.5)
let raw = bytes.new(1, 7)
let aliases = #(xs, raw, [xs])
let hall = Room(1, array.from_list([]))
fn init() { array.push(hall.doors, Room(2, array.from_list([hall]))) }
fn update(seconds: Float) {
  frames = frames - 1
  xs[1] = xs[1] +. speed(seconds)
  raw[0] = raw[0] + 1
  array.push(hall.doors, Room(U8(frames), array.from_list([])))
}
fn draw() { show(string.inspect(#(frames, aliases, array.length(hall.doors[0].doors[0].doors)))) }
`;

for (const flags of MODES) {
  test(`a snapshot covers module variables, and arrays stay shared, at ${flags.join(" ")}`, async (scratch) => {
    scratch.write("game.xo", VARIABLES);
    const { imports, of } = screen();
    const load = await bind<Game>(scratch, "game.xo", ...flags);
    const [game, other] = [await load(imports), await load(imports)];
    const shown = (frames: number, x: number, byte: number, doors: number) => {
      const xs = `array.from_list([0.5, ${x}])`;
      return `#(${frames}, #(${xs}, <<${byte}>>, [${xs}]), ${doors})`;
    };
    game.init();
    game.update(1);
    const saved = game.snapshot();
    game.update(5);
    assert.equal(of(game), shown(65534, 12.5, 9, 3));
    assert.throws(() => game.restore({ ...saved, bytes: saved.bytes.slice(0, -1) }), /wrong size/);
    for (const one of [game, other]) {
      one.restore(saved);
      assert.equal(of(one), shown(65535, 2.5, 8, 2));
      assert.deepEqual(one.snapshot(), saved);
      one.update(2);
      assert.equal(of(one), shown(65534, 6.5, 9, 3));
    }
  });
}

test("a snapshot outlives an edited setting, but not a renamed variable", async (scratch) => {
  const { imports, of } = screen();
  const build = async (name: string, step: number) => {
    const source = `import gleam/int\n${SHOW}let step = int.max(${step}, 0)\nlet mut ${name} = 0\nfn init() { Nil }
fn update(_: Nil, _) { ${name} = ${name} + step }\nfn draw(_: Nil) { show(int.to_string(${name})) }`;
    scratch.write("game.xo", source);
    return (await bind<Game>(scratch, "game.xo"))(imports);
  };
  const first = await build("score", 1);
  first.init();
  first.update(0);
  const edited = await build("score", 10);
  edited.restore(first.snapshot());
  edited.update(0);
  assert.equal(of(edited), "11");
  const renamed = await build("lives", 1);
  assert.throws(() => renamed.restore(first.snapshot()), /another type/);
});

test("a snapshot outlives a change to the code, but not to the state's type", async (scratch) => {
  const { imports, of } = screen();
  const build = (state: string, start: string, next = "state", flags: string[] = []) =>
    library<Game>(scratch, counter(state, start, next), flags, imports);
  const first = await build("State(score: Int)", "State(7)");
  first.init();
  const snapshot = first.snapshot();

  const edited = await build("State(score: Int)", "State(0)", "State(state.score * 2)", ["-O2"]);
  edited.restore(snapshot);
  edited.update(0);
  assert.equal(of(edited), "State(14)");

  for (const [state, start] of [
    ["State(score: Float)", "State(0.0)"],
    ["State(lives: Int)", "State(0)"],
    ["State(score: Int) Over", "Over"],
  ]) {
    const changed = await build(state, start);
    assert.throws(() => changed.restore(snapshot), /another type/);
    changed.init();
    assert.throws(() => changed.restore({ ...snapshot, type: changed.snapshot().type }), /another type/);
  }
});

test("a state that holds a function plays, but has no snapshots", async (scratch) => {
  const { imports, of } = screen();
  const source = counter(
    "State(n: Int, step: fn(Int) -> Int)",
    "State(1, fn(n) { n * 3 })",
    "State(..state, n: state.step(state.n))",
  );
  const game = await library<Game>(scratch, source, [], imports);
  game.init();
  game.update(0);
  assert.match(of(game), /^State\(3, /);
  assert.throws(() => game.snapshot(), /no snapshots, because its state can hold a `fn\(Int\) -> Int`/);
});

test("hooks may be generic, and those without a state are exported as they are", async (scratch) => {
  const generic = "fn init() { [] }\nfn update(times, seconds: Float) { [seconds, ..times] }\nfn draw(_) { Nil }";
  const game = await library<Game>(scratch, generic, []);
  game.init();
  game.update(1);
  assert.equal(game.snapshot().bytes.length, 8 + 4 + 8);

  const plain = await library(scratch, 'fn init() { "ready" }\nfn update(count: Int) { count + 1 }', []);
  assert.deepEqual([Object.keys(plain), plain.init(), plain.update(1)], [["init", "update"], "ready", 2]);
});

test("--html writes a page with its assets, for games only", async (scratch) => {
  scratch.write(
    "src/a&b.gleam",
    "fn init() { 0 }\nfn update(n: Int, _) { n }\nfn draw(_) { Nil }\npub fn main() { 1 }",
  );
  scratch.write("src/assets/sounds/hit.wav", "noise");
  for (const output of ["site", "site", "src/assets/site"]) {
    assertPrints(await scratch.xo(["build", "--html", "src/a&b.gleam", "-o", output]), "");
    assert.equal(scratch.read(`${output}/assets/sounds/hit.wav`).toString(), "noise");
    assert.match(scratch.read(`${output}/index.html`).toString(), /<title>a&#38;b<\/title>/);
    assert.deepEqual(fs.readdirSync(scratch.path(`${output}/assets`)), ["sounds"]);
  }
  assertOneError(await scratch.xo(["build", "--html", FIB]), 1, /is not a game/);
  assert.deepEqual(scratch.list(), ["site", "src"]);
});

test("a snapshot that the first release wrote is restored", async (scratch) => {
  const stored = (name: string): string => fs.readFileSync(new URL(`stored/${name}`, import.meta.url), "utf8");
  const { type, base64, draws } = JSON.parse(stored("tally-snapshot.json")) as Record<string, string>;
  scratch.write("tally.gleam", stored("tally.gleam"));
  let printed = "";
  const load = await bind<Game>(scratch, "tally.gleam");
  const game = await load({ xo: { write: (_stream: number, text: string) => (printed += text) } });
  game.restore({ type, bytes: new Uint8Array(Buffer.from(base64, "base64")) });
  game.draw();
  assert.equal(printed, draws);
});
