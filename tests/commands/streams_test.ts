// Output is never lost or misplaced, whatever the standard streams are and whichever host a module has.
import assert from "node:assert/strict";
import { assertStatus, group, type Scratch } from "../runner/harness.ts";
import { execute, type Outcome } from "../runner/process.ts";
import { assertOneError, assertPrints, HELLO } from "./common.ts";

const test = group("commands/streams");

const SAVER = `import gleam/io
import xo/file
io.println("progress")
io.println_error("warning")
assert file.write("data", "payload") == Ok(Nil)
`;

for (const run of ['"$NATIVE" run', '"$NATIVE" run --jit', '"$NATIVE" run --vm', '"$XO" run', '"$XO" run --js']) {
  test(`no file takes the place of a closed stream under ${run.replaceAll('"', "")}`, async (scratch) => {
    scratch.write("main.xo", SAVER);
    for (const closed of [">&- 2>/dev/null", "<&- >&- 2>&-"]) {
      assertPrints(await scratch.shell(`rm -f data; ${run} main.xo ${closed} && cat data`), "payload");
    }
  });
}

test("a compiler reports that its own output has nowhere to go", async (scratch) => {
  assertOneError(await scratch.shell(`"$XO" ir ${HELLO} <&- >&-`), 1, /cannot write standard output/);
});

/** Runs `out.wasm` on Node's own WASI, with the calls that `overrides` gives in place of its. */
function onOtherHost(scratch: Scratch, overrides: string, input = ""): Promise<Outcome> {
  scratch.write(
    "host.cjs",
    `const wasi = new (require("node:wasi").WASI)({ version: "preview1" });
    const system = wasi.wasiImport;
    const compiled = new WebAssembly.Module(require("node:fs").readFileSync("out.wasm"));
    let isReady = false;
    const instance = new WebAssembly.Instance(compiled, { wasi_snapshot_preview1: { ...system, ${overrides} } });
    if (instance.exports._start) process.exitCode = wasi.start(instance);
    else try {
      wasi.initialize(instance);
      instance.exports.greet();
    } catch {
      const { buffer } = instance.exports.memory;
      console.log(Buffer.from(buffer, ...new Uint32Array(buffer, 12, 2)).toString());
    }`,
  );
  return execute(process.execPath, ["--no-warnings", "host.cjs"], { cwd: scratch.directory, input });
}

const failingWith = (errno: number) =>
  `fd_write: (stream, ...rest) => stream === 1 ? ${errno} : system.fd_write(stream, ...rest)`;

for (const flags of [["-O0"], ["-Oz"], ["--gc"]]) {
  test(`output that another host cannot write is a failure, with ${flags[0]}`, async (scratch) => {
    await scratch.build(HELLO, ...flags);
    for (const errno of [19, 22, 29, 51]) {
      assert.deepEqual(await onOtherHost(scratch, failingWith(errno)), { status: 101, stdout: "", stderr: "" });
    }
    assertPrints(await onOtherHost(scratch, failingWith(8)), "");
    assertStatus(await onOtherHost(scratch, failingWith(64)), 141);

    scratch.write("library.gleam", 'import gleam/io\npub fn greet() -> Nil { io.println("hello") }\n');
    await scratch.build("library.gleam", ...flags);
    assertPrints(await onOtherHost(scratch, failingWith(51)), "cannot write to standard output\n");
  });
}

test("a stream that is not ready is tried again only after a pause", async (scratch) => {
  scratch.write(
    "main.xo",
    "import gleam/io\nimport xo/process\nlet assert Ok(line) = process.read_line()\nio.println(line)\n",
  );
  await scratch.build("main.xo");
  const afterPause = (call: string) => `${call}(...words) {
    if (isReady === undefined) throw new Error("${call} was tried again at once");
    const errno = isReady ? system.${call}(...words) : 6;
    isReady = isReady ? false : undefined;
    return errno;
  }`;
  const pause = "poll_oneoff: (...words) => (isReady = true) && system.poll_oneoff(...words)";
  assertPrints(
    await onOtherHost(scratch, `${afterPause("fd_read")}, ${afterPause("fd_write")}, ${pause}`, "in\n"),
    "in\n",
  );
});

test("the bindings sleep by waiting, and have a clock that setting the time does not change", async (scratch) => {
  scratch.write(
    "nap.gleam",
    `@external(erlang, "timer", "sleep")\nfn sleep(milliseconds: Int) -> Nil
@external(erlang, "timer", "tc")\nfn measure(work: fn() -> a) -> #(Int, a)
pub fn nap() -> Int { measure(fn() { sleep(50) }).0 }\n`,
  );
  assertPrints(await scratch.xo(["build", "--js", "nap.gleam"]), "");
  scratch.write(
    "host.mjs",
    `const { nap } = await (await import("./nap.mjs")).default();
    let readings = 0;
    const now = performance.now.bind(performance);
    performance.now = () => (readings++, now());
    Date.now = () => { throw new Error("this clock can be set"); };
    console.log(nap() >= 50_000, readings < 20);`,
  );
  assertPrints(await execute(process.execPath, ["host.mjs"], { cwd: scratch.directory }), "true true\n");
});
