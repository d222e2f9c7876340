// What a command's processes do that the cases of tests/programs cannot show: waiting, reporting and sharing.
import assert from "node:assert/strict";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { assertPrints, HELLO, program } from "../commands/common.ts";
import { assertStatus, group, matrix, type Scratch } from "../runner/harness.ts";
import { compiler, execute, nativeCompiler, type Options, start } from "../runner/process.ts";
import { buildWeb, COMMAND } from "../web/support.ts";

const test = group("processes/scheduling");
const onEachEngine = matrix("processes/scheduling");

const ENGINES = { wasm: [compiler], gc: [compiler, "--gc"], vm: [compiler, "--vm"], native: [nativeCompiler] };

const withProcesses = (body: string, ...imports: string[]) => program(body, "gleam/erlang/process", ...imports);

const SPIN = "fn spin(n: Int) -> Nil { spin({ n + 1 } % 1000) }\n";

function everywhere(name: string, body: (run: Engine, scratch: Scratch) => Promise<void>): void {
  for (const [engine, [tool, ...flags]] of Object.entries(ENGINES)) {
    onEachEngine(name, engine, (scratch) => {
      const options = { cwd: scratch.directory, env: { XO_CACHE_DIR: scratch.path("cache") } };
      const command = (source: string, file: string): [string, string[], Options] => {
        scratch.write(file, source);
        return [tool, ["run", "--verify", "--check-leaks", ...flags, file], options];
      };
      const run = (source: string, file = "main.gleam") => execute(...command(source, file));
      return body({ run, start: (source) => start(...command(source, "main.gleam")) }, scratch);
    });
  }
}

interface Engine {
  run: (source: string, file?: string) => ReturnType<typeof execute>;
  start: (source: string) => ReturnType<typeof start>;
}

everywhere("a deadlock says which processes wait where", async ({ run }) => {
  const body = `process.spawn(fn() { process.receive_forever(process.new_subject()) })
  io.println("waiting")
  process.sleep_forever()`;
  const outcome = await run(withProcesses(body));
  assertStatus(outcome, 101);
  assert.equal(outcome.stdout, "waiting\n");
  assert.match(
    outcome.stderr,
    /^error: every process is waiting.*\n {2}main\.gleam:7: process <0\.0\.0>\n {2}main\.gleam:5: process <0\.1\.0>\n/,
  );
});

everywhere("a lone process that waits for ever is told so", async ({ run }) => {
  const outcome = await run(withProcesses("io.println(process.receive_forever(process.new_subject()))"));
  assertStatus(outcome, 101);
  assert.match(outcome.stderr, /^error: every process is waiting.*\n {2}main\.gleam:5: /);
});

everywhere("an exit that reaches main ends the program", async ({ run }) => {
  const outcome = await run(
    withProcesses('process.spawn(fn() { panic as "far" })\n  process.sleep(60_000)\n  io.print("")'),
  );
  assertStatus(outcome, 101);
  assert.match(outcome.stderr, /^main\.gleam:5: panic: far\n {2}in process <0\.1\.0>\n[^]*ended the main process/);
});

everywhere("endless recursion ends only its process", async ({ run }) => {
  const body = `process.monitor(process.spawn_unlinked(fn() { deeper(0) }))
  process.new_selector() |> process.select_monitors(fn(_) { "down" }) |> process.selector_receive_forever |> io.println`;
  const outcome = await run(`${withProcesses(body)}fn deeper(n: Int) -> Int { 1 + deeper(n + 1) % 7 }`);
  assert.equal(outcome.stdout, "down\n");
  assert.match(outcome.stderr, /^error: stack overflow\n {2}in process <0\.1\.0>\n/);
  assertStatus(outcome, 0);
});

everywhere("every kind of loop gives way", async ({ run }) => {
  const source = `import gleam/erlang/process
import gleam/int
import gleam/io
${SPIN}
let endless = [
  fn() { spin(0) },
  fn() { loop {} },
  fn() { while True {} },
  fn() { for _ in 0..4_000_000_000_000 {} },
  fn() { int.range(0, 4_000_000_000_000, Nil, fn(_, _) { Nil }) },
]
for body in endless {
  let pid = process.spawn_unlinked(body)
  process.sleep(2)
  assert process.is_alive(pid)
  process.kill(pid)
  assert !process.is_alive(pid)
}
io.println("killed")
`;
  assertPrints(await run(source, "main.xo"), "killed\n");
});

const readerWith = (setUp: string) =>
  withProcesses(
    `let lines = process.new_subject()
  process.spawn(fn() { process.send(lines, program.read_line()) })
  ${setUp}
  process.sleep(20)
  io.println("still here")
  let assert Ok(line) = process.receive_forever(lines)
  io.println(line)`,
    "xo/process as program",
  );

const READER = readerWith("");

async function assertReadsAside(child: ReturnType<typeof start>): Promise<void> {
  assert.equal(String(await once(child.stdout, "data")), "still here\n");
  child.stdin.end("typed\n");
  assert.deepEqual(await Promise.all([text(child.stdout), text(child.stderr)]), ["typed\n", ""]);
}

everywhere("a process that waits for input blocks no other", (engine) => assertReadsAside(engine.start(READER)));

