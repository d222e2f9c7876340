// `xo repl`, from a pipe and through a pseudo-terminal.
import assert from "node:assert/strict";
import { assertPrints } from "../commands/common.ts";
import { assertContains, assertStatus, group, type Scratch } from "../runner/harness.ts";
import { nativeCompiler, type Outcome } from "../runner/process.ts";
import { tryTerminal } from "./terminal.ts";

const test = group("native/repl");

/** In a transcript, `> ` starts a line that is typed, and `! ` one that standard error must have, in that order. */
async function follow(scratch: Scratch, transcript: string, args: string[] = []): Promise<Outcome> {
  const lines = transcript.trim().split("\n");
  const marked = (mark: string) => lines.filter((line) => line.startsWith(mark)).map((line) => line.slice(2));
  const outcome = await scratch.native(["repl", ...args], { input: `${marked("> ").join("\n")}\n` });
  const printed = lines.filter((line) => !/^[>!] /.test(line));
  assert.equal(outcome.stdout, printed.map((line) => `${line}\n`).join(""), `${outcome.stdout}\n${outcome.stderr}`);
  assert.match(outcome.stderr, new RegExp(marked("! ").map(RegExp.escape).join("[^]*") || "^$"));
  assertStatus(outcome, 0);
  return outcome;
}

test("a type that is declared again is told apart from the earlier one", async (scratch) => {
  await follow(
    scratch,
    `
> type Coin { Heads }
> let old = Heads
old = Heads : Coin
> type Coin { Tails }
> [Tails, old]
! expected \`Coin\`, found \`Coin/2\`
! this is \`Coin/2\`
`,
  );
});

test("processes live from one entry to the next", async (scratch) => {
  await follow(
    scratch,
    `
> import gleam/erlang/process
> import gleam/otp/actor
> fn count(total, reply) { process.send(reply, total)  actor.continue(total + 1) }
count : fn(Int, process.Subject(Int)) -> actor.Next(Int, a)
> let counter = { let assert Ok(started) = actor.new(1) |> actor.on_message(count) |> actor.start  fn() { process.call(started.data, 1000, fn(reply) { reply }) } }
counter = //fn() { ... } : fn() -> Int
> counter()
1 : Int
> process.receive_forever(process.new_subject()) + 1
! every process is waiting
> { process.spawn_unlinked(fn() { panic as "aside" })  process.sleep(1)  counter() }
! panic: aside
2 : Int
`,
  );
});

test("Ints are exact at any size", async (scratch) => {
  await follow(
    scratch,
    `
> const big = 99_999_999_999_999_999_999
big = 99999999999999999999 : Int
> let square = big * big
square = 9999999999999999999800000000000000000001 : Int
> square / big - big
0 : Int
`,
  );
});

test("entries bind names, and show values with their types", async (scratch) => {
  await follow(
    scratch,
    `
> 1 + 2
3 : Int
> import gleam/list.{map}
> import gleam/string
> let #(x, name) = #(2, "é")
x = 2 : Int
name = "é" : String
> fn scale(n) { n * x }
scale : fn(Int) -> Int
> let x = x + 10
x = 12 : Int
> map([x], scale) |>
>   list.reverse
[24] : List(Int)
> type Shape {
>   Circle(radius: Float)
>   Dot
> }
> const shapes = list.repeat(Circle(1.0), 2)
shapes = [Circle(1.0), Circle(1.0)] : List(Shape)
> let mut total = 0
total = 0 : Int
> for _ in shapes { total = total + 1 }
> total
2 : Int
> string.length("two
> lines (")
11 : Int
> :type list.map
fn(List(a), fn(a) -> b) -> List(b)
> :t panic as "not run"
a
`,
  );
});

