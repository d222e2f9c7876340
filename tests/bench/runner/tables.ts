// Lays out measurements as Markdown.

export interface Measurement {
  seconds: number;
  megabytes: number;
}

/** One program's measurement for each contender. Ours is the first. */
export interface Row {
  program: string;
  measurements: Measurement[];
}

export function markdown(header: string[], rows: string[][]): string {
  const widths = header.map((_, column) => Math.max(3, ...[header, ...rows].map((row) => row[column].length)));
  const rule = widths.map((width, column) => (column === 0 ? "-".repeat(width) : `${"-".repeat(width - 1)}:`));
  const pad = (cell: string, column: number) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]));
  return [header, rule, ...rows].map((row) => `| ${row.map(pad).join(" | ")} |\n`).join("");
}

function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** Our time over each peer's, then over the fastest peer's. */
function ratios({ measurements }: Row): number[] {
  const [ours, ...peers] = measurements.map(({ seconds }) => seconds);
  return peers.length === 0 ? [] : [...peers, Math.min(...peers)].map((seconds) => ours / seconds);
}

export function timeTable(contenders: string[], empty: Row, rows: Row[]): string {
  const [ours, ...peers] = contenders;
  const divisors = peers.length === 0 ? [] : [...peers, "fastest"];
  const times = (row: Row) => [row.program, ...row.measurements.map(({ seconds }) => seconds.toFixed(3))];
  const summary = (name: string, combine: (values: number[]) => number) => [
    name,
    ...contenders.map(() => ""),
    ...divisors.map((_, column) => combine(rows.map((row) => ratios(row)[column])).toFixed(2)),
  ];
  const summaries = [summary("geometric mean", geometricMean), summary("worst", (values) => Math.max(...values))];
  return markdown(
    ["seconds", ...contenders, ...divisors.map((name) => `${ours} / ${name}`)],
    [
      [...times(empty), ...divisors.map(() => "")],
      ...rows.map((row) => [...times(row), ...ratios(row).map((ratio) => ratio.toFixed(2))]),
      ...(peers.length === 0 ? [] : summaries),
    ],
  );
}

export function memoryTable(contenders: string[], empty: Row, rows: Row[]): string {
  const cells = ({ megabytes }: Measurement, contender: number) =>
    [megabytes, megabytes - empty.measurements[contender].megabytes].map((value) => value.toFixed(1));
  return markdown(
    ["peak MiB", ...contenders.flatMap((name) => [name, `${name} less empty`])],
    [empty, ...rows].map((row) => [row.program, ...row.measurements.flatMap(cells)]),
  );
}
