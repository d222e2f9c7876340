// Servers under `jco serve`, and the client, all on the loopback address.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { assertContains, assertStatus, group, type Scratch } from "../runner/harness.ts";
import { JCO, runCommand, transpile } from "../runner/jco.ts";
import { root, start } from "../runner/process.ts";
import { build } from "./common.ts";

const test = group("components/http");

async function listen(answer?: http.RequestListener): Promise<[http.Server, number]> {
  const server = http.createServer(answer).listen(0, "127.0.0.1");
  await once(server, "listening");
  return [server, (server.address() as AddressInfo).port];
}

async function freePort(): Promise<number> {
  const [server, port] = await listen();
  await once(server.close(), "close");
  return port;
}

/** Serves `out.wasm` while `use` runs, and gives what the server printed as errors. */
async function serving(scratch: Scratch, use: (origin: string) => Promise<void>): Promise<string> {
  const port = await freePort();
  const args = ["serve", "--host", "127.0.0.1", "--port", `${port}`, "--jco-dir", scratch.path("served"), "out.wasm"];
  // jco starts the server as a child, so it is ended with its whole group.
  const server = start(JCO, args, { cwd: scratch.directory, isGroup: true });
  const closed = once(server, "close");
  let errors = "";
  try {
    await new Promise((resolve, reject) => {
      server.stderr.on("data", (part: Buffer) => (errors += part.toString()).includes("listening") && resolve(null));
      void closed.then(() => reject(new Error(errors)));
    });
    await use(`http://127.0.0.1:${port}`);
  } finally {
    if (server.exitCode === null) process.kill(-server.pid!, "SIGKILL");
    await closed;
  }
  return errors;
}

async function ask(url: string, options?: RequestInit): Promise<[number, string]> {
  const response = await fetch(url, options);
  return [response.status, await response.text()];
}

const SERVER = `import gleam/bit_array
import gleam/erlang/process
import gleam/list
import gleam/result
import gleam/string
import xo/http.{type Request, type Response, Response}

pub fn handle(request: Request(BitArray)) -> Response(BitArray) {
  let assert [_, _, _, page, ..] = string.split(request.url, "/")
  case page {
    "echo" -> Response(201, [#("X-One", "1"), #("content-length", "3"), #("connection", "x")], request.body)
    "panic" -> panic as "too hot"
    "linked" -> {
      process.spawn(fn() { panic as "too cold" })
      process.sleep_forever()
      Response(200, [], <<>>)
    }
    "status" -> Response(42, [], <<>>)
    "header" -> Response(200, [#("x-split", "a\\r\\nb: c")], <<>>)
    "empty" -> Response(204, [], <<"ignored">>)
    "relay" -> {
      let assert Ok(url) = bit_array.to_string(request.body)
      let answers = process.new_subject()
      list.each(["/first", "/second"], fn(page) {
        process.spawn(fn() { process.send(answers, http.send(http.request(http.Get, url <> page))) })
      })
      let bodies = list.map([1, 2], fn(_) { result.map(process.receive_forever(answers), fn(answer) { answer.body }) })
      Response(200, [], <<string.inspect(list.sort(result.values(bodies), string.compare)):utf8>>)
    }
    _ -> Response(200, [], <<string.inspect(#(request.method, request.url, list.key_find(request.headers, "x-name"))):utf8>>)
  }
}
`;

test("a server answers requests, with large bodies, failures and requests of its own", async (scratch) => {
  await build(scratch, "server.gleam", SERVER, "-O2");
  // Neither is answered until both have come, so one process must not hold up the other.
  const waiting: (() => void)[] = [];
  const [upstream, port] = await listen((request, response) => {
    if (waiting.push(() => response.end(request.url)) === 2) for (const answer of waiting) answer();
  });
  const errors = await serving(scratch, async (origin) => {
    const shown = await ask(`${origin}/show?a=1`, { method: "PATCH", headers: { "X-Name": "Ada" } });
    assert.deepEqual(shown, [200, `#(Patch, "${origin}/show?a=1", Ok("Ada"))`]);
    const body = Buffer.from(Uint32Array.from({ length: 2_500_000 }, (_, index) => index).buffer);
    const echoed = await fetch(`${origin}/echo`, { method: "POST", body });
    assert.deepEqual([echoed.status, echoed.headers.get("x-one")], [201, "1"]);
    assert.equal(echoed.headers.get("content-length"), "10000000");
    assert.ok(body.equals(await echoed.bytes()));
    for (const page of ["panic", "linked", "status", "header"])
      assert.deepEqual(await ask(`${origin}/${page}`), [500, ""]);
    assert.deepEqual(await ask(`${origin}/empty`), [204, ""]);
    assert.deepEqual(await ask(`${origin}/show`, { method: "HEAD" }), [200, ""]);
    const relayed = await ask(`${origin}/relay`, { method: "POST", body: `http://127.0.0.1:${port}` });
    assert.deepEqual(relayed, [200, '["/first", "/second"]']);
  }).finally(() => upstream.close().closeAllConnections());
  assertContains(errors, "server.gleam:12: panic: too hot\n");
  assertContains(errors, "panic: too cold");
  assertContains(errors, "error: a response has an invalid status");
  assertContains(errors, "error: a response has an invalid header: x-split\n");
});

