// Picks the part of each matrix of cases and ways that `./dev test` runs.
import { hash } from "node:crypto";

/** One case of a matrix, in one way. */
export interface Cell {
  matrix: string;
  case: string;
  way: string;
  /** Tells apart cells of one case and way, of which only a share is then run. */
  member?: string;
}

const SHARE = 1 / 6;

/** A cell's rank depends on its own names alone, so a new case leaves the others' order as it was. */
function ranked(cells: Cell[]): Cell[] {
  const ranks = new Map(cells.map((cell) => [cell, hash("sha256", `${cell.case}\n${cell.way}${cell.member ?? ""}`)]));
  return cells.toSorted((left, right) => (ranks.get(left)! < ranks.get(right)! ? -1 : 1));
}

/** The first ways of each case, and the first case of any way that those leave out. */
export function shareOf(cells: Cell[]): Set<Cell> {
  const chosen = new Set<Cell>();
  for (const matrix of Map.groupBy(ranked(cells), (cell) => cell.matrix).values()) {
    for (const row of Map.groupBy(matrix, (cell) => cell.case).values()) {
      for (const cell of row.slice(0, Math.ceil(row.length * SHARE))) chosen.add(cell);
    }
    for (const column of Map.groupBy(matrix, (cell) => cell.way).values()) {
      if (!column.some((cell) => chosen.has(cell))) chosen.add(column[0]);
    }
  }
  return chosen;
}
