// Blocks, and the statements in them.
import { type Code, code, optional, type Part } from "./code.ts";
import { applyOneOf, enter, expression, pinned, share, typed } from "./expressions.ts";
import { rescued } from "./failures.ts";
import { binder, irrefutable } from "./patterns.ts";
import {
  anyType,
  type Effect,
  enclosed,
  fresh,
  isPlain,
  MOST_NESTED_LOOPS,
  repeated,
  type Scope,
  type Variable,
  withVariables,
} from "./scope.ts";
import { show } from "./show.ts";
import { call, type Template } from "./templates.ts";
import { BOOL, INT, named, NIL, SIZED_INTEGERS, spell, substitute, type Type } from "./types.ts";

/** A statement, and the scope after it. */
export type Step = [Part, Scope];

export function bind(scope: Scope, type: Type, value: Part): Step {
  const { random } = scope;
  const shadowable = scope.variables.filter(({ name }) => name.startsWith("v"));
  const name = shadowable.length > 0 && random.chance(10) ? random.pick(shadowable).name : fresh(scope);
  const isMutable = scope.isXo && isPlain(scope, type) && random.chance(50);
  const after = withVariables(scope, [{ name, type, isMutable, isAnnotated: true }]);
  return [code`let ${isMutable ? "mut " : ""}${name}: ${spell(type)} = ${value}`, after];
}

function destructure(scope: Scope, size: number): Step {
  const type = anyType(scope);
  const bound: Variable[] = [];
  const target = irrefutable(scope, type, binder(scope, bound));
  // Without its annotation, a closure would be generic.
  const annotation = scope.program.definitions.holds(type, /^fn$/) ? `: ${spell(type)}` : "";
  return [code`let ${target}${annotation} = ${expression(scope, type, size)}`, withVariables(scope, bound)];
}

/** Binds the result of one of the program's own functions, whatever its type. */
export function bindCall(scope: Scope, template: Template, size: number): Step | undefined {
  const choice = anyType(scope);
  const type = template.isRigid
    ? template.result
    : substitute(template.result, (name) => (name === "k" ? INT : choice));
  const isRescued = scope.program.fails && !scope.isPure && scope.random.chance(85);
  const value = applyOneOf(isRescued ? enclosed(scope) : scope, [template], type, size);
  return value && bind(scope, type, typed(scope, type, isRescued ? rescued(scope, type, value) : value));
}

export function print(scope: Scope, { name, type }: Variable): string | undefined {
  if (scope.isPure || scope.program.definitions.holds(type, /^[a-z]$/)) return undefined;
  return `io.println(${show(scope, type, name)})`;
}

function assign(scope: Scope, size: number): Part | undefined {
  const targets = scope.variables.filter(
    ({ type, isMutable, isAnnotated }) => isMutable || (isAnnotated && type.name === "Array"),
  );
  if (targets.length === 0) return undefined;
  const { name, type, isMutable } = scope.random.pickRecent(targets);
  if (isMutable) return code`${name} = ${expression(scope, type, size)}`;
  const value = fresh(scope);
  const store = `if array.length(${name}) > 1 { ${name}[1] = ${value} } else { array.push(${name}, ${value}) }`;
  return code`let ${value} = ${expression(scope, type.args[0], size)}\n${store}`;
}

function leave(scope: Scope, size: number): Part | undefined {
  const { random, returns, canBreak } = scope;
  const when = (exit: Part): Code => code`if ${expression(scope, BOOL, size / 2 + 1)} { ${exit} }`;
  if (canBreak && random.chance(70)) return when(random.pick(["break", "continue"]));
  return returns && when(code`return ${expression(scope, returns, size / 2)}`);
}

function loop(scope: Scope, size: number): Part | undefined {
  if (scope.loops >= MOST_NESTED_LOOPS) return undefined;
  const { random } = scope;
  const rounds = (bound: Variable[]): Code[] =>
    statements(withVariables({ ...repeated(scope), canBreak: true }, bound), random.between(1, 3), size)[0];
  // A `break` in a loop's own head would be unclear.
  const head = { ...scope, canBreak: false };
  const overItems = (): Code => {
    const type = anyType(scope);
    const bound: Variable[] = [];
    const target = irrefutable(scope, type, binder(scope, bound));
    const items = code`list.take(${pinned(head, named("List", type), size / 3)}, 3)`;
    return code`for ${target} in ${random.chance(30) ? code`array.from_list(${items})` : items} {\n${rounds(bound)}}`;
  };
  const overRange = (): Code => {
    const name = fresh(scope);
    const type = random.chance(70) ? INT : named(random.pick(SIZED_INTEGERS));
    const range = code`${type.name}(1)..${type.name}(support.small(${expression(head, INT, size / 4)}))`;
    return code`for ${name} in ${range} {\n${rounds([{ name, type }])}}`;
  };
  const counted = (): Code => {
    const name = fresh(scope, "round");
    const start = random.pick([`while ${name} < 3 {\n`, `loop {\nif ${name} == 2 { break }\n`]);
    return code`let mut ${name} = 0\n${start}${name} = ${name} + 1\n${rounds([{ name, type: INT }])}}`;
  };
  return random.pick([overItems, overRange, counted])();
}

