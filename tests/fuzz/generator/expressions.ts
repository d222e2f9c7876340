// Expressions of a wanted type. `size` is about how many nodes one may have.
import { type Code, code, flatten, joined, optional, type Part } from "./code.ts";
import { handled, raise } from "./failures.ts";
import { impossibleAssert, wideMatch } from "./hazards.ts";
import { LIBRARY } from "./library.ts";
import { construct, literal, simplest } from "./literals.ts";
import { alternative, binder, covering, guard, pattern } from "./patterns.ts";
import {
  anyType,
  enclosed,
  fresh,
  isPlain,
  MOST_NESTED_LOOPS,
  noteLoops,
  plainType,
  repeated,
  richVariable,
  type Scope,
  type Variable,
  variantsOf,
  withVariables,
} from "./scope.ts";
import { block, body, handle } from "./statements.ts";
import { call, labelledCall, type Template } from "./templates.ts";
import { type Bindings, BOOL, matches, named, same, spell, substitute, type Type } from "./types.ts";

/** Marks code as an expression, for shrinking. */
export function typed(scope: Scope, type: Type, part: Part): Code {
  return { parts: [part], type: spell(type), simplest: simplest(scope, type) };
}

/** Each of `count` parts gets about this much of `size`. */
export function share({ random }: Scope, size: number, count: number): number {
  return Math.floor(((size - 1) * random.between(50, 150)) / (100 * Math.max(count, 1)));
}

/** The variables, and those of their fields that can be read directly. */
function places(scope: Scope): Variable[] {
  return scope.variables.flatMap((variable) => {
    const { name, type, isAnnotated } = variable;
    if (!isAnnotated) return [variable];
    if (type.name === "#") return [...type.args.map((type, index) => ({ name: `${name}.${index}`, type })), variable];
    const variants = variantsOf(scope, type);
    const common = (variants.at(0)?.fields ?? []).filter(
      ({ label }, index) => label && variants.every(({ fields }) => fields.at(index)?.label === label),
    );
    return [...common.map(({ label, type }) => ({ name: `${name}.${label}`, type })), variable];
  });
}

function leaf(scope: Scope, type: Type, depth = 1): Part {
  const fitting = places(scope).filter((place) => same(place.type, type));
  if (fitting.length > 0 && scope.random.chance(85)) return scope.random.pickRecent(fitting).name;
  if (type.name === "fn") return depth > 0 ? lambda(scope, type, 1) : simplest(scope, type);
  if (depth < 0) return literal(scope, type, 0);
  return construct(scope, type, depth < 1, (part) => leaf(scope, part, depth - 1));
}

/** A function's parameters, and the scope of its body. */
export function enter(scope: Scope, types: Type[], result: Type): { parameters: string; inside: Scope } {
  const variables = types.map((type) => ({ name: fresh(scope), type, isAnnotated: true }));
  return {
    parameters: variables.map(({ name, type }) => `${name}: ${spell(type)}`).join(", "),
    inside: { ...withVariables(enclosed(scope), variables), returns: result },
  };
}

function lambda(scope: Scope, type: Type, size: number): Code {
  const result = type.args[type.args.length - 1];
  const { parameters, inside } = enter(repeated(scope), type.args.slice(0, -1), result);
  return code`fn(${parameters}) ${body(inside, result, size - 1)}`;
}

/** The types of the template's holes, if it can give a `type` here. `bindings` holds what is already chosen. */
function instantiate(scope: Scope, template: Template, type: Type, bindings: Bindings = new Map()): Type[] | undefined {
  if (template.loops > 0 && scope.loops + template.loops > MOST_NESTED_LOOPS) return undefined;
  if (template.isRigid) return same(template.result, type) ? template.holes : undefined;
  if (!matches(template.result, type, bindings)) return undefined;
  // Holes that a variable can fill make the data flow further.
  for (const hole of template.holes.filter(({ args }) => args.length > 0)) {
    const fitting = scope.variables.filter((variable) => matches(hole, variable.type, new Map(bindings)));
    if (fitting.length > 0 && scope.random.chance(75)) matches(hole, scope.random.pickRecent(fitting).type, bindings);
  }
  const choose = (name: string): Type => {
    const chosen = bindings.get(name) ?? (name === "k" ? plainType(scope) : anyType(scope));
    bindings.set(name, chosen);
    return chosen;
  };
  const holes = template.holes.map((hole) => substitute(hole, choose));
  return bindings.has("k") && !isPlain(scope, choose("k")) ? undefined : holes;
}

