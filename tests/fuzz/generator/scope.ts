// What the generator knows at one place in a program.
import type { Random } from "./random.ts";
import type { Template } from "./templates.ts";
import { type Definitions, isOwn, named, SIZED_INTEGERS, type Type, type Variant } from "./types.ts";

/** `wrapping` is `.xo` with the most extreme integers, for `--overflow wrap`. */
export const DIALECTS = ["gleam", "xo", "wrapping"] as const;
export type Dialect = (typeof DIALECTS)[number];

/** Loops and recursion take a few rounds each. Nesting them no deeper keeps the time and the data small. */
export const MOST_NESTED_LOOPS = 2;

export interface Variable {
  name: string;
  type: Type;
  isMutable?: boolean;
  /** Inference knows its type at once, as a field access needs. */
  isAnnotated?: boolean;
}

export interface Effect {
  name: string;
  operations: { name: string; parameters: Type[]; result: Type }[];
}

/** What all of one program shares. */
export interface Program {
  random: Random;
  dialect: Dialect;
  /** Whether it raises and catches failures. */
  fails: boolean;
  definitions: Definitions;
  /** Most values have one of these few types, so that they fit together. */
  favourites: Type[];
  effects: Effect[];
  names: number;
  /** The most that loops nest in the function being written. */
  deepestLoop: number;
}

export interface Scope {
  program: Program;
  random: Random;
  isXo: boolean;
  variables: Variable[];
  /** The program's own functions, operations and methods. */
  callables: Template[];
  /** Calls that make the function recursive. Each is taken out when it is used. */
  recursions: Template[];
  /** How many loops, or closures that a loop may call, are around. */
  loops: number;
  /** In a constant, which may not print. */
  isPure?: boolean;
  /** What `return` takes, where it is allowed. */
  returns?: Type;
  canBreak?: boolean;
}

export const fresh = (scope: Scope, prefix = "v"): string => `${prefix}${scope.program.names++}`;

export const variantsOf = (scope: Scope, type: Type): Variant[] => scope.program.definitions.variants(type);

export const isPlain = (scope: Scope, type: Type): boolean => scope.program.definitions.isPlain(type);

export function withVariables(scope: Scope, added: Variable[]): Scope {
  const visible = scope.variables.filter(({ name }) => !added.some((each) => each.name === name));
  return { ...scope, variables: [...visible, ...added] };
}

export function noteLoops(scope: Scope, more: number): void {
  scope.program.deepestLoop = Math.max(scope.program.deepestLoop, Math.min(scope.loops + more, MOST_NESTED_LOOPS));
}

/** For code that runs several times. */
export function repeated(scope: Scope): Scope {
  noteLoops(scope, 1);
  return { ...scope, loops: scope.loops + 1, recursions: [] };
}

/** For code that `return` and `break` cannot leave. */
export const enclosed = (scope: Scope): Scope => ({ ...scope, returns: undefined, canBreak: false });

function scalarType({ random, isXo }: Scope): Type {
  if (isXo && random.chance(30)) return named(random.pick([...SIZED_INTEGERS, "F32"]));
  return named(random.pick(random.chance(75) ? ["Int", "String"] : ["Bool", "Float", "BitArray", "BitArray", "Nil"]));
}

/** A type that may be new to the program. */
export function newType(scope: Scope, depth: number): Type {
  const { random, program } = scope;
  if (depth === 0) return scalarType(scope);
  const part = (): Type => (random.chance(30) ? anyType(scope) : newType(scope, random.below(depth)));
  const plain = (): Type => [part()].find((type) => isPlain(scope, type)) ?? scalarType(scope);
  const own = (): Type => {
    const { name, args } = random.pick(program.definitions.own).type;
    return named(name, ...args.map(part));
  };
  return random.attempt([
    [2, () => scalarType(scope)],
    [8, () => named("List", part())],
    [4, () => named("#", ...random.some(2, 3, part))],
    [2, () => named("Option", part())],
    [3, () => named("Result", part(), part())],
    [3, () => named("fn", ...random.some(1, 3, part))],
    [2, () => named("Dict", plain(), part())],
    [1, () => named("Set", plain())],
    [scope.isXo ? 3 : 0, () => (random.chance(80) ? named("Array", plain()) : named("Bytes"))],
    [program.definitions.own.length > 0 ? 10 : 0, own],
  ]);
}

/** Favours a recent variable, and one with parts. There must be a variable. */
export function richVariable(scope: Scope): Variable {
  const candidates = [scope.random.pickRecent(scope.variables), scope.random.pickRecent(scope.variables)];
  return candidates.find(({ type }) => type.args.length > 0 || isOwn(type)) ?? candidates[0];
}

/** Mostly a type that is at hand. */
export function anyType(scope: Scope): Type {
  const { random, variables, program } = scope;
  if (variables.length > 0 && random.chance(35)) return richVariable(scope).type;
  return program.favourites.length > 0 && random.chance(75) ? random.pick(program.favourites) : scalarType(scope);
}

export function plainType(scope: Scope): Type {
  return [anyType(scope), anyType(scope)].find((type) => isPlain(scope, type)) ?? scalarType(scope);
}
