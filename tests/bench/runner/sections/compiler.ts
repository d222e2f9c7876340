// How long the compiler takes: on large projects, beside the official one, and on code that invites inlining.
import fs from "node:fs";
import path from "node:path";
import { compiler, nativeCompiler, succeed } from "../../../runner/process.ts";
import { bestOf, OUTPUTS, type Settings, WITHOUT_CACHE } from "../measure.ts";
import { markdown, type Measurement } from "../tables.ts";

const CHECKSUMS = new Map([
  [10_000, "659812\n"],
  [100_000, "627018\n"],
]);
const STEPS = Array.from({ length: 64 }, (_, index) => index);

const DECODER = `import gleam/dynamic
import gleam/dynamic/decode

pub fn main() {
  let decoder = {
${STEPS.map((index) => `    use n${index} <- decode.field("n${index}", decode.int)`).join("\n")}
    decode.success([${STEPS.map((index) => `n${index}`).join(", ")}])
  }
  echo decode.run(dynamic.int(1), decoder)
}
`;

const NESTED = `import gleam/int

type Parser(a) = fn(List(Int)) -> Result(#(a, List(Int)), Nil)

fn item(input: List(Int)) {
  case input {
    [first, ..rest] -> Ok(#(first, rest))
    [] -> Error(Nil)
  }
}

fn map2(first: Parser(a), second: Parser(b), join: fn(a, b) -> c) -> Parser(c) {
  fn(input) {
    case first(input) {
      Ok(#(a, rest)) ->
        case second(rest) {
          Ok(#(b, rest)) -> Ok(#(join(a, b), rest))
          Error(Nil) -> Error(Nil)
        }
      Error(Nil) -> Error(Nil)
    }
  }
}

pub fn main() {
  let parser = ${STEPS.reduce((inner, index) => `map2(${inner}, item, fn(a, b) { a + b * ${index} })`, "item")}
  echo parser([${STEPS.map(() => "int.random(9)").join(", ")}, 1])
}
`;

/** Gives xo's `check` and `build`, and then the official compiler's if there is a standard library for it. */
async function timeProject(lines: number, { runs, stdlib }: Settings): Promise<Measurement[]> {
  const directory = path.join(OUTPUTS, `project-${lines}`);
  const module = path.join(OUTPUTS, "project.wasm");
  await succeed("python3", [path.join(import.meta.dirname, "../generate_project.py"), directory, String(lines)]);
  const commands = [
    [compiler, "check", directory],
    [compiler, "build", directory, "-o", module],
  ];
  if (stdlib) {
    const copy = `${directory}-official`;
    fs.cpSync(directory, copy, { recursive: true });
    const dependency = `gleam_stdlib = { path = ${JSON.stringify(path.resolve(stdlib))} }`;
    fs.writeFileSync(path.join(copy, "gleam.toml"), `name = "big"\nversion = "1.0.0"\n[dependencies]\n${dependency}\n`);
    // A move takes no time, where removing the last build would count against the peer.
    const cold = 'cd "$0" && { ! [ -e build ] || mv build "old-$$"; } && exec gleam "$1" --target javascript >&2';
    commands.push(...["check", "build"].map((command) => ["sh", "-c", cold, copy, command]));
  }
  const measurements = await bestOf(runs, commands, "");
  await bestOf(1, [[compiler, "run", module]], CHECKSUMS.get(lines)!);
  fs.rmSync(`${directory}-official`, { recursive: true, force: true });
  return measurements;
}

async function timeProjects(settings: Settings): Promise<void> {
  const small = await timeProject(10_000, settings);
  const large = await timeProject(100_000, settings);
  const show = ({ seconds, megabytes }: Measurement) => `${seconds.toFixed(3)} s, ${megabytes.toFixed(0)} MiB`;
  const over = (a: Measurement, b: Measurement, key: keyof Measurement) => (a[key] / b[key]).toFixed(2);
  const rows = large.map((each, index) => [
    ["xo-wasm check", "xo-wasm build", "gleam check", "gleam build"][index],
    show(small[index]),
    show(each),
    `${over(each, small[index], "seconds")}, ${over(each, small[index], "megabytes")}`,
    large[index + 2] ? over(each, large[index + 2], "seconds") : "",
  ]);
  console.log(markdown(["cold", "10,000 lines", "100,000 lines", "growth", "time / official"], rows));
}

async function timeChains({ runs }: Settings): Promise<void> {
  const rows = [];
  for (const [name, source] of Object.entries({ "64 `use` steps": DECODER, "64 nested `map2`": NESTED })) {
    const file = path.join(OUTPUTS, "chain.gleam");
    fs.writeFileSync(file, source);
    const build = ["build", "-O2", file, "-o", path.join(OUTPUTS, "chain")];
    const uncached = [...WITHOUT_CACHE, nativeCompiler, ...build];
    const times = await bestOf(runs, [[compiler, ...build], [compiler, ...build, "--gc"], uncached], "");
    rows.push([name, ...times.map(({ seconds }) => seconds.toFixed(2))]);
  }
  console.log(markdown(["seconds to build at -O2", "wasm", "gc", "native"], rows));
}

export default async function (settings: Settings): Promise<void> {
  await timeProjects(settings);
  await timeChains(settings);
}
