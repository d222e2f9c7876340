// Each operation on Ints against JavaScript's BigInt, densely around the edges of their representations.
import assert from "node:assert/strict";
import path from "node:path";
import { Chooser } from "../polyfills/common.ts";
import { assertStatus, matrix, type Scratch } from "../runner/harness.ts";

const inEachWay = matrix("fuzz/integers");

const PROGRAM = path.join(import.meta.dirname, "properties/integers.xo");
const MOST_BITS = 1n << 22n;
const OVERFLOW = ": integer overflow";

const magnitude = (value: bigint) => (value < 0n ? -value : value);
const bitsOf = (value: bigint) => magnitude(value).toString(2).length;
const text = (value: bigint, base = 16) => value.toString(base).toUpperCase();
const show = (value: bigint) => (magnitude(value) >> MOST_BITS ? OVERFLOW : text(value));

function shifted(value: bigint, count: bigint): string {
  if (value === 0n || count < -2n * MOST_BITS) return value < 0n ? "-1" : "0";
  return count > MOST_BITS ? OVERFLOW : show(value << count);
}

function floored(left: bigint, right: bigint): string {
  if (right === 0n) return "#(Error(Nil), Error(Nil))";
  const rest = ((left % right) + right) % right;
  return `#(Ok(${(left - rest) / right}), Ok(${rest}))`;
}

/** To so many significant bits, and on a tie to the even one. */
function rounded(value: bigint, bits: number): bigint {
  const unit = 1n << BigInt(Math.max(bitsOf(value) - bits, 0));
  const [below, twice] = [magnitude(value) / unit, (magnitude(value) % unit) * 2n];
  const nearest = (below + BigInt(twice > unit || (twice === unit && below % 2n === 1n))) * unit;
  return value < 0n ? -nearest : nearest;
}

const BINARY = {
  add: (left, right) => show(left + right),
  subtract: (left, right) => show(left - right),
  multiply: (left, right) => show(left * right),
  divide: (left, right) => show(right && left / right),
  remainder: (left, right) => show(right && left % right),
  floor: floored,
  and: (left, right) => show(left & right),
  or: (left, right) => show(left | right),
  xor: (left, right) => show(left ^ right),
  masked: (left, right) => show(BigInt.asUintN(64, left * right + left)),
  modular: (left, right) => show((left * right) % 1_000_000_007n),
  compare: (left, right) =>
    `[${[left < right, left <= right, left === right, left > 5n, left === 5n].map((is) => (is ? "True" : "False")).join(", ")}]`,
} satisfies Record<string, (left: bigint, right: bigint) => string>;

const OPERATIONS = {
  ...BINARY,
  negate: (value) => `${show(-value)} ${show(~value)}`,
  left: shifted,
  right: (value, count) => shifted(value, -count),
  bits: (value, size) => `${show(BigInt.asUintN(Number(size), value))} ${show(BigInt.asIntN(Number(size), value))}`,
  base: (value, base) => text(value, Number(base)),
  decimal: (value) => text(value, 10),
  float: (value) =>
    Number.isFinite(Number(value)) ? show(BigInt(Number(value))) : ": panic: the number is too large for a Float",
  single: (value) => show(rounded(value, 24)),
} satisfies Record<string, (left: bigint, right: bigint) => string>;

type Question = [keyof typeof OPERATIONS, bigint, bigint];

class Questions {
  readonly all: Question[] = [];
  readonly #choose = new Chooser();

