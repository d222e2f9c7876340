// Programs that are long but not nested, at any length.
import { program, repeat } from "./common.ts";

/** The optimiser does not know that `k` is 1. */
export const ONE = "let k = string.length(int.to_string(7))";

/** Some declarations, an expression of type Int that may use `k`, and its value. */
type Parts = [string, string, number];

export interface LongProgram {
  name: string;
  length: number;
  make: (length: number) => { source: string; output: string };
}

function long(length: number, what: string, partsFor: (length: number) => Parts): LongProgram {
  const main = program(`${ONE}\nio.println(int.to_string(long([k])))`, "gleam/int", "gleam/list", "gleam/string");
  const make = (length: number) => {
    const [declarations, expression, value] = partsFor(length);
    const body = `let k = list.length(ones)\n${expression}`;
    return { source: `${main}\n${declarations}\nfn long(ones) -> Int {\n${body}\n}\n`, output: `${value}\n` };
  };
  return { name: `${length.toLocaleString("en")} ${what}`, length, make };
}

const sumBelow = (length: number) => (length * (length - 1)) / 2;

export const LONG_PROGRAMS = [
  long(100_000, "constant list elements", (length) => [
    "",
    `list.fold([${repeat(length, (n) => `${n}`, ", ")}], k, int.add)`,
    sumBelow(length) + 1,
  ]),
  long(100_000, "computed list elements", (length) => [
    "",
    `int.sum([${repeat(length, (n) => `k + ${n}`, ", ")}])`,
    sumBelow(length) + length,
  ]),
  long(10_000, "statements", (length) => [
    "",
    `let all = []\n${repeat(length, (n) => `let all = [int.to_string(k + ${n}), ..all]`)}\nlist.length(all)`,
    length,
  ]),
  long(10_000, "pipeline steps", (length) => ["fn next(n) { n + 1 }", `k${" |> next".repeat(length)}`, length + 1]),
  long(10_000, "operands of `<>`", (length) => [
    "",
    `let s = int.to_string(k)  string.length(s${" <> s".repeat(length - 1)})`,
    length,
  ]),
  long(10_000, "clauses for numbers", (length) => [
    "",
    `case k + ${length - 2} {\n${repeat(length, (n) => `${n} -> k + ${n * 2}`)}\n_ -> 0 }`,
    2 * length - 1,
  ]),
  long(10_000, "clauses for strings", (length) => [
    "",
    `case int.to_string(k + ${length - 2}) {\n${repeat(length, (n) => `"${n}" -> k + ${n * 2}`)}\n_ -> 0 }`,
    2 * length - 1,
  ]),
  long(1_000, "lines of `use`", (length) => [
    "fn step(n, next) { next(n + 1) }",
    `${"use k <- step(k)\n".repeat(length)}k`,
    length + 1,
  ]),
  long(1_000, "variants", (length) => [
    `pub type Big {\n${repeat(length, (n) => `V${n}(Int)`)}\n}\nfn last(n) -> Big { V${length - 1}(n) }`,
    `let big = last(k)  assert big != V0(k)  case big {\n${repeat(length, (n) => `V${n}(n) -> n + ${n}`)}\n}`,
    length,
  ]),
];
