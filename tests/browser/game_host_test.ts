// Each function of xo/game, and how the page behaves around a game.
import assert from "node:assert/strict";
import type { BrowserContextOptions } from "playwright-core";
import { assertContains, type Scratch } from "../runner/harness.ts";
import { assertNear, type Build, GamePage, testInEachMode } from "./game-page.ts";

const PRELUDE = `import gleam/string
import xo/game.{Color}

fn say(value: a) -> Nil {
  game.text(string.inspect(value), 0.0, -50.0, 10.0, game.Left, Color(0))
}

fn when(condition: Bool, action: fn() -> Nil) -> Nil {
  case condition {
    True -> action()
    False -> Nil
  }
}

fn init() { "" }
`;

interface Bodies {
  /** Its value is written as the frame's first text. */
  update?: string;
  draw?: string;
}

/** Opens a game whose screen is 200 by 100, as its window is unless the options say otherwise. */
async function open(build: Build, scratch: Scratch, bodies: Bodies, options: BrowserContextOptions = {}) {
  const hooks = `fn update(_: String, seconds: Float) { string.inspect({ ${bodies.update ?? "seconds"} }) }
fn draw(state: String) {
  game.screen(200.0, 100.0, Color(0x000040))
  game.text(state, 0.0, -50.0, 10.0, game.Left, Color(0))
  ${bodies.draw ?? ""}
}`;
  scratch.write("sketch.gleam", PRELUDE + hooks);
  return await GamePage.open(await build("sketch.gleam"), { viewport: { width: 200, height: 100 }, ...options });
}

const said = async (game: GamePage): Promise<string> => (await game.texts())[0];

/** The edges of a shape may be blended, so each is allowed a pixel or two. */
async function assertBox(game: GamePage, color: number, box: number[], tolerance = 0): Promise<number> {
  const { x, y, width, height, area } = await game.find(color);
  [x - width / 2, y - height / 2, width, height].forEach((value, index) => assertNear(value, box[index], tolerance));
  return area;
}

testInEachMode("shapes and text", async (build, scratch) => {
  const draw = `game.rectangle(10.0, 5.0, 20.0, 30.0, Color(0xFF0001))
    game.rounded_rectangle(40.0, 5.0, 30.0, 30.0, 10.0, Color(0xFF0002))
    game.circle(95.0, 20.0, 15.0, Color(0xFF0003))
    game.polygon([#(120.0, 5.0), #(150.0, 5.0), #(120.0, 35.0)], Color(0xFF0004))
    game.line([#(165.0, 10.0), #(190.0, 10.0), #(190.0, 30.0)], 10.0, Color(0xFF0005))
    game.text("HH", 100.0, 60.0, 30.0, game.Left, Color(0xFF0000))
    game.text("HH", 100.0, 60.0, 30.0, game.Right, Color(0x00FF00))
    game.text("HH", 100.0, 85.0, 30.0, game.Center, Color(0xFFFF00))
    game.circle(20.0, 80.0, -5.0, Color(0xFF0006))
    game.line([#(0.0, 90.0), #(30.0, 90.0)], 0.0, Color(0xFF0006))
    game.polygon([], Color(0xFF0006))
    game.text("é <b> 🎮", 0.0, 70.0, -1.0, game.Left, Color(0xFF0006))`;
  await using game = await open(build, scratch, { draw });
  assert.equal(await assertBox(game, 0xff0001, [10, 5, 20, 30]), 600);
  assertNear(await assertBox(game, 0xff0002, [40, 5, 30, 30]), 790, 30);
  assertNear(await assertBox(game, 0xff0003, [80, 5, 30, 30], 2), 670, 40);
  assertNear(await assertBox(game, 0xff0004, [120, 5, 30, 30], 2), 440, 20);
  assertNear(await assertBox(game, 0xff0005, [160, 5, 35, 30], 2), 500, 30);
  const [left, right, center] = [await game.find(0xff0000), await game.find(0x00ff00), await game.find(0xffff00)];
  assertNear(left.x - left.width / 2, 103, 3);
  assertNear(right.x + right.width / 2, 97, 3);
  assertNear(center.x, 100, 2);
  assertNear(center.y, 85, 4);
  assertNear(center.height, 21, 3);
  assert.equal((await game.find(0xff0006)).area, 0);
});

