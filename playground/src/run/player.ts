// Drives a game a frame at a time. Its states are kept here, so they outlive the worker and the build that made them.
import { createSounds, watchInput } from "../../../runtime/host/page/devices.js";
import { byId } from "../dom.ts";
import type { Asset } from "../project.ts";
import { History, HISTORY_SECONDS } from "./history.ts";
import { Media } from "./media.ts";
import type { Drawn, Frame, Snapshot } from "./protocol.ts";
import type { Process } from "./sandbox.ts";

/** A longer gap between frames, as when the page was hidden, counts as this many seconds. */
const LONGEST_FRAME = 0.05;
const MOST_PIXELS_PER_POINT = 2;
/** After this many seconds without a picture, a game is said to be stuck. */
const STUCK_SECONDS = 1;
/** After this many, a frame that the user no longer wants is given up, with its worker. */
const PATIENCE_SECONDS = 0.4;

/** An edit resumes a game that was stopped or failed, but not one that is paused. */
export type Mode = "Playing" | "Paused" | "Stopped" | "Failed";

export interface Stage {
  changed(state: Mode | "Not responding"): void;
  /** Ends the worker. */
  drop(): void;
  /** Starts a worker for the same build, and attaches it. */
  revive(): void;
  note(text: string): void;
}

export class Player {
  score = 0n;
  /** What the worker was last asked for. */
  lastFrame?: Frame;
  #mode: Mode = "Playing";
  #history = new History();
  #media = new Media([]);
  /** Whether the current build is a game. It may have no worker, until one is needed. */
  #isOpen = false;
  #process?: Process;
  #isReviving = false;
  /** The frame that the worker is making. It is asked for no other until then. */
  #awaited?: { seconds?: number; waited: number };
  #unsentImages: Frame["images"] = [];
  readonly #missingFiles = new Set<string>();
  /** Set when the picture is not of the current moment, or of the screen's size. */
  #isOutdated = false;
  #mustRestore = false;
  #lastTime?: number;
  #lastTick = 0;
  #animation = 0;
  readonly #surface = byId("input");
  readonly #slider = byId<HTMLInputElement>("rewind");
  readonly #devices = watchInput(this.#surface);
  readonly #sounds = createSounds(async (file) => (await this.#media.sound(file)) ?? this.#miss("sound", file));
  readonly #stage: Stage;

  constructor(stage: Stage) {
    this.#stage = stage;
    byId("pause").onclick = () => {
      this.#setMode(this.#isPlaying ? "Paused" : "Playing");
      if (this.#isPlaying) this.#surface.focus();
    };
    this.#slider.min = String(-HISTORY_SECONDS);
    this.#slider.oninput = () => {
      this.#history.rewind(-this.#slider.valueAsNumber);
      this.#isOutdated = this.#mustRestore = true;
      this.#setMode("Paused");
    };
    new ResizeObserver(() => (this.#isOutdated = true)).observe(this.#surface);
  }

  get snapshot(): Snapshot | undefined {
    return this.#history.current;
  }

  get isOpen(): boolean {
    return this.#isOpen;
  }

  get #isPlaying(): boolean {
    return this.#mode === "Playing";
  }

  get #isStuck(): boolean {
    return this.#awaited !== undefined && this.#awaited.waited > STUCK_SECONDS;
  }

  forget(): void {
    this.#history = new History();
    this.#mode = "Playing";
  }

