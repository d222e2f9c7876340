// A program may be anybody's, so it runs in a worker inside a sandboxed frame. The frame has an origin of its own,
// which keeps the page and its storage out of reach, and a policy that allows no request, which the worker inherits.
import { element } from "../dom.ts";
import frameScript from "./frame.js?raw";
import type { Frame, Report, Start } from "./protocol.ts";
import workerAddress from "./worker.ts?worker&url";

const POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline' 'wasm-unsafe-eval' data:",
  "worker-src blob:",
  "style-src 'unsafe-inline'",
].join("; ");

const FRAME = `<!doctype html>
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<canvas style="position: fixed; inset: 0; width: 100%; height: 100%; background: #000; object-fit: contain"></canvas>
<script>${frameScript}</script>`;

/** How long a run has the processor to itself, before the next worker is started. */
const HEAD_START_MILLISECONDS = 60;

export interface Process {
  post(message: Start | Frame): void;
  end(): void;
}

export class Sandbox {
  readonly #ready: Promise<{ frame: Window; script: string }>;
  #count = 0;
  /** Started ahead of need, so that a run does not wait for it. */
  #spare?: { id: number; port: MessagePort };

  constructor(parent: HTMLElement) {
    const frame = element("iframe", { title: "The game's screen", tabIndex: -1, srcdoc: FRAME });
    frame.sandbox.add("allow-scripts");
    const loaded = new Promise((resolve) => (frame.onload = resolve));
    parent.prepend(frame);
    const script = fetch(workerAddress).then((response) => response.text());
    this.#ready = Promise.all([script, loaded]).then(([script]) => ({ frame: frame.contentWindow!, script }));
    this.#spare = this.#startWorker();
  }

  /** Each run has a new worker, so nothing is left of the last. */
  spawn(receive: (report: Report) => void): Process {
    const { id, port } = this.#spare ?? this.#startWorker();
    port.onmessage = ({ data }: MessageEvent<Report>) => receive(data);
    this.#spare = undefined;
    setTimeout(() => (this.#spare ??= this.#startWorker()), HEAD_START_MILLISECONDS);
    return {
      post: (message) => port.postMessage(message),
      end: () => {
        port.onmessage = null;
        port.close();
        void this.#ready.then(({ frame }) => frame.postMessage({ id }, "*"));
      },
    };
  }

  #startWorker(): { id: number; port: MessagePort } {
    const id = this.#count++;
    const { port1, port2 } = new MessageChannel();
    void this.#ready.then(({ frame, script }) => frame.postMessage({ id, script }, "*", [port2]));
    return { id, port: port1 };
  }
}
