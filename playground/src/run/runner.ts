// Runs each build that succeeds, and shows how that goes.
import type { Built } from "xo-wasm";
import { byId } from "../dom.ts";
import { setRunning } from "../stop.ts";
import { Console } from "./console.ts";
import type { Links } from "./links.ts";
import { Player } from "./player.ts";
import type { Executable, Report } from "./protocol.ts";
import { type Process, Sandbox } from "./sandbox.ts";

/** A program that has printed nothing by then no longer has the last run's output standing in for its own. */
const SILENCE_MILLISECONDS = 150;
const STATUS_OF_FAILURE = 101;

type Mood = "busy" | "good" | "bad" | "idle";

/** Picks from the files of a build with `--js`. */
export function executableOf(files: Built["files"]): Executable {
  const [name, module] = Object.entries(files).find(([path]) => path.endsWith(".wasm"))!;
  return { script: new TextDecoder().decode(files[name.replace(/wasm$/, "mjs")]), module };
}

function showState(text: string, mood: Mood): void {
  Object.assign(byId("state"), { textContent: text, className: mood });
}

function showGame(isGame: boolean): void {
  byId("game").hidden = !isGame;
  byId<HTMLButtonElement>("download-page").disabled = !isGame;
}

export class Runner {
  readonly #sandbox = new Sandbox(byId("screen"));
  readonly #player = new Player(() => this.#playerChanged());
  readonly #console: Console;
  #process?: Process;
  #isPlaying = false;
  /** Set when a failure, not the user, paused the game. An edit then resumes it. */
  #hasFailed = false;
  #silence?: ReturnType<typeof setTimeout>;

  constructor(links: Links) {
    this.#console = new Console(byId("console"), "Output", links);
  }

  run(executable: Executable): void {
    this.#end();
    const process = (this.#process = this.#sandbox.spawn((report) => this.#receive(report)));
    process.post({ kind: "start", ...executable, snapshot: this.#player.snapshot, score: this.#player.score });
    if (this.#hasFailed) this.#player.isPaused = this.#hasFailed = false;
    this.#console.clear();
    this.#silence = setTimeout(() => this.#showRunning(), SILENCE_MILLISECONDS);
    byId("output").classList.remove("stale");
    setRunning(this, true);
  }

  stop(): void {
    this.#finish("Stopped", "idle");
  }

  /** Makes the next run start from nothing. */
  reset(isNewProject: boolean): void {
    this.#end();
    this.#player.forget();
    this.#console.clear();
    this.#console.settle();
    showState("Compiling", "busy");
    if (!isNewProject) return;
    this.#player.score = 0n;
    showGame(false);
  }

  /** The source has errors, so what is shown is of an earlier build. */
  markStale(): void {
    byId("output").classList.add("stale");
    if (!this.#process) showState("Errors", "bad");
  }

  #showRunning(): void {
    this.#console.settle();
    if (!this.#isPlaying) showState("Running", "busy");
  }

  #end(): void {
    clearTimeout(this.#silence);
    this.#process?.end();
    this.#process = undefined;
    this.#isPlaying = false;
    this.#player.detach();
    setRunning(this, false);
  }

  #finish(state: string, mood: Mood): void {
    this.#end();
    this.#console.settle();
    showState(state, mood);
  }

  #playerChanged(): void {
    this.#hasFailed = false;
    showState(this.#player.isPaused ? "Paused" : "Playing", this.#player.isPaused ? "idle" : "good");
  }

  #receive(report: Report): void {
    switch (report.kind) {
      case "output":
        return this.#console.write(report.pieces, report.followsGap);
      case "exited":
        showGame(false);
        if (report.status === 0) return this.#finish("Finished", "good");
        return this.#finish(report.status === STATUS_OF_FAILURE ? "Failed" : `Status ${report.status}`, "bad");
      case "library":
        showGame(false);
        this.#console.note("There is nothing to run: add a `pub fn main()`, or a game's `init`, `update` and `draw`.");
        if (report.exports.length > 0) this.#console.note(`As a library, it exports ${report.exports.join(", ")}.`);
        return this.#finish("Library", "idle");
      case "game":
        if (this.#player.snapshot && !report.isRestored) {
          this.#console.note("The type of the state has changed, so the game has started again.");
        }
        showGame((this.#isPlaying = true));
        this.#player.attach(this.#process!, report.isRestored);
        return this.#playerChanged();
      case "drawn":
        return this.#player.drawn(report);
      case "failed":
        this.#console.fail(report.message);
        if (!this.#isPlaying) return this.#finish("Failed", "bad");
        this.#hasFailed = true;
        this.#player.failed();
        return showState("Failed", "bad");
    }
  }
}
