// Drives a game a frame at a time. Its states are kept here, so they outlive the worker and the build that made them.
import { createSounds, watchInput } from "../../../runtime/host/page/devices.js";
import { byId } from "../dom.ts";
import { History, HISTORY_SECONDS } from "./history.ts";
import type { Report, Snapshot } from "./protocol.ts";
import type { Process } from "./sandbox.ts";

/** A longer gap between frames, as when the page was hidden, counts as this many seconds. */
const LONGEST_FRAME = 0.05;
const MOST_PIXELS_PER_POINT = 2;

export class Player {
  score = 0n;
  isPaused = false;
  #history = new History();
  #process?: Process;
  /** The seconds of the frame that the worker is making. It is asked for no other until then. */
  #awaited?: { seconds?: number };
  /** Set when the picture is not of the current moment, or of the screen's size. */
  #isOutdated = false;
  #mustRestore = false;
  #lastTime?: number;
  #frame = 0;
  readonly #surface = byId("input");
  readonly #slider = byId<HTMLInputElement>("rewind");
  readonly #devices = watchInput(this.#surface);
  readonly #sounds = createSounds(() => Promise.resolve());
  readonly #changed: () => void;

  /** `changed` is told when the user pauses, resumes or rewinds. */
  constructor(changed: () => void) {
    this.#changed = changed;
    byId("pause").onclick = () => {
      this.#setPaused(!this.isPaused);
      if (!this.isPaused) this.#surface.focus();
    };
    this.#slider.min = String(-HISTORY_SECONDS);
    this.#slider.oninput = () => {
      this.#history.rewind(-this.#slider.valueAsNumber);
      this.#isOutdated = this.#mustRestore = true;
      this.#setPaused(true);
    };
    new ResizeObserver(() => (this.#isOutdated = true)).observe(this.#surface);
  }

  get snapshot(): Snapshot | undefined {
    return this.#history.current;
  }

  forget(): void {
    this.#history = new History();
    this.isPaused = false;
  }

  attach(process: Process, isRestored: boolean): void {
    if (!isRestored) this.#history = new History();
    this.#process = process;
    this.#awaited = this.#lastTime = undefined;
    [this.#isOutdated, this.#mustRestore] = [true, false];
    this.#frame = requestAnimationFrame((time) => this.#tick(time));
    this.#showControls();
  }

  detach(): void {
    cancelAnimationFrame(this.#frame);
    this.#process = undefined;
    this.#showControls();
  }

  drawn({ snapshot, score, tones }: Extract<Report, { kind: "drawn" }>): void {
    const seconds = this.#awaited?.seconds;
    this.#awaited = undefined;
    this.score = score;
    for (const tone of tones) this.#sounds.tone(...tone);
    // The user may have rewound since this frame was asked for.
    if (snapshot && !this.#mustRestore && (seconds !== undefined || !this.snapshot)) {
      this.#history.record(snapshot, seconds ?? 0);
    }
    this.#showControls();
  }

  /** The game waits at its last good moment, from which it can be rewound or edited. */
  failed(): void {
    this.#awaited = undefined;
    [this.isPaused, this.#isOutdated, this.#mustRestore] = [true, false, true];
    this.#showControls();
  }

  #setPaused(isPaused: boolean): void {
    this.isPaused = isPaused;
    this.#lastTime = undefined;
    this.#showControls();
    this.#changed();
  }

  #tick(time: number): void {
    this.#frame = requestAnimationFrame((next) => this.#tick(next));
    const { clientWidth, clientHeight } = this.#surface;
    if (this.#awaited || clientWidth * clientHeight === 0 || (this.isPaused && !this.#isOutdated)) return;
    const elapsed = this.#lastTime === undefined ? undefined : Math.min((time - this.#lastTime) / 1000, LONGEST_FRAME);
    const seconds = this.isPaused ? undefined : elapsed;
    const scale = Math.min(devicePixelRatio, MOST_PIXELS_PER_POINT);
    const { input, poll } = this.#devices;
    poll();
    this.#process?.post({
      kind: "frame",
      snapshot: this.#mustRestore ? this.snapshot : undefined,
      seconds,
      input,
      width: Math.round(clientWidth * scale),
      height: Math.round(clientHeight * scale),
    });
    input.pressed.clear();
    this.#awaited = { seconds };
    this.#lastTime = time;
    this.#isOutdated = this.#mustRestore = false;
  }

  #showControls(): void {
    const { rewound, span } = this.#history;
    const pause = byId<HTMLButtonElement>("pause");
    pause.disabled = !this.#process;
    pause.ariaPressed = String(this.isPaused);
    pause.querySelector("use")!.setAttribute("href", this.isPaused ? "#play-icon" : "#pause-icon");
    this.#slider.disabled = !this.#process || !this.snapshot;
    // A paused slider stays where the user puts it, or it could not be moved in steps shorter than a frame.
    this.#slider.valueAsNumber = this.isPaused ? Math.max(this.#slider.valueAsNumber, -span) : -rewound;
    this.#slider.style.setProperty("--recorded", `${(100 * span) / HISTORY_SECONDS}%`);
    const moment = rewound > 0 ? `−${rewound.toFixed(1)} s` : "now";
    this.#slider.ariaValueText = moment;
    byId("moment").textContent = this.snapshot || !this.#process ? moment : "no rewind";
  }
}
