// The REPL's tab: a transcript, a prompt, and a session.
import type { Answer } from "xo-wasm";
import { forPlayground } from "../compile/hints.ts";
import { byId, messageOf } from "../dom.ts";
import type { Project } from "../project.ts";
import { Console } from "../run/output/console.ts";
import type { Links } from "../run/output/links.ts";
import { setRunning } from "../stop.ts";
import { Prompt } from "./prompt.ts";
import { hasFailed, Session } from "./session.ts";

export class ReplPanel {
  readonly #project: () => Project;
  readonly #transcript: Console;
  readonly #prompt = new Prompt(byId("entry"), {
    submit: (text) => void this.#submit(text),
    complete: (before) => (this.#session ??= new Session()).complete(before),
  });
  #session?: Session = new Session();
  #isBusy = false;

  constructor(project: () => Project, links: Links) {
    this.#project = project;
    this.#transcript = new Console(byId("transcript"), "Transcript", links);
    byId("restart-repl").onclick = () => {
      this.reset();
      this.#session = new Session();
      this.#prompt.focus();
    };
  }

  stop(): void {
    this.#startAgain("Stopped.");
  }

  /** Forgets the session, and what it showed. */
  reset(): void {
    this.#endSession();
    this.#transcript.clear();
    this.#transcript.settle();
  }

  #endSession(): void {
    this.#session?.end();
    this.#session = undefined;
    this.#setBusy(false);
  }

  #startAgain(reason: string): void {
    this.#transcript.note(`${reason} This is a new session, without the earlier bindings.`);
    this.#endSession();
  }

  #setBusy(isBusy: boolean): void {
    this.#isBusy = isBusy;
    byId("repl").ariaBusy = String(isBusy);
    setRunning(this, isBusy);
  }

  async #submit(text: string): Promise<void> {
    if (this.#isBusy) return;
    this.#setBusy(true);
    let session = (this.#session ??= new Session());
    try {
      if (!(await session.isComplete(text))) {
        this.#setBusy(false);
        return this.#prompt.addLine();
      }
      this.#prompt.take(text);
      const outdated = session.outdated(this.#project().files);
      if (outdated.length > 0) {
        session.end();
        await this.#replay(session.entries, (session = this.#session = new Session()), outdated);
      }
      this.#transcript.entry(text);
      this.#show(text, await session.enter(text, this.#project().files, (output) => this.#transcript.write(output)));
    } catch (error) {
      if (session === this.#session) this.#startAgain(`The REPL failed: ${messageOf(error)}.`);
    }
  }

  /** A session reads each module once, so after an edit a new one is brought to the same point. */
  async #replay(entries: string[], session: Session, outdated: string[]): Promise<void> {
    this.#transcript.note(`${outdated.join(", ")} changed, so the earlier entries are run again.`);
    for (const entry of entries) {
      const answer = await session.enter(entry, this.#project().files, () => {});
      if (!hasFailed(answer)) continue;
      this.#transcript.entry(entry);
      this.#showFaults(answer);
    }
  }

  #showFaults({ diagnostics, failure }: Answer): void {
    for (const { severity, rendered } of diagnostics.map(forPlayground)) {
      this.#transcript.line(rendered, `reported-${severity}`);
    }
    if (failure) this.#transcript.fail(failure);
  }

  #show(entry: string, answer: Answer): void {
    const { text, exitStatus } = answer;
    this.#showFaults(answer);
    // The help is the one answer that is not code.
    if (/^\s*:h/.test(entry))
      this.#transcript.note(`${text}Here, Stop takes the place of Ctrl-C, and starts a new session.`);
    else this.#transcript.code(text);
    if (exitStatus === null) this.#setBusy(false);
    else this.#startAgain(`Ended with status ${exitStatus}.`);
  }
}
