// The polyfills that only compute. Node is the reference for hashes, JSON, patterns and mathematics.
import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
import { group } from "../runner/harness.ts";
import { answers, Chooser, LINEAR, TARGETS } from "./common.ts";

const test = group("polyfills");

function randomValue(choose: Chooser, depth: number): unknown {
  const text = () => choose.several(12, () => choose.oneOf([...'abc"\\/\n\t\0\x1f\x7fé€😀'])).join("");
  const most = choose.oneOf([3, 3, 3, 40]) >> (2 - depth);
  const leaves = [
    () => choose.oneOf([null, true, false]),
    () => choose.below(2000) - 1000,
    () => (choose.fraction() - 0.5) * 10 ** (choose.below(80) - 40),
    text,
  ];
  const containers = [
    () => choose.several(most, () => randomValue(choose, depth - 1)),
    () => Object.fromEntries(choose.several(most, () => [text(), randomValue(choose, depth - 1)])),
  ];
  return choose.oneOf<() => unknown>(depth > 0 ? [...leaves, ...containers, ...containers] : leaves)();
}

const ODD_JSON = [
  ...["", " ", "nul", "01", "-", "1.", ".5", "1e", "+1", "1 1", "[1 2]", "[,]", "{1:2}", '{"a"}', '{"a":1,}', "[}"],
  ...['"\\x"', '"\\u12"', '"\n"', '"a', "1E+2", "-1.5e-3", "\t[\r\n] ", '"\\ud83d\\uDE00\\u00e9\\/\\b"', "1e-400"],
  "123456789012345678901234567890",
];

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** No repeated part can be empty, because there JavaScript has rules of its own. */
function randomPattern(choose: Chooser, depth: number): string {
  const quantifier = () => choose.oneOf(["", "", "+", "+?", "{2}", "{1,3}"]);
  const atom = () =>
    depth > 0 && choose.below(3) === 0
      ? `(${choose.oneOf(["", "?:"])}${randomPattern(choose, depth - 1)})`
      : choose.oneOf(["a", "b", "c", "€", ".", "[ab]", "[^a]", "\\w", "\\s"]);
  const optional = () =>
    choose.oneOf([
      () => atom() + choose.oneOf(["*", "?", "*?", "??", "{0,2}"]),
      () => `(?${choose.oneOf(["=", "!", "<=", "<!"])}${atom()}${quantifier()})`,
      () => choose.oneOf(["^", "$", "\\b", "\\B"]),
    ])();
  const sequence = () =>
    [...choose.several(1, optional), atom() + quantifier(), ...choose.several(2, optional)].join("");
  return [sequence(), ...choose.several(1, sequence)].join("|");
}

const FUNCTIONS = [
  ...(["sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "asinh", "acosh"] as const),
  ...(["atanh", "exp", "log", "log2", "log10", "trunc", "floor", "ceil"] as const),
];

function bitsOf(...numbers: number[]): Buffer {
  return Buffer.from(Float64Array.from(numbers).buffer).swap64();
}

for (const target of TARGETS) {
  for (const program of ["small_packages", "patterns"]) {
    test(`${program} ${target.name}`, async (scratch) => {
      assert.deepEqual(await answers(scratch, target, program, []), ["done"]);
    });
  }

  test(`Erlang's functions ${target.name}`, async (scratch) => {
    assert.deepEqual(await answers(scratch, target, "erlang_functions", ["a line"]), ["? done"]);
  });

  test(`hashes ${target.name}`, async (scratch) => {
    const choose = new Chooser();
    const line = Array.from({ length: 333 }, () => String.fromCodePoint(0x800 + choose.below(0x8000))).join("");
    const input = Buffer.from(line + "\n");
    const expected = ["md5", "sha1", "sha224", "sha256", "sha384", "sha512"].flatMap((name) =>
      Array.from({ length: 300 }, (_, size) => input.subarray(0, size)).map((start) =>
        (
          createHash(name).update(start).digest("hex") + createHmac(name, start).update(input).digest("hex")
        ).toUpperCase(),
      ),
    );
    assert.deepEqual(await answers(scratch, target, "hashes", [line]), expected);
  });

  test(`json ${target.name}`, async (scratch) => {
    const choose = new Chooser();
    const valid = Array.from({ length: 300 }, () => JSON.stringify(randomValue(choose, 2), null, choose.below(2)));
    const cut = valid.map((text) => text.slice(0, choose.below(text.length)).toWellFormed());
    const texts = [...valid, ...cut, ...ODD_JSON];
    const notUtf8 = ["22C322", "22EDA08022", "22C08022"];
    const lines = [...texts.map((text) => Buffer.from(text).toString("hex")), ...notUtf8];
    const echoes = await answers(scratch, target, "json_echo", lines);
    assert.deepEqual(echoes.splice(texts.length), ["invalid", "invalid", "invalid"]);
    // The text "-0" is the Int zero.
    texts.forEach((text, index) => assert.deepEqual(parsed(echoes[index]), text === "-0" ? 0 : parsed(text), text));
  });

  test(`random patterns ${target.name}`, async (scratch) => {
    const choose = new Chooser();
    const cases = Array.from({ length: 3000 }, () => [
      randomPattern(choose, 2),
      choose.several(12, () => choose.oneOf([..."aabbc €"])).join(""),
    ]);
    const found = await answers(
      scratch,
      target,
      "first_match",
      cases.map((parts) => parts.join("\t")),
    );
    cases.forEach(([pattern, subject], index) => {
      const match = new RegExp(pattern, "u").exec(subject);
      assert.equal(found[index], match ? `<${match[0]}>` : "none", `${pattern} in "${subject}": ${found[index]}`);
    });
  });

  test(`mathematics ${target.name}`, async (scratch) => {
    const choose = new Chooser();
    const special = [0, -0, 1, -1, 0.5, 710.4, 5e-324, Number.MAX_VALUE, Math.PI, 1 + 2 ** -52, 1 - 2 ** -53];
    // No Float is nearer to a multiple of a right angle.
    special.push(6381956970095103 * 2 ** 797);
    const random = () => (choose.fraction() - 0.5) * 2 ** ((choose.fraction() - 0.4) * choose.oneOf([8, 100, 1700]));
    const cases = FUNCTIONS.flatMap((name) =>
      [...special, ...Array.from({ length: 400 }, random)].map((x) => {
        const y = choose.below(4) === 0 ? choose.oneOf(special) : random();
        // Erlang truncates to an integer, which has no negative zero.
        return { name, x, y, expected: name === "trunc" ? Math.trunc(x) + 0 : Math[name](x, y) };
      }),
    ).filter(({ expected }) => Number.isFinite(expected));
    const lines = cases.map(({ name, x, y }) => `${name} ${bitsOf(x, y).toString("hex")}`);
    const results = await answers(scratch, target, "calculator", lines);
    cases.forEach(({ name, x, y, expected }, index) => {
      // Node's own results may be off in the last place or two.
      const distance = BigInt(`0x${results[index]}`) - bitsOf(expected).readBigUInt64BE();
      assert.ok(distance >= -2n && distance <= 2n, `${name}(${x}, ${y}) is ${distance} places from ${expected}`);
    });
  });
}

test("a reference to a group beyond 64 bits is refused like any other that is missing", async (scratch) => {
  const patterns = ["9", "9".repeat(30), `-${"9".repeat(30)}`].map((group) => `(a)\\g{${group}}\taa`);
  const found = await answers(scratch, LINEAR, "first_match", ["(a)\\g{-1}\taa", ...patterns]);
  assert.deepEqual(found, ["<aa>", "refused", "refused", "refused"]);
});