test("a value keeps its meaning as the program grows", async (scratch) => {
  await follow(
    scratch,
    `
> import gleam/dict
> import gleam/int
> let none = dict.new()
none = dict.from_list([]) : dict.Dict(a, b)
> #(dict.insert(none, 1, "a"), dict.insert(none, "b", 2.0))
#(dict.from_list([#(1, "a")]), dict.from_list([#("b", 2.0)])) : #(dict.Dict(Int, String), dict.Dict(String, Float))
> let same = fn(x) { x }
same : fn(a) -> a
> #(same(1), same("one"))
#(1, "one") : #(Int, String)
> let mut items = []
! error[unsettled-type]
> fn equal(f: fn(Int) -> Int, g) { f == g }
equal : fn(fn(Int) -> Int, fn(Int) -> Int) -> Bool
> let flip = int.bitwise_not
flip = //fn(a) { ... } : fn(Int) -> Int
> equal(flip, int.bitwise_not)
True : Bool
> fn adder(n) { fn(x) { x + n } }
adder : fn(Int) -> fn(Int) -> Int
> #(equal(adder(1), adder(1)), equal(adder(1), adder(2)), equal(adder(1), flip))
#(True, False, False) : #(Bool, Bool, Bool)
> let kept = [int.to_string(7)]
kept = ["7"] : List(String)
> int.range(0, 300_000, 0, fn(sum, n) { sum + dict.size(dict.insert(none, n, kept)) })
300000 : Int
> kept
["7"] : List(String)
`,
  );
});

test("traits, effects and sized numbers carry from one entry to the next", async (scratch) => {
  await follow(
    scratch,
    `
> import gleam/list
> import xo/array
> import xo/bits
> let mut byte: U8 = 250
byte = 250 : U8
> byte = byte + 10
> #(byte, I8(200), F32(0.1), bits.not(U64(byte)))
#(4, -56, 0.10000000149011612, 18446744073709551611) : #(U8, I8, F32, U64)
> byte + 300
! error[literal-out-of-range]
> let levels = array.new(2, I16(-1))
levels = array.from_list([-1, -1]) : array.Array(I16)
> levels[1] = 32_767 + levels[0] * -2
> levels[1]
-32767 : I16
> trait Size(a) { fn size(value: a) -> Int }
> fn total(items) { list.fold(items, 0, fn(sum, item) { sum + size(item) }) }
total : fn(List(a)) -> Int where Size(a)
> total([1])
! error[missing-impl]
> impl Size(Int) { fn size(n) { n } }
> impl Size(List(a)) where Size(a) { fn size(items) { total(items) } }
> impl Size(Int) { fn size(_) { 0 } }
! error[duplicate-impl]
> impl Size(Bool) { fn size(_) { 1 } }  assert total([True]) == 0 as "taken back"
! taken back
> impl Size(Bool) { fn size(_) { 10 } }
> const six = total([[1, 2], [3]])
six = 6 : Int
> total([True, False]) + six
26 : Int
> effect Ask { fn ask() -> Int }
> fn twice() { ask() + ask() }
twice : fn() -> Int
> :type twice()
Int
> 1
1 : Int
> twice()
! error[unhandled-effect]
> twice() + 1
! error[unhandled-effect]
> handle { twice() } with Ask { fn ask() { size(21) } }
42 : Int
`,
  );
});

test("a fault keeps the earlier bindings, and no effect runs twice", async (scratch) => {
  scratch.write("noisy.xo", 'import gleam/io\nio.println("loaded")\npub fn one() { 1 }\n');
  scratch.write("broken.xo", 'panic as "cannot start"\npub fn two() { 2 }\n');
  scratch.write("grows.gleam", "pub fn a(x: t) -> Int { b([x]) }\n\npub fn b(x: u) -> Int { a(x) }\n");
  await follow(
    scratch,
    `
> import noisy
loaded
> let x = noisy.one()
x = 1 : Int
> let x = x + "two"
! error[type-mismatch]
! entry-3.xo:1:
> let x = panic as "no"
! entry-4.xo:1: panic: no
> let x = )
! error[
> import broken
! broken.xo:1: panic: cannot start
> broken.two()
! error[module-not-imported]
> const bad = 1 / x
! error[global-in-constant]
> const bad = { assert noisy.one() == 2 }
! error[failed-constant]
> import grows
> #(grows.a(1), [x])
! error[polymorphic-recursion]
> :what
! there is no command \`:what\`
> import noisy as again
> [x + again.one()]
[2] : List(Int)
`,
  );
});

test("an entry with an error leaves no module, impl or type behind", async (scratch) => {
  scratch.write("late.gleam", "pub type Late { Late }\n");
  await follow(
    scratch,
    `
> trait Name(a) { fn name(value: a) -> String }
> impl Name(Int) { fn name(_) { 1 } }
! error[type-mismatch]
> name(1)
! error[missing-impl]
> import late.{Absent}
! error[unknown-module-member]
> impl Name(Int) { fn name(_) { "number" } }
> import late
> #(name(1), late.Late)
#("number", Late) : #(String, late.Late)
`,
  );
});

