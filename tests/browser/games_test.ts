// The example games, played as a person would: by looking at the canvas and pressing keys.
import assert from "node:assert/strict";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { group } from "../runner/harness.ts";
import { compiler, succeed } from "../runner/process.ts";
import { assertNear, example, GamePage, testInEachMode } from "./game-page.ts";
import type { Report } from "./game-robot.ts";

const test = group("browser/games");

const WHITE = 0xffffff;
const BELOW_STATUS = 80;

const PADDLE = 0x5eead4;
const LOWEST_BRICKS = 0x9b7bff;
const findPaddle = (game: GamePage) => game.find(PADDLE, 668);

testInEachMode("breakout by keys", async (build) => {
  await using game = await GamePage.open(await build(example("breakout"), "-Oz"));
  assert.equal(await game.page.title(), "breakout");
  assert.ok(await game.shows("BREAKOUT"));
  const wall = await game.find(LOWEST_BRICKS);
  assertNear(wall.width, 568, 2);

  await game.press("Space");
  assert.ok(await game.shows("Space or tap to serve"));
  await game.hold("ArrowLeft", 10);
  assertNear((await findPaddle(game)).x, 320 - 124, 2);
  await game.hold("ArrowRight", 50);
  assertNear((await findPaddle(game)).x, 620 - 56, 2);
  await game.hold("a", 20);

  // Following the ball keeps all three lives, for long enough that it must have been returned.
  await game.press("Space");
  for (let look = 0; look < 70; look++) {
    const gap = (await game.find(WHITE, BELOW_STATUS)).x - (await findPaddle(game)).x;
    if (Math.abs(gap) > 25) await game.hold(gap < 0 ? "ArrowLeft" : "ArrowRight", 5);
    else await game.step(5);
    assert.ok(!(await game.shows("Space or tap to serve")), "the ball was lost");
  }
  assert.ok((await game.figure("SCORE")) >= 30);
  assert.ok((await game.find(LOWEST_BRICKS)).area < wall.area * 0.95);
  assert.ok((await game.page.evaluate(() => probe.soundsStarted)) >= 5);

  const ball = await game.find(WHITE, BELOW_STATUS);
  await game.press("p", 50);
  assert.ok(await game.shows("PAUSED"));
  await game.press("p");
  assertNear((await game.find(WHITE, BELOW_STATUS)).y, ball.y, 1);

  // Running to and fro loses them.
  let serves = 0;
  for (let turn = 0; turn < 100 && !(await game.shows("GAME OVER")); turn++) {
    if (await game.shows("Space or tap to serve")) await game.press("Space").then(() => serves++);
    await game.hold(turn % 2 === 0 ? "ArrowLeft" : "ArrowRight", 60);
  }
  const score = await game.figure("SCORE");
  assert.ok(await game.shows(`You scored ${score}`));
  assert.equal(serves, 2);

  await game.press("Enter");
  assert.equal(await game.figure("SCORE"), 0);
  await game.reload();
  assert.equal(await game.figure("BEST"), score);
});

testInEachMode("breakout by touch", async (build) => {
  await using game = await GamePage.open(await build(example("breakout")), { hasTouch: true });
  await game.page.touchscreen.tap(320, 600);
  await game.step();
  await game.page.touchscreen.tap(150, 600);
  await game.step(20);
  assertNear((await findPaddle(game)).x, 150, 2);
  assert.ok((await game.find(WHITE, BELOW_STATUS)).y < 560);
});

const APPLE = 0xff5a5f;
const SNAKE = 0x3fb564;
const CELL = 35;
const SQUARE = { viewport: { width: 640, height: 700 } };
const findEyes = (game: GamePage) => game.find(WHITE, BELOW_STATUS);

testInEachMode("snake by keys", async (build) => {
  await using game = await GamePage.open(await build(example("snake"), "-O2"), SQUARE);
  assert.ok(await game.shows("SNAKE"));
  await game.press("Space");
  const [apple, before] = [await game.find(APPLE), await game.find(SNAKE)];
  assertNear(before.y, apple.y, 3);

  // The apple is straight ahead, and turning back is refused.
  await game.press("ArrowLeft", 52);
  assert.equal(await game.figure("SCORE"), 10);
  assertNear((await game.find(SNAKE)).width, before.width + CELL, 3);

  // Two quick presses make a U-turn.
  await game.press("ArrowUp");
  await game.press("ArrowLeft", 45);
  const eyes = await findEyes(game);
  assertNear(eyes.y, apple.y - CELL, 3);
  assert.ok(eyes.x < apple.x - 2 * CELL);
  const nextApple = await game.find(APPLE);
  assertNear(nextApple.area, apple.area, 150);
  assert.ok(Math.hypot(nextApple.x - apple.x, nextApple.y - apple.y) > CELL - 3);

  await game.press("Escape", 50);
  assert.ok(await game.shows("PAUSED"));
  await game.press("Escape");
  assertNear((await findEyes(game)).x, eyes.x, 1);

  await game.press("s", 80);
  const score = await game.figure("SCORE");
  assert.ok(await game.shows(`You scored ${score}`));
  await game.press("Space");
  assert.deepEqual([await game.figure("SCORE"), await game.find(SNAKE)], [0, before]);
  await game.reload();
  assert.equal(await game.figure("BEST"), score);
});

testInEachMode("snake by swipe", async (build) => {
  await using game = await GamePage.open(await build(example("snake")), { ...SQUARE, hasTouch: true });
  await game.page.touchscreen.tap(320, 400);
  await game.step();
  const session = await game.page.context().newCDPSession(game.page);
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 300, y: 400 }] });
  await game.step();
  await game.page.evaluate(() => addEventListener("pointermove", () => (document.title = "moved")));
  await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 305, y: 300 }] });
  await game.until(() => document.title === "moved");
  await game.step(45);
  const snake = await game.find(SNAKE);
  assert.ok(snake.width < CELL && snake.height > 3 * CELL && snake.y < 450, JSON.stringify(snake));
});

for (const [name, level] of Object.entries({ breakout: 4, snake: 3 })) {
  testInEachMode(`${name} for 100,000 frames`, async (build) => {
    const robot = path.join(import.meta.dirname, "game-robot.ts");
    const site = await build(example(name), "-O2");
    const report = JSON.parse(await succeed(process.execPath, ["--expose-gc", robot, name, site])) as Report;
    assert.ok(report.highestLevel >= level && report.gamesEnded > 0, JSON.stringify(report));
    // One cell leaked in each frame would be five times this.
    assert.ok(report.growthInBytes <= 256 * 1024, JSON.stringify(report));
  });
}

for (const [overflow, limit] of Object.entries({ trap: 15, grow: 19 })) {
  test(`breakout is at most ${limit} KB gzipped with --overflow ${overflow}`, async (scratch) => {
    const flags = ["--html", "-Oz", "--overflow", overflow];
    await succeed(compiler, ["build", ...flags, example("breakout"), "-o", scratch.directory]);
    const size = scratch.list().reduce((sum, file) => sum + gzipSync(scratch.read(file)).length, 0);
    assert.ok(size <= limit * 1000, `it is ${size} bytes`);
  });
}
