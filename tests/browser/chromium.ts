// A browser and a web server for tests. Both close at the end of an `await using` scope.
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { type Browser, chromium } from "playwright-core";

const CONTENT_TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".mjs": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

function findBrowser(): string {
  if (process.env.XO_BROWSER) return process.env.XO_BROWSER;
  const directories = (process.env.PATH ?? "").split(path.delimiter);
  const found = ["chromium", "chromium-browser"]
    .flatMap((name) => directories.map((directory) => path.join(directory, name)))
    .find((file) => fs.existsSync(file));
  if (!found) throw new Error("there is no `chromium` on PATH: install it, or name a browser in XO_BROWSER");
  return found;
}

/** Starts a headless Chromium: the one that `XO_BROWSER` names, or the one on `PATH`. */
export function launch(): Promise<Browser> {
  return chromium.launch({ executablePath: findBrowser(), args: ["--disable-gpu", "--disable-quic"] });
}

export interface Site extends AsyncDisposable {
  /** The address of the directory, ending in a slash. */
  url: string;
}

/** Serves a directory on the loopback address, under a path prefix that starts and ends with a slash. */
export async function serve(directory: string, prefix = "/"): Promise<Site> {
  const server = http.createServer((request, response) => {
    const name = decodeURIComponent(new URL(request.url ?? "/", "http://localhost").pathname);
    const file = path.join(directory, name.slice(prefix.length), name.endsWith("/") ? "index.html" : "");
    fs.readFile(file, (error, contents) => {
      if (error || !name.startsWith(prefix)) return void response.writeHead(404).end();
      response.writeHead(200, { "content-type": CONTENT_TYPES[path.extname(file)] ?? "application/octet-stream" });
      response.end(contents);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${prefix}`,
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      await server[Symbol.asyncDispose]();
    },
  };
}
