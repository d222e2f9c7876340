// The programs at the default level, beside the peers.
import path from "node:path";
import { findPeers, ours, SOURCES } from "../contenders.ts";
import type { Settings } from "../measure.ts";
import { programsIn, race } from "../race.ts";
import { ratioTable, timeTable } from "../tables.ts";

export default async function ({ runs, peers }: Settings): Promise<void> {
  const [mine, others] = [ours([], "-O0"), findPeers(peers)];
  const rows = [];
  for (const program of programsIn(SOURCES)) {
    rows.push(await race(path.join(SOURCES, program), [...mine, ...others], runs));
  }
  const ratios = mine.map(({ name }) => ({ ours: name, peers: others.map((peer) => peer.name) }));
  console.log(others.length > 0 ? ratioTable(ratios, rows) : timeTable(rows));
}
