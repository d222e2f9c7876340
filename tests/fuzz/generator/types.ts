// The types of generated programs.

/** A tuple is named `#`. A function is named `fn`, and its result is its last argument. */
export interface Type {
  name: string;
  args: Type[];
}

export interface Variant {
  name: string;
  fields: { label?: string; type: Type }[];
}

/** A custom type. Its first variant is not recursive. */
export interface Definition {
  type: Type;
  variants: Variant[];
}

export type Bindings = Map<string, Type>;

export const named = (name: string, ...args: Type[]): Type => ({ name, args });

export const INT = named("Int");
export const BOOL = named("Bool");
export const NIL = named("Nil");
export const STRING = named("String");
export const SIZED_INTEGERS = ["I8", "I16", "I32", "I64", "U8", "U16", "U32", "U64"];

/** `k` stands only for plain data, which can be compared, be a key, and be mutable without making a cycle. */
export const isVariable = (type: Type): boolean => /^[a-z]$/.test(type.name);

/** Whether the program itself declares it. */
export const isOwn = (type: Type): boolean => /^T\d/.test(type.name);

export function spell({ name, args }: Type): string {
  if (name === "fn") return `fn(${args.slice(0, -1).map(spell).join(", ")}) -> ${spell(args[args.length - 1])}`;
  return args.length === 0 ? name : `${name}(${args.map(spell).join(", ")})`;
}

export function parseType(text: string): Type {
  const tokens = [...(text.match(/\w+|[#()]/g) ?? [])];
  const next = (): Type => {
    const type = named(tokens.shift() ?? "");
    if (tokens.at(0) !== "(") return type;
    tokens.shift();
    while (tokens.at(0) !== ")") type.args.push(next());
    tokens.shift();
    if (type.name === "fn") type.args.push(next());
    return type;
  };
  return next();
}

export function same(left: Type, right: Type): boolean {
  if (left.name !== right.name || left.args.length !== right.args.length) return false;
  return left.args.every((arg, index) => same(arg, right.args[index]));
}

/** Binds the variables of `general` so that it becomes `type`, if it can. */
export function matches(general: Type, type: Type, bindings: Bindings): boolean {
  if (isVariable(general)) {
    if (!bindings.has(general.name)) bindings.set(general.name, type);
    return same(bindings.get(general.name) ?? type, type);
  }
  if (general.name !== type.name || general.args.length !== type.args.length) return false;
  return general.args.every((arg, index) => matches(arg, type.args[index], bindings));
}

export function substitute(type: Type, replace: (variable: string) => Type): Type {
  return isVariable(type) ? replace(type.name) : named(type.name, ...type.args.map((arg) => substitute(arg, replace)));
}

function builtIn(type: string, ...variants: string[]): Definition {
  const variant = ({ name, args }: Type): Variant => ({ name, fields: args.map((type) => ({ type })) });
  return { type: parseType(type), variants: variants.map(parseType).map(variant) };
}

/** The custom types that one program can use. */
export class Definitions {
  readonly own: Definition[] = [];
  static readonly #builtIn = [
    builtIn("Nil", "Nil"),
    builtIn("Bool", "False", "True"),
    builtIn("Order", "Eq", "Lt", "Gt"),
    builtIn("Option(a)", "None", "Some(a)"),
    builtIn("Result(a, b)", "Ok(a)", "Error(b)"),
  ];

  #find(name: string): Definition | undefined {
    const isIt = (definition: Definition): boolean => definition.type.name === name;
    return this.own.find(isIt) ?? Definitions.#builtIn.find(isIt);
  }

  /** With the type's arguments filled in. There are none unless it is a custom type. */
  variants(type: Type): Variant[] {
    const definition = this.#find(type.name);
    if (!definition) return [];
    const argument = (name: string): Type => type.args[definition.type.args.findIndex((each) => each.name === name)];
    return definition.variants.map(({ name, fields }) => ({
      name,
      fields: fields.map(({ label, type }) => ({ label, type: substitute(type, argument) })),
    }));
  }

  /** Whether the type, or that of anything in one of its values, has such a name. */
  holds(type: Type, name: RegExp): boolean {
    const seen = new Set<string>();
    const visit = (each: Type): boolean => {
      if (name.test(each.name) || each.args.some(visit)) return true;
      if (seen.has(each.name)) return false;
      seen.add(each.name);
      return this.variants(each).some(({ fields }) => fields.some((field) => visit(field.type)));
    };
    return visit(type);
  }

  isPlain(type: Type): boolean {
    return !this.holds(type, /^(fn|Array|Bytes|[a-j])$/);
  }
}
