// Failures and exceptions that pass between a module and its host.
import assert from "node:assert/strict";
import fs from "node:fs";
import { assertPrints, FIB } from "../commands/common.ts";
import { group, matrix } from "../runner/harness.ts";
import { execute, succeed } from "../runner/process.ts";
import { library, MODES } from "./common.ts";

const test = group("embedding/failures");
const inEachMode = matrix("embedding/failures");

const HANDLERS = `import gleam/dynamic/decode
import gleam/result
import gleam/string
import xo/failure
@external(wasm, "host", "log")
fn log(text: String) -> Nil
pub fn fail(text: String) -> Nil { panic as text }
pub fn attempt(body: fn() -> Nil) -> String {
  case failure.rescue(body) { Ok(Nil) -> "fine"  Error(caught) -> failure.to_string(caught) }
}
pub fn code(body: fn() -> Nil) -> Int {
  let assert Error(caught) = failure.rescue(body)
  result.unwrap(decode.run(failure.to_dynamic(caught), decode.at(["code"], decode.int)), -1)
}
pub fn tidily(body: fn() -> Nil) -> Nil {
  use <- failure.defer(fn() { log(string.reverse("ydit")) })
  body()
}
`;

const throwing = (value: unknown) => () => {
  throw value;
};

for (const flags of MODES) {
  inEachMode("handlers see what the host throws", `at ${flags.join(" ")}`, async (scratch) => {
    const logged: string[] = [];
    const logic = await library(scratch, HANDLERS, flags, { host: { log: (text: string) => logged.push(text) } });
    assert.equal(logic.attempt(throwing(new RangeError("far"))), "JavaScript threw: RangeError: far");
    assert.equal(logic.code(throwing({ code: 7 })), 7);
    const passOn = () => logic.fail("inner");
    assert.equal(logic.attempt(passOn), "logic.gleam:7: panic: inner");
    // The failure of a call from the host is the host's first, whatever is around that.
    const swallow = () => assert.throws(passOn, { message: "logic.gleam:7: panic: inner" });
    assert.equal(logic.attempt(swallow), "fine");
    for (const thrown of [new Error("own"), "text", undefined]) {
      const isSame = (error: unknown) => error === thrown;
      assert.throws(() => logic.tidily(throwing(thrown)), isSame);
    }
    assert.throws(() => logic.tidily(passOn), { line: 7 });
    logic.tidily(swallow);
    assert.deepEqual(logged, Array(5).fill("tidy"));
  });
}

test("an error has the stack from before it unwound", async (scratch) => {
  const source =
    'fn inner(text) { panic as text }\npub fn outer(text: String) -> String { inner(text <> "!") <> text }\n';
  const logic = await library(scratch, source, ["-g"]);
  const hasBothFrames = (error: Error) => /logic\.inner \(.*logic\.gleam:1:.*\n.*logic\.outer/.test(error.stack ?? "");
  assert.throws(() => logic.outer("no"), hasBothFrames);
});

test("only what can hold memory unwinds", async (scratch) => {
  const greet = 'pub fn greet(name: String) -> String { assert name != ""  name <> "!" }\n';
  scratch.write("both.gleam", fs.readFileSync(FIB, "utf8") + greet);
  const { stdout } = await scratch.xo(["ir", "--stage", "mir", "-O2", "--overflow", "trap", "both.gleam"]);
  const bodyOf = (name: string) => stdout.split("\nfn ").find((each) => each.startsWith(`both.${name}`)) ?? "";
  assert.match(bodyOf("greet"), /status/);
  assert.match(bodyOf("fib"), /checked_add/);
  assert.doesNotMatch(bodyOf("fib"), /status|flagged/);
});

const C_HOST = `#include <stdio.h>
#include <string.h>
#include "parse.h"
#include "peak.h"
static char text[1000000];
int main(void) {
  memset(text, 'x', sizeof text);
  int failures = 0;
  for (int call = 0; call < 300; call++) failures += parse_checked(text, sizeof text, NULL);
  printf("%d %.42s %zu %s\\n", failures, parse_xoFailure(), strlen(parse_xoFailure()), peak_kilobytes() < 100000 ? "flat" : "grew");
}
`;

test("a failed call from C frees what it held", async (scratch) => {
  scratch.write("host.c", C_HOST);
  scratch.write("peak.h", fs.readFileSync(new URL("native/peak.h", import.meta.url), "utf8"));
  scratch.write(
    "parse.gleam",
    'import gleam/int\npub fn checked(text: String) -> Int {\n  let assert Ok(n) = int.parse(text) as { text <> "?" }\n  n\n}\n',
  );
  assertPrints(await scratch.native(["build", "-O2", "--verify", "parse.gleam"]), "");
  await succeed("clang", ["--no-default-config", "host.c", "libparse.a", "-o", "host"], { cwd: scratch.directory });
  assertPrints(
    await execute(scratch.path("host"), []),
    "300 parse.gleam:3: pattern match failed: xxxxx 1000038 flat\n",
  );
});