test("a handler may have the types of gleam_http", async (scratch) => {
  const methods = "Get Post Head Put Delete Trace Connect Options Patch Other(String)";
  const headers = "headers: List(#(String, String)), body: body";
  scratch.write("gleam/http.gleam", `pub type Method { ${methods} }\npub type Scheme { Http Https }`);
  scratch.write("gleam/http/response.gleam", `pub type Response(body) { Response(status: Int, ${headers}) }`);
  const request = (last: string) => `import gleam/http
import gleam/option.{type Option}
pub type Request(body) {
  Request(method: http.Method, ${headers}, scheme: http.Scheme, host: String, port: Option(Int), path: String, ${last})
}`;
  scratch.write("gleam/http/request.gleam", request("query: Option(String)"));
  const source = `import gleam/http/request.{type Request, Request}
import gleam/http/response
import gleam/string
pub fn handle(request: Request(a)) {
  response.Response(200, [], <<string.inspect(Request(..request, headers: [])):utf8>>)
}`;
  await build(scratch, "server.gleam", source);
  await serving(scratch, async (origin) => {
    const place = `Http, "127.0.0.1", Some(${new URL(origin).port})`;
    const put = await ask(`${origin}/a/b?c=d`, { method: "PUT", body: "hi" });
    assert.deepEqual(put, [200, `Request(Put, [], <<104, 105>>, ${place}, "/a/b", Some("c=d"))`]);
    assert.deepEqual(await ask(origin), [200, `Request(Get, [], <<>>, ${place}, "/", None)`]);
  });
  scratch.write("gleam/http/request.gleam", request("query: String"));
  assertContains((await scratch.xo(["build", "--component", "server.gleam"])).stderr, "this version of gleam_http");
});

test("the example serves its pages", async (scratch) => {
  await build(scratch, "server.gleam", fs.readFileSync(path.join(root, "examples/http/server.gleam"), "utf8"), "-Oz");
  await serving(scratch, async (origin) => {
    assert.deepEqual(await ask(`${origin}/hello/Ad%C3%A1`), [200, "Hello, Adá!\n"]);
    assert.deepEqual(await ask(`${origin}/size`, { method: "POST", body: "four" }), [200, "4 bytes\n"]);
    assert.deepEqual(await ask(`${origin}/other`), [404, "Not found\n"]);
  });
});

test("hello world is at most 25 KB, and imports only what a proxy has", async (scratch) => {
  const source = 'import xo/http\npub fn handle(_) {\n  http.Response(200, [], <<"Hello, world!">>)\n}\n';
  await build(scratch, "hello.gleam", source, "-Oz");
  assert.ok(scratch.read("out.wasm").length <= 25_000, `${scratch.read("out.wasm").length} bytes`);
  await transpile(scratch);
  const { stdout } = await scratch.xo(["ir", "--stage", "wit", "-Oz", "hello.gleam"]);
  const imports = Array.from(stdout.matchAll(/import (.*)@0\.2\.0;/g), ([, name]) => name);
  assert.ok(imports.includes("wasi:http/types"));
  for (const name of imports) assert.match(name, /^wasi:(io\/|http\/types$|cli\/std(out|err)$)/);
});

test("a command is a client", async (scratch) => {
  const [server, port] = await listen((request, response) => {
    if (request.url === "/moved") response.writeHead(307, { location: "/echo" }).end();
    else if (request.url === "/echo")
      request.pipe(response.setHeader("X-Seen", `${request.method} ${request.headers.a as string}`));
  });
  const source = `import gleam/string
import xo/http.{Config}
pub fn main() {
  let origin = "http://127.0.0.1:${port}"
  let body = string.repeat("0123456789", 300_000)
  let request = http.request(http.Post, origin <> "/moved") |> http.set_header("A", "b") |> http.set_body(body)
  let assert Ok(response) = http.send(request)
  assert response.status == 200 && response.body == body
  assert http.get_header(response, "x-seen") == Ok("POST b")
  assert http.dispatch(Config(..http.defaults, largest_body: 10), request) == Error(http.TooLarge)
  let silent = http.request(http.Get, origin <> "/silent")
  assert http.dispatch(Config(..http.defaults, timeout: 50), silent) == Error(http.Timeout)
  let closed = http.request(http.Get, "http://127.0.0.1:${await freePort()}")
  assert http.send(closed) == Error(http.FailedToConnect("ECONNREFUSED"))
}
`;
  try {
    await build(scratch, "client.gleam", source, "--check-leaks");
    assertStatus(await runCommand(scratch), 0);
  } finally {
    server.close().closeAllConnections();
  }
});
