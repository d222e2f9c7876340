// A random value of each type that crosses, with the text that `string.inspect` must give for it.

export interface Sample {
  value: unknown;
  /** None where the order or the digits are not the test's to know. */
  shown?: string;
}

export interface Kind {
  /** In Gleam's syntax. */
  type: string;
  make: (size: number) => Sample;
}

export const DECLARATIONS = `
pub type Colour { Red Green Blue }
pub type Unit { Unit }
pub type Person { Person(name: String, age: Int, colour: Colour) }
pub type Wide { Wide(Int, Float, String, Bool, Nil, List(Int), a: Int, b: String, c: String, d: Option(String)) }
pub type Shape { Dot Circle(radius: Float) Pair(Int, String) }
pub type Tree(a) { Leaf Node(left: Tree(a), value: a, right: Tree(a)) }
pub type Json { Null Text(String) Items(List(Json)) Fields(Dict(String, Json)) }
pub type Chain { Chain(next: Option(Chain), id: Int) }
`;

let state = 1;

/** Below `limit`. The sequence is the same in every run. */
function random(limit: number): number {
  state = (state * 48271) % 0x7fffffff;
  return state % limit;
}

const pick = <Item>(items: Item[]): Item => items[random(items.length)];
const several = <Item>(size: number, make: () => Item): Item[] => Array.from({ length: random(size + 1) }, make);

function compose(value: unknown, opening: string, parts: Sample[], closing: string): Sample {
  const isKnown = parts.every((part) => part.shown !== undefined);
  return { value, shown: isKnown ? opening + parts.map((part) => part.shown).join(", ") + closing : undefined };
}

function fromInteger(integer: bigint): Sample {
  return { value: Number.isSafeInteger(Number(integer)) ? Number(integer) : integer, shown: `${integer}` };
}

const int: Kind = {
  type: "Int",
  make() {
    const edge = pick([0n, 1n, -1n]) * 2n ** pick([0n, 8n, 31n, 32n, 53n, 62n, 63n]);
    const noise = BigInt(random(2 ** 30)) ** BigInt(random(4)) * pick([0n, 0n, 1n, -1n]);
    return fromInteger(BigInt.asIntN(64, edge + noise + BigInt(random(3) - 1)));
  },
};

const float: Kind = {
  type: "Float",
  make() {
    if (random(3) === 0) return { value: pick([-0, NaN, Infinity, -Infinity, 5e-324, Number.MAX_VALUE, 1 / 3]) };
    const value = random(200) - 100 + 0.25;
    return { value, shown: `${value}` };
  },
};

const string: Kind = {
  type: "String",
  make(size) {
    const value = several(size * pick([1, 1, 40]), () => pick(["a", "Z", " ", "é", "€", "😀"])).join("");
    return random(8) === 0 ? { value: `\ufeff${value}\0\r\n` } : { value, shown: `"${value}"` };
  },
};

const bits: Kind = {
  type: "BitArray",
  make(size) {
    const bytes = several(size * pick([1, 60]), () => random(256));
    if (random(2) === 0) return { value: Uint8Array.from(bytes), shown: `<<${bytes.join(", ")}>>` };
    const extra = 1 + random(7);
    const last = random(2 ** extra);
    const value = Object.assign(Uint8Array.of(...bytes, last << (8 - extra)), { bitSize: bytes.length * 8 + extra });
    return { value, shown: `<<${[...bytes, `${last}:size(${extra})`].join(", ")}>>` };
  },
};

const oneOf = (type: string, ...samples: [unknown, string][]): Kind => ({
  type,
  make() {
    const [value, shown] = pick(samples);
    return { value, shown };
  },
});

const nil = oneOf("Nil", [undefined, "Nil"]);
const bool = oneOf("Bool", [true, "True"], [false, "False"]);
const codepoint = oneOf("UtfCodepoint", ["a", "97"], ["\0", "0"], ["\u{10ffff}", "1114111"]);
const colour = oneOf("Colour", ["Red", "Red"], ["Green", "Green"], ["Blue", "Blue"]);

