// xo/http/server, against the bytes of RFC 9112.
import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";
import { text } from "node:stream/consumers";
import { group } from "../runner/harness.ts";
import { compiler, nativeCompiler, start } from "../runner/process.ts";

const test = group("system/http server");

const SERVER = `import gleam/int
import gleam/io
import gleam/string
import xo/http.{Response}
import xo/http/server
import xo/socket

let assert Ok(listener) = socket.listen("127.0.0.1", 0)
io.println(int.to_string(socket.listener_address(listener).port))
use request <- server.serve(listener)
case request.url {
  "http://h/panic" -> panic as "on purpose"
  "http://h/split" -> Response(200, [#("a", "b\\r\\nc: d")], <<>>)
  "http://h/none" -> Response(204, [#("Content-Length", "5")], <<"never">>)
  "http://h/echo" -> Response(200, [], request.body)
  url -> Response(200, [#("connection", "x")], <<string.inspect(request.method):utf8, " ", url:utf8>>)
}
`;

const request = (line: string, rest = "\r\n") => `${line} HTTP/1.1\r\nHost: h\r\n${rest}`;
const answer = (status: number, body = "", more = "") =>
  `HTTP/1.1 ${status} \r\ncontent-length: ${body.length}\r\n${more}\r\n${body}`;
const last = (status: number, body = "") => answer(status, body, "connection: close\r\n");
const CHUNKED = "Transfer-Encoding: chunked\r\n";
const LARGE = "x".repeat(3_000_000);

const EXCHANGES = [
  [request("GET /a?b") + request("PURGE /"), answer(200, "Get http://h/a?b") + answer(200, 'Other("PURGE") http://h/')],
  [request("HEAD /"), "HTTP/1.1 200 \r\ncontent-length: 14\r\n\r\n"],
  [request("GET /none"), "HTTP/1.1 204 \r\n\r\n"],
  [request("GET /panic") + request("GET /split") + request("GET /echo"), answer(500) + answer(500) + answer(200)],
  [request("GET /echo", "Connection: Close\r\n\r\n") + request("GET /"), last(200)],
  ["\r\nGET /echo HTTP/1.0\r\nhost: h\r\n\r\n", last(200)],
  [request("POST /echo", `Content-Length: ${LARGE.length}\r\n\r\n${LARGE}`), answer(200, LARGE)],
  [
    request("POST /echo", `${CHUNKED}Expect: 100-continue\r\n\r\nA;x=y\r\n0123456789\r\n1\r\n!\r\n0\r\nT: v\r\n\r\n`),
    `HTTP/1.1 100 Continue\r\n\r\n${answer(200, "0123456789!")}`,
  ],
  [request("POST /echo", "Content-Length: 9\r\n\r\nshort"), ""],
  [request("POST /", `${CHUNKED}Content-Length: 1\r\n\r\n`), last(400)],
  [request("POST /", "Content-Length: -1\r\n\r\n"), last(400)],
  [request("POST /", "Content-Length: 999999999\r\n\r\n"), last(413)],
  [request("POST /", "Transfer-Encoding: gzip\r\n\r\n"), last(501)],
  [request("GET /", "A : b\r\n\r\n"), last(400)],
  [request("GET /", `A: ${"b".repeat(70_000)}\r\n\r\n`), last(431)],
  ["GET / HTTP/1.1\r\n\r\n", last(400)],
  ["GET / HTTP/2.0\r\n\r\n", last(505)],
];

for (const [name, tool] of Object.entries({ natively: nativeCompiler, "as wasm": compiler })) {
  test(name, async (scratch) => {
    scratch.write("main.xo", SERVER);
    const server = start(tool, ["run", "main.xo"], {
      cwd: scratch.directory,
      env: { XO_CACHE_DIR: scratch.path("cache") },
    });
    const reports = text(server.stderr);
    try {
      const port = await Promise.race([once(server.stdout, "data").then(String), reports]);
      assert.match(port, /^\d+\n$/);
      for (const [sent, expected] of EXCHANGES)
        assert.equal(await text(net.connect(Number(port), "127.0.0.1").end(sent)), expected, sent.slice(0, 100));
    } finally {
      server.kill();
    }
    assert.match(await reports, /^main\.xo:12: panic: on purpose\nerror: a response has an invalid header: a\n$/);
  });
}
