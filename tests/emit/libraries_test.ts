// A host in each language calls a library with records, and drives a game's hooks.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { assertPrints } from "../commands/common.ts";
import { EXTENSIONS, type Language, OCAMLOPT, RUSTC, STRICT_C } from "../runner/emitted.ts";
import { assertContains, group, type Scratch } from "../runner/harness.ts";
import { root, succeed } from "../runner/process.ts";

const test = group("emit/libraries");

const PRINTED = `40 hé "*/ ??/ \\ pen
ïnk 5 xy 1
45
shop.gleam:LINE: pattern match failed: not positive
8000000
rectangle 60 255
text é 1
rectangle 10 255
text é 0
`;

const TYPESCRIPT = `import { BitArray, Ok, toList } from "./shop/prelude.mjs";
import { None, Some } from "./shop/gleam_stdlib/gleam/option.mjs";
import * as shop from "./shop/shop.mjs";
import * as ball from "./ball/ball.mjs";

function check(holds: boolean) {
  if (!holds) throw new Error("wrong");
}

console.log("%d %s %s", shop.limit, shop.greeting, shop.sample.name);
const ink = shop.dearer(new shop.Item("ïnk", 2, toList(["x", "y"]), new None()), 3);
console.log("%s %d %s %d", ink.name, ink.price, [...ink.tags].join(""), ink.weight instanceof Some && ink.weight[0]);
console.log("%d", shop.total(shop.items(shop.add(shop.add(shop.new$(), ink), shop.sample))));
const parsed = shop.parse("41");
check(parsed instanceof Ok && parsed[0][0] === 41 && Object.keys(parsed).join() === "0");
check(shop.twice((n) => n * 3)(1) === 9);
check(shop.reverse(new BitArray(Uint8Array.of(0, 1, 255))).rawBuffer.join() === "255,1,0");
try {
  shop.positive(0);
} catch (error) {
  const { file, line, gleam_error, message } = error as Record<string, string>;
  check(gleam_error === "let_assert");
  console.log(\`\${file}:\${line}: pattern match failed: \${message}\`);
}
console.log("%d", shop.total(toList(Array(200_000).fill(shop.sample))));
// @ts-expect-error A price is a number.
export const wrong = () => new shop.Item("pen", "2", toList([]), new None());

let isHeld = false;
ball.setImports({
  "xo/game": {
    is_down: (button: string) => isHeld && button === "ArrowRight",
    rectangle: (x: number, ...rest: number[]) => console.log("rectangle %d %d", x, rest[4]),
    text: (text: string) => console.log("text %s", text),
  },
});
const still = ball.update(ball.init(), 0.5);
isHeld = true;
ball.draw(ball.update(still, 0.5));
ball.draw(still);
`;

async function emitBoth(scratch: Scratch, language: Language): Promise<void> {
  fs.cpSync(path.join(import.meta.dirname, "hosts"), scratch.directory, { recursive: true });
  for (const name of ["shop", "ball"]) {
    const output = language === "js" ? `${name}/` : `${name}.${EXTENSIONS[language]}`;
    assertPrints(await scratch.xo(["build", "--lib", "--emit", language, `${name}.gleam`, "-o", output]), "");
  }
}

async function assertHostPrints(scratch: Scratch, [compiler, ...args]: string[], host: string[]): Promise<void> {
  const cwd = scratch.directory;
  await succeed(compiler, args, { cwd });
  const line = scratch.read("shop.gleam").toString().split("not positive")[0].split("\n").length;
  const printed = await succeed(host[0], host.slice(1), { cwd });
  assert.equal(printed.replaceAll("\r\n", "\n"), PRINTED.replace("LINE", String(line)));
}

for (const edition of ["2015", "2024"]) {
  test(`from Rust ${edition}`, async (scratch) => {
    await emitBoth(scratch, "rust");
    const source = scratch.read("shop.rs").toString();
    assert.deepEqual(source.match(/.*\bunsafe.*/g), ["#![forbid(unsafe_code)]"]);
    assertContains(source, "/// The sum of the prices.\npub fn total(items: Vec<Item>) -> Result<i64, Failure>");
    await assertHostPrints(scratch, [...RUSTC, "--edition", edition, "host.rs"], ["./host"]);
  });
}

test("from OCaml", async (scratch) => {
  await emitBoth(scratch, "ocaml");
  assertContains(scratch.read("shop.ml").toString(), "(** The sum of the prices. *)\nlet total : item list -> int");
  await assertHostPrints(
    scratch,
    [...OCAMLOPT, "-w", "-4-40-42-44", "shop.ml", "ball.ml", "host.ml", "-o", "host"],
    ["./host"],
  );
});

for (const [compiler, ...host] of [
  ["gcc", "./host"],
  ["clang", "./host"],
  ["x86_64-w64-mingw32-gcc", "wine", "host.exe"],
]) {
  test(`from C, with ${compiler}`, async (scratch) => {
    await emitBoth(scratch, "c");
    assertContains(scratch.read("shop.h").toString(), "The sum of the prices.");
    await assertHostPrints(scratch, [compiler, ...STRICT_C, "shop.c", "ball.c", "host.c", "-o", "host"], host);
  });
}

test("from TypeScript", async (scratch) => {
  await emitBoth(scratch, "js");
  scratch.write("host.mts", TYPESCRIPT);
  const flags = "--noEmit --strict --module nodenext --target esnext host.mts".split(" ");
  await assertHostPrints(scratch, [path.join(root, "node_modules/.bin/tsc"), ...flags], [process.execPath, "host.mts"]);
});
