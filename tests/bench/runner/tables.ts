// Lays out measurements as Markdown.

export interface Measurement {
  seconds: number;
  megabytes: number;
}

export interface Row {
  program: string;
  /** By contender. */
  measurements: Map<string, Measurement>;
}

/** One contender's time over that of the fastest of some others. */
export interface Ratio {
  ours: string;
  peers: string[];
  /** Compares peak memory instead. */
  ofMemory?: boolean;
}

export function markdown(header: string[], rows: string[][]): string {
  const widths = header.map((_, column) => Math.max(3, ...[header, ...rows].map((row) => row[column].length)));
  const rule = widths.map((width, column) => (column === 0 ? "-".repeat(width) : `${"-".repeat(width - 1)}:`));
  const pad = (cell: string, column: number) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]));
  return [header, rule, ...rows].map((row) => `| ${row.map(pad).join(" | ")} |\n`).join("");
}

export function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

function byContender(
  title: string,
  rows: Row[],
  cell: (measurement: Measurement, contender: string) => string,
): string {
  return markdown(
    [title, ...rows[0].measurements.keys()],
    rows.map((row) => [row.program, ...row.measurements.entries().map(([name, value]) => cell(value, name))]),
  );
}

export function timeTable(rows: Row[]): string {
  return byContender("seconds", rows, ({ seconds }) => seconds.toFixed(3));
}

export function ratioTable(ratios: Ratio[], rows: Row[]): string {
  const columns = ratios.map(({ ours, peers, ofMemory }) =>
    rows.map(({ measurements }) => {
      const cost = (name: string) => measurements.get(name)![ofMemory ? "megabytes" : "seconds"];
      return cost(ours) / Math.min(...peers.map(cost));
    }),
  );
  const title = ({ ours, peers, ofMemory }: Ratio) =>
    `${ofMemory ? "memory: " : ""}${ours} / ${peers.length === 1 ? peers[0] : "fastest"}`;
  const line = (name: string, pick: (column: number[]) => number) => [name, ...columns.map((c) => pick(c).toFixed(2))];
  return markdown(
    ["ratio", ...ratios.map(title)],
    [
      ...rows.map((row, index) => line(row.program, (column) => column[index])),
      line("geometric mean", geometricMean),
      line("worst", (column) => Math.max(...column)),
    ],
  );
}

/** The empty program's peak, and how much more each other program takes. */
export function memoryTable(empty: Row, rows: Row[]): string {
  return byContender("peak MiB", [empty, ...rows], (measurement, contender) => {
    const base = empty.measurements.get(contender)!;
    const more = measurement.megabytes - base.megabytes;
    return measurement === base ? base.megabytes.toFixed(1) : `${more < 0 ? "" : "+"}${more.toFixed(1)}`;
  });
}
