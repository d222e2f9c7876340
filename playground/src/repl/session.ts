// One session of the REPL, in a worker of its own.
import type { Answer, Program, Words } from "xo-wasm";
import { importedFiles, importsOf } from "../imports.ts";
import { moduleOf, type SourceFile } from "../project.ts";
import { Connection, type Remote, remoteOf } from "../remote.ts";
import type { Output } from "../run/output/tail.ts";
import type { Message, Served } from "./worker.ts";

const LOAD = /^\s*:l\w*\s+(\S+)/;

export class Session {
  /** Those that made the session what it is. */
  readonly entries: string[] = [];
  /** The text of each file that they imported. */
  readonly #read = new Map<string, string>();
  readonly #worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  readonly #served: Remote<Served>;
  #receive?: (message: Message) => void;

  constructor() {
    const connection = new Connection(this.#worker);
    this.#served = remoteOf<Served>((method, values) => connection.call(method, values));
    this.#worker.onmessage = ({ data }: MessageEvent<Message>) => this.#receive?.(data);
  }

  /** What is waiting for it never goes on. */
  end(): void {
    this.#worker.onmessage = null;
    this.#worker.terminate();
  }

  isComplete(text: string): Promise<boolean> {
    return this.#served.isComplete(text);
  }

  complete(before: string): Promise<Words> {
    return this.#served.complete(before).catch(() => ({ typed: 0, words: [] }));
  }

  /** The names of the files that it has imported, and that are now different or gone. */
  outdated(files: SourceFile[]): string[] {
    const texts = new Map(files.map(({ name, text }) => [name, text]));
    return [...this.#read.keys()].filter((name) => texts.get(name) !== this.#read.get(name));
  }

  async enter(entry: string, files: SourceFile[], print: (output: Output) => void): Promise<Answer> {
    const loaded = files.find(({ name }) => [name, moduleOf(name)].includes(LOAD.exec(entry)?.[1] ?? ""));
    const imports = [...importsOf(entry), ...importsOf(loaded?.text ?? "")];
    for (const { name, text } of importedFiles(files, imports, "").values()) this.#read.set(name, text);
    const sources: Program["files"] = Object.fromEntries(files.map(({ name, text }) => [name, text]));
    const answer = await new Promise<Answer>((resolve, reject) => {
      this.#receive = (message) => (message.kind === "output" ? print(message.output) : resolve(message.answer));
      this.#served.enter(entry, sources).catch(reject);
    });
    const isQuestion = /^\s*(:[th]|$)/.test(entry);
    if (!isQuestion && !hasFailed(answer)) this.entries.push(entry);
    return answer;
  }
}

export const hasFailed = ({ diagnostics, failure }: Answer) =>
  failure !== "" || diagnostics.some(({ severity }) => severity === "error");
