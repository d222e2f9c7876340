// Expressions with typed holes.
import type { Random } from "./random.ts";
import { parseType, type Type } from "./types.ts";

export interface Template {
  result: Type;
  /** There is one more text than there are holes. */
  texts: string[];
  holes: Type[];
  /** The function, if the template is just a call of it. Then it can also be piped into, or be a value. */
  callee?: string;
  /** How deep the loops inside it nest. */
  loops: number;
  /** Its type variables are those of the function around it, and so are not free to choose. */
  isRigid?: boolean;
}

/** Reads lines such as `List(a) = list.drop(@[List(a)], @[Int])`. A `*` after the `=` marks a loop. */
export function parseTemplates(lines: string): Template[] {
  return Array.from(lines.matchAll(/^ *(.+?) =(\*?) (.+)$/gm), ([, result, loop, text]) => {
    const pieces = text.replaceAll("; ", "\n").split(/@\[(.+?)\]/);
    const texts = pieces.filter((_, index) => index % 2 === 0);
    const holes = pieces.filter((_, index) => index % 2 === 1).map(parseType);
    const callee = /^([a-z][\w.]*)\(@(, @)*\)$/.exec(texts.join("@"))?.[1];
    return { result: parseType(result), texts, holes, callee, loops: loop.length };
  });
}

/** `prefixes` go before the arguments, and `first` before them all. */
export function call(callee: string, holes: Type[], result: Type, first = "", prefixes: string[] = []): Template {
  const texts = [...holes.map((_, index) => `${index > 0 || first ? ", " : ""}${prefixes[index] ?? ""}`), ")"];
  texts[0] = `${callee}(${first}${texts[0]}`;
  return { result, texts, holes, callee: first || prefixes.length > 0 ? undefined : callee, loops: 0 };
}

/** A call with its labelled arguments in any order. */
export function labelledCall(
  random: Random,
  callee: string,
  fields: { label?: string; type: Type }[],
  result: Type,
): Template {
  const order = [...fields.filter(({ label }) => !label), ...random.shuffled(fields.filter(({ label }) => label))];
  const prefixes = order.map(({ label }) => (label ? `${label}: ` : ""));
  const holes = order.map(({ type }) => type);
  return call(callee, holes, result, "", prefixes);
}
