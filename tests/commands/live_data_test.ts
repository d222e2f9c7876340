// Memory follows the live data: parts do not keep their wholes alive, and empty pages serve again or are given back.
import assert from "node:assert/strict";
import { PACKAGES } from "../polyfills/common.ts";
import { assertStatus, group, type Scratch } from "../runner/harness.ts";
import { assertPrints, limitedNode } from "./common.ts";

const test = group("commands/live data");

const STATUS = `import gleam/int
import gleam/string
import xo/file

pub fn megabytes(label: String) -> Int {
  let assert Ok(status) = file.read("/proc/self/status")
  let assert Ok(#(_, rest)) = string.split_once(status, label <> ":")
  let assert Ok(#(number, _)) = string.split_once(rest, "kB")
  let assert Ok(kilobytes) = int.parse(string.trim(number))
  kilobytes / 1024
}
`;

const MEASURED = `import main
import status

pub fn main() {
  let before = status.megabytes("VmRSS")
  main.main()
  assert status.megabytes("VmHWM") - before < 48
}
`;

/** Each runs `main.xo`, and fails if that takes more than 48 MiB. */
const ENGINES = {
  linear: `${limitedNode("--wasm-max-mem-pages=768")} && XO_NODE=./limited "$XO" run --check-leaks plain.xo`,
  gc: `${limitedNode("--max-old-space-size=48")} && XO_NODE=./limited "$XO" run --gc -O2 plain.xo`,
  native: '"$NATIVE" run -O1 --check-leaks measured.gleam',
  vm: '"$NATIVE" run --vm measured.gleam',
};

async function assertSmall(scratch: Scratch, engine: string, source: string, input = "true"): Promise<void> {
  scratch.write("main.xo", source);
  scratch.write("status.xo", STATUS);
  scratch.write("plain.xo", "import main\nmain.main()\n");
  scratch.write("measured.gleam", MEASURED);
  assertPrints(await scratch.shell(`{ ${input}; } | { ${engine} -I ${PACKAGES}; }`), "");
}

// Each way is given 400 pages of 200 KB.
const PARTS = String.raw`import gleam/bit_array
import gleam/dynamic/decode
import gleam/int
import gleam/json
import gleam/list
import gleam/regexp
import gleam/result
import gleam/string

fn keep(expected: a, cut: fn(String) -> a) {
  let body = string.repeat("0123456789abcdef", 12_500)
  let kept = int.range(0, 400, [], fn(kept, _) { [cut(string.concat(["é title\n", body, "\nend"])), ..kept] })
  assert list.all(kept, fn(part) { part == expected })
}

fn skip(text: String) -> String {
  case text {
    "é title\n" <> rest | "0123456789abcdef" <> rest -> skip(rest)
    _ -> text
  }
}

fn skip_bits(bits: BitArray) -> BitArray {
  case bits {
    <<_:bytes-size(1000), rest:bytes>> -> skip_bits(rest)
    _ -> bits
  }
}

pub fn main() {
  keep(Ok("é title"), fn(page) { string.split_once(page, "\n") |> result.map(fn(pair) { pair.0 }) })
  keep(Ok("nd"), fn(page) { string.split_once(page, "\ne") |> result.map(fn(pair) { pair.1 }) })
  keep(Ok("end"), fn(page) { list.last(string.split(page, "\n")) })
  keep("title", string.slice(_, 2, 5))
  keep(Ok("é"), string.first)
  keep("\nend", string.crop(_, "\ne"))
  keep("end", string.drop_start(_, 200_009))
  keep("\nend", skip)
  keep(Ok(<<"title">>), fn(page) { bit_array.slice(<<page:utf8>>, 3, 5) })
  keep(<<"cdef">>, fn(page) {
    let assert <<_:bytes-size(5), tail:bytes-size(4), _:bytes>> = skip_bits(bit_array.from_string(page))
    tail
  })
  keep(<<0x3A9:size(12)>>, fn(page) {
    let assert <<_:size(4), field:bits-size(12), _:bits>> = bit_array.from_string(page)
    field
  })
  keep(Ok("n1"), fn(page) {
    let source = "[\"n1\", \"" <> string.slice(page, 8, 200_000) <> "\"]"
    let assert Ok(value) = json.decode_to_dynamic(bit_array.from_string(source))
    decode.run(value, decode.at([0], decode.string))
  })
  let assert Ok(title) = regexp.do_compile("^é (t\\w+)", regexp.Options(False, False))
  keep(["é title"], fn(page) { list.map(regexp.do_scan(title, page), fn(match) { match.text }) })
}
`;

