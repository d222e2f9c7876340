// A game in Chromium, in which time passes only when a test says so.
import assert from "node:assert/strict";
import path from "node:path";
import type { BrowserContextOptions, Page } from "playwright-core";
import { matrix, type Scratch } from "../runner/harness.ts";
import { compiler, root, succeed } from "../runner/process.ts";
import { launch, serve } from "./chromium.ts";

/** The flags for each way of compiling a game. */
const MODES: Record<string, string[]> = { linear: [], gc: ["--gc"] };

/** Builds a game's page, and gives its directory. */
export type Build = (entry: string, ...flags: string[]) => Promise<string>;

/** Adds a test for each mode. */
export function testInEachMode(name: string, body: (build: Build, scratch: Scratch) => Promise<void>): void {
  for (const [mode, modeFlags] of Object.entries(MODES)) {
    matrix("browser/games")(name, mode, (scratch) =>
      body(async (entry, ...flags) => {
        const command = ["build", "--html", entry, ...modeFlags, ...flags, "-o", "site"];
        await succeed(compiler, command, { cwd: scratch.directory });
        return scratch.path("site");
      }, scratch),
    );
  }
}

export const example = (name: string): string => path.join(root, "examples", name, `${name}.gleam`);

interface Probe {
  nextFrame?: FrameRequestCallback;
  now: number;
  /** What the last frame wrote. */
  texts: string[];
  /** Takes the place of the speakers, and records one second. */
  audio?: OfflineAudioContext;
  soundsStarted: number;
}

declare global {
  var probe: Probe;
}

/** Runs in the page, before the game. */
function installProbe(): void {
  globalThis.probe = { now: 0, texts: [], soundsStarted: 0 };
  globalThis.requestAnimationFrame = (callback) => ((probe.nextFrame = callback), 0);
  crypto.getRandomValues = (array) => (new Uint8Array(array.buffer, array.byteOffset, array.byteLength).fill(7), array);
  function watch<Arguments extends unknown[]>(owner: object, method: string, note: (...args: Arguments) => unknown) {
    const original = Reflect.get(owner, method) as (...args: Arguments) => unknown;
    Reflect.set(owner, method, function (this: unknown, ...args: Arguments) {
      note(...args);
      return original.apply(this, args);
    });
  }
  watch(CanvasRenderingContext2D.prototype, "reset", () => (probe.texts = []));
  watch(CanvasRenderingContext2D.prototype, "fillText", (text: string) => probe.texts.push(text));
  watch(AudioScheduledSourceNode.prototype, "start", () => probe.soundsStarted++);
  watch(AudioBufferSourceNode.prototype, "start", () => probe.soundsStarted++);
  Reflect.set(globalThis, "AudioContext", function () {
    return (probe.audio = Object.assign(new OfflineAudioContext(1, 48000, 48000), { resume() {} }));
  });
}

/** The pixels of one colour: how many, and the box around them. */
export interface Patch {
  area: number;
  x: number;
  y: number;
  width: number;
  height: number;
}

export class GamePage {
  readonly page: Page;
  readonly #resources = new AsyncDisposableStack();
  readonly #uncaught: Error[] = [];

  private constructor(page: Page) {
    this.page = page;
    page.on("pageerror", (error) => this.#uncaught.push(error));
  }

  /** Opens a built page under a path prefix, or an address, and shows its first frame. */
  static async open(place: string | URL, options: BrowserContextOptions = {}): Promise<GamePage> {
    await using resources = new AsyncDisposableStack();
    const url = place instanceof URL ? place.href : resources.use(await serve(place, "/some/where/")).url;
    const browser = resources.use(await launch());
    const game = new GamePage(await browser.newPage({ viewport: { width: 640, height: 720 }, ...options }));
    await game.page.addInitScript(installProbe);
    await game.page.goto(url);
    await game.started();
    game.#resources.use(resources.move());
    return game;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#resources.disposeAsync();
  }

  async until(condition: () => unknown): Promise<void> {
    await this.page.waitForFunction(condition, undefined, { polling: 10 });
  }

  /** Waits until the game has loaded or failed to, and shows its first frame. */
  async started(): Promise<void> {
    await this.until(() => probe.nextFrame ?? document.querySelector("pre:not(:empty)"));
    await this.step();
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.started();
  }

  async step(frames = 1, milliseconds = 20): Promise<void> {
    await this.page.evaluate(
      async ([frames, milliseconds]) => {
        for (let frame = 0; frame < frames; frame++) {
          const callback = probe.nextFrame;
          probe.nextFrame = undefined;
          callback?.((probe.now += milliseconds));
          // The page's loop resumes first.
          await Promise.resolve();
        }
      },
      [frames, milliseconds],
    );
    assert.deepEqual(this.#uncaught, []);
  }

  /** Presses and releases a key, and then runs frames. */
  async press(key: string, frames = 1): Promise<void> {
    await this.page.keyboard.press(key);
    await this.step(frames);
  }

  async hold(key: string, frames: number): Promise<void> {
    await this.page.keyboard.down(key);
    await this.step(frames);
    await this.page.keyboard.up(key);
  }

  texts(): Promise<string[]> {
    return this.page.evaluate(() => probe.texts);
  }

  async shows(text: string): Promise<boolean> {
    return (await this.texts()).includes(text);
  }

  /** The number written after a label. */
  async figure(label: string): Promise<number> {
    const texts = await this.texts();
    assert.ok(texts.includes(label), `no ${label} in ${texts.join(", ")}`);
    return Number(texts[texts.indexOf(label) + 1]);
  }

  /** Looks for a colour on the canvas, from the row `top` down. `x` and `y` are the centre of what it finds. */
  find(color: number, top = 0): Promise<Patch> {
    return this.page.evaluate(
      ([color, top]) => {
        const canvas = document.querySelector("canvas")!;
        const { data, width } = canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height);
        let [area, left, right, first, last] = [0, Infinity, 0, Infinity, 0];
        for (let at = 4 * top * width; at < data.length; at += 4) {
          if (((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]) !== color) continue;
          const [x, y] = [(at / 4) % width, Math.floor(at / 4 / width)];
          [left, right, first, last] = [Math.min(left, x), Math.max(right, x + 1), Math.min(first, y), y + 1];
          area++;
        }
        return { area, x: (left + right) / 2, y: (first + last) / 2, width: right - left, height: last - first };
      },
      [color, top],
    );
  }
}

export function assertNear(actual: number, expected: number, tolerance: number): void {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}
