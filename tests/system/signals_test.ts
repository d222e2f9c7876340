// Signals and the terminal's raw mode, on each engine.
import assert from "node:assert/strict";
import { once } from "node:events";
import { inScratch, LINEAR, NATIVE, PACKAGE_VM, type Target } from "../polyfills/common.ts";
import { assertStatus, matrix, type Scratch } from "../runner/harness.ts";
import { compiler, start } from "../runner/process.ts";

const TARGETS: Target[] = [
  LINEAR,
  NATIVE,
  PACKAGE_VM,
  { name: "vm", compiler, flags: ["--vm"] },
  { name: "gc", compiler, flags: ["--gc", "-O0"] },
  { name: "bindings", compiler, flags: ["--js", "-O0"] },
];

type Body = (scratch: Scratch, words: string[]) => Promise<void>;

/** The body gets the words that run `main.xo`. */
function test(name: string, files: Record<string, string>, body: Body): void {
  for (const target of TARGETS) {
    matrix("system/signals")(name, target.name, async (scratch) => {
      await target.prepare?.();
      for (const [file, text] of Object.entries(files)) scratch.write(file, text);
      await body(scratch, [target.compiler, "run", ...target.flags, "main.xo"]);
    });
  }
}

function converse(scratch: Scratch, [program, ...words]: string[]) {
  const child = start(program, words, {
    cwd: scratch.directory,
    env: { XO_CACHE_DIR: scratch.path("cache"), SHELL: "/bin/sh" },
  });
  const closed = once(child, "close");
  const chunks = child.stdout.setEncoding("utf8")[Symbol.asyncIterator]() as AsyncIterator<string, undefined>;
  let unread = "";
  return {
    child,
    async expect(text: string): Promise<void> {
      while (!unread.includes(text)) {
        unread += (await chunks.next()).value ?? assert.fail(`no ${JSON.stringify(text)} in ${JSON.stringify(unread)}`);
      }
      unread = unread.slice(unread.indexOf(text) + text.length);
    },
    async ending(): Promise<number | string | null> {
      while (!(await chunks.next()).done);
      await closed;
      return child.exitCode ?? child.signalCode;
    },
  };
}

/** util-linux's `script` gives it a pseudo-terminal. Afterwards the shell says whether that is as it was. */
function inTerminal(scratch: Scratch, words: string[]) {
  const command = words.map((word) => `'${word}'`).join(" ");
  const verdict = '[ "$(stty -g)" = "$before" ] && echo restored';
  const script = `trap : INT; stty rows 30 cols 90; before=$(stty -g); ${command}; echo "status $?"; ${verdict}`;
  return converse(scratch, ["script", "-qefc", script, "/dev/null"]);
}

const TRAPS = `import gleam/erlang/process
import gleam/io
import gleam/string
import xo/process as program
import xo/signal
fn show(value: a) -> Nil { io.println(string.inspect(value)) }
let assert Ok(trap) = signal.trap([signal.Terminate, signal.User2])
show(signal.trap([signal.User2, signal.HangUp]))
let assert Ok(other) = signal.trap([signal.HangUp])
process.spawn(fn() { show(program.read_line()) })
show(signal.next_within(trap, 5))
show(signal.next(trap))
show(signal.next(trap))
signal.release(trap)
show(signal.next(trap))
show(signal.next(other))
`;

test("a trap takes signals until it is released", { "main.xo": TRAPS }, async (scratch, words) => {
  const talk = converse(scratch, words);
  await talk.expect("Error(AlreadyTrapped(User2))\nError(TimedOut)\n");
  talk.child.stdin.write("meanwhile\n");
  await talk.expect('Ok("meanwhile")\n');
  talk.child.kill("SIGUSR2");
  await talk.expect("Ok(User2)\n");
  talk.child.kill("SIGTERM");
  await talk.expect("Ok(Terminate)\nError(Released)\n");
  talk.child.kill("SIGTERM");
  assert.equal(await talk.ending(), "SIGTERM");
});

const calling = (body: string) => ({
  "main.xo": '@external(erlang, "subject", "main")\nfn run() -> Nil\nrun()\n',
  "subject.erl": `-module(subject).\n-export([main/0, init/1, handle_event/2]).
init(_) -> {ok, []}.
handle_event(Signal, State) -> io:format("got ~p~n", [Signal]), {ok, State}.
main() -> ${body}, nil.\n`,
});

const HANDLER = calling(`gen_event:add_handler(erl_signal_server, subject, []),
  os:set_signal(sighup, handle), os:set_signal(sigusr2, ignore), io:format("ready~n"), timer:sleep(60000)`);

test("erl_signal_server tells its handlers, and stops on SIGTERM", HANDLER, async (scratch, words) => {
  const talk = converse(scratch, words);
  await talk.expect("ready\n");
  talk.child.kill("SIGUSR2");
  talk.child.kill("SIGHUP");
  await talk.expect("got sighup\n");
  talk.child.kill("SIGTERM");
  await talk.expect("got sigterm\n");
  assert.equal(await talk.ending(), 0);
});

const KEYS = `import gleam/io
import gleam/string
import xo/process
import xo/terminal
io.println(string.inspect(#(terminal.enter_raw_mode(), terminal.size())))
loop {
  case terminal.read_keys() {
    Ok("q") | Error(Nil) -> break
    Ok("p") -> panic
    Ok("x") -> process.exit(3)
    Ok(keys) -> io.println(string.inspect(keys))
  }
}
`;

for (const [ending, key, status] of [
  ["its end", "q", 0],
  ["an exit", "x", 3],
  ["a failure", "p", 101],
  ["Ctrl-C", "\x03", 130],
] as const) {
  test(`raw mode gives keys at once, until ${ending}`, { "main.xo": KEYS }, async (scratch, words) => {
    const talk = inTerminal(scratch, words);
    await talk.expect("#(Ok(Nil), Ok(Size(30, 90)))");
    talk.child.stdin.write("é\r");
    await talk.expect('"é\\r"');
    talk.child.stdin.write(key);
    await talk.expect(`status ${status}\r\nrestored`);
    await talk.ending();
  });
}

test("there is no raw mode without a terminal", { "main.xo": KEYS }, async (scratch, words) => {
  const outcome = await inScratch(scratch, words);
  assertStatus(outcome, 0);
  assert.equal(outcome.stdout, "#(Error(Nil), Error(Nil))\n");
});

const CHARACTERS = calling(`io:format("~p~n", [shell:start_interactive({noshell, raw})]),
  io:format("~p~n", [io:get_chars("", 10)]), io:format("~p~n", [io:get_line("")])`);

test("in raw mode io:get_chars gives what has come", CHARACTERS, async (scratch, words) => {
  const talk = inTerminal(scratch, words);
  await talk.expect("ok");
  talk.child.stdin.write("abc");
  await talk.expect('<<"abc">>');
  talk.child.stdin.write("de\r");
  await talk.expect('<<"de\\n">>\r\nstatus 0\r\nrestored');
  await talk.ending();
});
