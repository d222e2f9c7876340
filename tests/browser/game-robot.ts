// Plays an example for 100,000 frames without a browser, and prints a report: `game-robot.ts NAME DIRECTORY`.
import fs from "node:fs";
import path from "node:path";
import type { Game, Imports } from "../../runtime/host/page-types.ts";

export interface Report {
  highestLevel: number;
  gamesEnded: number;
  /** Of the module's memory and JavaScript's heap together, after the first fifth of the frames. */
  growthInBytes: number;
}

const FRAMES = 100_000;
const [name, directory] = process.argv.slice(2);
const report: Report = { highestLevel: 0, gamesEnded: 0, growthInBytes: 0 };

/** What the last frame drew. */
let texts: string[] = [];
let points: number[][] = [];
let origins: number[][] = [];
let ballX = 0;
/** What the robot does about it. */
let key = "";
let pointerX = 0;

const robots: Record<string, (frame: number) => void> = {
  // It varies where the ball meets the paddle, and at times looks away.
  breakout(frame) {
    pointerX = frame % 50_000 < 45_000 ? ballX + 30 * Math.sin(frame / 50) : 0;
  },
  // It heads for the apple, and sooner or later into itself.
  snake() {
    const [[apple], [head, neck]] = [origins, points];
    const heading = [0, 1].map((axis) => Math.sign(head[axis] - neck[axis]));
    const [x, y] = [0, 1].map((axis) => apple[axis] - neck[axis] - 35 * heading[axis]);
    if (heading[0] !== 0) key = x * heading[0] > 0 ? "" : y > 0 ? "ArrowDown" : "ArrowUp";
    else key = y * heading[1] > 0 ? "" : x > 0 ? "ArrowRight" : "ArrowLeft";
  },
};

const ignored = ["screen", "fill", "stroke", "pop", "tone", "save_score"].map((name) => [name, () => {}] as const);
const imports: Imports = {
  ...Object.fromEntries(ignored),
  rectangle: (x: number, _y: number, _width: number, _height: number, radius: number) => {
    if (radius === 8) ballX = x + radius;
  },
  vertex: (x: number, y: number) => x > 30 && points.push([x, y]),
  push: (x: number, y: number) => x > 30 && origins.push([x, y]),
  text: (text: string) => texts.push(text),
  is_down: () => false,
  was_pressed: (button: string) => button === "Space" || button === key,
  axis: (axis: string) => (axis === "PointerX" ? pointerX : 0),
  saved_score: () => 0,
};

crypto.getRandomValues = (array) => (new Uint8Array(array.buffer, array.byteOffset, array.byteLength).fill(7), array);

// The bindings keep the module's memory to themselves, and Node does not count it.
let memory: WebAssembly.Memory;
const instantiate = WebAssembly.instantiate.bind(WebAssembly);
Reflect.set(WebAssembly, "instantiate", async (module: WebAssembly.Module, imports: WebAssembly.Imports) => {
  const instance = await instantiate(module, imports);
  memory = instance.exports.memory as WebAssembly.Memory;
  return instance;
});
const bindings = (await import(path.join(directory, "game.mjs"))) as {
  default: (imports: object, source: Uint8Array) => Promise<Game>;
};
const game = await bindings.default({ "xo/game": imports }, fs.readFileSync(path.join(directory, "game.wasm")));

function bytesInUse(): number {
  gc!();
  return process.memoryUsage().heapUsed + memory.buffer.byteLength;
}

game.init();
let [settled, wasOver] = [0, false];
for (let frame = 0; frame < FRAMES; frame++) {
  if (frame === FRAMES / 5) settled = bytesInUse();
  game.update(1 / 60);
  [texts, points, origins] = [[], [], []];
  game.draw();
  robots[name](frame);
  const isOver = texts.includes("GAME OVER");
  if (isOver && !wasOver) report.gamesEnded++;
  wasOver = isOver;
  report.highestLevel = Math.max(report.highestLevel, Number(texts[texts.indexOf("LEVEL") + 1]));
}
report.growthInBytes = bytesInUse() - settled;
// The game must still be alive when it is measured.
game.draw();
console.log(JSON.stringify(report));