/** One nested function, or two that call each other. */
function nestedFunctions(scope: Scope, size: number): Step {
  const { random } = scope;
  const types = random.some(0, 2, () => anyType(scope));
  const result = anyType(scope);
  if (scope.loops > 0 || random.chance(50)) {
    const name = fresh(scope, "nested");
    const { parameters, inside } = enter(repeated(scope), types, result);
    const text = code`fn ${name}(${parameters}) -> ${spell(result)} ${body(inside, result, size)}`;
    return [text, withVariables(scope, [{ name, type: named("fn", ...types, result) }])];
  }
  const names = random.some(1, 2, () => fresh(scope, "nested"));
  const texts = names.map((name, index) => {
    const { parameters, inside } = enter(repeated(scope), types, result);
    const recursions = [{ ...call(names.at(index - 1) ?? name, types, result, "fuel - 1"), isRigid: true }];
    const base = `if fuel <= 0 { return `;
    const rest = expression({ ...inside, recursions }, result, size);
    const head = `fn ${name}(fuel: Int, ${parameters}) -> ${spell(result)}`;
    return code`${head} {\n${base}${expression(inside, result, 1)} }\n{ ${rest} }\n}\n`;
  });
  const entry = { ...call(names[0], types, result, "3"), isRigid: true, loops: MOST_NESTED_LOOPS };
  return [{ parts: texts }, { ...scope, callables: [...scope.callables, entry] }];
}

export function statement(scope: Scope, size: number): Step {
  const { random, variables, callables } = scope;
  const xo = (weight: number): number => (scope.isXo ? weight : 0);
  const plain = (make: () => Part | undefined) => (): Step | undefined => {
    const made = make();
    return made === undefined ? undefined : [made, scope];
  };
  const type = anyType(scope);
  const branch = (): Code[] => statements(scope, random.between(1, 2), size / 2)[0];
  return random.attempt<Step>([
    [8, () => bind(scope, type, expression(scope, type, size))],
    [3, () => destructure(scope, size)],
    [callables.length > 0 ? 6 : 0, () => bindCall(scope, random.pickRecent(callables), size)],
    [variables.length > 0 ? 2 : 0, plain(() => print(scope, random.pickRecent(variables)))],
    [xo(10), plain(() => assign(scope, size))],
    [xo(scope.canBreak ? 5 : 1), plain(() => leave(scope, size))],
    [xo(size > 3 ? 5 : 0), plain(() => loop(scope, size))],
    [xo(size > 3 ? 2 : 0), plain(() => code`if ${expression(scope, BOOL, size / 3)} {\n${branch()}}`)],
    [xo(size > 3 ? 2 : 0), () => nestedFunctions(scope, size)],
    [xo(1), plain(() => code`let _ = ${expression(scope, NIL, size)}`)],
  ]);
}

function statements(scope: Scope, count: number, size: number): [Code[], Scope] {
  const lines: Code[] = [];
  while (lines.length < count) {
    const [line, after] = statement(scope, share(scope, size, count));
    lines.push(optional(line));
    scope = after;
  }
  return [lines, scope];
}

/** A `use`, which keeps the type of the block, and the scope after it. */
function use(scope: Scope, type: Type, size: number): Step {
  const inner = anyType(scope);
  const bound: Variable[] = [];
  const target = irrefutable(scope, inner, binder(scope, bound));
  const after = withVariables(enclosed(scope), bound);
  if (type.name === "Result") {
    return [code`use ${target} <- result.try(${expression(scope, named("Result", inner, type.args[1]), size)})`, after];
  }
  if (scope.random.chance(50)) return [code`use ${target} <- support.apply(${expression(scope, inner, size)})`, after];
  return [code`use <- bool.guard(${expression(scope, BOOL, size)}, ${expression(scope, type, 1)})`, enclosed(scope)];
}

export function block(scope: Scope, type: Type, size: number): Code {
  const [lines, before] = statements(scope, scope.random.between(1, 3), size * 0.6);
  const [line, after] = scope.random.chance(15) ? use(before, type, size / 4) : [undefined, before];
  const value = expression(after, type, size * 0.4);
  // The braces keep a minus from continuing the line before.
  return code`{\n${lines}${line ? optional(line) : ""}${type.name === "Int" || type.name === "Float" ? code`{ ${value} }` : value}\n}`;
}

/** An expression in braces. */
export function body(scope: Scope, type: Type, size: number): Code {
  if (size > 5 && scope.random.chance(scope.isXo ? 60 : 35)) return typed(scope, type, block(scope, type, size));
  return code`{ ${expression(scope, type, size)} }`;
}

/** A `with` clause, whose functions are written in `scope`. */
export function handler(scope: Scope, effect: Effect, size: number): Code {
  const functions = effect.operations.map(({ name, parameters: types, result }) => {
    const { parameters, inside } = enter({ ...scope, loops: MOST_NESTED_LOOPS, recursions: [] }, types, result);
    return code`fn ${name}(${parameters}) ${body(inside, result, size)}\n`;
  });
  return code` with ${effect.name} {\n${functions}}`;
}

export function handle(scope: Scope, type: Type, size: number): Code {
  const effect = scope.random.pick(scope.program.effects);
  return code`{ handle ${block(scope, type, size * 0.7)}${handler(scope, effect, size / 2)} }`;
}