testInEachMode("transforms", async (build, scratch) => {
  const draw = `let bar = fn(color) { game.rectangle(0.0, 0.0, 20.0, 10.0, Color(color)) }
    game.translate(50.0, 20.0, fn() {
      game.rotate(game.pi /. 2.0, fn() { bar(1) })
      game.scale(2.0, -1.0, fn() { bar(2) })
      use <- game.translate(100.0, 50.0)
      use <- game.fade(0.5)
      use <- game.fade(0.4)
      bar(0xFF0040)
    })
    game.fade(7.0, fn() { bar(3) })
    game.fade(-1.0, fn() { bar(4) })`;
  await using game = await open(build, scratch, { draw });
  await assertBox(game, 1, [40, 20, 10, 20]);
  await assertBox(game, 2, [50, 10, 40, 10]);
  await assertBox(game, 0x330040, [150, 70, 20, 10]);
  await assertBox(game, 3, [0, 0, 20, 10]);
});

testInEachMode("sines and cosines", async (build, scratch) => {
  const angles = [0, 0.5, -1.25, 3.125, -3.25, 4.75, 100.5, -1000.25];
  const draw = angles.map((angle) => `say(game.sin(${angle.toFixed(3)})) say(game.cos(${angle.toFixed(3)}))`).join(" ");
  await using game = await open(build, scratch, { draw });
  const [, ...values] = await game.texts();
  const expected = angles.flatMap((angle) => [Math.sin(angle), Math.cos(angle)]);
  expected.forEach((value, index) => assertNear(Number(values[index]), value, 1e-12));
});

testInEachMode("screen fits a dense window", async (build, scratch) => {
  const bodies = { update: "game.pointer()", draw: "game.rectangle(-50.0, -50.0, 100.0, 100.0, Color(1))" };
  await using game = await open(build, scratch, bodies, {
    viewport: { width: 400, height: 400 },
    deviceScaleFactor: 2,
  });
  await assertBox(game, 1, [0, 200, 200, 200]);
  await assertBox(game, 0x40, [0, 0, 800, 800]);
  await game.page.mouse.move(100, 200);
  await game.step();
  assert.equal(await said(game), "#(50.0, 50.0)");
  await game.page.setViewportSize({ width: 400, height: 100 });
  await game.step();
  await assertBox(game, 1, [200, 0, 100, 100]);
});

testInEachMode("sprites", async (build, scratch) => {
  const squares = ["red", "lime", "blue", "yellow"].map(
    (color, index) => `<rect x="${(index % 2) * 4}" y="${index < 2 ? 0 : 4}" width="4" height="4" fill="${color}"/>`,
  );
  const image = `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">${squares.join("")}</svg>`;
  scratch.write("assets/art/four #1.svg", image);
  const draw = `let sheet = game.Sheet("art/four #1.svg", columns: 2, rows: 2)
    case game.is_down(game.Space) {
      False -> game.sprite(sheet.file, 20.0, 10.0, 80.0, 40.0)
      True -> {
        game.tile(sheet, 1, 0.0, 0.0, 40.0, 40.0)
        game.tile(sheet, 6, 50.0, 0.0, 40.0, 40.0)
        game.tile(sheet, -1, 100.0, 0.0, 40.0, 40.0)
      }
    }`;
  await using game = await open(build, scratch, { draw });
  for (const deadline = Date.now() + 30_000; (await game.find(0xff0000)).area === 0 && Date.now() < deadline;) {
    await game.step();
  }
  await assertBox(game, 0xff0000, [20, 10, 40, 20]);
  await assertBox(game, 0xffff00, [60, 30, 40, 20]);
  await game.hold("Space", 1);
  await assertBox(game, 0x00ff00, [0, 0, 40, 40]);
  await assertBox(game, 0x0000ff, [50, 0, 40, 40]);
  await assertBox(game, 0xffff00, [100, 0, 40, 40]);
  assert.equal((await game.find(0xff0000)).area, 0);
});