const list = (item: Kind): Kind => ({
  type: `List(${item.type})`,
  make(size) {
    const items = several(size, () => item.make(size >> 1));
    const made = compose(
      items.map((one) => one.value),
      "[",
      items,
      "]",
    );
    // `string.inspect` shows these as an Erlang charlist.
    const isPrintable = items.length > 0 && items.every(({ shown }) => Number(shown) >= 32 && Number(shown) < 127);
    return isPrintable ? { value: made.value } : made;
  },
});

const tuple = (...kinds: Kind[]): Kind => ({
  type: `#(${kinds.map((kind) => kind.type).join(", ")})`,
  make(size) {
    const parts = kinds.map((kind) => kind.make(size));
    return compose(
      parts.map((part) => part.value),
      "#(",
      parts,
      ")",
    );
  },
});

const option = (content: Kind): Kind => ({
  type: `Option(${content.type})`,
  make(size) {
    if (size === 0 || random(3) === 0) return { value: null, shown: "None" };
    const some = content.make(size);
    return compose(/^(Nil|Option)/.test(content.type) ? { value: some.value } : some.value, "Some(", [some], ")");
  },
});

const result = (ok: Kind, error: Kind): Kind => ({
  type: `Result(${ok.type}, ${error.type})`,
  make(size) {
    const isOk = random(2) === 0;
    const part = (isOk ? ok : error).make(size);
    const value = isOk ? { ok: true, value: part.value } : { ok: false, error: part.value };
    return compose(value, isOk ? "Ok(" : "Error(", [part], ")");
  },
});

const dict = (key: Kind, item: Kind): Kind => ({
  type: `Dict(${key.type}, ${item.type})`,
  make(size) {
    const pairs = several(size, () => tuple(key, item).make(size >> 1));
    const value = new Map(pairs.map((pair) => pair.value as [unknown, unknown]));
    return pairs.length > 1 ? { value } : compose(value, "dict.from_list([", pairs, "])");
  },
});

/** `fields` are in the order of their declaration. */
function record(name: string, isTagged: boolean, size: number, fields: Record<string, Kind>): Sample {
  const parts = Object.values(fields).map((kind) => kind.make(size));
  const value = Object.fromEntries(Object.keys(fields).map((label, index) => [label, parts[index].value]));
  const whole = isTagged ? { type: name, ...value } : value;
  return parts.length === 0 ? { value: whole, shown: name } : compose(whole, `${name}(`, parts, ")");
}

const union = (type: string, variants: () => Record<string, Record<string, Kind>>): Kind => ({
  type,
  make(size) {
    const all = Object.entries(variants());
    const [name, fields] = size === 0 ? all[0] : pick(all);
    return record(name, all.length > 1, Math.max(size - 1, 0), fields);
  },
});

const person = union("Person", () => ({ Person: { name: string, age: int, colour } }));
const wide = union("Wide", () => ({
  Wide: { 0: int, 1: float, 2: string, 3: bool, 4: nil, 5: list(int), a: int, b: string, c: string, d: option(string) },
}));
const shape = union("Shape", () => ({ Dot: {}, Circle: { radius: float }, Pair: { 0: int, 1: string } }));
const tree = (value: Kind): Kind =>
  union(`Tree(${value.type})`, () => ({ Leaf: {}, Node: { left: tree(value), value, right: tree(value) } }));
const json: Kind = union("Json", () => ({
  Null: {},
  Text: { 0: string },
  Items: { 0: list(json) },
  Fields: { 0: dict(string, json) },
}));
const chain: Kind = union("Chain", () => ({ Chain: { next: option(chain), id: int } }));

const set: Kind = { type: "Set(Int)", make: (size) => ({ value: new Set(list(int).make(size).value as unknown[]) }) };
const stringTree: Kind = { type: "StringTree", make: (size) => ({ value: string.make(size).value }) };

export const KINDS: Kind[] = [
  ...[nil, bool, int, float, string, bits, codepoint, colour, oneOf("Unit", ["Unit", "Unit"])],
  ...[list(int), list(nil), list(list(string)), list(bits), list(codepoint), list(person)],
  ...[tuple(), tuple(int), tuple(bool, nil, float, string)],
  ...[option(int), option(nil), option(option(string)), option(person)],
  ...[result(int, string), result(nil, nil), result(option(shape), list(colour))],
  ...[dict(string, int), dict(int, list(person)), set, stringTree],
  ...[person, wide, shape, tree(int), tree(tree(string)), json, chain, list(tuple(chain, bits, json))],
];
