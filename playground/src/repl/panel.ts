// The REPL's tab: a transcript, a prompt, and the worker that holds the session.
import type { Answer } from "xo-wasm";
import { programOf } from "../compiler.ts";
import { byId, messageOf } from "../dom.ts";
import type { Project } from "../project.ts";
import { connect, type Remote } from "../remote.ts";
import { Console } from "../run/console.ts";
import type { Links } from "../run/links.ts";
import { setRunning } from "../stop.ts";
import { Prompt } from "./prompt.ts";
import type { Message, Session } from "./worker.ts";

export class ReplPanel {
  readonly #project: () => Project;
  readonly #transcript: Console;
  readonly #prompt = new Prompt(byId("entry"), {
    submit: (text) => void this.#submit(text),
    complete: (before) => this.#session.complete(before),
  });
  #worker?: Worker;
  #session!: Remote<Session>;
  #isBusy = false;
  /** The help is the one answer that is not code. */
  #asksForHelp = false;

  constructor(project: () => Project, links: Links) {
    this.#project = project;
    this.#transcript = new Console(byId("transcript"), "Transcript", links);
    this.#start();
    byId("restart-repl").onclick = () => {
      this.#transcript.clear();
      this.#transcript.settle();
      this.#start();
      this.#prompt.focus();
    };
  }

  stop(): void {
    this.#startAgain("Stopped.");
  }

  #start(): void {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    this.#worker.onerror = () =>
      this.#transcript.fail("The REPL could not be loaded. Check your connection, and restart it.");
    this.#worker.onmessage = ({ data }: MessageEvent<Message>) => {
      if (data.kind === "output") this.#transcript.write(data.pieces, data.followsGap);
      if (data.kind === "answer") this.#show(data.answer);
    };
    this.#session = connect<Session>(this.#worker);
    this.#setBusy(false);
  }

  #startAgain(reason: string): void {
    this.#transcript.note(`${reason} This is a new session, without the earlier bindings.`);
    this.#start();
  }

  #setBusy(isBusy: boolean): void {
    this.#isBusy = isBusy;
    byId("repl").ariaBusy = String(isBusy);
    setRunning(this, isBusy);
  }

  async #submit(text: string): Promise<void> {
    if (this.#isBusy) return;
    this.#setBusy(true);
    const session = this.#session;
    try {
      if (!(await session.isComplete(text))) {
        this.#setBusy(false);
        return this.#prompt.addLine();
      }
      this.#prompt.take(text);
      this.#transcript.entry(text);
      this.#asksForHelp = /^\s*:h/.test(text);
      await session.enter(text, programOf(this.#project()).files);
    } catch (error) {
      if (session === this.#session) this.#startAgain(`The REPL failed: ${messageOf(error)}.`);
    }
  }

  #show({ diagnostics, failure, text, exitStatus }: Answer): void {
    for (const { severity, rendered } of diagnostics) this.#transcript.line(rendered, `reported-${severity}`);
    if (failure) this.#transcript.fail(failure);
    if (this.#asksForHelp)
      this.#transcript.note(`${text}Here, Stop takes the place of Ctrl-C, and starts a new session.`);
    else this.#transcript.code(text);
    if (exitStatus === null) this.#setBusy(false);
    else this.#startAgain(`Ended with status ${exitStatus}.`);
  }
}
