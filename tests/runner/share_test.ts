import assert from "node:assert/strict";
import { group } from "./harness.ts";
import { type Cell, shareOf } from "./share.ts";

const test = group("runner/share");

const WAYS = 12;

function cellsOf(matrix: string, cases: number): Cell[] {
  return Array.from({ length: cases * WAYS }, (_, index) => {
    return { matrix, case: `case ${Math.floor(index / WAYS)}`, way: `way ${index % WAYS}` };
  });
}

test("has each case and each way of each matrix, however few the cases", () => {
  const sizes = [1, 2, 5, 100];
  const chosen = [...shareOf(sizes.flatMap((size) => cellsOf(`of ${size}`, size)))];
  for (const size of sizes) {
    const own = chosen.filter(({ matrix }) => matrix === `of ${size}`);
    assert.equal(new Set(own.map((cell) => cell.case)).size, size);
    assert.equal(new Set(own.map((cell) => cell.way)).size, WAYS);
  }
  return Promise.resolve();
});

test("is a sixth, and does not change with the order of the cases or with new ones", () => {
  const cells = cellsOf("programs", 200);
  const earlier = cells.slice(0, 100 * WAYS);
  const before = shareOf(earlier);
  const after = shareOf(cells.toReversed());
  assert.equal(after.size, cells.length / 6);
  for (const cell of earlier) assert.equal(after.has(cell), before.has(cell));
  return Promise.resolve();
});
