import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { group } from "../runner/harness.ts";
import { root } from "../runner/process.ts";
import { eventually, Playground, shows } from "./playground.ts";

const test = group("playground/games");

/** The screen's red is the count of presses of Space, its green the seconds played, and its blue a constant. */
function counter(blue: number, { extra = "", limit = 200 } = {}): string {
  return `import gleam/float
import xo/game

pub type State { State(presses: Int, time: Float${extra && `, ${extra}: Nil`}) }

pub fn init() { State(0, 0.0${extra && ", Nil"}) }

pub fn update(state: State, seconds: Float) {
  let presses = state.presses + case game.was_pressed(game.Space) { True -> 1 False -> 0 }
  assert presses <= ${limit}
  State(presses:, time: state.time +. seconds${extra && `, ${extra}: state.${extra}`})
}

pub fn draw(state: State) {
  game.screen(100.0, 100.0, game.Color(state.presses * 65_536 + float.truncate(state.time) * 256 + ${blue}))
}
`;
}

async function colourOf(playground: Playground): Promise<{ presses: number; seconds: number; blue: number }> {
  const [presses, seconds, blue] = await playground.colour();
  return { presses, seconds, blue };
}

function draws(playground: Playground, expected: object): Promise<void> {
  return eventually(async () => assert.partialDeepStrictEqual(await colourOf(playground), expected));
}

async function press(playground: Playground, ...counts: number[]): Promise<void> {
  for (const presses of counts) {
    await playground.page.getByRole("application").press("Space");
    await draws(playground, { presses });
  }
}

test("an edit keeps the state while its type is unchanged", async () => {
  await using playground = await Playground.with({ "main.gleam": counter(10) });
  await draws(playground, { presses: 0, blue: 10 });
  await press(playground, 1, 2);
  await playground.write(counter(20));
  await draws(playground, { presses: 2, blue: 20 });

  await playground.write("this is not Gleam");
  await shows(playground.page.locator("#size"), /error/);
  await press(playground, 3);

  await playground.write(counter(30, { extra: "more" }));
  await draws(playground, { presses: 0, blue: 30 });
  await playground.prints(/type of the state has changed/);
  await press(playground, 1);
  await playground.button("Run").click();
  await draws(playground, { presses: 0, blue: 30 });
});

test("pauses, and rewinds ten seconds", async () => {
  await using playground = await Playground.with({ "main.gleam": counter(10) });
  const { page } = playground;
  await eventually(async () => assert.ok((await colourOf(playground)).seconds >= 11));
  await press(playground, 1);
  await playground.button("Pause").click();
  await playground.reaches("Paused");
  await playground.write(counter(20));
  await draws(playground, { presses: 1, blue: 20 });
  const { seconds } = await colourOf(playground);

  await page.getByRole("slider").press("Home");
  await shows(page.locator("#moment"), /^−(9\.9|10\.0) s$/);
  await draws(playground, { presses: 0, blue: 20 });
  assert.ok([9, 10].includes(seconds - (await colourOf(playground)).seconds));
  await page.getByRole("slider").press("End");
  await draws(playground, { presses: 1, seconds });

  await page.getByRole("slider").fill("-8");
  await draws(playground, { presses: 0 });
  await playground.button("Pause").click();
  await playground.reaches("Playing");
  await draws(playground, { presses: 0, seconds: seconds - 6 });
});

test("a failure or an endless loop in a game loses nothing", async () => {
  await using playground = await Playground.with({ "main.gleam": counter(10, { limit: 1 }) });
  await draws(playground, { blue: 10 });
  await press(playground, 1);
  await playground.page.getByRole("application").press("Space");
  await playground.reaches("Failed");
  await playground.prints(/^main\.gleam:10: assert/);

  const endless = 'import gleam/io\nfn spin() { spin() }\nfn hang() { io.println("hanging") spin() }\n';
  await playground.write(endless + counter(20).replace("assert presses <= 200", "hang()"));
  await playground.prints("hanging\n");
  await playground.write(counter(30));
  await draws(playground, { presses: 1, blue: 30 });
  await press(playground, 2);
});

