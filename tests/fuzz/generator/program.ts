// A whole program: a module whose `run` prints much of what it computes, and ends soon.
import { type Code, code, optional, type Part, render } from "./code.ts";
import { constant, customType, type Declared, effect, functions, moduleVariable, trait } from "./declarations.ts";
import { enter, expression, typed } from "./expressions.ts";
import { Random } from "./random.ts";
import { type Dialect, newType, type Scope } from "./scope.ts";
import { bind, bindCall, handler, print, statement, type Step } from "./statements.ts";
import { Definitions, INT, named, NIL, STRING } from "./types.ts";

const IMPORTS = [
  ..."bit_array bool float int io list result string".split(" ").map((name) => `gleam/${name}`),
  "gleam/dict.{type Dict}",
  "gleam/option.{type Option, None, Some}",
  "gleam/order.{type Order, Eq, Gt, Lt}",
  "gleam/set.{type Set}",
  "failing",
  "support",
  "xo/array.{type Array}",
  "xo/bits",
  "xo/bytes.{type Bytes}",
  "xo/failure",
];

/** `outermost` is the scope before any effect, in which the last handlers are written. */
function run(scope: Scope, outermost: Scope): Code {
  // The optimiser cannot know these arguments.
  const { parameters, inside } = enter(scope, [INT, STRING, named("List", INT)], NIL);
  let after: Scope = { ...inside, returns: undefined };
  const lines: Code[] = [];
  const add = (step: Step | undefined): void => {
    if (step) lines.push(optional(step[0]));
    after = step?.[1] ?? after;
  };
  for (const type of scope.program.favourites.slice(0, 2)) add(bind(after, type, expression(after, type, 7)));
  for (const template of scope.callables) {
    if (scope.random.chance(80)) add(bindCall(after, template, 5));
    if (scope.random.chance(25)) add(statement(after, 10));
  }
  for (let count = scope.isXo ? 3 : 1; count > 0; count--) add(statement(after, 12));
  // What is not printed at the end can be updated in place before it.
  const printed = after.variables.filter((each) => !inside.variables.includes(each) || scope.random.chance(30));
  const prints = printed.filter(() => scope.random.chance(85)).map((each) => optional(print(after, each) ?? ""));
  const work = code`{\n${lines}${prints}Nil\n}`;
  // A handler's own code may have a `handle`, but calls no operation.
  const handlers = scope.program.effects.map((each) => ({ ...handler(outermost, each, 6), simplest: "" }));
  const handled = handlers.length > 0 ? typed(scope, NIL, code`handle ${typed(scope, NIL, work)}${handlers}`) : work;
  return code`pub fn run(${parameters}) -> Nil {\n${handled}\n}\n`;
}

export function generate(seed: number, dialect: Dialect, fails: boolean): Code {
  const random = new Random(seed);
  const isXo = dialect !== "gleam";
  const program = {
    random,
    dialect,
    fails,
    definitions: new Definitions(),
    favourites: [],
    effects: [],
    names: 0,
    deepestLoop: 0,
  };
  let scope: Scope = { program, random, isXo, variables: [], callables: [], recursions: [], loops: 0 };
  const parts: Part[] = [];
  const declare = (least: number, most: number, write: (scope: Scope) => Declared): void => {
    for (let count = random.between(least, most); count > 0; count--) {
      const [text, after] = write(scope);
      parts.push(optional(text));
      scope = after;
    }
  };
  declare(1, 2, customType);
  const { name, args } = random.pickRecent(program.definitions.own).type;
  scope.program.favourites.push(named(name, ...args.map(() => newType(scope, 1))));
  for (const depth of [1, 2]) scope.program.favourites.push(newType(scope, depth));
  declare(0, 1, constant);
  if (isXo) declare(0, 1, moduleVariable);
  if (isXo) declare(0, 1, trait);
  const outermost = scope;
  if (isXo && random.chance(45)) declare(1, 2, effect);
  declare(1, 2, functions);
  return { parts: [...parts, run(scope, outermost)] };
}

/** The text of a program, with the imports that it needs. */
export function source(program: Code): string {
  const text = render(program);
  const words = new Set(text.match(/\b[a-z_]+(?=\.[a-z])|\b[A-Z]\w+/g));
  const imports = IMPORTS.filter((path) => path.split(/\W+/).some((word) => words.has(word)));
  return `${imports.map((path) => `import ${path}\n`).join("")}\n${text}`;
}
