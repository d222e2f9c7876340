// The declarations of a module. Each may use only those before it, so every call ends.
import { type Code, code, optional, type Part } from "./code.ts";
import { enter, expression, match, typed } from "./expressions.ts";
import { literal, witness } from "./literals.ts";
import { anyType, fresh, newType, plainType, repeated, type Scope, withVariables } from "./scope.ts";
import { showFunction } from "./show.ts";
import { body } from "./statements.ts";
import { call, labelledCall, parseTemplates, type Template } from "./templates.ts";
import { type Definition, named, spell, type Type, type Variant } from "./types.ts";

/** Some declarations, and the scope after them. */
export type Declared = [Part, Scope];

const offering = (scope: Scope, added: Template[]): Scope => ({ ...scope, callables: [...scope.callables, ...added] });

export function customType(scope: Scope): Declared {
  const { random, program } = scope;
  const type = named(fresh(scope, "T"), ...(random.chance(35) ? [named("a")] : []));
  const isLabelled = random.chance(65);
  const isRecursive = random.chance(55);
  const fieldType = (mayRecur: boolean): Type =>
    random.attempt([
      [6, () => newType(scope, random.below(2))],
      [type.args.length * 4, () => named("a")],
      [mayRecur ? 14 : 0, () => type],
      [mayRecur ? 2 : 0, () => named(random.pick(["List", "Option"]), type)],
    ]);
  const field = (mayRecur: boolean): Variant["fields"][number] => ({
    label: isLabelled ? fresh(scope, "f") : undefined,
    type: fieldType(mayRecur),
  });
  const common = random.chance(25) ? [field(false)] : [];
  // A wide record no longer fits in registers.
  const padding = (): Variant["fields"] => (random.chance(8) ? random.some(3, 6, () => field(false)) : []);
  // With more branches than two, a tree would soon be too large to print.
  const ownFields = (mayRecur: boolean): Variant["fields"] =>
    random.shuffled([...random.some(0, 2, () => field(mayRecur)), ...random.some(0, 1, () => field(false))]);
  const variants = random.some(isRecursive ? 2 : 1, 4, (index) => ({
    name: type.name + "ABCD"[index],
    fields: [...common, ...ownFields(isRecursive && index > 0), ...padding()],
  }));
  const definition: Definition = { type, variants };
  program.definitions.own.push(definition);
  const lines = random.shuffled(variants).map(({ name, fields }) => {
    const texts = fields.map(({ label, type }) => (label ? `${label}: ` : "") + spell(type));
    return fields.length > 0 ? `${name}(${texts.join(", ")})\n` : `${name}\n`;
  });
  return [code`pub type ${spell(type)} {\n${lines}}\n\n${optional(showFunction(scope, definition))}`, scope];
}

/** In `.xo`, it is computed while compiling. */
export function constant(scope: Scope): Declared {
  const type = plainType(scope);
  const name = fresh(scope, "constant");
  if (!scope.isXo && scope.program.definitions.holds(type, /^(Dict|Set)$/)) return ["", scope];
  const variables = scope.variables.filter((variable) => variable.name.startsWith("constant"));
  const pure = { ...scope, variables, callables: [], isPure: true };
  const value = scope.isXo ? expression(pure, type, 8) : typed(scope, type, literal(scope, type));
  return [code`const ${name}: ${spell(type)} = ${value}\n`, withVariables(scope, [{ name, type }])];
}

export function moduleVariable(scope: Scope): Declared {
  const type = plainType(scope);
  const name = fresh(scope, "state");
  const after = withVariables(scope, [{ name, type, isMutable: true, isAnnotated: true }]);
  return [code`let mut ${name}: ${spell(type)} = ${typed(scope, type, literal(scope, type))}\n`, after];
}

export function effect(scope: Scope): Declared {
  const { random } = scope;
  const name = fresh(scope, "Effect");
  const operations = random.some(1, 2, () => ({
    name: fresh(scope, "operation"),
    parameters: random.some(0, 2, () => anyType(scope)),
    result: anyType(scope),
  }));
  scope.program.effects.push({ name, operations });
  const lines = operations.map(
    ({ name, parameters, result }) =>
      `fn ${name}(${enter(scope, parameters, result).parameters}) -> ${spell(result)}\n`,
  );
  const calls = operations.map(({ name, parameters, result }) => call(name, parameters, result));
  return [code`effect ${name} {\n${lines}}\n`, offering(scope, calls)];
}

