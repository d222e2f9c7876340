// Values written out. The pools are small, so that patterns match and keys collide.
import { type Code, code, joined, type Part } from "./code.ts";
import { type Scope, variantsOf } from "./scope.ts";
import { isVariable, SIZED_INTEGERS, type Type } from "./types.ts";

const INTEGERS = ["0", "1", "2", "3", "0", "1", "2", "3", "-1", "-7", "5", "97", "255", "256", "65_537", "0x80000000"];
const EXTREME_INTEGERS = ["9223372036854775807", "-9223372036854775808", "4611686018427387904", "-4294967297"];
// On each side of each edge of a representation: the VM's, a signed word's and an unsigned one's.
const LARGE_INTEGERS = [61n, 63n, 64n, 128n]
  .flatMap((bits) => [(1n << bits) - 1n, 1n << bits, -(1n << bits), -(1n << bits) - 1n])
  .concat(10n ** 30n + 7n, 3n << 59n)
  .map(String);
const FLOATS = ["0.0", "1.0", "-1.5", "0.1", "2.5", "300.75", "1.0e-3", "-70000.5"];
const STRINGS = ["", "a", "b", "ab", "abc", "ba", " a b ", "é", "ß日本", "🙂a", "banana and a long tail"];
// Erlang's searches respect graphemes in ways of their own.
const JOINING_STRINGS = ["\\u{301}", "\\r", "\\n", "🇳"];
const BIT_ARRAYS = ["<<>>", "<<1>>", "<<1, 2, 3>>", "<<5:3>>", '<<"ab":utf8>>', "<<255, 0, 128, 7, 9:4>>"];

/** The parameter that gives a generic function a value of this type variable. */
export const witness = (variable: string): string => `some_${variable}`;

/** A literal that is also a pattern, if the type has them. */
export function scalarPattern({ random, program, isXo }: Scope, type: Type): string | undefined {
  if (type.name === "Int" && program.dialect === "wrapping")
    return random.pick(random.chance(25) ? EXTREME_INTEGERS : INTEGERS);
  if (type.name === "Int") return random.pick(random.chance(6) ? LARGE_INTEGERS : INTEGERS);
  if (type.name === "Float" || type.name === "F32") return random.pick(FLOATS);
  if (type.name === "String") return `"${random.pick(isXo && random.chance(10) ? JOINING_STRINGS : STRINGS)}"`;
  if (type.name === "BitArray") return random.pick(BIT_ARRAYS);
  if (!SIZED_INTEGERS.includes(type.name)) return undefined;
  const isSigned = type.name.startsWith("I");
  const limit = 1n << BigInt(Number(type.name.slice(1)) - Number(isSigned));
  return String(random.pick([0n, 1n, 2n, 7n, 100n, limit - 1n, limit / 2n, ...(isSigned ? [-1n, -limit] : [])]));
}

const isSized = (type: Type): boolean => type.name === "F32" || SIZED_INTEGERS.includes(type.name);

/** Builds a value of any type but a function's. `part` gives what goes in it; with `isSmall`, that is little. */
export function construct(scope: Scope, type: Type, isSmall: boolean, part: (type: Type) => Part): Code {
  const { random } = scope;
  const scalar = scalarPattern(scope, type);
  if (scalar) return isSized(type) ? code`${type.name}(${scalar})` : code`${scalar}`;
  if (isVariable(type)) return code`${witness(type.name)}`;
  const items = (make: () => Part): Part[] => joined(random.some(isSmall ? 0 : 1, isSmall ? 2 : 4, make));
  const elements = (): Code => code`[${items(() => part(type.args[0]))}]`;
  switch (type.name) {
    case "#":
      return code`#(${joined(type.args.map(part))})`;
    case "List":
      return elements();
    case "Set":
      return code`set.from_list(${elements()})`;
    case "Array":
      return code`array.from_list(${elements()})`;
    case "Bytes":
      return code`bytes.from_list([${items(() => String(random.below(256)))}])`;
    case "Dict":
      return code`dict.from_list([${items(() => code`#(${joined(type.args.map(part))})`)}])`;
  }
  const { name, fields } = random.pick(variantsOf(scope, type));
  return fields.length === 0 ? code`${name}` : code`${name}(${joined(fields.map((field) => part(field.type)))})`;
}

const SIMPLEST: Record<string, string | undefined> = {
  Int: "0",
  Float: "0.0",
  F32: "F32(0.0)",
  String: '""',
  BitArray: "<<>>",
  List: "[]",
  Dict: "dict.new()",
  Set: "set.new()",
  Array: "array.from_list([])",
  Bytes: "bytes.from_list([])",
};

export function simplest(scope: Scope, type: Type): string {
  const all = (types: Type[]): string => types.map((each) => simplest(scope, each)).join(", ");
  const known = SIMPLEST[type.name];
  if (known) return known;
  if (isVariable(type)) return witness(type.name);
  if (isSized(type)) return `${type.name}(0)`;
  if (type.name === "#") return `#(${all(type.args)})`;
  if (type.name === "fn") {
    const parameters = type.args.slice(1).map(() => "_");
    return `fn(${parameters.join(", ")}) { ${all(type.args.slice(-1))} }`;
  }
  const [{ name, fields }] = variantsOf(scope, type);
  return fields.length === 0 ? name : `${name}(${all(fields.map((field) => field.type))})`;
}

/** A value that mentions no variable. */
export function literal(scope: Scope, type: Type, depth = 2): Part {
  if (type.name === "fn" || depth < 0) return simplest(scope, type);
  return construct(scope, type, depth < 2, (part) => literal(scope, part, depth - 1));
}