/** Gives the body of an update that says which of the buttons are down, and which were pressed. */
function watching(buttons: string[]): string {
  const flags = (test: string) => buttons.map((button) => `flag(game.${test}(game.${button}))`).join(" <> ");
  return `let flag = fn(on) { case on { True -> "1" False -> "0" } } ${flags("is_down")} <> " " <> ${flags("was_pressed")}`;
}
const only = (index: number, count: number): string => "1".padStart(index + 1, "0").padEnd(count, "0");

testInEachMode("keys and the pointer's button", async (build, scratch) => {
  const keys = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Space", "Enter", "Escape"];
  await using game = await open(build, scratch, { update: watching([...keys, 'Key("KeyW")', "Pointer"]) });
  const none = "000000000";
  async function expect(down: string, pressed: string): Promise<void> {
    await game.step();
    assert.equal(await said(game), `"${down} ${pressed}"`);
  }
  for (const [index, key] of [...keys, "KeyW"].entries()) {
    await game.page.keyboard.down(key);
    await expect(only(index, 9), only(index, 9));
    // The keyboard's own repeats are not presses.
    await game.page.keyboard.down(key);
    await expect(only(index, 9), none);
    await game.page.keyboard.up(key);
    await expect(none, none);
  }
  // A click between two frames still counts.
  await game.page.mouse.click(50, 50);
  await expect(only(8, 9), only(8, 9));
  await game.page.keyboard.down("Space");
  await game.step();
  await game.page.locator("canvas").blur();
  await expect(none, none);
});

testInEachMode("gamepad", async (build, scratch) => {
  const numbers = {
    PadA: 0,
    PadB: 1,
    PadX: 2,
    PadY: 3,
    PadStart: 9,
    PadUp: 12,
    PadDown: 13,
    PadLeft: 14,
    PadRight: 15,
  };
  const buttons = { ...numbers, "Pad(5)": 5 };
  const bodies = { update: watching(Object.keys(buttons)), draw: "say(#(game.left_stick(), game.right_stick()))" };
  await using game = await open(build, scratch, bodies);
  assert.equal((await game.texts())[1], "#(#(0.0, 0.0), #(0.0, 0.0))");
  for (const [index, number] of Object.values(buttons).entries()) {
    await game.page.evaluate((number) => {
      const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: index === number }));
      navigator.getGamepads = () => [null, { buttons, axes: [0.5, -1, 0.05, 0.25] } as unknown as Gamepad];
    }, number);
    await game.step();
    assert.deepEqual(await game.texts(), [`"${only(index, 10)} ${only(index, 10)}"`, "#(#(0.5, -1.0), #(0.0, 0.25))"]);
  }
});

/** Renders what was played, and measures each quarter of a second. */
function listen(game: GamePage): Promise<{ hertz: number; peak: number; mean: number }[]> {
  return game.page.evaluate(async () => {
    const samples = (await probe.audio!.startRendering()).getChannelData(0);
    return [0, 1, 2, 3].map((quarter) => {
      const part = [...samples.subarray(12000 * quarter, 12000 * (quarter + 1))];
      const rises = part.filter((sample, index) => sample > 0 && part[index - 1] <= 0).length;
      const mean = part.reduce((sum, sample) => sum + Math.abs(sample)) / part.length;
      return { hertz: 4 * rises, peak: Math.max(...part), mean };
    });
  });
}