function fill(scope: Scope, template: Template, holes: Type[], size: number): Code {
  noteLoops(scope, template.loops);
  const args = holes.map((hole) => expression(scope, hole, share(scope, size, holes.length)));
  if (template.callee && args.length > 0 && scope.random.chance(20)) {
    return code`{ ${args[0]} |> ${template.callee}(${joined(args.slice(1))}) }`;
  }
  return { parts: template.texts.flatMap((text, index) => [text, ...args.slice(index, index + 1)]) };
}

export function applyOneOf(scope: Scope, templates: Template[], type: Type, size: number): Code | undefined {
  for (let tries = Math.min(templates.length * 2, 6); tries > 0; tries--) {
    const template = scope.random.pick(templates);
    const holes = instantiate(scope, template, type);
    if (holes) return fill(scope, template, holes, size);
  }
  return undefined;
}

/** A named function as a value, or a call of one with a `_`. */
function functionValue(scope: Scope, type: Type, size: number): Part | undefined {
  const [parameters, result] = [type.args.slice(0, -1), type.args[type.args.length - 1]];
  const library = LIBRARY[scope.program.dialect].get(result.name) ?? [];
  const templates = [...scope.callables, ...constructors(scope, result), ...library];
  for (const template of scope.random.shuffled(templates.filter(({ callee, loops }) => callee && loops === 0))) {
    const holes = instantiate(scope, template, result) ?? [];
    if (holes.length > 0 && same(named("fn", ...holes, result), type)) return template.callee;
    const blank = parameters.length === 1 ? holes.findIndex((hole) => same(hole, parameters[0])) : -1;
    if (blank < 0) continue;
    const argument = (hole: Type): Code =>
      expression(repeated(enclosed(scope)), hole, share(scope, size, holes.length));
    return code`${template.callee ?? ""}(${joined(holes.map((hole, index) => (index === blank ? "_" : argument(hole))))})`;
  }
  return undefined;
}

function constructors(scope: Scope, type: Type): Template[] {
  const cons = { result: type, texts: ["[", ", ..", "]"], holes: [type.args[0], type], loops: 0, isRigid: true };
  if (type.name === "List") return [cons];
  return variantsOf(scope, type)
    .filter(({ fields }) => fields.length > 0)
    .flatMap(({ name, fields }) => {
      const types = fields.map((field) => field.type);
      return [call(name, types, type), labelledCall(scope.random, name, fields, type)];
    })
    .map((template) => ({ ...template, isRigid: true }));
}

function closureCalls(scope: Scope): Template[] {
  return places(scope)
    .filter(({ type }) => type.name === "fn")
    .map(({ name, type: { args } }) => ({ ...call(name, args.slice(0, -1), args[args.length - 1]), isRigid: true }));
}

function recursion(scope: Scope, type: Type, size: number): Code | undefined {
  const index = scope.recursions.findIndex(({ result }) => same(result, type));
  if (index < 0) return undefined;
  const [template] = scope.recursions.splice(index, 1);
  return fill(scope, template, template.holes, size);
}

function recordUpdate(scope: Scope, type: Type, size: number): Code | undefined {
  const { random } = scope;
  const variants = variantsOf(scope, type);
  const updatable = variants.filter(({ fields }) => fields.length > 1 && fields[0].label);
  if (updatable.length === 0) return undefined;
  const { name, fields } = random.pick(updatable);
  const old = fresh(scope);
  const inside = withVariables(scope, [{ name: old, type }]);
  const changed = random.shuffled(fields).slice(0, random.between(1, 2));
  const changes = changed.map(({ label = "", type }) => code`${label}: ${expression(inside, type, size / 3)}`);
  const otherwise = variants.length > 1 ? `${old} -> ${old}\n` : "";
  const update = code`${name}(..) as ${old} -> ${name}(..${old}, ${joined(changes)})\n`;
  return code`case ${pinned(scope, type, size / 3)} {\n${update}${otherwise}}`;
}

/** An expression whose type inference knows in full. */
export function pinned(scope: Scope, type: Type, size: number): Part {
  const fitting = scope.variables.filter((variable) => variable.isAnnotated && same(variable.type, type));
  if (fitting.length > 0 && scope.random.chance(60)) return scope.random.pickRecent(fitting).name;
  const name = fresh(scope);
  return code`{\nlet ${name}: ${spell(type)} = ${expression(scope, type, size)}\n${name}\n}`;
}