  /** Around the lengths at which the algorithms change, in words. */
  #length(): number {
    const choose = this.#choose;
    return choose.below(4) > 0
      ? 1 + choose.below(5)
      : choose.oneOf([16, 24, 32, 48, 64, 128, 200]) + choose.below(5) - 2;
  }

  /** Runs of ones and zeros make carries long, and the guesses of a division wrong. */
  number(): bigint {
    const choose = this.#choose;
    const patterns = choose.several(3, () =>
      choose.oneOf(["00000000", "FFFFFFFF", "80000000", "7FFFFFFF", "00000001"]),
    );
    const random = () =>
      choose
        .below(2 ** 31)
        .toString(16)
        .padStart(8, "9");
    const half = () => (patterns.length > 0 && choose.below(8) > 0 ? choose.oneOf(patterns) : random());
    const value =
      BigInt(`0x${Array.from({ length: 2 * this.#length() }, half).join("")}`) >>
      BigInt(choose.below(2) * choose.below(64));
    return choose.below(2) ? value : -value;
  }

  askOfPair(left: bigint, right: bigint): void {
    for (const name of Object.keys(BINARY)) this.all.push([name as keyof typeof BINARY, left, right]);
  }

  askOf(value: bigint): void {
    const choose = this.#choose;
    const count = () =>
      BigInt(choose.oneOf([1, 62, 63, 64, 65, 128, choose.below(200), bitsOf(value) + choose.below(2)]));
    this.all.push(["negate", value, 0n], ["decimal", value, 0n], ["float", value, 0n]);
    if (bitsOf(value) < 127) this.all.push(["single", value, 0n]);
    for (const name of ["left", "right"] as const)
      this.all.push(
        [name, value, count()],
        [name, value, -count()],
        [name, value, choose.oneOf([1n << 40n, 1n << 64n])],
      );
    this.all.push(["bits", value, count()], ["bits", value, count()]);
    this.all.push(["base", value, BigInt(2 + choose.below(35))], ["base", value, 2n << BigInt(choose.below(5))]);
  }
}

function ordinaryQuestions(): Question[] {
  const questions = new Questions();
  const edges = [0n, 32n, 61n, 62n, 63n, 64n, 128n]
    .flatMap((bits) => [-1n, 0n, 1n].map((step) => (1n << bits) + step))
    .flatMap((value) => [value, -value]);
  for (const left of edges) {
    questions.askOf(left);
    for (const right of edges) questions.askOfPair(left, right);
  }
  for (const bits of [24n, 53n])
    for (const shift of [40n, 70n, 971n])
      for (const step of [-1n, 0n, 1n]) questions.askOf((((2n << bits) - 1n) << (shift - 1n)) + step);
  for (let round = 0; round < 250; round++) {
    const [left, right] = [questions.number(), questions.number()];
    questions.askOf(left);
    questions.askOfPair(left, right);
    questions.askOfPair(left, left + BigInt(round % 3) - 1n);
    for (const rest of [0n, -1n, right - 1n])
      questions.all.push(["divide", left * right + rest, right], ["remainder", left * right + rest, right]);
  }
  return questions.all;
}

function questionsAtTheLimit(): Question[] {
  const most = (1n << MOST_BITS) - 1n;
  const root = 1n << (MOST_BITS / 2n);
  return [
    ["add", most, 1n],
    ["subtract", -most, 1n],
    ["add", most, -1n],
    ["multiply", most, 2n],
    ["multiply", root, root],
    ["left", 1n, MOST_BITS - 1n],
    ["left", 1n, MOST_BITS],
  ];
}

async function check(scratch: Scratch, way: string, questions: Question[]): Promise<void> {
  const [tool, ...flags] = way.split(" ");
  const args = ["run", PROGRAM, "--check-leaks", "--verify", ...flags];
  const lines = questions.map(([name, left, right]) => `${name} ${text(left)} ${text(right)}\n`);
  const options = { input: lines.join("") };
  const outcome = await (tool === "xo" ? scratch.native(args, options) : scratch.xo(args, options));
  assertStatus(outcome, 0);
  const answers = outcome.stdout.split("\n");
  for (const [index, [name, left, right]] of questions.entries()) {
    const expected = OPERATIONS[name](left, right);
    assert.ok(
      answers[index] === expected,
      [lines[index], expected, answers[index]].map((each) => each?.slice(0, 200)).join("\n"),
    );
  }
}

for (const way of ["xo-wasm -O0", "xo-wasm -O2", "xo-wasm -Oz", "xo-wasm -O2 --gc", "xo -O0", "xo -O2", "xo --vm"]) {
  inEachWay("agree with BigInt", way, (scratch) => check(scratch, way, ordinaryQuestions()));
  inEachWay("end at their limit", way, (scratch) => check(scratch, way, questionsAtTheLimit()));
}
