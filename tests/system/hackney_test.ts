// xo's hackney against Node's servers on the loopback address.
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import type { AddressInfo } from "node:net";
import { assertStatus, matrix, type Scratch } from "../runner/harness.ts";
import { makeCertificates } from "./authority.ts";

const WAYS = ["--vm", "-O0", "-O0 --gc", "-O0 native"];

const RAW: Record<string, string> = {
  "/short": "HTTP/1.1 200 OK\r\ncontent-length: 9\r\n\r\nhalf",
  "/nonsense": "nonsense\r\n\r\n",
  "/unframed": "HTTP/1.1 103 Early\r\nX-Name: a\r\n\r\nHTTP/1.1 200 OK\r\nX-Name: b \r\n\r\nrest",
};

function answer(request: http.IncomingMessage, response: http.ServerResponse): void {
  const url = new URL(request.url ?? "", "http://127.0.0.1");
  const raw = RAW[url.pathname];
  const status = Number(url.pathname.slice(1));
  const pour = () => response.write("x".repeat(65536), (error) => error ?? pour());
  if (raw) request.socket.end(raw);
  else if (status) response.writeHead(status, { location: url.search.slice(1) || url.pathname }).end("moved");
  else if (url.pathname === "/endless") pour();
  else if (url.pathname !== "/silent") {
    response.write(`${request.method} ${request.url} ${Object.keys(request.headers).sort().join()} `);
    request.pipe(response);
  }
}

async function check(way: string, scratch: Scratch): Promise<void> {
  await makeCertificates(scratch);
  const identity = { cert: scratch.read("good.pem"), key: scratch.read("good.key") };
  const servers = [http.createServer(answer), https.createServer(identity, answer)];
  await Promise.all(servers.map((server) => once(server.listen(0, "127.0.0.1"), "listening")));
  try {
    const [plain, secure] = servers.map((server) => (server.address() as AddressInfo).port);
    const options = { env: { URLS: `http://127.0.0.1:${plain} https://127.0.0.1:${secure}` } };
    scratch.write("main.gleam", '@external(erlang, "hackney_checks", "main")\npub fn main() -> Nil\n');
    scratch.write("hackney.erl", "The package's own module is not read.");
    const flags = way.split(" ").filter((word) => word !== "native");
    const words = ["run", "--check-leaks", ...flags, "-I", import.meta.dirname, "main.gleam"];
    assertStatus(await (way.endsWith("native") ? scratch.native(words, options) : scratch.xo(words, options)), 0);
  } finally {
    for (const server of servers) server.close().closeAllConnections();
  }
}

for (const way of WAYS) matrix("system/hackney")("hackney", way, (scratch) => check(way, scratch));