export function match(scope: Scope, type: Type, size: number): Code {
  const { random } = scope;
  const subjects = random.some(1, random.chance(25) ? 3 : 1, (): { type: Type; text: Part } => {
    const variable = scope.variables.length > 0 && random.chance(75) ? richVariable(scope) : undefined;
    const type = variable?.type ?? anyType(scope);
    const text = variable?.name ?? expression(scope, type, size / 4);
    // From a constant in this place, Gleam 1.14 writes Erlang that does not compile.
    return { type, text: !scope.isXo && /^[{ ]*constant/.test(flatten(text)) ? code`support.hide(${text})` : text };
  });
  const types = subjects.map((subject) => subject.type);
  const rest = ", _".repeat(types.length - 1);
  const last = random.chance(60) ? covering(scope, types[0]) : [() => "_"];
  const count = last.length > 1 ? random.below(2) : random.between(1, 3);
  const clause = (head: (bound: Variable[]) => string): Code => {
    const bound: Variable[] = [];
    const text = head(bound);
    return code`${text} -> ${body(withVariables(scope, bound), type, share(scope, size, count + last.length) + (bound.length > 0 ? 2 : 0))}`;
  };
  const refutable = (bound: Variable[]): string => {
    const row = types.map((each) => pattern(scope, each, binder(scope, bound))).join(", ");
    const other = random.chance(25) && alternative(scope, types, bound);
    const condition = random.chance(30) && guard(withVariables(scope, bound));
    return `${row}${other ? ` | ${other}` : ""}${condition ? ` if ${condition}` : ""}`;
  };
  const clauses = [
    ...Array.from({ length: count }, () => optional(clause(refutable))),
    ...random.shuffled(last).map((write) => code`${clause((bound) => write(binder(scope, bound)) + rest)}\n`),
  ];
  return code`case ${joined(subjects.map((subject) => subject.text))} {\n${clauses}}`;
}

function conditional(scope: Scope, type: Type, size: number): Code {
  const condition = expression(scope, BOOL, size / 3);
  const [yes, no] = [body(scope, type, size / 3), body(scope, type, size / 3)];
  return scope.isXo
    ? code`{ if ${condition} ${yes} else ${no} }`
    : code`case ${condition} {\nTrue -> ${yes}\nFalse -> ${no}\n}`;
}

function unwrap(scope: Scope, type: Type, size: number): Code | undefined {
  const { returns } = scope;
  if (returns?.name !== "Result" && returns?.name !== "Option") return undefined;
  return code`${pinned(scope, named(returns.name, type, ...returns.args.slice(1)), size - 1)}?`;
}

function compound(scope: Scope, type: Type, size: number): Part {
  const { random, isXo, program } = scope;
  const library = LIBRARY[program.dialect];
  const isFunction = type.name === "fn";
  const mayFail = program.fails && !scope.isPure && size > 3;
  const part = (inner: Type): Code => expression(scope, inner, share(scope, size, 3));
  return random.attempt<Part>([
    [isFunction ? 0 : 3, () => construct(scope, type, false, part)],
    [isFunction ? 30 : 0, () => lambda(scope, type, size)],
    [isFunction ? 12 : 0, () => functionValue(scope, type, size)],
    [8, () => applyOneOf(scope, constructors(scope, type), type, size)],
    [14, () => applyOneOf(scope, library.get(type.name) ?? [], type, size)],
    [3, () => applyOneOf(scope, library.get("") ?? [], type, size)],
    [12, () => applyOneOf(scope, scope.callables, type, size)],
    [12, () => applyOneOf(scope, closureCalls(scope), type, size)],
    [25, () => recursion(scope, type, size)],
    [5, () => recordUpdate(scope, type, size)],
    [size > 4 ? 9 : 0, () => match(scope, type, size)],
    [size > 4 ? 1 : 0, () => random.pick([wideMatch, impossibleAssert])(scope, type, size)],
    [mayFail ? 3 : 0, () => raise(scope, type, size)],
    [mayFail ? 6 : 0, () => handled(scope, type, size)],
    [size > 4 ? 2 : 0, () => conditional(scope, type, size)],
    [size > 4 ? 4 : 0, () => block(scope, type, size)],
    [scope.isPure ? 0 : 2, () => code`support.trace("${fresh(scope, "t")}", ${expression(scope, type, size - 1)})`],
    [isXo ? 4 : 0, () => unwrap(scope, type, size)],
    [size > 4 && program.effects.length > 0 ? 2 : 0, () => handle(scope, type, size)],
  ]);
}

export function expression(scope: Scope, type: Type, size: number): Code {
  return typed(scope, type, size < 2 ? leaf(scope, type) : compound(scope, type, size));
}
