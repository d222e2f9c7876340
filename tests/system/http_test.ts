// xo/http against Node's servers on the loopback address.
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { assertStatus, matrix, type Scratch } from "../runner/harness.ts";
import { makeCertificates } from "./authority.ts";

const CHECKS = path.join(import.meta.dirname, "http.xo");
const WAYS = ["--vm", "-O0", "-O0 --gc", "-O0 native"];

const RAW: Record<string, string> = {
  "/short": "HTTP/1.1 200 OK\r\ncontent-length: 9\r\n\r\nhalf",
  "/nonsense": "nonsense\r\n\r\n",
  "/latin":
    "HTTP/1.1 103 Early\r\nx-name: no\r\n\r\nHTTP/1.1 200 OK\r\nX-Name: caf\xe9\r\nconnection: close\r\n\r\n\xff",
};

function answer(request: http.IncomingMessage, response: http.ServerResponse): void {
  const url = new URL(request.url ?? "", "http://127.0.0.1");
  const raw = RAW[url.pathname];
  const pour = () => response.write("x".repeat(65536), (error) => error ?? pour());
  if (raw) request.socket.end(raw, "latin1");
  else if (url.pathname === "/a/go") response.writeHead(302, { location: url.search.slice(1) }).end("moved");
  else if (url.pathname === "/loop") response.writeHead(302, { location: "/loop" }).end();
  else if (url.pathname === "/endless") pour();
  else if (url.pathname === "/port") response.end(String(request.socket.remotePort));
  else if (url.pathname !== "/silent") {
    response.write(`${request.method} ${request.url} ${Object.keys(request.headers).sort().join()} `);
    request.pipe(response);
  }
}

async function check(way: string, scratch: Scratch): Promise<void> {
  await makeCertificates(scratch);
  const secure = (name: string) =>
    https.createServer({ cert: scratch.read(`${name}.pem`), key: scratch.read(`${name}.key`) }, answer);
  const servers = [http.createServer(answer), ...["good", "named", "stranger", "expired"].map(secure)];
  await Promise.all(servers.map((server) => once(server.listen(0, "127.0.0.1"), "listening")));
  try {
    scratch.write("ports", servers.map((server) => (server.address() as AddressInfo).port).join(" "));
    const words = ["run", "--check-leaks", ...way.split(" ").filter((word) => word !== "native"), CHECKS];
    const options = { env: { SSL_CERT_FILE: scratch.path("ca.pem") } };
    assertStatus(await (way.endsWith("native") ? scratch.native(words, options) : scratch.xo(words, options)), 0);
  } finally {
    for (const server of servers) server.close().closeAllConnections();
  }
}

for (const way of WAYS) matrix("system/http")("xo/http", way, (scratch) => check(way, scratch));
