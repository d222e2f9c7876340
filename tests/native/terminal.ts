// A session of the REPL through a pseudo-terminal.
import assert from "node:assert/strict";
import { once } from "node:events";
import type { Scratch } from "../runner/harness.ts";
import { start } from "../runner/process.ts";

/** util-linux's `script` gives the REPL a pseudo-terminal. */
function openTerminal(scratch: Scratch, command: string) {
  const env = { SHELL: "/bin/sh", TERM: "xterm", XDG_STATE_HOME: scratch.path("state"), HOME: scratch.directory };
  const child = start("script", ["-qefc", 'stty cols 200 rows 50; exec "$COMMAND" repl', "/dev/null"], {
    cwd: scratch.directory,
    env: { ...env, COMMAND: command },
  });
  const closed = once(child, "close");
  const chunks = child.stdout.setEncoding("utf8")[Symbol.asyncIterator]() as AsyncIterator<string, undefined>;
  let unread = "";
  return {
    /** Types keys, then waits for each text in turn. */
    async type(keys: string, ...texts: string[]): Promise<void> {
      child.stdin.write(keys);
      for (const text of texts) {
        while (!unread.includes(text)) {
          unread +=
            (await chunks.next()).value ?? assert.fail(`no ${JSON.stringify(text)} in ${JSON.stringify(unread)}`);
        }
        unread = unread.slice(unread.indexOf(text) + text.length);
      }
    },
    async close(): Promise<void> {
      child.stdin.write("\x04");
      while (!(await chunks.next()).done);
      assert.deepEqual(await closed, [0, null]);
    },
  };
}

/** Tries editing, completion, history and Ctrl-C. `list` is the keys that show the words which fit. */
export async function tryTerminal(scratch: Scratch, command: string, list = "\t"): Promise<void> {
  const [UP, LEFT, PROMPT] = ["\x1b[A", "\x1b[D", "xo> "];
  const terminal = openTerminal(scratch, command);
  await terminal.type("", PROMPT);
  await terminal.type(`let width = 40${LEFT}2\r`, "width = 420 : Int", PROMPT);
  await terminal.type("import gleam/io\r", PROMPT);
  await terminal.type("import gleam/stri\t\r", "ng", PROMPT);
  await terminal.type(`string.trim${list}`, "trim  ", "trim_end", "trim_start", PROMPT);
  await terminal.type('_s\t(" é")\r', '"é" : String', PROMPT);
  await terminal.type("fn twice(n) {\r", "... ");
  await terminal.type("n * 2 }\r", "twice : fn(Int) -> Int", PROMPT);

  await terminal.type(
    'let pasted: Int = "three"\r  |> fn(_) { 3 }\r  |> twice\r1 + 1\r',
    "pasted = 6 : Int",
    "2 : Int",
    PROMPT,
  );

  await terminal.type('let width = { io.println("spin" <> "ning") loop { Nil } 0 }\r', "spinning");
  await terminal.type("\x03", "interrupted", "entry-", PROMPT);
  await terminal.type("[1,\r", "... ");
  await terminal.type("abandoned", "abandoned");
  await terminal.type("\x03", PROMPT);
  await terminal.type("tw\t(wid\t)\r", "840 : Int", PROMPT);
  await terminal.type(`${UP} + 1\r`, "841 : Int", PROMPT);
  await terminal.close();

  const next = openTerminal(scratch, command);
  await next.type("", PROMPT);
  await next.type(`${UP}\r`, "twice(width) + 1", "unknown variable", PROMPT);
  await next.close();
}