const LINES = `import gleam/list
import xo/process

pub fn main() {
  let mut kept = []
  for number in 0..99_999 {
    let assert Ok(line) = process.read_line()
    if number % 50 == 0 { kept = [line, ..kept] }
  }
  assert list.length(kept) == 2000 && list.length(list.unique(kept)) == 1
}
`;

const PHASES = `import gleam/int
import gleam/list
import gleam/string

pub fn main() {
  let mut size = 40
  while size < 3_000_000 {
    let pad = string.repeat("x", size)
    let batch = int.range(0, 6_000_000 / size, [], fn(batch, _) { [string.concat([pad, "y"]), ..batch] })
    assert list.all(batch, fn(text) { string.byte_size(text) == size + 1 && string.ends_with(text, "xy") })
    size = size * 5 / 4
  }
}
`;

const HISTORY = `import gleam/dict
import gleam/int
import gleam/list

pub fn main() {
  let mut versions = []
  let mut latest = dict.new()
  for number in 1..20_000 {
    latest = dict.insert(latest, int.to_string(number), "value")
    versions = [latest, ..versions]
  }
  assert list.fold(versions, 0, fn(sum, version) { sum + dict.size(version) }) == 200_010_000
}
`;

for (const [name, engine] of Object.entries(ENGINES)) {
  test(`a short part does not keep its whole alive, on ${name}`, (scratch) => assertSmall(scratch, engine, PARTS));
  test(`a line does not keep the input alive, on ${name}`, (scratch) =>
    assertSmall(scratch, engine, LINES, "head -n 100000 <(yes $(printf %0999d 7))"));
}

for (const name of ["linear", "native"] as const) {
  test(`pages serve other sizes, on ${name}`, (scratch) => assertSmall(scratch, ENGINES[name], PHASES));
  test(`old versions of a dict are small, on ${name}`, (scratch) => assertSmall(scratch, ENGINES[name], HISTORY));
}

test("a native program gives back what it drops", async (scratch) => {
  scratch.write("status.xo", STATUS);
  scratch.write(
    "main.xo",
    `import gleam/dict
    import gleam/int
    import gleam/io
    import gleam/list
    import gleam/string
    import status
    fn report(build: fn() -> a, size: fn(a) -> Int) {
      let value = build()
      let during = status.megabytes("VmRSS")
      assert size(value) > 0
      io.println(int.to_string(during) <> " " <> int.to_string(status.megabytes("VmRSS")))
    }
    let pad = string.repeat("x", 3000)
    report(fn() { list.repeat(#(1, 2, 3, 4), 8_000_000) }, list.length)
    report(fn() { string.repeat(pad, 120_000) }, string.byte_size)
    report(fn() { int.range(0, 700_000, dict.new(), fn(all, key) {
      dict.insert(all, int.to_string(key), string.repeat("x", 400))
    }) }, fn(all) { list.length(dict.keys(all)) })`,
  );
  const outcome = await scratch.native(["run", "-O1", "--check-leaks", "main.xo"]);
  assertStatus(outcome, 0);
  const verdicts = outcome.stdout.match(/.+/g)?.map((line) => {
    const [during, after] = line.split(" ").map(Number);
    return during > 300 && after < 50 ? "given back" : line;
  });
  assert.deepEqual(verdicts, Array(3).fill("given back"));
});
