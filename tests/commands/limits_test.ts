// Both sides of each limit in docs/limits.md, but for those of engine_limits_test.ts.
import assert from "node:assert/strict";
import { assertStatus, group, type Scratch, splitMessages } from "../runner/harness.ts";
import { assertOneError, assertPrints, repeat } from "./common.ts";

const test = group("commands/limits");

function compile(scratch: Scratch, file: string, source: string, ...args: string[]) {
  scratch.write(file, source);
  return scratch.xo([...args, file]);
}

/** `make` gives a module with some amount of what is limited. */
function limit(
  name: string,
  within: number,
  beyond: number,
  fault: RegExp,
  make: (amount: number) => string,
  file = "input.gleam",
): void {
  test(name, async (scratch) => {
    assertPrints(await compile(scratch, file, make(within), "build", "--lib"), "");
    assertOneError(await compile(scratch, file, make(beyond), "build", "--lib"), 1, fault);
  });
}

limit("the size of a file", 64 << 20, (64 << 20) + 1, /file-too-large.*64 MiB/, (size) =>
  "pub const one = 1\n//".padEnd(size),
);

limit("nested expressions", 1000, 1001, /nesting-too-deep[^]*1,?000/, (depth) => {
  return `fn same(n) { n }\npub fn deep(n: Int) { ${"same(".repeat(depth)}n${")".repeat(depth)} }`;
});

limit("closures inside one another", 2000, 2001, /nesting-too-deep[^]*2,?000/, (depth) => {
  return `fn run(next) { next() }\npub fn deep() -> Int {\n${"use <- run\n".repeat(depth)}1 }`;
});

limit("the size of a generic type", 9990, 10_000, /type-too-large[^]*10000 parts/, (size) => {
  const wide = `fn wide() { #(${repeat(size, () => "any()", ", ")}) }`;
  return `fn any() { panic }\n${wide}\npub fn one() { let _ = wide 1 }`;
});

// Each function calls the next at two types, so the last has 2 ** length instances.
limit("the instances of one function", 14, 30, /used at more than 20000 types/, (length) => {
  const chain = repeat(length, (n) => `fn f${n}(x) { f${n + 1}([x]) + f${n + 1}(#(x)) }`);
  return `${chain}\nfn f${length}(_) { 1 }\npub fn count() { f0(Nil) }`;
});

// Each round takes one list off the fuel and puts two around the value, so it does end.
function growingRecursion(rounds: number): string {
  const nested = (inner: string) => `${"[".repeat(rounds)}${inner}${"]".repeat(rounds)}`;
  return `trait Fuel(f) { fn burn(fuel: f, value: a) -> Int }
    impl Fuel(Nil) { fn burn(_, _) { 0 } }
    impl Fuel(List(f)) where Fuel(f) {
      fn burn(fuel, value) { case fuel { [inner] -> grow(inner, [[value]])  _ -> 0 } }
    }
    fn grow(fuel: f, value: a) -> Int where Fuel(f) { burn(fuel, value) }
    pub fn count() -> Int { grow(${nested("Nil")}, ${nested("0")}) }`;
}

limit("recursion at ever larger types", 39, 40, /polymorphic-recursion/, growingRecursion, "input.xo");

// No two pigeons share a hole: these clauses are exhaustive, but only an exponential search shows it.
limit("the work to check a `case`", 3, 11, /patterns-too-complex/, (holes) => {
  const row = (item: (pigeon: number, hole: number) => string) =>
    repeat(holes * (holes + 1), (n) => item(Math.floor(n / holes), n % holes), ", ");
  const clauses = [];
  for (let first = 0; first <= holes; first++) {
    clauses.push(row((pigeon) => (pigeon === first ? "False" : "_")));
    for (let second = 0; second < first; second++) {
      for (let shared = 0; shared < holes; shared++)
        clauses.push(row((pigeon, hole) => (hole === shared && [first, second].includes(pigeon) ? "True" : "_")));
    }
  }
  return `pub fn fit(x: Bool) { case ${row(() => "x")} {\n${clauses.join(" -> 0\n")} -> 0 } }`;
});

test("the errors shown", async (scratch) => {
  const codes = async (count: number) => {
    const source = repeat(count, (n) => `pub const c${n} = missing`);
    const outcome = await compile(scratch, "input.gleam", source, "check", "--message-format", "json");
    assertStatus(outcome, 1);
    return splitMessages(outcome.stderr).messages.map(({ code }) => code);
  };
  const fifty = Array<string>(50).fill("unknown-variable");
  assert.deepEqual(await codes(50), fifty);
  assert.deepEqual(await codes(51), [...fifty, "too-many-diagnostics"]);
});
