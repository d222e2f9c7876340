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

export function connect<Served>(worker: Worker): Remote<Served> {
  const call = (method: string, ...values: unknown[]) =>
    new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }: MessageEvent<Reply>) => {
        port1.close();
        if ("error" in data) reject(new Error(data.error));
        else resolve(data.value);
      };
      worker.postMessage({ method, values } satisfies Call, [port2]);
    });
  return new Proxy({}, { get: (_, method: string) => call.bind(null, method) }) as Remote<Served>;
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
}
