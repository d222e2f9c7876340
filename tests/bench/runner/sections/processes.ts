// Processes beside the peers; and what a core gains, what a waiting process takes, and how late a timer is.
import fs from "node:fs";
import path from "node:path";
import { succeed } from "../../../runner/process.ts";
import { type Contender, findPeers, ours, SOURCES } from "../contenders.ts";
import { bestOf, type Settings } from "../measure.ts";
import { programsIn, race } from "../race.ts";
import { markdown, ratioTable, timeTable } from "../tables.ts";

const DIRECTORY = path.join(SOURCES, "processes");
const WAITING = 1_000_000;

async function speedUp(native: Contender, runs: number): Promise<number> {
  const stem = path.join(DIRECTORY, "parallel_map");
  const command = await native.prepare(stem);
  const commands = [1, 2].map((count) => ["env", `XO_SCHEDULERS=${count}`, ...command]);
  const [one, two] = await bestOf(runs, commands, fs.readFileSync(`${stem}.out`, "utf8"));
  return one.seconds / two.seconds;
}

async function probe(contender: Contender): Promise<string[]> {
  const waiting = await contender.prepare(path.join(DIRECTORY, "probes/waiting"));
  const separator = contender.name === "native" ? [] : ["--"];
  const commands = [1, WAITING].map((count) => [...waiting, ...separator, String(count)]);
  const [one, all] = await bestOf(1, commands, "");
  const [program, ...args] = await contender.prepare(path.join(DIRECTORY, "probes/late_timer"));
  const bytes = ((all.megabytes - one.megabytes) * 2 ** 20) / WAITING;
  return [contender.name, bytes.toFixed(0), (Number(await succeed(program, args)) / 1000).toFixed(2)];
}

export default async function ({ runs, peers }: Settings): Promise<void> {
  const [own, others] = [ours(), findPeers(peers)];
  const rows = [];
  for (const program of programsIn(DIRECTORY))
    rows.push(await race(path.join(DIRECTORY, program), [...own, ...others], runs));
  console.log(timeTable(rows));
  const ratios = own.map(({ name }) => ({ ours: name, peers: others.map((peer) => peer.name) }));
  if (others.length > 0) console.log(ratioTable(ratios, rows));
  const probes = [];
  for (const contender of own) probes.push(await probe(contender));
  console.log(markdown(["", "bytes for a waiting process", "ms late, 99th percentile"], probes));
  const gain = await speedUp(
    own.find(({ name }) => name === "native")!,
    runs,
  );
  console.log(`parallel_map is ${gain.toFixed(2)} times as fast on two schedulers as on one.`);
}
