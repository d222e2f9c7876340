// A program may be anybody's, so it runs in a worker inside a sandboxed frame. The frame has an origin of its own,
// which keeps the page and its storage out of reach, and a policy that allows no request, which the worker inherits.
import { element, messageOf } from "../dom.ts";
import frameScript from "./frame.js?raw";
import type { Frame, Report, Start } from "./protocol.ts";
import workerAddress from "./worker.ts?worker&url";

const POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline' 'wasm-unsafe-eval' data: blob:",
  "worker-src blob:",
  "style-src 'unsafe-inline'",
].join("; ");

const FRAME = `<!doctype html>
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<canvas style="position: fixed; inset: 0; width: 100%; height: 100%; background: #000; object-fit: contain"></canvas>
<script>${frameScript}</script>`;

/** How long a run has the processor to itself, before the next worker is started. */
const HEAD_START_MILLISECONDS = 60;
/** A browser may give the frame a process of its own, whose crash shows only as silence. */
const PROBE_MILLISECONDS = 1000;
const MOST_UNANSWERED_PROBES = 8;

export interface Process {
  post(message: Start | Frame): void;
  end(): void;
}

async function fetchScript(): Promise<string> {
  const response = await fetch(workerAddress);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.text();
}

export class Sandbox {
  readonly #parent: HTMLElement;
  /** The listeners of the processes that have not been ended. */
  readonly #running = new Set<(report: Report) => void>();
  #frame?: HTMLIFrameElement;
  /** Gives nothing if the sandbox could not be set up. */
  #ready?: Promise<{ frame: Window; script: string } | undefined>;
  #count = 0;
  #unansweredProbes = 0;
  /** Started ahead of need, so that a run does not wait for it. */
  #spare?: { id: number; port: MessagePort };

  constructor(parent: HTMLElement) {
    this.#parent = parent;
    this.#spare = this.#startWorker();
    addEventListener("message", ({ source }) => source === this.#frame?.contentWindow && (this.#unansweredProbes = 0));
    setInterval(() => this.#probe(), PROBE_MILLISECONDS);
  }

  /** Each run has a new worker, so nothing is left of the last. */
  spawn(receive: (report: Report) => void): Process {
    const { id, port } = this.#spare ?? this.#startWorker();
    port.onmessage = ({ data }: MessageEvent<Report>) => receive(data);
    this.#running.add(receive);
    this.#spare = undefined;
    setTimeout(() => this.#ready && (this.#spare ??= this.#startWorker()), HEAD_START_MILLISECONDS);
    return {
      post: (message) => port.postMessage(message),
      end: () => {
        port.onmessage = null;
        port.close();
        this.#running.delete(receive);
        void this.#ready?.then((ready) => ready?.frame.postMessage({ id }, "*"));
      },
    };
  }

  async #setUp(): Promise<{ frame: Window; script: string } | undefined> {
    const frame = (this.#frame = element("iframe", { title: "The game's screen", tabIndex: -1, srcdoc: FRAME }));
    frame.sandbox.add("allow-scripts");
    const loaded = new Promise((resolve) => (frame.onload = resolve));
    this.#parent.prepend(frame);
    try {
      const [script] = await Promise.all([fetchScript(), loaded]);
      return { frame: frame.contentWindow!, script };
    } catch (error) {
      this.#abandon(`The sandbox could not be loaded (${messageOf(error)}). Check your connection, and press Run.`);
    }
  }

  /** The next run sets it up again. */
  #abandon(message: string): void {
    this.#frame?.remove();
    this.#frame = this.#ready = this.#spare = undefined;
    this.#unansweredProbes = 0;
    for (const receive of [...this.#running]) receive({ kind: "failed", message });
  }

  #probe(): void {
    if (this.#running.size === 0) return;
    if (this.#unansweredProbes >= MOST_UNANSWERED_PROBES) {
      return this.#abandon("The browser ended the program, most likely because it ran out of memory.");
    }
    void this.#ready?.then((ready) => {
      this.#unansweredProbes++;
      ready?.frame.postMessage({}, "*");
    });
  }

  #startWorker(): { id: number; port: MessagePort } {
    const id = this.#count++;
    const { port1, port2 } = new MessageChannel();
    this.#ready ??= this.#setUp();
    void this.#ready.then((ready) => ready?.frame.postMessage({ id, script: ready.script }, "*", [port2]));
    return { id, port: port1 };
  }
}
