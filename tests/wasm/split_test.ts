// The modules of a `--split` build. tests/programs runs the cases of several modules that way too.
import assert from "node:assert/strict";
import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { assertStatus, findCases, group, type Scratch } from "../runner/harness.ts";
import { compiler, succeed } from "../runner/process.ts";

const test = group("wasm/split");

const SHAPES = `pub const sides = 4

pub type Shape {
  Square(side: Int)
  Group(List(Shape))
}

pub fn double(n: Int) -> Int { n * 2 }

pub fn area(shape: Shape) -> Int {
  case shape {
    Square(side) -> side * side
    Group([]) -> 0
    Group([first, ..rest]) -> area(first) + area(Group(rest))
  }
}

pub fn twice(value: a, step: fn(a) -> a) -> a { step(step(value)) }

pub fn adder(n: Int) -> fn(Int) -> Int { fn(other) { other + n } }
`;

const APP = `import geometry/shapes.{Group, Square}

pub fn total(n: Int) -> Int {
  shapes.area(Group([Square(n), Square(shapes.sides)])) |> shapes.double |> shapes.twice(shapes.adder(n))
}

pub fn greet(name: String) -> String { shapes.twice(name, fn(text) { text <> "!" }) }
`;

interface App {
  total(n: number): number;
  greet(name: string): string;
}

function importsOf(scratch: Scratch, file: string): string[] {
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(scratch.read(file)));
  return imports.map(({ module, name, kind }) => `${module} ${name} ${kind}`).sort();
}

for (const flags of ["-O0", "-O2", "-Oz", "-O0 --gc", "-O2 --gc"]) {
  test(`modules import one another by path ${flags}`, async (scratch) => {
    scratch.write("geometry/shapes.gleam", SHAPES);
    scratch.write("app.gleam", APP);
    assertStatus(await scratch.xo(["build", "--split", "--verify", "app.gleam", ...flags.split(" ")]), 0);

    // Small functions stay calls, and the instances of `twice` live with their user.
    const imports = importsOf(scratch, "app/app.wasm");
    assert.deepEqual(
      imports.filter((item) => item.startsWith("geometry/")),
      ["adder function", "area function", "double function", "sides global"].map((item) => `geometry/shapes ${item}`),
    );
    for (const file of ["app/app.wasm", "app/geometry/shapes.wasm"]) {
      const memories = importsOf(scratch, file).filter((item) => item.endsWith(" memory"));
      assert.ok(memories.every((item) => item === "xo/runtime memory memory"));
    }

    const bindings = (await import(pathToFileURL(scratch.path("app/app.mjs")).href)) as { default: () => Promise<App> };
    const app = await bindings.default();
    assert.deepEqual([app.total(3), app.greet("hé")], [56, "hé!!"]);
  });
}

for (const program of findCases("programs/run").filter(({ entry }) => entry.startsWith("main."))) {
  test(`wabt accepts each module of ${program.name}`, async (scratch) => {
    await succeed(compiler, ["build", "--split", "-O2", program.entry, "-o", scratch.directory], { cwd: program.cwd });
    const modules = fs.globSync("**/*.wasm", { cwd: scratch.directory });
    const sources = fs.globSync("**/*.{gleam,xo}", { cwd: program.cwd });
    for (const source of sources) assert.ok(modules.includes(source.replace(/\.\w+$/, ".wasm")), source);
    for (const module of modules) await succeed("wasm-validate", ["--enable-tail-call", scratch.path(module)]);
  });
}
