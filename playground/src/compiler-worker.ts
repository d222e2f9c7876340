// Makes the calls that compiler.ts posts.
import { type Compiler, createCompiler } from "xo-wasm";
import { messageOf } from "./dom.ts";

export interface Call {
  method: keyof Compiler;
  values: unknown[];
}
export type Reply = { value: unknown } | { error: string };

const loading = createCompiler();

onmessage = async ({ data: { method, values }, ports: [port] }: MessageEvent<Call>) => {
  try {
    const compiler = (await loading) as unknown as Record<keyof Compiler, (...values: unknown[]) => Promise<unknown>>;
    port.postMessage({ value: await compiler[method](...values) } satisfies Reply);
  } catch (error) {
    port.postMessage({ error: messageOf(error) } satisfies Reply);
  }
  port.close();
};