test("it loads files, and imports the project's modules", async (scratch) => {
  scratch.write("gleam.toml", 'name = "app"\n');
  scratch.write("src/app/maths.gleam", "pub fn square(n) { n * n }\n");
  scratch.write("src/app.gleam", "import app/maths\n\nfn secret() { maths.square(7) }\n");
  scratch.write("scripts/set up.xo", "import helper\r\nlet ready = helper.yes\r\n");
  scratch.write("scripts/helper.gleam", "pub const yes = True\n");
  const transcript = `
secret : fn() -> Int
> secret() + maths.square(1)
50 : Int
> :load scripts/set up.xo
ready = True : Bool
> :load missing.xo
! cannot read \`missing.xo\`
`;
  await follow(scratch, transcript, ["src/app.gleam"]);
  await follow(scratch, "> import app/maths\n> maths.square(3)\n9 : Int");
});

test("`:quit` and `return` end it, and an unfinished entry is an error", async (scratch) => {
  const repl = (input: string) => scratch.native(["repl"], { input });
  assertPrints(await repl("1\r\n:quit\r\n2\r\n"), "1 : Int\n");
  assert.deepEqual(await repl("return 3\n4\n"), { status: 3, stdout: "", stderr: "" });
  assertContains((await repl("[1,\n")).stderr, "error[");
});

test("a terminal has editing, completion, history and Ctrl-C", (scratch) => tryTerminal(scratch, nativeCompiler));

test("`it` is the last value, unless it has been declared", async (scratch) => {
  await follow(
    scratch,
    `
> 6 * 7
42 : Int
> fn earlier() { it }
earlier : fn() -> Int
> [it, it * 10]
[42, 420] : List(Int)
> panic
! panic
> #(it, earlier())
#([42, 420], 42) : #(List(Int), Int)
> []
[] : List(a)
> #([1, ..it], ["a", ..it])
#([1], ["a"]) : #(List(Int), List(String))
> let it = "mine"
it = "mine" : String
> 1
1 : Int
> it
"mine" : String
`,
  );
});

test("a line that starts with a pipe goes on with the entry before it", async (scratch) => {
  await follow(
    scratch,
    `
> import gleam/list
> let assert [total] = [1, 2]
>   |> list.map(fn(n) { n * 10 })
>   |> list.drop(1)
total = 20 : Int
> [total]
[20] : List(Int)
> 
> |> list.length
1 : Int
`,
  );
});

test(":doc shows what is declared, imported or only importable", async (scratch) => {
  scratch.write(
    "shapes.gleam",
    "//// Flat things.\n\n/// Has corners.\npub type Box {\n  /// Makes one.\n  Box(side: Int)\n}\n",
  );
  await follow(
    scratch,
    `
> :doc array.length
fn length(array: Array(a)) -> Int

The number of elements, in constant time.
> :doc shapes
import shapes

Flat things.

Box
> import shapes.{type Box, Box}
> :d Box
type Box {
  Box(side: Int)
}

Has corners.

Box(side: Int) -> Box

Makes one.
> :doc shapes.absent
! there is nothing named \`shapes.absent\`
> :doc no such thing
! there is nothing named
`,
  );
});

test(":reload reads the imported modules and the loaded files again", async (scratch) => {
  scratch.write("rate.gleam", "pub const tax = 1\n");
  scratch.write("price.gleam", "import rate\n\npub fn total() {\n  rate.tax\n}\n");
  scratch.write("tools.gleam", "fn hidden() {\n  1\n}\n");
  await follow(
    scratch,
    `
> import xo/file
> import price.{total}
> :load tools.gleam
hidden : fn() -> Int
> let old = total
old = //fn() { ... } : fn() -> Int
> #(file.write("rate.gleam", "pub const tax = 2"), file.write("tools.gleam", "fn hidden() { 3 }"))
#(Ok(Nil), Ok(Nil)) : #(Result(Nil, file.Error), Result(Nil, file.Error))
> :reload
hidden : fn() -> Int
> #(old(), total(), price.total(), hidden())
#(1, 2, 2, 3) : #(Int, Int, Int, Int)
> file.write("rate.gleam", "pub const tax = ")
Ok(Nil) : Result(Nil, file.Error)
> :reload
! syntax-error
hidden : fn() -> Int
> total()
2 : Int
`,
  );
});