testInEachMode("tones", async (build, scratch) => {
  const update = `game.tones([
    game.Tone(game.Sine, 400.0, 400.0, 0.25), game.Tone(game.Triangle, 600.0, 1000.0, 0.25),
    game.Tone(game.Square, 200.0, 200.0, 0.25), game.Tone(game.Sawtooth, 300.0, 300.0, 0.25),
  ], 0.5)`;
  await using game = await open(build, scratch, { update });
  await game.step(3);
  assert.equal(await game.page.evaluate(() => probe.audio), undefined, "audio began before a gesture");
  await game.press("x");
  const quarters = await listen(game);
  [400, 800, 200, 300].forEach((hertz, index) => assertNear(quarters[index].hertz, hertz, 8));
  // The mean size of each wave, at a volume that falls from a half to nothing.
  [0.64, 0.5, 0.85, 0.42].forEach((size, index) => assertNear(quarters[index].mean, size / 4, 0.01));
});

/** A quarter of a second of a 500 Hz square wave at half of full scale, as a WAV file. */
function recording(): Buffer {
  const samples = Buffer.from(Array.from({ length: 12000 }, (_, index) => (index % 96 < 48 ? 64 : 192)));
  const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
  const format = words(16, 0x1_0001, 48000, 48000, 0x8_0001);
  const parts = ["RIFF", words(36 + samples.length), "WAVEfmt ", format, "data", words(samples.length), samples];
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

testInEachMode("sound files", async (build, scratch) => {
  scratch.write("assets/beep.wav", recording());
  await using game = await open(build, scratch, { update: 'game.sound("beep.wav", 0.5)' });
  await game.press("x");
  await game.until(() => probe.soundsStarted > 0);
  const [first, second] = await listen(game);
  assertNear(first.hertz, 500, 8);
  assertNear(first.peak, 0.25, 0.01);
  assert.equal(second.peak, 0);
});

testInEachMode("saved score", async (build, scratch) => {
  const update = `when(game.was_pressed(game.Space), fn() { game.save_score(9_007_199_254_740_993) })
    game.saved_score()`;
  await using game = await open(build, scratch, { update });
  async function expectAfterReload(score: string): Promise<void> {
    await game.reload();
    await game.step();
    assert.equal(await said(game), score);
  }
  await expectAfterReload("0");
  await game.press("Space");
  await expectAfterReload("9007199254740993");
  await game.page.evaluate(() => localStorage.setItem(localStorage.key(0)!, "damaged"));
  await expectAfterReload("0");
});

testInEachMode("long pause", async (build, scratch) => {
  await using game = await open(build, scratch, {});
  await game.step(1, 16);
  assert.equal(await said(game), "0.016");
  await game.step(1, 60_000);
  assert.equal(await said(game), "0.05");
});

testInEachMode("missing assets", async (build, scratch) => {
  const draw = 'game.sprite("<b>.png", 0.0, 0.0, 9.0, 9.0) game.sound("gone.ogg", 1.0)';
  await using game = await open(build, scratch, { draw });
  await game.page.getByText("<b>.png").and(game.page.getByText("gone.ogg")).waitFor();
  await game.step(3, 30);
  assert.deepEqual((await game.page.getByRole("alert").innerText()).trim().split("\n").sort(), [
    "The image assets/<b>.png is missing or damaged.",
    "The sound assets/gone.ogg is missing or damaged.",
  ]);
  assert.equal(await said(game), "0.03");
});

testInEachMode("panic", async (build, scratch) => {
  const update = 'when(game.is_down(game.Space), fn() { panic as "<i>out of cheese</i>" })';
  await using game = await open(build, scratch, { update, draw: "game.rectangle(0.0, 0.0, 9.0, 9.0, Color(1))" });
  await game.press("Space", 5);
  const message = await game.page.getByRole("alert").innerText();
  assertContains(message, `sketch.gleam:${PRELUDE.split("\n").length}`);
  assertContains(message, "<i>out of cheese</i>");
  await assertBox(game, 1, [0, 0, 9, 9]);
});
