// Arithmetic on numbers that outgrow a word, beside the peers.
import path from "node:path";
import { findPeers, ours, SOURCES } from "../contenders.ts";
import type { Settings } from "../measure.ts";
import { programsIn, race } from "../race.ts";
import { timeTable } from "../tables.ts";

export default async function ({ runs, peers }: Settings): Promise<void> {
  const directory = path.join(SOURCES, "integers");
  const contenders = [...ours([]), ...findPeers(peers)];
  const rows = [await race(path.join(SOURCES, "empty"), contenders, runs)];
  for (const program of programsIn(directory)) rows.push(await race(path.join(directory, program), contenders, runs));
  console.log(timeTable(rows));
}
