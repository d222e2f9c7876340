// Serves a game for `xo-wasm run --html`, and rebuilds it as its files change. xo-wasm embeds this file, and runs:
//
//   node --eval SCRIPT -- ENTRY_FILE BUILD_COMMAND...
/** @import { Game, Load, Snapshot, Snapshots } from "./page-types.ts" */
"use strict";

const { execFile } = require("node:child_process");
const events = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const os = require("node:os");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const { parseArgs, stripVTControlCharacters } = require("node:util");

// A saved score belongs to a port, so the usual one is tried first.
const USUAL_PORT = 8040;
const POLL_MILLISECONDS = 100;
const EVENTS_PATH = "/.xo/events";

/** @type {Record<string, string>} */
const CONTENT_TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

const [entry, compiler, ...buildArguments] = process.argv.slice(1);
const temporary = fs.mkdtempSync(path.join(os.tmpdir(), "xo-serve-"));

/** The name of the last good build's directory, and the errors of any failed build since. */
let status = { build: "", errors: "" };
/** @type {Set<http.ServerResponse>} */
const listeners = new Set();
/** @type {import("node:child_process").ChildProcess | undefined} */
let building;

/**
 * Every file that the build may read as source, whether or not it exists yet. Following imports, instead of watching
 * directories, costs the same wherever the game lies.
 * @returns {string[]}
 */
function sourceFiles() {
  const options = /** @type {const} */ ({ I: { type: "string", multiple: true } });
  const included = parseArgs({ args: buildArguments, options, strict: false }).values.I ?? [];
  const roots = [path.dirname(entry), ...included.map(String), ...(process.env.XO_PATH?.split(path.delimiter) ?? [])];
  const files = new Set([entry]);
  for (const file of files) {
    const text = orElse(() => fs.readFileSync(file, "utf8"), "");
    for (const [, name] of text.matchAll(/\bimport\s+([a-z0-9_/]+)/g)) {
      for (const root of roots) files.add(path.join(root, `${name}.gleam`)).add(path.join(root, `${name}.xo`));
    }
    for (const [, name] of text.matchAll(/@external\(\s*javascript\s*,\s*"(\.[^"]*)"/g)) {
      files.add(path.join(path.dirname(file), name));
    }
  }
  return [...files];
}

/**
 * A watched file may be missing, or vanish at any moment.
 * @template T
 * @param {() => T} read
 * @param {T} absent
 * @returns {T}
 */
function orElse(read, absent) {
  try {
    return read();
  } catch {
    return absent;
  }
}

/**
 * A text that changes when any of the sources or assets does.
 * @param {string[]} sources
 * @returns {string}
 */
function fingerprint(sources) {
  const directory = path.join(path.dirname(entry), "assets");
  const assets = orElse(() => fs.readdirSync(directory, { recursive: true, encoding: "utf8" }), []);
  const files = [...sources, ...assets.map((name) => path.join(directory, name))];
  const stamps = files.map((file) => orElse(() => fs.statSync(file, { throwIfNoEntry: false }), undefined));
  return files.map((file, index) => `${file} ${stamps[index]?.ctimeMs} ${stamps[index]?.size}`).join("\n");
}

/**
 * Each build has its own directory, so a failed one leaves the page as it was.
 * @returns {Promise<void>}
 */
async function rebuild() {
  const output = fs.mkdtempSync(path.join(temporary, "build-"));
  /** @type {[Error | null, string]} */
  const [failure, messages] = await new Promise((resolve) => {
    const command = [...buildArguments, "-o", output];
    building = execFile(compiler, command, { maxBuffer: Infinity }, (error, _, stderr) => resolve([error, stderr]));
  });
  process.stderr.write(messages);
  const unused = failure ? path.basename(output) : status.build;
  status = failure
    ? { build: status.build, errors: stripVTControlCharacters(messages) || failure.message }
    : { build: path.basename(output), errors: "" };
  if (unused) fs.rmSync(path.join(temporary, unused), { recursive: true, force: true });
  for (const listener of listeners) sendStatus(listener);
}

/** @param {http.ServerResponse} listener */
function sendStatus(listener) {
  listener.write(`data: ${JSON.stringify(status)}\n\n`);
}

/**
 * Runs in the page. Wraps a game's `load`, so that its state outlives the reload that follows an edit.
 * @param {Load} load
 * @returns {Load}
 */
