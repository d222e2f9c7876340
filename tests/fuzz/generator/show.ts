// Code that turns a value into text, the same with xo and with the official compiler.
import { simplest } from "./literals.ts";
import { fresh, type Scope } from "./scope.ts";
import { type Definition, isOwn, isVariable, spell, type Type } from "./types.ts";

const showerOf = (type: Type): string => `show_${type.name.toLowerCase()}`;

function shower(scope: Scope, type: Type): string {
  const name = fresh(scope);
  return `fn(${name}) { ${show(scope, type, name)} }`;
}

function showAll(scope: Scope, title: string, types: Type[]): { names: string; text: string } {
  const names = types.map(() => fresh(scope));
  const parts = types.map((type, index) => show(scope, type, names[index]));
  return { names: names.join(", "), text: `support.group("${title}", [${parts.join(", ")}])` };
}

/** A function is shown by what it gives. */
export function show(scope: Scope, type: Type, value: string): string {
  const uninspectable = scope.isXo ? /^(fn|[a-z])$/ : /^(fn|[a-z]|#|BitArray|Dict|Set)$/;
  if (!scope.program.definitions.holds(type, uninspectable)) return `string.inspect(${value})`;
  if (isVariable(type)) return `${showerOf(type)}(${value})`;
  if (type.name === "BitArray") return `bit_array.inspect(${value})`;
  if (type.name === "fn") {
    const args = type.args.slice(0, -1).map((arg) => simplest(scope, arg));
    return show(scope, type.args[type.args.length - 1], `${value}(${args.join(", ")})`);
  }
  if (type.name === "#") {
    const { names, text } = showAll(scope, "#", type.args);
    return `case ${value} { #(${names}) -> ${text} }`;
  }
  const module = isOwn(type) ? "" : "support.";
  return `${module}${showerOf(type)}(${[value, ...type.args.map((arg) => shower(scope, arg))].join(", ")})`;
}

export function showFunction(scope: Scope, { type, variants }: Definition): string {
  const clauses = variants.map(({ name, fields }) => {
    const types = fields.map((field) => field.type);
    const { names, text } = showAll(scope, name, types);
    return `${name}${names && `(${names})`} -> ${text}\n`;
  });
  const parameters = [`value: ${spell(type)}`, ...type.args.map(showerOf)].join(", ");
  return `fn ${showerOf(type)}(${parameters}) -> String {\ncase value {\n${clauses.join("")}}\n}\n`;
}
