// The services of Node, and of other hosts of bindings.
import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";
import { buffer } from "node:stream/consumers";
import { setTimeout as pause } from "node:timers/promises";
import { Stream } from "../../runtime/host/services/devices.cjs";
import { AGAIN } from "../../runtime/host/services/errors.cjs";
import { Request } from "../../runtime/host/services/request.cjs";
import { assertPrints } from "../commands/common.ts";
import { assertContains, assertStatus, group } from "../runner/harness.ts";
import { execute } from "../runner/process.ts";

const test = group("system/node host");

const PART = Buffer.alloc(1 << 16, "part");
/** More than the system's buffers hold. */
const MANY_PARTS = 1000;

const requestWith = (input = Buffer.alloc(0)) =>
  new Request({ service: "streams", operation: "", handle: 0, number: 0n, input, capacity: PART.length });

async function connected(): Promise<[Stream, net.Socket]> {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const ours = net.connect((server.address() as net.AddressInfo).port, "127.0.0.1");
  const [[peer]] = await Promise.all([once(server, "connection") as Promise<[net.Socket]>, once(ours, "connect")]);
  server.close();
  return [new Stream(ours, ours), peer];
}

test("a peer that does not read holds up the writer, and gets all that was taken before a close", async () => {
  const [stream, peer] = await connected();
  let parts = 0;
  for (let refusals = 0; refusals < 20; await pause(1)) {
    if (stream.write(requestWith(PART)) === AGAIN) refusals++;
    else [parts, refusals] = [parts + 1, 0];
    assert.ok(parts < MANY_PARTS);
  }
  await stream.close();
  assert.equal((await buffer(peer)).length, parts * PART.length);
});

test("what the program does not read is left with the system", async () => {
  const [stream, peer] = await connected();
  peer.end(Buffer.alloc(100 * PART.length));
  await pause(50);
  assert.ok(stream.readable!.readableLength <= 2 * PART.length);
  let size = 0;
  for (let count; (count = stream.read(requestWith())) !== 0;) {
    if (count === AGAIN) await pause(1);
    else size += count;
  }
  assert.equal(size, 100 * PART.length);
  await stream.close();
});

const SERVED = `import gleam/io
import gleam/result
import gleam/string
import xo/signal
pub fn main() {
  io.println(string.inspect(result.try(signal.trap([signal.User2]), signal.next_within(_, 1))))
}
pub fn trap_test() { main() }
`;

test("the oldest Node serves a module, and so does a run of tests", async (scratch) => {
  scratch.write("served_test.gleam", SERVED);
  await scratch.build("served_test.gleam", "-O0");
  const env = { XO_NODE: process.env.XO_OLD_NODE! };
  assertPrints(await scratch.xo(["run", "out.wasm"], { env }), "Error(TimedOut)\n");
  assertStatus(await scratch.xo(["test", "served_test.gleam"]), 0);
});

test("the host of bindings supplies the services, or is told which is missing", async (scratch) => {
  scratch.write("served.gleam", SERVED);
  assertStatus(await scratch.xo(["build", "--js", "-O0", "served.gleam", "-o", "served.mjs"]), 0);
  const runWith = (imports: string) => {
    const script = `import load from "./served.mjs"; (await load(${imports})).main();`;
    return execute(process.execPath, ["--input-type=module", "--eval", script], { cwd: scratch.directory });
  };
  assertContains((await runWith("{}")).stderr, "the host has no import `xo_system.signals`");
  const refusing = "(_, memory) => (memory instanceof WebAssembly.Memory ? -33n : 0n)";
  assertContains((await runWith(`{ xo_system: { signals: ${refusing} } }`)).stdout, "EMFILE");
});