test("a state that holds a function plays without rewinding", async () => {
  const source = counter(10, { extra: "step" })
    .replace("step: Nil", "step: fn() -> Int")
    .replace(", Nil)", ", fn() { 1 })");
  await using playground = await Playground.with({ "main.gleam": source });
  await draws(playground, { blue: 10 });
  await press(playground, 1);
  await shows(playground.page.locator("#moment"), "no rewind");
  await playground.button("Stop").click();
  await playground.reaches("Stopped");
  await playground.button("Pause").click();
  await press(playground, 2);
});

test("rewinds and keeps the particles, whose state is in module variables", async () => {
  await using playground = await Playground.open();
  const { page } = playground;
  await playground.choose("Particles");
  await playground.reaches("Playing");
  const pictures = new Set<string>();
  await eventually(async () => assert.ok(pictures.add(await playground.picture()).size > 5));
  await playground.button("Pause").click();
  await playground.reaches("Paused");

  /** The picture, once it is other than the one given and has stopped changing. */
  const settled = (other?: string) =>
    eventually(async () => {
      const picture = await playground.picture();
      await page.waitForTimeout(300);
      assert.ok(picture !== other && picture === (await playground.picture()));
      return picture;
    });
  await page.getByRole("slider").press("Home");
  const first = await settled();
  await page.getByRole("slider").press("End");
  const last = await settled(first);
  await page.getByRole("slider").press("Home");
  assert.ok((await settled(last)) === first);

  // A new instance scatters its particles at random, so only a restored one draws the same picture.
  const source = fs.readFileSync(path.join(root, "playground/examples/particles/main.xo"), "utf8");
  await playground.write(source.replace("0x12101F", "0x000000"));
  const darker = await settled(first);
  await playground.write(source);
  assert.ok((await settled(darker)) === first);
});

test("a game that is stuck says so, and one that is stuck or stopped rewinds and goes on", async () => {
  const source = counter(10).replace("assert presses <= 200", "case presses { 2 -> spin() _ -> Nil }");
  await using playground = await Playground.with({ "main.gleam": `${source}fn spin() { spin() }` });
  const { page } = playground;
  await draws(playground, { blue: 10 });
  await press(playground, 1);
  await page.getByRole("application").press("Space");
  await playground.reaches("Not responding");
  await page.getByText("has not returned").waitFor();
  await page.getByRole("slider").press("Home");
  await draws(playground, { presses: 0 });
  await playground.reaches("Paused");
  await page.getByRole("slider").press("End");
  await playground.button("Pause").click();
  await draws(playground, { presses: 1 });

  await playground.button("Stop").click();
  await playground.reaches("Stopped");
  const { seconds } = await colourOf(playground);
  await playground.button("Pause").click();
  await playground.reaches("Playing");
  await eventually(async () => assert.ok((await colourOf(playground)).seconds > seconds));
  await draws(playground, { presses: 1 });
});

test("a hook of the wrong type is an error at the hook, and the last good build plays on", async () => {
  await using playground = await Playground.with({ "main.gleam": counter(10) });
  const { page } = playground;
  await draws(playground, { blue: 10 });
  const hooks = ["pub fn init() { 0 }", "pub fn update(s: Int, _: Float) { s }", "pub fn draw(_) { Nil }"];
  for (const [index, hook] of [
    "pub fn init(s: Int) { s }",
    "pub fn update(s: Int) { s }",
    "pub fn draw(_) { 1 }",
  ].entries()) {
    await playground.write(hooks.with(index, hook).join("\n"));
    await shows(page.locator("#problems .place"), `main.gleam:${index + 1}`);
    await shows(page.locator("#problems .error"), /hook \w+ has the wrong type.*expected: fn\(/s);
  }
  await press(playground, 1);
  await playground.write("pub fn draw(sides: Int) { sides }\npub fn update(s: Int) { s }");
  await playground.prints(/As a library, it exports draw, update/);
});
