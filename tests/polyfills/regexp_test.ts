// Regular expressions match as Erlang's do, or are refused.
import assert from "node:assert/strict";
import { assertContains, assertStatus, group } from "../runner/harness.ts";
import { answers, command, inScratch, LINEAR, TARGETS } from "./common.ts";

const test = group("polyfills/regexp");

for (const target of TARGETS) {
  test(`Erlang's results ${target.name}`, async (scratch) => {
    assert.deepEqual(await answers(scratch, target, "erlang_patterns", []), ["done"]);
  });

  test(`searching by literal text misses no match ${target.name}`, async (scratch) => {
    assert.deepEqual(await answers(scratch, target, "landmarks", []), ["done"]);
  });
}

test("what is not supported is refused, not read as something else", async (scratch) => {
  const patterns = [
    ...["\\X", "\\C", "\\p{Emoji}", "(?a)\\w", "(?C1)a", "(?[[a]])", "(*CRLF)a", "a(*COMMIT)", "(*pla:a)", "(?*a)"],
    ...["(?J)(?<n>a)(?<n>b)\\k<n>", "(?!a(*SKIP)b)", "(a\\K)(?1)", "a|(?R)a", "(a?(?2))(b?(?1))", "(a(?<=(?=(?1)).))"],
  ];
  const lines = patterns.map((pattern) => `${pattern}\taa`);
  assert.deepEqual(
    await answers(scratch, LINEAR, "first_match", lines),
    patterns.map(() => "refused"),
  );
});

test("JavaScript's escapes and look-behind of any length go beyond Erlang", async (scratch) => {
  const lines = ["\\u00e9\\u{1F600}\té😀", "(?<=^(\\w+) +)\\1\tab   ab", `(?<=^(a{1,300}))b\t${"a".repeat(300)}b`];
  assert.deepEqual(await answers(scratch, LINEAR, "first_match", lines), ["<é😀>", "<ab>", "<b>"]);
});

test("a search with back references gives up only after millions of steps", async (scratch) => {
  const search = (length: number) => `^${"(a*)".repeat(7)}b\\1\\2\\3\\4\\5\\6\\7\t${"a".repeat(length)}cb`;
  assert.deepEqual(await answers(scratch, LINEAR, "first_match", [search(20)]), ["none"]);
  const outcome = await inScratch(scratch, command(LINEAR, "first_match"), { input: `${search(60)}\n` });
  assertStatus(outcome, 101);
  assertContains(outcome.stderr, "a regular expression with a back reference, a condition or a call needs too many");
});

test("a substitute with a malformed group fails, as on Erlang", async (scratch) => {
  for (const substitute of ["\\games", "\\g{1"]) {
    const outcome = await inScratch(scratch, [...command(LINEAR, "substitute"), substitute]);
    assertStatus(outcome, 101);
    assertContains(outcome.stderr, "\\g is not followed by a group's number");
  }
});
