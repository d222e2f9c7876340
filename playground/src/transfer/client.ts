// Zip files and `gleam.toml` are rarely needed, so the code for them is in a worker that lasts for one call.
import { Connection, remoteOf } from "../remote.ts";
import type { Transfers } from "./worker.ts";

export const transfers = remoteOf<Transfers>((method, values) => {
  const connection = new Connection(new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
  return connection.call(method, values).finally(() => connection.close());
});
