// FFI files that import from Gleam modules.
import { external, manifest, type Project, runningScript, showing } from "./project.ts";

export const IMPORTS: Project[] = [
  {
    name: "functions and constants, also while the file loads",
    files: runningScript(
      `import { double, new$, origin, Point, Point$Point$x, limit } from "./shapes.mjs";
import { main } from "./app.mjs";
import { doubled } from "../helper/helper.mjs";
const early = [double(limit), doubled(4), origin instanceof Point];
export const run = () => [...early, Point$Point$x(new$(7)), typeof main].join();`,
      "",
      {
        "gleam.toml": manifest("app", "helper"),
        "src/shapes.gleam": `pub type Point { Point(x: Int, y: Int) }
pub const limit = 21
pub const origin = Point(0, 0)
pub fn double(n: Int) { n * 2 }
pub fn new(x) { Point(..origin, x:) }`,
        "helper/gleam.toml": manifest("helper"),
        "helper/src/helper.gleam": `pub fn twice(n: Int) { n + n }\n${external("./ffi.mjs", "doubled(n: Int) -> Int")}`,
        "helper/src/ffi.mjs": 'import { twice } from "./helper.mjs";\nexport function doubled(n) { return twice(n); }',
      },
    ),
    output: "42,8,true,7,function\n",
  },
  {
    name: "generic functions take any values, and keep their identity",
    files: runningScript(
      `import { toList, Error } from "./gleam.mjs";
import { filter, map, unique, sort } from "../gleam_stdlib/gleam/list.mjs";
import { map_error } from "../gleam_stdlib/gleam/result.mjs";
import { compare } from "../gleam_stdlib/gleam/int.mjs";
import { from_list, get, map_values, merge, size } from "../gleam_stdlib/gleam/dict.mjs";
import { from_list as set_of, contains } from "../gleam_stdlib/gleam/set.mjs";
import { inspect } from "../gleam_stdlib/gleam/string.mjs";
import { Box, empty, same, swap } from "./generic.mjs";
const object = { a: 1 };
const table = from_list(toList(Array.from({ length: 100 }, (_, index) => [[index], index])));
export const run = () => [
  filter(toList([null, object]), (item) => item).head === object,
  inspect(map(toList([1, "x", null, object]), (item) => [item])),
  inspect(unique(toList([[1], [1], 2, 2.5, object, { a: 1 }]))),
  inspect(sort(toList([3, 1, 2]), compare)),
  inspect(map_error(new Error("no"), (error) => [1, error])),
  get(map_values(table, (key, value) => key[0] + value), [40])[0] + " " + size(merge(table, table)),
  contains(set_of(toList([new Box(1)])), new Box(1)),
  inspect([swap([object, 1]), empty, same(new Box([1]), new Box([1])), same(run, () => 1)]),
].join("\\n");`,
      "",
      {
        "src/generic.gleam": `pub type Box(a) { Box(item: a) }
pub const empty = Box([])
pub fn swap(pair: #(a, b)) { #(pair.1, pair.0) }
pub fn same(a, b) { a == b }`,
      },
    ),
    output: `true
[#(1), #("x"), #(//js(null)), #(//js({ "a": 1 }))]
[#(1), 2, 2.5, //js({ "a": 1 })]
[1, 2, 3]
Error(#(1, "no"))
80 100
true
#(#(1, //js({ "a": 1 })), Box(item: []), True, False)
`,
  },
  {
    name: "namespaces and re-exports",
    files: runningScript(
      `import * as $string from "../gleam_stdlib/gleam/string.mjs";
import * as whole from "./tools.mjs";
import { all, loud, triple } from "./barrel.mjs";
const pick = (name) => whole[name];
export const run = () =>
  [\`\${$string.reverse("abc")}\`, pick("triple")(2), typeof pick("on_erlang"), loud("a"), all.triple(1), triple(3)].join();`,
      "",
      {
        "src/barrel.mjs": `export { uppercase as loud } from "../gleam_stdlib/gleam/string.mjs";
export * as all from "./tools.mjs";
export * from "./tools.mjs";`,
        "src/tools.gleam": `pub fn triple(n) { n * 3 }
@target(erlang)
@external(erlang, "tools_ffi", "on_erlang")
pub fn on_erlang() -> Int`,
      },
    ),
    output: "cba,6,undefined,A,3,9\n",
  },
  {
    name: "an external can name a Gleam function, and a decoder can be run from JavaScript",
    files: {
      "src/app.gleam": showing(
        external("../gleam_stdlib/gleam/string.mjs", "loud(text: String) -> String", "uppercase") +
          external("../gleam_stdlib/gleam/function.mjs", "erase(value: a) -> decode.Dynamic", "identity") +
          external("./ffi.mjs", "read(decoder: decode.Decoder(a)) -> Result(a, List(decode.DecodeError))"),
        [
          'loud("a")',
          'decode.run(erase(Ok(#(1, "b"))), decode.at([0, 1], decode.string))',
          'read(decode.at(["target", "value"], decode.int))',
          'read(decode.at(["target"], decode.string))',
        ],
        "gleam/dynamic/decode",
      ),
      "src/ffi.mjs": `import { run } from "../gleam_stdlib/gleam/dynamic/decode.mjs";
class Event { get target() { return { value: 5 }; } }
export const read = (decoder) => run(new Event(), decoder);`,
    },
    output: '"A"\nOk("b")\nOk(5)\nError([DecodeError(expected: "String", found: "Object", path: ["target"])])\n',
  },
  {
    name: "the standard library's own files",
    files: runningScript(`import { classify_dynamic, inspect, parse_int } from "../gleam_stdlib/gleam_stdlib.mjs";
import Dict, { from, get } from "../gleam_stdlib/dict.mjs";
import { new$ } from "../gleam_stdlib/gleam/dict.mjs";
export const run = () =>
  [classify_dynamic(1), inspect(parse_int("12")), new$() instanceof Dict, get(from([[1, "a"]]), 1)[0]].join();`),
    output: "Int,Ok(12),true,a\n",
  },
];
