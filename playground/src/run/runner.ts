// Runs each build that succeeds, and shows how that goes.
import type { Runnable } from "../compile/build.ts";
import { byId } from "../dom.ts";
import { setRunning } from "../stop.ts";
import { Console } from "./output/console.ts";
import type { Links } from "./output/links.ts";
import { traceOf } from "./overflow.ts";
import { type Mode, Player } from "./player.ts";
import { MEMORY_LIMIT, type Report, type Start } from "./protocol.ts";
import { type Process, Sandbox } from "./sandbox.ts";

/** A program that has printed nothing by then no longer has the last run's output standing in for its own. */
const SILENCE_MILLISECONDS = 150;
const STATUS_OF_FAILURE = 101;

type Mood = "busy" | "good" | "bad" | "idle";

const MOODS: Record<Mode | "Not responding", Mood> = {
  Playing: "good",
  Paused: "idle",
  Stopped: "idle",
  Failed: "bad",
  "Not responding": "bad",
};

function showState(text: string, mood: Mood): void {
  Object.assign(byId("state"), { textContent: text, className: mood });
}

function showGame(isGame: boolean): void {
  byId("game").hidden = !isGame;
  byId<HTMLButtonElement>("download-page").disabled = !isGame;
}

export class Runner {
  readonly #sandbox = new Sandbox(byId("screen"));
  readonly #console: Console;
  readonly #player = new Player({
    changed: (state) => {
      showState(state, MOODS[state]);
      setRunning(this, state !== "Stopped" && state !== "Failed");
    },
    drop: () => this.#endProcess(),
    revive: () => this.#spawn(),
    note: (text) => this.#console.note(text),
  });
  readonly #processChanged: (exists: boolean) => void;
  #current?: { runnable: Runnable; isLimited: boolean };
  #process?: Process;
  #silence?: ReturnType<typeof setTimeout>;

  /** `processChanged` is told when code of the program's starts and ceases to run. */
  constructor(links: Links, processChanged: (exists: boolean) => void) {
    this.#console = new Console(byId("console"), "Output", links);
    this.#processChanged = processChanged;
  }

  run(runnable: Runnable, isLimited: boolean): void {
    this.#end();
    this.#current = { runnable, isLimited };
    this.#player.prepare(runnable.assets);
    this.#spawn();
    this.#console.clear();
    this.#silence = setTimeout(() => this.#showRunning(), SILENCE_MILLISECONDS);
    byId("output").classList.remove("stale");
    setRunning(this, true);
  }

  /** Says why a build is not run. */
  withhold(reason: string): void {
    this.#console.clear();
    this.#console.note(reason);
    byId("output").classList.remove("stale");
    this.#finish("Not run", "idle");
  }

  stop(): void {
    this.#halt("Stopped");
  }

  /** Makes the next run start from nothing. */
  reset(isNewProject: boolean): void {
    this.#end();
    this.#current = undefined;
    this.#player.forget();
    this.#console.clear();
    this.#console.settle();
    showState("Compiling", "busy");
    if (!isNewProject) return;
    this.#player.score = 0n;
    showGame(false);
  }

  /** The source could not be built, so what is shown is of an earlier build. */
  markStale(state: "Errors" | "Not compiled"): void {
    byId("output").classList.add("stale");
    if (!this.#process) showState(state, "bad");
  }

  #startMessage(): Start {
    const { runnable, isLimited } = this.#current!;
    const { snapshot, score } = this.#player;
    return { kind: "start", ...runnable.executable, isLimited, snapshot, score };
  }

  #spawn(): void {
    this.#processChanged(true);
    this.#process = this.#sandbox.spawn((report) => this.#receive(report));
    this.#process.post(this.#startMessage());
  }

  #showRunning(): void {
    this.#console.settle();
    if (!this.#player.isOpen) showState("Running", "busy");
  }

  #endProcess(): void {
    this.#process?.end();
    this.#process = undefined;
    this.#player.detach();
    this.#processChanged(false);
  }

  #end(): void {
    clearTimeout(this.#silence);
    this.#endProcess();
    this.#player.close();
    setRunning(this, false);
  }

  #finish(state: string, mood: Mood): void {
    this.#end();
    this.#console.settle();
    showState(state, mood);
  }

  #halt(mode: "Stopped" | "Failed"): void {
    if (this.#player.isOpen) this.#player.halt(mode);
    else this.#finish(mode, MOODS[mode]);
  }

  async #explainOverflow(calls: number[]): Promise<void> {
    const current = this.#current!;
    const overflow = { start: this.#startMessage(), frame: this.#player.lastFrame, calls };
    const debug = await current.runnable.buildForDebugging();
    if (!debug || current !== this.#current) return;
    const trace = await traceOf(overflow, debug, this.#sandbox);
    if (trace && current === this.#current) this.#console.fail(trace);
  }

  #receive(report: Report): void {
    switch (report.kind) {
      case "output":
        return this.#console.write(report.output);
      case "exited":
        showGame(false);
        if (report.status === 0) return this.#finish("Finished", "good");
        return this.#finish(report.status === STATUS_OF_FAILURE ? "Failed" : `Status ${report.status}`, "bad");
      case "library":
        showGame(false);
        this.#console.note(`There is nothing to run: ${this.#current!.runnable.howToRun}.`);
        if (report.exports.length > 0) this.#console.note(`As a library, it exports ${report.exports.join(", ")}.`);
        return this.#finish("Library", "idle");
      case "game":
        if (this.#player.snapshot && !report.isRestored) {
          this.#console.note("The type of the state has changed, so the game has started again.");
        }
        showGame(true);
        return this.#player.attach(this.#process!, report.isRestored);
      case "drawn":
        return this.#player.drawn(report);
      case "over limit":
        this.#console.note(
          `Stopped after allocating ${MEMORY_LIMIT >> 30} GB of memory, to keep this page safe. Press Run to run it without a limit.`,
        );
        if (this.#player.isOpen) this.#endProcess();
        return this.#halt("Stopped");
      case "overflowed":
        this.#console.fail("stack overflow: the recursion is too deep for a browser");
        void this.#explainOverflow(report.calls);
        return this.#halt("Failed");
      case "failed":
        this.#console.fail(report.message);
        return this.#halt("Failed");
    }
  }
}
