// A program needs a library of the system's only if it reaches it, and says which package has a missing one.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { assertContains, assertStatus, group, type Scratch } from "../runner/harness.ts";
import { compiler } from "../runner/process.ts";

const test = group("system/libraries");

/** Every program has all of it, and reaches a part. */
const USES = `-module(uses).
-export([nothing/0, zlib/0, sqlite/0, ciphers/0]).
nothing() -> io:put_chars("done").
ciphers() -> _ = crypto:crypto_one_time(aes_128_ecb, <<1:128>>, <<2:128>>, true), io:put_chars("done").
zlib() -> io:put_chars(zlib:gunzip(zlib:gzip("done"))).
sqlite() -> {ok, Db} = esqlite3_nif:open(""), ok = esqlite3_nif:exec(Db, "select 1"), nothing().
`;

const LIBRARIES = [
  { service: "zlib", name: "zlib", file: "libz.so.1", shared: "zlib1g", archive: "zlib1g-dev" },
  { service: "sqlite", name: "SQLite 3", file: "libsqlite3.so.0", shared: "libsqlite3-0", archive: "libsqlite3-dev" },
  { service: "ciphers", name: "OpenSSL 3", file: "libcrypto.so.3", shared: "libssl3", archive: "libssl-dev" },
];
const ANY_FILE = /\blib(?:z|sqlite3|ssl|crypto|curl)\.so\.\d+/g;
const ANY_SERVICE = /^(?:zlib|sqlite|tls|http|ciphers)$/;

/** A C compiler that looks for each of these libraries under a name that none has. */
const FORGETFUL_LINKER = `#!/bin/bash
words=("\${@/#-l:lib/-l:gone-lib}")
words=("\${words[@]/#-lz/-lgone-z}")
words=("\${words[@]/#-lcrypto/-lgone-crypto}")
clang "\${words[@]/#-lsqlite3/-lgone-sqlite3}" "-fuse-ld=$LINKER" 2>&1 | sed s/gone-//g >&2
exit "\${PIPESTATUS[0]}"
`;

function writeProgram(scratch: Scratch, use: string): void {
  scratch.write("uses.erl", USES);
  scratch.write("main.gleam", `@external(erlang, "uses", "${use}")\npub fn main() -> Nil\n`);
}

async function neededBy(scratch: Scratch, flags: string): Promise<string[]> {
  const outcome = await scratch.shell(`"$NATIVE" build -O0 ${flags} main.gleam && ./main`);
  assertStatus(outcome, 0);
  assert.equal(outcome.stdout, "done");
  return [...new Set(scratch.read("main").toString("latin1").match(ANY_FILE))];
}

for (const { service, file } of [{ service: "nothing", file: undefined }, ...LIBRARIES]) {
  test(`a program that reaches ${service} needs no more`, async (scratch) => {
    writeProgram(scratch, service);
    assert.deepEqual(await neededBy(scratch, ""), file ? [file] : []);
    const imports = WebAssembly.Module.imports(new WebAssembly.Module(await scratch.build("-O0", "main.gleam")));
    const services = imports.map(({ name }) => name).filter((name) => ANY_SERVICE.test(name));
    assert.deepEqual(services, file ? [service] : []);
  });
}

test("run's script does not name what Node would load for it at every start", async (scratch) => {
  writeProgram(scratch, "nothing");
  scratch.write("show", '#!/bin/sh\necho "$@"\n');
  fs.chmodSync(scratch.path("show"), 0o755);
  const { stdout } = await scratch.xo(["run", "main.gleam"], { env: { XO_NODE: scratch.path("show") } });
  assertContains(stdout, "node:wasi");
  assert.doesNotMatch(stdout, /\bcrypto\b/);
});

test("the compiler needs none of them", async (scratch) => {
  const outcome = await scratch.shell(`readelf -d "$XO"`);
  assertStatus(outcome, 0);
  assert.equal(outcome.stdout.match(ANY_FILE), null);
});

test("--static takes zlib in", async (scratch) => {
  writeProgram(scratch, "zlib");
  assert.deepEqual(await neededBy(scratch, "--static"), []);
});

for (const { service, name, file, shared, archive } of LIBRARIES) {
  test(`the linker's want of ${name} names its package`, async (scratch) => {
    writeProgram(scratch, service);
    scratch.write("linker", FORGETFUL_LINKER);
    fs.chmodSync(scratch.path("linker"), 0o755);
    for (const [LINKER, flags, wanted] of [["bfd", [], shared] as const, ["lld", ["--static"], archive] as const]) {
      const env = { XO_CLANG: scratch.path("linker"), LINKER };
      const outcome = await scratch.native(["build", "-O0", ...flags, "main.gleam"], { env });
      assertStatus(outcome, 1);
      assertContains(outcome.stderr, `this program needs ${name}, which the linker cannot find`);
      assertContains(outcome.stderr, `Debian's package is ${wanted}\n`);
    }
  });

  test(`the VM's want of ${name} names its package`, async (scratch) => {
    writeProgram(scratch, service);
    // A copy of the compiler, beside a copy of the service that asks for a file that no system has.
    const object = `lib/xo/xo_${service}.so`;
    const bytes = fs.readFileSync(path.join(compiler, "../..", object), "latin1");
    const missing = file.replace("lib", "no-");
    scratch.write(object, Buffer.from(bytes.replaceAll(file, missing), "latin1"));
    const outcome = await scratch.shell('mkdir bin && cp "$XO" bin/xo-wasm && bin/xo-wasm run --vm main.gleam');
    assertStatus(outcome, 101);
    assertContains(outcome.stderr, `error: this program needs ${name}: ${missing}`);
    assertContains(outcome.stderr, `Debian's package is ${shared}\n`);
  });
}
