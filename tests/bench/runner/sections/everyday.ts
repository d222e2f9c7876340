// Ordinary uses of the standard library, beside the peers: their time, and their peak memory.
import path from "node:path";
import { findPeers, ours, SOURCES } from "../contenders.ts";
import type { Settings } from "../measure.ts";
import { programsIn, race } from "../race.ts";
import { memoryTable, ratioTable, timeTable } from "../tables.ts";

export default async function ({ runs, peers, includes }: Settings): Promise<void> {
  const directory = path.join(SOURCES, "everyday");
  const contenders = [...ours(includes.flatMap((include) => ["-I", include])), ...findPeers(peers)];
  const empty = await race(path.join(SOURCES, "empty"), contenders, runs);
  const rows = [];
  for (const program of programsIn(directory)) rows.push(await race(path.join(directory, program), contenders, runs));
  const names = findPeers(peers).map(({ name }) => name);
  const ratios = ours().map(({ name }) => ({ ours: name, peers: names }));
  if (names.length > 0) console.log(ratioTable(ratios, rows));
  console.log([timeTable([empty, ...rows]), memoryTable(empty, rows)].join("\n"));
}