function keepingState(load) {
  const CHECKPOINT_MILLISECONDS = 250;
  const HEADER = "xo-state-type";
  // A tab's own storage is too small for some states, so it holds only the name of the place where one waits.
  const cache = () => caches.open("xo/state");
  return async (imports) => {
    const game = /** @type {Game & Snapshots} */ (await load(imports));
    /** @type {Snapshot | undefined} */
    let latest;
    try {
      const place = sessionStorage.getItem("xo/state");
      sessionStorage.removeItem("xo/state");
      const saved = place && (await (await cache()).match(place));
      if (saved) latest = { type: saved.headers.get(HEADER) ?? "", bytes: new Uint8Array(await saved.arrayBuffer()) };
      if (saved) await (await cache()).delete(place);
    } catch (error) {
      console.warn(error);
    }

    let due = 0;
    function checkpoint() {
      const start = performance.now();
      try {
        latest = game.snapshot();
        due = start + Math.max(CHECKPOINT_MILLISECONDS, 100 * (performance.now() - start));
      } catch {
        // A failure has lost the state, or it holds something such as a function.
        due = Infinity;
      }
    }
    Reflect.set(globalThis, "xoSaveState", async () => {
      checkpoint();
      if (!latest) return;
      const place = `/.xo/state/${crypto.randomUUID()}`;
      await (await cache()).put(place, new Response(latest.bytes, { headers: { [HEADER]: latest.type } }));
      sessionStorage.setItem("xo/state", place);
    });
    return {
      ...game,
      init() {
        try {
          if (latest) return game.restore(latest);
        } catch {
          console.info("The type of the game's state changed, so it starts again.");
          latest = undefined;
        }
        game.init();
      },
      update(seconds) {
        if (performance.now() >= due) checkpoint();
        game.update(seconds);
      },
    };
  };
}

/**
 * Runs in the page.
 * @param {string} address
 * @param {string} build The one that the page came from.
 */
function follow(address, build) {
  const errors = document.body.appendChild(document.createElement("pre"));
  errors.id = "errors";
  errors.role = "alert";
  /** @type {Promise<void> | undefined} */
  let reloading;
  async function reload() {
    const page = /** @type {{ xoSaveState?: () => Promise<void> }} */ (globalThis);
    await page.xoSaveState?.().catch(console.warn);
    location.reload();
  }
  new EventSource(address).onmessage = (/** @type {MessageEvent<string>} */ { data }) => {
    /** @type {unknown} */
    const parsed = JSON.parse(data);
    const latest = /** @type {typeof status} */ (parsed);
    if (latest.build !== build) reloading ??= reload();
    errors.textContent = latest.errors;
  };
}

/** @returns {string} */
function page() {
  const built = status.build
    ? fs
        .readFileSync(path.join(temporary, status.build, "index.html"), "utf8")
        .replace("  play(load,", () => `  play((${keepingState.toString()})(load),`)
    : '<!doctype html><meta name="color-scheme" content="dark"><title>xo</title><body>';
  return `${built}<script>(${follow.toString()})("${EVENTS_PATH}", "${status.build}")</script>\n`;
}

/**
 * @param {http.IncomingMessage} request
 * @param {http.ServerResponse} response
 */
function respond(request, response) {
  // Another site can point its own name at this address.
  if (!/^(localhost|127\.0\.0\.1)(:\d+)?$/.test(request.headers.host ?? "")) return void response.writeHead(403).end();
  /** @type {(type: string) => http.ServerResponse} */
  const begin = (type) => response.writeHead(200, { "content-type": type, "cache-control": "no-store" });
  try {
    // As an absolute path, it cannot climb out of the build.
    const name = path.posix.normalize(
      `/${decodeURIComponent((request.url ?? "").split("?")[0]).replaceAll("\\", "/")}`,
    );
    if (name === EVENTS_PATH) {
      listeners.add(begin("text/event-stream").on("close", () => listeners.delete(response)));
      return sendStatus(response);
    }
    const isPage = name === "/" || name === "/index.html";
    const contents = isPage ? page() : fs.readFileSync(path.join(temporary, status.build, name));
    begin(CONTENT_TYPES[isPage ? ".html" : path.extname(name)] ?? "application/octet-stream").end(contents);
  } catch {
    response.writeHead(404).end();
  }
}

/**
 * @param {number} port
 * @returns {Promise<number>}
 */
async function listen(port) {
  const server = http.createServer(respond);
  await events.once(server.listen(port, "127.0.0.1"), "listening");
  return /** @type {import("node:net").AddressInfo} */ (server.address()).port;
}

/** @returns {Promise<never>} */
async function serve() {
  const chosen = process.env.XO_PORT;
  const port = await (chosen ? listen(Number(chosen)) : listen(USUAL_PORT).catch(() => listen(0)));
  for (let isFirst = true; ; isFirst = false) {
    const sources = sourceFiles();
    const built = fingerprint(sources);
    await rebuild();
    if (isFirst) console.log(`Serving http://localhost:${port}/ until Ctrl+C`);
    else console.log(status.errors ? "The build failed" : "Rebuilt");
    while (fingerprint(sources) === built) await sleep(POLL_MILLISECONDS);
    // An editor may take several steps to save.
    await sleep(POLL_MILLISECONDS);
  }
}

process.on("exit", () => {
  building?.kill("SIGKILL");
  fs.rmSync(temporary, { recursive: true, force: true, maxRetries: 3 });
});
for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
  process.on(signal, () => process.exit(128 + os.constants.signals[signal]));
}
serve().catch((/** @type {Error} */ error) => {
  console.error(`error[cannot-run]: cannot serve \`${entry}\`: ${error.message}`);
  process.exit(1);
});
