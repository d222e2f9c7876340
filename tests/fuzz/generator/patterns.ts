// Patterns and guards.
import { scalarPattern } from "./literals.ts";
import { fresh, isPlain, type Scope, type Variable, variantsOf } from "./scope.ts";
import { INT, named, same, STRING, type Type, type Variant } from "./types.ts";

/** Gives a name for a value of this type, or `_`. */
export type Binder = (type: Type) => string;

/** A binder that makes new variables, and adds them to `bound`. */
export function binder(scope: Scope, bound: Variable[]): Binder {
  return (type) => {
    if (scope.random.chance(20)) return "_";
    const name = fresh(scope);
    bound.push({ name, type });
    return name;
  };
}

function aliased(text: string, name: string): string {
  return name === "_" ? text : `${text} as ${name}`;
}

function variantPattern({ random }: Scope, { name, fields }: Variant, part: (type: Type) => string): string {
  if (fields.length === 0) return name;
  if (!fields[0].label || random.chance(60)) return `${name}(${fields.map(({ type }) => part(type)).join(", ")})`;
  const chosen = random.shuffled(fields).slice(random.below(fields.length));
  const parts = chosen.map(({ label, type }) => `${label}: ${part(type)}`);
  return `${name}(${[...parts, ...(chosen.length < fields.length ? [".."] : [])].join(", ")})`;
}

function bitArrayPattern(scope: Scope, bind: Binder): string {
  const { random } = scope;
  const bits = named("BitArray");
  const sizedByEarlier = (): string | undefined => {
    const size = bind(INT);
    return size === "_" ? undefined : `${size}:2, ${bind(bits)}:bits-size(${size})`;
  };
  const segment = (): string =>
    random.attempt([
      [6, () => bind(INT) + random.pick(["", ":1", ":3", ":4-signed", ":16-little", ":12-little-signed", ":size(33)"])],
      [3, () => random.pick(["1", "0:1", "5:3", "97", '"a":utf8', "_:utf8_codepoint"])],
      [2, () => `${bind(bits)}:${random.pick(["bytes-size(1)", "bits-size(5)"])}`],
      [1, sizedByEarlier],
    ]);
  const segments = random.some(1, 3, segment);
  if (random.chance(85)) segments.push(`${bind(bits)}:${random.pick(["bits", "bits", "bytes"])}`);
  return `<<${segments.join(", ")}>>`;
}

/** A pattern that may not match. */
export function pattern(scope: Scope, type: Type, bind: Binder, depth = 2): string {
  const { random } = scope;
  const part = (inner: Type): string =>
    depth === 0 || random.chance(55) ? bind(inner) : pattern(scope, inner, bind, depth - 1);
  const whole = (text: string): string => (random.chance(15) ? aliased(text, bind(type)) : text);
  if (type.name === "#") return whole(`#(${type.args.map(part).join(", ")})`);
  if (type.name === "BitArray" && random.chance(85)) return bitArrayPattern(scope, bind);
  if (type.name === "String" && random.chance(60)) {
    const prefix = `"${random.pick(["a", "ab", "b", "ban", "é", " "])}"`;
    return `${random.chance(25) ? aliased(prefix, bind(STRING)) : prefix} <> ${bind(STRING)}`;
  }
  if (type.name === "List") {
    const items = random.some(0, 2, () => part(type.args[0]));
    if (items.length > 0 && random.chance(75)) items.push(`..${bind(type)}`);
    return whole(`[${items.join(", ")}]`);
  }
  const variants = variantsOf(scope, type);
  if (variants.length > 0) return whole(variantPattern(scope, random.pick(variants), part));
  return scalarPattern(scope, type) ?? bind(type);
}

/** Another row of patterns that binds just the same variables, if one turns up. */
export function alternative(scope: Scope, types: Type[], bound: Variable[]): string | undefined {
  for (let tries = 0; tries < 4; tries++) {
    const left = scope.random.shuffled(bound);
    const bind: Binder = (type) => {
      const index = left.findIndex((variable) => same(variable.type, type));
      return index < 0 ? "_" : left.splice(index, 1)[0].name;
    };
    const row = types.map((type) => pattern(scope, type, bind)).join(", ");
    if (left.length === 0) return row;
  }
  return undefined;
}

/** Ways to write patterns that together match every value of the type. */
export function covering(scope: Scope, type: Type): ((bind: Binder) => string)[] {
  const part = (bind: Binder) => (inner: Type) => irrefutable(scope, inner, bind);
  if (type.name === "#") return [(bind) => `#(${type.args.map(part(bind)).join(", ")})`];
  if (type.name === "List") return [() => "[]", (bind) => `[${part(bind)(type.args[0])}, ..${bind(type)}]`];
  const variants = variantsOf(scope, type);
  if (variants.length === 0) return [(bind) => bind(type)];
  return variants.map((variant) => (bind) => variantPattern(scope, variant, part(bind)));
}

export function irrefutable(scope: Scope, type: Type, bind: Binder): string {
  const ways = covering(scope, type);
  return ways.length === 1 && scope.random.chance(50) ? ways[0](bind) : bind(type);
}

export function guard(scope: Scope): string | undefined {
  const { random } = scope;
  const candidates = scope.variables.filter(({ type }) => isPlain(scope, type));
  if (candidates.length === 0) return undefined;
  const comparison = (): string => {
    const { name, type } = random.pickRecent(candidates);
    const other = random.pick(candidates.filter((each) => same(each.type, type))).name;
    const operand = (other === name && type.name !== "BitArray" && scalarPattern(scope, type)) || other;
    if (type.name === "Bool") return random.pick([name, `!${name}`]);
    if (type.name === "Int")
      return `${name}${random.pick(["", " % 2", " + 1"])} ${random.pick(["<", ">=", "=="])} ${operand}`;
    return `${name} ${random.pick(type.name === "Float" ? ["<.", ">=."] : ["==", "!="])} ${operand}`;
  };
  return random.some(1, 2, comparison).join(random.pick([" && ", " || "]));
}