/** A trait with a few plain `impl`s, one for lists that needs its element's, and a function that needs any. */
export function trait(scope: Scope): Declared {
  const [name, method, twice] = [fresh(scope, "Trait"), fresh(scope, "method"), fresh(scope, "twice")];
  const state = anyType(scope);
  const candidates = scope.random.some(2, 3, () => anyType(scope)).filter(({ args }) => args.length === 0);
  const subjects = [...new Map([named("Int"), ...candidates].map((type) => [type.name, type])).values()];
  const impls = subjects.map((subject) => {
    const { parameters, inside } = enter(repeated(repeated(scope)), [subject, state], state);
    return code`impl ${name}(${subject.name}) {\nfn ${method}(${parameters}) ${body(inside, state, 6)}\n}\n\n`;
  });
  const result = spell(state);
  const text = code`trait ${name}(a) {\nfn ${method}(value: a, state: ${result}) -> ${result}\n}\n
${impls}impl ${name}(List(a)) where ${name}(a) {
fn ${method}(items, state) { list.fold(list.take(items, 2), state, fn(state, item) { ${method}(item, state) }) }
}\n
fn ${twice}(value, state) { ${method}(value, ${method}([value], state)) }\n`;
  const lines = subjects.flatMap(({ name }) => [
    `${result} = { let subject: ${name} = @[${name}]; ${method}(subject, @[${result}]) }`,
    `${result} =* { let subject: List(${name}) = @[List(${name})]; ${twice}(subject, @[${result}]) }`,
  ]);
  return [text, offering(scope, parseTemplates(lines.join("\n")))];
}

/** One function, or two of one type that call each other. Each recursive call uses up some of their `fuel`. */
export function functions(scope: Scope): Declared {
  const { random, program } = scope;
  const generics = random.chance(35) ? random.pick([["a"], ["a", "b"], ["k"]]).map((name) => named(name)) : [];
  const witnesses = generics.map((type) => ({ name: witness(type.name), type }));
  const outside = withVariables(scope, witnesses);
  const someType = (): Type => (generics.length > 0 && random.chance(50) ? newType(outside, 1) : anyType(outside));
  const types = [...random.some(0, 2, someType), random.chance(50) ? random.pick(program.favourites) : someType()];
  const result = random.chance(65) ? types[types.length - 1] : someType();
  const isRecursive = random.chance(55);
  const names = random.some(1, isRecursive && random.chance(30) ? 2 : 1, () => fresh(scope, "function"));
  const holes = [...generics, ...types];
  const fields = holes.map((type, index) => ({ type, label: `label${index}` }));

  program.deepestLoop = 0;
  const write = (name: string, index: number): Code => {
    const { inside } = enter(isRecursive ? repeated(outside) : outside, types, result);
    const parameters = inside.variables
      .slice(-holes.length)
      .map(({ name, type }, index) => `label${index} ${name}: ${spell(type)}`);
    const head = `fn ${name}(${[...(isRecursive ? ["fuel: Int"] : []), ...parameters].join(", ")}) -> ${spell(result)}`;
    if (!isRecursive) return code`${head} ${body(inside, result, 16)}\n`;
    const again = { ...call(names.at(index - 1) ?? name, holes, result, "fuel - 1"), isRigid: true };
    const step = typed(inside, result, match({ ...inside, recursions: [again, again] }, result, 20));
    return code`${head} {\ncase fuel <= 0 {\nTrue -> ${expression(inside, result, 2)}\nFalse -> ${step}\n}\n}\n`;
  };
  const texts = names.map(write);
  const calls = isRecursive
    ? ["2", "3"].map((fuel) => call(names[0], holes, result, fuel))
    : [call(names[0], holes, result), labelledCall(random, names[0], fields, result)];
  const counted = calls.map((template) => ({ ...template, loops: program.deepestLoop }));
  return [{ parts: texts }, offering(scope, counted)];
}
