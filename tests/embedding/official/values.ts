// Equality, identity and `Dynamic`, for values that cross to and from FFI files.
import { external, type Project, runningScript, showing } from "./project.ts";

const declaring = (...signatures: string[]) =>
  signatures
    .map((each) => external("./ffi.mjs", each, /^(same|erase|unerase)/.test(each) ? "pass" : undefined))
    .join("");

const PASS = "export const pass = (value) => value;\n";

/** Each is an expression of JavaScript, and then how it is shown and classified. */
const SHOWN = [
  ["null", "//js(null)", "Nil"],
  ["2 ** 60", "1152921504606847000", "Int"],
  ["1e-7", "1.0e-7", "Float"],
  ['{ a: [1.5, "\\n\\0"], b: undefined }', '//js({ "a": #(1.5, "\\n\\u{0000}"), "b": Nil })', "Object"],
  ["new Ok(toList([104, 105]))", 'Ok(charlist.from_string("hi"))', "Result"],
  ["new (class Node { self = this })()", '//js(Node { "self": //js(circular reference) })', "Object"],
  ['new TypeError("no")', "//js(TypeError: no)", "Object"],
  ["new Set([1])", "//js(Set(1))", "Object"],
  ["new Date(0)", '//js(Date("1970-01-01T00:00:00.000Z"))', "Object"],
  ["(a, b) => a", "//fn(a, b) { ... }", "Function"],
  ["new BitArray(Uint8Array.of(1, 255), 11)", "<<1, 7:size(3)>>", "BitArray"],
];

/** Pairs of expressions of JavaScript, and whether they are equal. */
const COMPARED: [string, string, boolean][] = [
  ['new Error("disk")', 'new Error("network")', false],
  ['new Error("disk")', 'new Error("disk")', true],
  ["new Set([1, 2])", "new Set([2, 1])", true],
  ["new Set([[1]])", "new Set([[1]])", false],
  ["new Map([[1, [0]], [2, 0]])", "new Map([[2, 0], [1, [0]]])", true],
  ["new Map([[1, 0]])", "new Map([[1, 1]])", false],
  ["new Date(1)", "new Date(2)", false],
  ["/a/g", "/a/", false],
  ["Uint8Array.of(1)", "Uint8Array.of(1)", true],
  ["Promise.resolve()", "Promise.resolve()", false],
  ["{ a: 1, b: 2 }", "{ b: 2, a: 1 }", true],
  ["{ equals: Boolean, n: 1 }", "{ equals: Boolean, n: 2 }", false],
  ["new Loose(1)", "new Loose(2)", true],
  ["new Array(2)", "new Array(3)", false],
  ["null", "undefined", false],
];

