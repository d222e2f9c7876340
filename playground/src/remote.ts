// Calls the methods of an object that lives in a worker.
import { messageOf } from "./dom.ts";

interface Call {
  method: string;
  values: unknown[];
}
type Reply = { value: unknown } | { error: string };

export type Remote<Served> = {
  [Method in keyof Served]: Served[Method] extends (...values: infer Values) => infer Result
    ? (...values: Values) => Promise<Awaited<Result>>
    : never;
};

export function remoteOf<Served>(call: (method: string, values: unknown[]) => Promise<unknown>): Remote<Served> {
  const get =
    (_: object, method: string) =>
    (...values: unknown[]) =>
      call(method, values);
  return new Proxy({}, { get }) as Remote<Served>;
}

export class Connection {
  readonly #worker: Worker;
  /** How to answer each call that is waiting. */
  readonly #waiting = new Set<(reply: Reply) => void>();
  #failure?: Reply;
  #isClosing = false;

  constructor(worker: Worker) {
    this.#worker = worker;
    worker.onerror = () => {
      this.#failure = { error: "its script could not be loaded" };
      for (const answer of this.#waiting) answer(this.#failure);
    };
  }

  call(method: string, values: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      const answer = (reply: Reply) => {
        port1.close();
        this.#waiting.delete(answer);
        if (this.#isClosing) this.close();
        if ("error" in reply) reject(new Error(reply.error));
        else resolve(reply.value);
      };
      if (this.#failure) return answer(this.#failure);
      this.#waiting.add(answer);
      port1.onmessage = ({ data }: MessageEvent<Reply>) => answer(data);
      this.#worker.postMessage({ method, values } satisfies Call, [port2]);
    });
  }

  /** Ends the worker, once it has answered every call. */
  close(): void {
    this.#isClosing = true;
    if (this.#waiting.size === 0) this.#worker.terminate();
  }
}

/** The worker's side. */
export function serve(loading: Promise<object>): void {
  onmessage = async ({ data: { method, values }, ports: [port] }: MessageEvent<Call>) => {
    try {
      const served = (await loading) as Record<string, (...values: unknown[]) => unknown>;
      port.postMessage({ value: await served[method](...values) } satisfies Reply);
    } catch (error) {
      port.postMessage({ error: messageOf(error) } satisfies Reply);
    }
    port.close();
  };
  // Each call reports a failure to load.
  loading.catch(() => {});
}
