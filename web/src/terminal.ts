// The REPL's line editor, on the command's main thread. Between lines the terminal belongs to the entry that is running.
import fs from "node:fs";
import path from "node:path";
import readline from "node:readline";
import { Readable } from "node:stream";
import { type End, Input, type Opening, receive, send } from "./prompt.ts";
import type { Words } from "./types.ts";

const HISTORY_SIZE = 1000;

/** Newest first. A history that cannot be read or kept is no reason to stop. */
class History {
  lines: string[] = [];
  readonly #file: string;

  /** The file is beside libedit's, whose format differs. */
  constructor(nativeFile: string) {
    this.#file = nativeFile && `${nativeFile}-npm`;
    this.#attempt(() => (this.lines = fs.readFileSync(this.#file, "utf8").split("\n").filter(Boolean)));
  }

  save(lines: string[]): void {
    this.lines = lines;
    this.#attempt(() => {
      fs.mkdirSync(path.dirname(this.#file), { recursive: true });
      fs.writeFileSync(this.#file, lines.join("\n"), { mode: 0o600 });
    });
  }

  #attempt(action: () => void): void {
    try {
      if (this.#file) action();
    } catch (error) {
      if (!(error instanceof Error && "errno" in error)) throw error;
    }
  }
}

/** At the start of a line, it indents. */
function complete(worker: End, before: string): readline.CompleterResult {
  if (before.trim() === "") return [[`${before}  `], before];
  send(worker, { input: Input.completion, text: before });
  const { typed, words } = receive(worker) as Words;
  return [words, before.slice(before.length - typed)];
}

export function openTerminal({ terminal: worker, historyPath, interruption }: Opening): void {
  const { stdin, stdout } = process;
  const history = new History(historyPath);
  // The editor gets one key at a time, so what is typed or pasted after the end of a line waits for the next prompt.
  let waiting = "";
  let keys: Readable | undefined;

  function feed(more = ""): void {
    waiting += more;
    for (const key of waiting) {
      if (!keys) return;
      waiting = waiting.slice(key.length);
      keys.emit("data", key);
    }
  }

  function readLine(prompt: string): void {
    const input = Object.assign(new Readable({ read() {} }), { setRawMode: (mode: boolean) => stdin.setRawMode(mode) });
    const editor = readline.createInterface({
      input,
      output: stdout,
      terminal: true,
      prompt,
      history: history.lines,
      historySize: HISTORY_SIZE,
      completer: (before: string) => complete(worker, before),
    });
    const finish = (kind: number, text = "") => {
      if (keys !== input) return;
      keys = undefined;
      stdin.pause();
      Atomics.store(interruption, 0, 0);
      editor.close();
      send(worker, { input: kind, text });
    };
    editor.on("line", (line) => finish(/^\s*\|>/.test(waiting) ? Input.lineBeforePipe : Input.line, line));
    editor.on("SIGINT", () => finish(Input.interruption));
    editor.on("close", () => finish(Input.end));
    editor.on("history", (lines) => history.save(lines));
    keys = input;
    stdin.resume();
    editor.prompt();
    feed();
  }

  stdin.setEncoding("utf8").pause().on("data", feed);
  // The terminal has gone.
  stdin.on("end", () => send(worker, { input: Input.end, text: "" }));
  worker.port.on("message", readLine);
  process.on("SIGINT", () => {
    Atomics.store(interruption, 0, 1);
    Atomics.notify(interruption, 0);
  });
}
