// The archive of the native programs, unpacked somewhere else.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { assertStatus, group } from "../runner/harness.ts";
import { root, succeed } from "../runner/process.ts";
import { tryTemplates } from "../tools/templates.ts";

const test = group("distribution");

test("the archive works elsewhere, with a bare environment", async (scratch) => {
  const archive = (await succeed(path.join(root, "dev"), ["archive", scratch.directory])).trim();
  scratch.write("hello.gleam", 'import gleam/io\n\npub fn main() {\n  io.println("moved")\n}\n');
  scratch.write(
    "services.xo",
    `@external(erlang, "zlib", "gzip")
fn gzip(bytes: BitArray) -> BitArray
@external(erlang, "esqlite3_nif", "open")
fn open(path: List(Int)) -> Result(a, Int)
gzip(<<>>)
let assert Ok(_) = open([])
`,
  );
  const outcome = await scratch.shell(`
    set -e
    mkdir 'some place' && tar -xf '${archive}' -C 'some place' --strip-components 1 && cd 'some place'
    bare() { env -i PATH=/usr/bin:/bin HOME="$PWD" "$@"; }
    bare bin/xo build -O2 ../hello.gleam && bare ./hello
    bare bin/xo run --jit ../hello.gleam
    bare bin/xo run --vm ../hello.gleam
    bare XO_NODE='${process.execPath}' bin/xo-wasm run -O2 ../hello.gleam
    bare bin/xo-wasm run --vm ../hello.gleam
    bare TERM=xterm LD_DEBUG=libs LD_DEBUG_OUTPUT=../loaded script -qec 'bin/xo-wasm repl' /dev/null <<<':quit' >../typed
    cat ../loaded.* >../loaded
    bare bin/xo run --jit ../services.xo && bare bin/xo-wasm run --vm ../services.xo || exit
    for service in tls http zlib sqlite ciphers; do bare ldd lib/xo/xo_$service.so; done >../services
    test -f lib/aarch64-linux-gnu/libxo_runtime.a
    bare ldd bin/* >../libraries`);
  assertStatus(outcome, 0);
  assert.equal(outcome.stdout, "moved\n".repeat(5));
  assert.match(scratch.read("typed").toString(), /xo> /);
  for (const library of ["libedit", "libncurses", "libtinfo"])
    assert.match(
      scratch.read("loaded").toString(),
      RegExp(`calling init: .*some place/bin/../lib/xo/(\\./)*${library}`),
    );
  const linked = scratch.read("libraries").toString() + scratch.read("services").toString();
  const places = [...linked.matchAll(/=> (.*)/g)].map(([, place]) => place);
  const tools = { "xo-wasm": scratch.path("some place/bin/xo-wasm"), xo: scratch.path("some place/bin/xo") };
  await tryTemplates(scratch.path("empty"), tools);
  assert.ok(fs.existsSync(scratch.path("some place/share/xo/packages/xo/src/xo/array.gleam")));
  assert.ok(places.some((place) => place.includes("some place/bin/../lib/xo/libbinaryen")));
  for (const place of places) assert.match(place, /^\/(usr\/)?lib|\/some place\//);
});