everywhere("a busy process keeps no other from its input", (engine) =>
  assertReadsAside(engine.start(readerWith("process.spawn(fn() { spin(0) })") + SPIN)),
);

everywhere("processes share a module's variables and arrays", async ({ run }) => {
  const source = `import gleam/erlang/process
import gleam/int
import gleam/io
import xo/array
let mut total = 0
let counts = array.new(4, 0)
let done = process.new_subject()
for index in 0..3 {
  process.spawn(fn() {
    for _ in 1..200_000 {
      total = total + 1
      counts[index] = counts[index] + 1
    }
    process.send(done, Nil)
  })
}
for _ in 0..3 { process.receive_forever(done) }
io.println(int.to_string(total + counts[3]))
`;
  assertPrints(await run(source, "main.xo"), "1000000\n");
});

everywhere("other nodes say that they are not supported", async ({ run }) => {
  const body = 'assert node.visible() == []\n  io.println(string.inspect(node.connect(atom.create("far@away"))))';
  const outcome = await run(program(body, "gleam/erlang/node", "gleam/erlang/atom", "gleam/string"));
  const stderr = "cannot connect to far@away: xo does not support other nodes\n";
  assert.deepEqual(outcome, { status: 0, stdout: "Error(LocalNodeIsNotAlive)\n", stderr });
});

test("a process on the npm package's VM waits for input alone too", async (scratch) => {
  await buildWeb();
  scratch.write("main.gleam", READER);
  await assertReadsAside(start(COMMAND, ["run", "--vm", "main.gleam"], { cwd: scratch.directory }));
});

async function built(scratch: Scratch, source: string): Promise<string> {
  scratch.write("main.gleam", source);
  assertPrints(await scratch.native(["build", "-O2", "main.gleam", "-o", "main"]), "");
  return scratch.path("main");
}

test("lines from different threads are not mixed", async (scratch) => {
  const body = `let done = process.new_subject()
  list.each(["a", "b", "c", "d"], fn(letter) {
    use <- process.spawn
    int.range(0, 300, Nil, fn(_, n) {
      assert int.range(0, 20_000, n, fn(sum, each) { { sum * 3 + each } % 1009 }) >= 0
      io.println(string.repeat(letter, 3000))
    })
    process.send(done, Nil)
  })
  int.range(0, 4, Nil, fn(_, _) { process.receive_forever(done) })`;
  const main = await built(scratch, withProcesses(body, "gleam/int", "gleam/list", "gleam/string"));
  const lines = (await execute(main, [], { env: { XO_SCHEDULERS: "4" } })).stdout.trimEnd().split("\n");
  assert.equal(lines.length, 1200);
  assert.deepEqual(new Set(lines), new Set([..."abcd"].map((letter) => letter.repeat(3000))));
});

test("XO_SCHEDULERS sets the number of threads", async (scratch) => {
  const body = `int.range(0, 12, Nil, fn(_, _) { process.spawn(fn() { spin(0) })  Nil })
  process.sleep(500)
  let assert Ok(threads) = file.list_directory("/proc/self/task")
  io.println(int.to_string(list.length(threads)))`;
  const main = await built(scratch, withProcesses(body, "gleam/int", "gleam/list", "xo/file") + SPIN);
  const threads = async (setting: string) => execute(main, [], { env: { XO_SCHEDULERS: setting } });
  assert.equal(Number((await threads("3")).stdout) - Number((await threads("1")).stdout), 2);
  const stderr = "error: XO_SCHEDULERS must be a number from 1 to 255\n";
  assert.deepEqual(await threads("many"), { status: 101, stdout: "", stderr });
});

test("an idle program does not run", async (scratch) => {
  const body = `process.spawn(process.sleep_forever)
  process.sleep(300)
  let assert Ok(status) = file.read("/proc/self/status")
  io.println(status)`;
  const { stdout } = await execute(await built(scratch, withProcesses(body, "xo/file")), []);
  assert.ok(Number(/^voluntary_ctxt_switches:\s*(\d+)/m.exec(stdout)?.[1]) < 10, stdout);
});

test("a program that spawns nothing has no scheduler and no polls", async (scratch) => {
  scratch.write("main.gleam", withProcesses('process.sleep(1)\n  io.println("")\n  spin(0)') + SPIN);
  const mir = async (file: string) => (await scratch.xo(["ir", "--stage", "mir", "--no-simplify", file])).stdout;
  assert.match(await mir("main.gleam"), /fn main\.spin/);
  for (const file of ["main.gleam", HELLO]) assert.doesNotMatch(await mir(file), /budget|fn xo\/internal\/process/);
});

test("an actor's hello world is at most 30 KB", async (scratch) => {
  const body = `let assert Ok(greeter) =
    actor.new(Nil)
    |> actor.on_message(fn(state, reply) { process.send(reply, "Hello")  actor.continue(state) })
    |> actor.start
  io.println(actor.call(greeter.data, 1000, fn(reply) { reply }))`;
  scratch.write("main.gleam", withProcesses(body, "gleam/otp/actor"));
  const { length } = await scratch.build("-Oz", "main.gleam");
  assert.ok(length <= 30_000, `${length} bytes`);
  assertPrints(await scratch.xo(["run", "out.wasm"]), "Hello\n");
});
