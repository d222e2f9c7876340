// wisp's hello world as a native program, beside the commands PEER/server, under wrk on the loopback address.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { nativeCompiler, succeed } from "../../../runner/process.ts";
import { findPeers, SOURCES } from "../contenders.ts";
import { OUTPUTS, type Settings } from "../measure.ts";
import { markdown } from "../tables.ts";

const HOST = "127.0.0.1";
const LONGEST_START = 20_000;
const MICROSECONDS_PER_TICK = 10_000;

interface Figures {
  firstResponse: number;
  idleKilobytes: number;
  microseconds: number;
}

async function build(packages: string): Promise<string> {
  const project = path.join(OUTPUTS, "server");
  fs.rmSync(project, { recursive: true, force: true });
  fs.cpSync(path.join(SOURCES, "server"), path.join(project, "src"), { recursive: true });
  fs.cpSync(packages, path.join(project, "build/packages"), { recursive: true, dereference: true });
  const dependencies = ["envoy", "gleam_erlang", "mist", "wisp"].map((name) => `${name} = ">= 0.0.0"\n`);
  fs.writeFileSync(path.join(project, "gleam.toml"), `name = "server"\n[dependencies]\n${dependencies.join("")}`);
  const program = path.join(project, "server");
  await succeed(nativeCompiler, ["build", "-O2", project, "-o", program]);
  await succeed("strip", [program]);
  return program;
}

async function freePort(): Promise<number> {
  const server = net.createServer().listen(0, HOST);
  await once(server, "listening");
  const { port } = server.address() as net.AddressInfo;
  await once(server.close(), "close");
  return port;
}

function answers(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = net.connect(port, HOST, () => socket.write("GET / HTTP/1.1\r\nhost: localhost\r\n\r\n"));
    socket.on("data", (bytes) => (resolve(bytes.includes("200 OK")), socket.destroy()));
    socket.on("error", () => resolve(false));
  });
}

/** Of all its threads, in the kernel too. */
function ticksOf(process: number): number {
  const fields = fs.readFileSync(`/proc/${process}/stat`, "utf8").split(") ")[1].split(" ");
  return Number(fields[11]) + Number(fields[12]);
}

async function measure(command: string): Promise<Figures> {
  const port = await freePort();
  const start = performance.now();
  const server = spawn(command, { env: { ...process.env, PORT: String(port) }, stdio: "ignore" });
  try {
    while (!(await answers(port))) {
      if (performance.now() - start > LONGEST_START) throw new Error(`${command} does not answer`);
      await sleep(1);
    }
    const firstResponse = performance.now() - start;
    await sleep(2000);
    const idleKilobytes = Number(/VmRSS:\s*(\d+)/.exec(fs.readFileSync(`/proc/${server.pid}/status`, "utf8"))![1]);
    const before = ticksOf(server.pid!);
    const report = await succeed("wrk", ["-t1", "-c32", "-d5s", `http://${HOST}:${port}/`]);
    if (/Non-2xx|Socket errors/.test(report)) throw new Error(report);
    const requests = Number(/(\d+) requests in/.exec(report)![1]);
    const microseconds = ((ticksOf(server.pid!) - before) * MICROSECONDS_PER_TICK) / requests;
    return { firstResponse, idleKilobytes, microseconds };
  } finally {
    server.kill("SIGKILL");
  }
}

export default async function ({ runs, packages, peers }: Settings): Promise<void> {
  if (packages === undefined) return console.log("`server` needs --packages.\n");
  const program = await build(packages);
  const commands = new Map([["xo", program]]);
  for (const peer of findPeers(peers)) commands.set(peer.name, (await peer.prepare("server"))[0]);
  const results = new Map([...commands.keys()].map((name) => [name, [] as Figures[]]));
  for (let run = 0; run < runs; run++) {
    for (const [name, command] of commands) results.get(name)!.push(await measure(command));
  }
  const rows = [...results].map(([name, all]) => {
    const best = (key: keyof Figures) => Math.min(...all.map((figures) => figures[key]));
    return [
      name,
      best("microseconds").toFixed(1),
      (best("idleKilobytes") / 1024).toFixed(1),
      best("firstResponse").toFixed(0),
    ];
  });
  console.log(markdown(["server", "µs of CPU for a request", "MiB when idle", "ms to the first response"], rows));
  console.log(`Stripped, xo's is ${fs.statSync(program).size.toLocaleString("en")} bytes.\n`);
}
