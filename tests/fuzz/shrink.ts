// Makes a batch as small as it can be while it still has a fault.
import type { Batch } from "./batch.ts";
import { type Code, flatten, type Part } from "./generator/code.ts";

export type IsFaulty = (batch: Batch) => Promise<boolean>;

const MOST_STAND_INS = 3;

const children = (code: Code): Code[] => code.parts.filter((part) => typeof part !== "string");

/** Drops runs of programs, long ones first. Some faults need two programs, which share a generic function. */
async function dropPrograms(batch: Batch, isFaulty: IsFaulty): Promise<Batch> {
  for (let length = batch.programs.length; length > 1;) {
    length = Math.ceil(length / 2);
    for (let start = 0; start < batch.programs.length;) {
      const smaller = { ...batch, programs: batch.programs.toSpliced(start, length) };
      if (smaller.programs.length > 0 && (await isFaulty(smaller))) batch = smaller;
      else start += length;
    }
  }
  return batch;
}

/** The outermost expressions of this type inside `code`. */
function standIns(code: Code, type: string): Code[] {
  return children(code).flatMap((child) => (child.type === type ? [child] : standIns(child, type)));
}

function replacements(code: Code): Part[] {
  const inner = code.type ? standIns(code, code.type).slice(0, MOST_STAND_INS) : [];
  const length = flatten(code).length;
  return [...(code.simplest === undefined ? [] : [code.simplest]), ...inner].filter(
    (part) => flatten(part).length < length,
  );
}

/** Changes `code` in place, and says whether it did. Uses come after declarations, so it works from the end. */
async function simplify(code: Code, isStillFaulty: () => Promise<boolean>): Promise<boolean> {
  const { parts } = code;
  for (const replacement of replacements(code)) {
    code.parts = typeof replacement === "string" ? [replacement] : replacement.parts;
    if (await isStillFaulty()) {
      await simplify(code, isStillFaulty);
      return true;
    }
  }
  code.parts = parts;
  let hasChanged = false;
  for (const child of children(code).reverse()) hasChanged = (await simplify(child, isStillFaulty)) || hasChanged;
  return hasChanged;
}

/** A smaller program may be ill-typed, and then has another symptom, so `isFaulty` must look for the same one. */
export async function shrink(batch: Batch, isFaulty: IsFaulty): Promise<Batch> {
  const smaller = structuredClone(await dropPrograms(batch, isFaulty));
  const all = { parts: smaller.programs.map(({ code }) => code) };
  while (await simplify(all, () => isFaulty(smaller)));
  return smaller;
}