export const VALUES: Project[] = [
  {
    name: "values are equal by the official isEqual",
    files: {
      "src/app.gleam": showing(
        "pub type Foreign\n" + declaring("pairs() -> List(#(Foreign, Foreign))", "erase(value: a) -> dynamic.Dynamic"),
        [
          "list.map(pairs(), fn(pair) { pair.0 == pair.1 })",
          "list.map(pairs(), fn(pair) { erase([pair.0]) == erase([pair.1]) })",
        ],
        "gleam/dynamic",
        "gleam/list",
      ),
      "src/ffi.mjs": `import { toList } from "./gleam.mjs";
class Loose { constructor(n) { this.n = n; } equals() { return true; } }
${PASS}export const pairs = () => toList([${COMPARED.map(([one, other]) => `[${one}, ${other}]`).join()}]);`,
    },
    output: `[${COMPARED.map(([, , isEqual]) => (isEqual ? "True" : "False")).join(", ")}]\n`.repeat(2),
  },
  {
    name: "the host's values are shown and classified as the official library does",
    files: {
      "src/app.gleam": `import gleam/dynamic.{type Dynamic}
import gleam/io
import gleam/list
import gleam/string
pub type Foreign
${declaring("values() -> List(#(Foreign, Dynamic))")}
pub fn main() {
  use #(foreign, data) <- list.each(values())
  io.println(string.inspect(foreign) <> " " <> dynamic.classify(data))
}`,
      "src/ffi.mjs": `import { BitArray, Ok, toList } from "./gleam.mjs";
export const values = () => toList([${SHOWN.map(([code]) => code).join()}].map((value) => [value, value]));`,
    },
    output: SHOWN.map(([, text, kind]) => `${text} ${kind}\n`).join(""),
  },
  {
    name: "a Dynamic holds any value, and gives it back",
    files: {
      "src/app.gleam": showing(
        "pub type Person { Person(name: String, age: Int) }\n" +
          declaring(
            "erase(value: a) -> Dynamic",
            "unerase(value: Dynamic) -> a",
            "odd_values() -> List(Dynamic)",
            "are_odd_values(values: List(Dynamic)) -> Bool",
            "anything() -> a",
            "json(value: a) -> String",
          ),
        [
          "are_odd_values(odd_values())",
          "list.map(odd_values(), fn(data) { decode.run(data, decode.optional(decode.float)) |> result.is_ok })",
          'Person(..unerase(erase(Person("Ada", 36))), age: 37)',
          'decode.run(erase(Person("Ada", 36)), decode.at(["age"], decode.int))',
          'decode.run(erase(Person("Ada", 36)), decode.dict(decode.string, decode.dynamic))',
          "decode.run(erase(option.None), decode.optional(decode.int))",
          'decode.run(erase(dict.from_list([#("a", 1)])), decode.dict(decode.string, decode.int))',
          "decode.run(erase([1, 2]), decode.list(decode.int))",
          "decode.run(erase([1, 2]), decode.at([1], decode.int))",
          "{ unerase(erase(fn(n) { n + 1 })) }(1) + 0",
          "json(anything())",
          "json(dynamic.array([dynamic.int(1), erase(Ok(2))]))",
        ],
        "gleam/dict",
        "gleam/dynamic.{type Dynamic}",
        "gleam/dynamic/decode",
        "gleam/list",
        "gleam/option",
        "gleam/result",
      ),
      "src/ffi.mjs": `import { toList } from "./gleam.mjs";
const odd = [null, undefined, -0, 2 ** 70, "\\ud800", Uint8Array.of(1), Symbol()];
${PASS}export const odd_values = () => toList(odd);
export const are_odd_values = (values) => [...values].every((value, index) => Object.is(value, odd[index]));
export const anything = () => [null];
export const json = (value) => JSON.stringify(value).replaceAll('"', "");`,
    },
    output: `True
[True, True, True, True, False, False, False]
Person(name: "Ada", age: 37)
Ok(36)
Error([DecodeError(expected: "Dict", found: "Object", path: [])])
Error([DecodeError(expected: "Int", found: "Object", path: [])])
Ok(dict.from_list([#("a", 1)]))
Ok([1, 2])
Ok(2)
2
"[null]"
"[1,{0:2}]"
`,
  },
  {
    name: "a function is itself each time that it crosses, and no other",
    files: {
      "src/app.gleam": `import gleam/int
import gleam/io
import gleam/string
${declaring("distinct(functions: List(a)) -> Int", "same(value: a) -> a", "own() -> fn(Int) -> Int", "is_own(f: fn(Int) -> Int) -> Bool", "toggle(f: fn(Int) -> Int) -> Int", "arity(f: a) -> Int")}
fn named(n: Int) { n }
const held = [named, named]
fn adder(n: Int) { fn(m) { n + m } }
fn constant() { fn(_: Int) { 0 } }
pub fn main() {
  let add = adder(1)
  let zero = constant()
  io.println(string.inspect([
    distinct([add, add, zero, zero]),
    distinct([adder(1), adder(1)]),
    distinct([constant(), constant()]),
    distinct([named, ..held]),
    distinct([int.add, int.add, int.subtract]),
    distinct([own(), own()]),
    toggle(add),
    toggle(zero),
    toggle(add),
    toggle(same(zero)),
    arity(fn(a: Int, _: Nil) { a }),
  ]))
  io.println(string.inspect(#(same(add) == add, is_own(own()), own() == own(), same(own())(2), same(add)(2))))
}`,
      "src/ffi.mjs": `${PASS}const listeners = new Set(), square = (n) => n * n;
export const distinct = (functions) => new Set(functions).size;
export const own = () => square;
export const is_own = (f) => f === square;
export const arity = (f) => f.length;
export const toggle = (f) => (listeners.delete(f) || listeners.add(f), listeners.size);`,
    },
    output: "[2, 2, 2, 1, 2, 1, 1, 2, 1, 0, 2]\n#(True, True, True, 4, 3)\n",
  },
  {
    name: "the prelude's functions for bit arrays and errors",
    files: runningScript(`import * as prelude from "./gleam.mjs";
const { bitArraySliceToFloat, bitArraySliceToInt, sizedFloat, sizedInt, toBitArray, UtfCodepoint } = prelude;
const bits = toBitArray([sizedInt(5, 3, true), sizedInt(-300, 12, false), sizedFloat(0.1, 16, true), sizedFloat(2.5, 32, false)]);
const smile = new UtfCodepoint(0x1f600);
export const run = () => [
  [bits.bitSize, ...bits.rawBuffer],
  [bitArraySliceToInt(bits, 0, 3, true, false), bitArraySliceToInt(bits, 3, 15, false, true)],
  [bitArraySliceToFloat(bits, 15, 31, true), bitArraySliceToFloat(bits, 31, 63, false)],
  [...sizedInt(2 ** 40 + 1, 48, true), ...sizedFloat(70000, 16, true), ...sizedFloat(6e-8, 16, false)],
  [...prelude.codepointBits(smile), ...prelude.codepointToUtf16(smile, true), ...prelude.codepointToUtf32(smile, false)],
  [...prelude.stringToUtf16("é", false), ...prelude.stringToUtf32("é", true)],
  Object.entries(prelude.makeError("todo", "a.gleam", "a", 1, "f", "later", { extra: 2 })),
].join("\\n");`),
    output: `63,186,156,92,204,0,0,64,128
5,-300
0.0999755859375,2.5
1,0,0,0,0,1,124,0,1,0
240,159,152,128,216,61,222,0,0,246,1,0
233,0,0,0,0,233
gleam_error,todo,file,a.gleam,module,a,line,1,function,f,fn,f,extra,2
`,
  },
];