  /** Makes ready for another build. */
  prepare(assets: readonly Asset[]): void {
    if (assets !== this.#media.assets) this.#media = new Media(assets);
    if (this.#mode !== "Paused") this.#mode = "Playing";
    this.#missingFiles.clear();
  }

  attach(process: Process, isRestored: boolean): void {
    if (!isRestored) this.#history = new History();
    // The user may have rewound further while this worker was starting.
    [this.#isOutdated, this.#mustRestore] = [true, isRestored && this.#isReviving];
    [this.#process, this.#isReviving, this.#unsentImages] = [process, false, [...this.#media.images]];
    if (!this.#isOpen) this.#animation = requestAnimationFrame((time) => this.#tick(time));
    this.#isOpen = true;
    this.#setMode(this.#mode);
  }

  /** The worker has been ended. */
  detach(): void {
    this.#process = this.#awaited = this.lastFrame = undefined;
    this.#isReviving = false;
  }

  close(): void {
    cancelAnimationFrame(this.#animation);
    this.#isOpen = false;
    this.#showControls();
  }

  /** The game waits at its last good moment, from which it can be played, rewound or edited. */
  halt(mode: "Stopped" | "Failed"): void {
    // A state without snapshots lives only in its worker, which Stop therefore keeps if it answers.
    if (mode === "Failed" || this.snapshot || !this.#process) this.#stage.drop();
    this.#mustRestore = false;
    this.#setMode(mode);
  }

  drawn({ snapshot, score, tones, sounds, wanted }: Drawn): void {
    const [seconds, wasStuck] = [this.#awaited?.seconds, this.#isStuck];
    this.#awaited = undefined;
    this.score = score;
    for (const tone of tones) this.#sounds.tone(...tone);
    for (const sound of sounds) this.#sounds.sound(...sound);
    for (const file of wanted) void this.#supply(file);
    // The user may have rewound since this frame was asked for.
    if (snapshot && !this.#mustRestore && (seconds !== undefined || !this.snapshot)) {
      this.#history.record(snapshot, seconds ?? 0);
    }
    if (wasStuck) this.#stage.changed(this.#mode);
    this.#showControls();
  }

  async #supply(file: string): Promise<void> {
    const media = this.#media;
    const image = await media.image(file);
    if (media !== this.#media) return;
    if (!image) return this.#miss("image", file);
    this.#unsentImages.push([file, image]);
    this.#isOutdated = true;
  }

  #miss(kind: string, file: string): void {
    if (!this.#isOpen || this.#missingFiles.has(file)) return;
    this.#missingFiles.add(file);
    this.#stage.note(`The ${kind} assets/${file} is missing or damaged. Drop it onto the page to add it.`);
  }

  #setMode(mode: Mode): void {
    this.#mode = mode;
    this.#lastTime = undefined;
    this.#showControls();
    this.#stage.changed(this.#isStuck && this.#isPlaying ? "Not responding" : mode);
  }

  #tick(time: number): void {
    this.#animation = requestAnimationFrame((next) => this.#tick(next));
    const elapsed = Math.min((time - this.#lastTick) / 1000, PATIENCE_SECONDS / 2);
    this.#lastTick = time;
    if (this.#awaited) return this.#wait(this.#awaited, elapsed);
    if (this.#process) return this.#askForFrame(this.#process, time);
    if (this.#isReviving || !(this.#isPlaying || this.#mustRestore)) return;
    this.#stage.revive();
    this.#isReviving = true;
  }

  #wait(awaited: { seconds?: number; waited: number }, elapsed: number): void {
    const wasStuck = this.#isStuck;
    awaited.waited += elapsed;
    const isUnwanted =
      this.#mustRestore || this.#mode === "Stopped" || (!this.#isPlaying && awaited.seconds !== undefined);
    if (isUnwanted && awaited.waited > PATIENCE_SECONDS) this.#stage.drop();
    else if (this.#isStuck === wasStuck) return;
    this.#stage.changed(this.#isStuck ? "Not responding" : this.#mode);
    this.#showControls();
  }

  #askForFrame(process: Process, time: number): void {
    const { clientWidth, clientHeight } = this.#surface;
    if (clientWidth * clientHeight === 0 || !(this.#isPlaying || this.#isOutdated)) return;
    const elapsed = this.#lastTime === undefined ? undefined : Math.min((time - this.#lastTime) / 1000, LONGEST_FRAME);
    const seconds = this.#isPlaying ? elapsed : undefined;
    const scale = Math.min(devicePixelRatio, MOST_PIXELS_PER_POINT);
    const { input, poll } = this.#devices;
    poll();
    this.lastFrame = {
      kind: "frame",
      snapshot: this.#mustRestore ? this.snapshot : undefined,
      seconds,
      input: structuredClone(input),
      width: Math.round(clientWidth * scale),
      height: Math.round(clientHeight * scale),
      images: this.#unsentImages.splice(0),
    };
    process.post(this.lastFrame);
    input.pressed.clear();
    this.#awaited = { seconds, waited: 0 };
    this.#lastTime = time;
    this.#isOutdated = this.#mustRestore = false;
  }

  #showControls(): void {
    const { rewound, span } = this.#history;
    byId("stuck").hidden = !this.#isStuck;
    const pause = byId<HTMLButtonElement>("pause");
    pause.disabled = !this.#isOpen;
    pause.ariaPressed = String(!this.#isPlaying);
    pause.querySelector("use")!.setAttribute("href", this.#isPlaying ? "#pause-icon" : "#play-icon");
    this.#slider.disabled = !this.#isOpen || !this.snapshot;
    // A paused slider stays where the user puts it, or it could not be moved in steps shorter than a frame.
    this.#slider.valueAsNumber = this.#isPlaying ? -rewound : Math.max(this.#slider.valueAsNumber, -span);
    this.#slider.style.setProperty("--recorded", `${(100 * span) / HISTORY_SECONDS}%`);
    const moment = rewound > 0 ? `−${rewound.toFixed(1)} s` : "now";
    this.#slider.ariaValueText = moment;
    byId("moment").textContent = this.snapshot || !this.#isOpen ? moment : "no rewind";
  }
}
