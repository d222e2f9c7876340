// A random value of each type that crosses, as jco has it, with the text that `string.inspect` must give for it.

export interface Sample {
  value: unknown;
  /** None where the order or the digits are not the test's to know. */
  shown?: string;
}

export interface Kind {
  /** In the syntax of `.xo`. */
  type: string;
  make: () => Sample;
}

const MANY = Array.from({ length: 300 }, (_, index) => `Case${index}`);

export const DECLARATIONS = `
pub type Colour { Red Green DarkBlue }
pub type Many { ${MANY.join(" ")} }
pub type Person { Person(name: String, age: Int, colour: Colour) }
pub type Padded { Padded(U8, Int, U16, F32, Bool, String, I8) }
pub type Shape { Dot Circle(radius: Float) Small(F32) Pair(I8, String) Box(width: U32, height: Int) }
pub type Narrow { Single(F32) Whole(I32) }
pub type Both(a, b) { Both(first: a, second: b) }
`;

let state = 1;

export function seed(number: number): void {
  state = number;
}

/** Below `limit`. */
function random(limit: number): number {
  state = (state * 48271) % 0x7fffffff;
  return state % limit;
}

const pick = <Item>(items: Item[]): Item => items[random(items.length)];
const several = (kind: Kind): Sample[] => Array.from({ length: random(5) }, kind.make);
const values = (parts: Sample[]) => parts.map((part) => part.value);

function compose(value: unknown, opening: string, parts: Sample[], closing = ")"): Sample {
  const isKnown = parts.every((part) => part.shown !== undefined);
  return { value, shown: isKnown ? opening + parts.map((part) => part.shown).join(", ") + closing : undefined };
}

function integer(type: string, bits: number, isSigned: boolean): Kind {
  const make = () => {
    const edge = pick([0n, 1n, -1n]) << BigInt(pick([0, 7, 8, 15, 16, 31, 32, 63]));
    const noise = BigInt(random(2 ** 30)) ** BigInt(random(4)) * pick([0n, 1n, -1n]);
    const number = isSigned ? BigInt.asIntN(bits, edge + noise) : BigInt.asUintN(bits, edge + noise);
    return { value: bits === 64 ? number : Number(number), shown: `${number}` };
  };
  return { type, make };
}

function real(type: string, round: (value: number) => number): Kind {
  const make = () => {
    if (random(3) === 0) return { value: round(pick([-0, NaN, Infinity, -Infinity, 1e-44, 5e-324, 3e38, 1 / 3])) };
    const value = random(200) - 100 + 0.25;
    return { value, shown: `${value}` };
  };
  return { type, make };
}

const oneOf = (type: string, samples: Sample[]): Kind => ({ type, make: () => pick(samples) });

const [i8, i16, i32, i64] = [8, 16, 32, 64].map((bits) => integer(`I${bits}`, bits, true));
const [u8, u16, u32, u64] = [8, 16, 32, 64].map((bits) => integer(`U${bits}`, bits, false));
const int = integer("Int", 64, true);
const float = real("Float", Number);
const f32 = real("F32", Math.fround);
const nil = oneOf("Nil", [{ value: "nil", shown: "Nil" }]);
const bool = oneOf("Bool", [
  { value: true, shown: "True" },
  { value: false, shown: "False" },
]);
const codepoint = oneOf(
  "UtfCodepoint",
  ["a", "\0", "é", "\u{10FFFF}"].map((value) => ({ value })),
);
const colour = oneOf("Colour", [
  { value: "red", shown: "Red" },
  { value: "green", shown: "Green" },
  { value: "dark-blue", shown: "DarkBlue" },
]);
const many = oneOf(
  "Many",
  MANY.map((shown) => ({ value: shown.toLowerCase(), shown })),
);
const string: Kind = {
  type: "String",
  make() {
    const value = Array.from({ length: pick([0, 1, 5, 40, 3000]) }, () => pick(["a", "Z", " ", "é", "字", "🦊"])).join(
      "",
    );
    return { value, shown: `"${value}"` };
  },
};

type Row = { from: (items: never[]) => unknown };

function numbers(type: string, element: Kind, row: Row, opening?: string, closing?: string): Kind {
  const make = () => {
    const items = several(element);
    const value = row.from(values(items) as never[]);
    return opening ? compose(value, opening, items, closing) : { value };
  };
  return { type, make };
}

const list = (element: Kind, row: Row = Array) => numbers(`List(${element.type})`, element, row, "[", "]");

function tuple(...elements: Kind[]): Kind {
  const make = () => {
    const items = elements.map((element) => element.make());
    return compose(values(items), "#(", items);
  };
  return { type: `#(${elements.map(({ type }) => type).join(", ")})`, make };
}

function record(type: string, name: string, fields: Record<string, Kind>): Kind {
  const make = () => {
    const items = Object.values(fields).map((field) => field.make());
    const value = Object.fromEntries(Object.keys(fields).map((label, index) => [label, items[index].value]));
    return compose(value, `${name}(`, items);
  };
  return { type, make };
}

/** Each case has a tag, a constructor and a payload. That of several fields is shown as the constructor's own. */
function variant(type: string, cases: [string, string, Kind?, "spread"?][]): Kind {
  const make = () => {
    const [tag, name, payload, spread] = pick(cases);
    if (!payload) return { value: { tag }, shown: name };
    const item = payload.make();
    if (spread) return { value: { tag, val: item.value }, shown: item.shown?.replace(/^[^(]*/, name) };
    return compose({ tag, val: item.value }, `${name}(`, [item]);
  };
  return { type, make };
}

function option(content: Kind): Kind {
  const make = () => {
    const item = content.make();
    return random(3) === 0 ? { value: undefined, shown: "None" } : compose(item.value, "Some(", [item]);
  };
  return { type: `Option(${content.type})`, make };
}

const absent = oneOf("Nil", [{ value: undefined, shown: "Nil" }]);
const result = (ok: Kind, error: Kind) =>
  variant(`Result(${ok.type}, ${error.type})`, [
    ["ok", "Ok", ok],
    ["err", "Error", error],
  ]);

const person = record("Person", "Person", { name: string, age: int, colour });
const padded = record(
  "Padded",
  "Padded",
  Object.fromEntries([u8, int, u16, f32, bool, string, i8].map((kind, index) => [`field${index}`, kind])),
);
const shape = variant("Shape", [
  ["dot", "Dot"],
  ["circle", "Circle", float],
  ["small", "Small", f32],
  ["pair", "Pair", tuple(i8, string), "spread"],
  ["box", "Box", record("", "", { width: u32, height: int }), "spread"],
]);

/** Their keys are in order, and few, so they come back as they went. */
const keyed = (type: string, entry: (key: string) => unknown): Kind => ({
  type,
  make: () => ({ value: ["a", "b", "c", "d"].filter(() => random(2)).map(entry) }),
});

export const KINDS: Kind[] = [
  ...[
    int,
    float,
    f32,
    i8,
    i16,
    i32,
    i64,
    u8,
    u16,
    u32,
    u64,
    bool,
    codepoint,
    string,
    colour,
    many,
    person,
    padded,
    shape,
  ],
  variant("Narrow", [
    ["single", "Single", f32],
    ["whole", "Whole", i32],
  ]),
  record("Both(Shape, List(Person))", "Both", { first: shape, second: list(person) }),
  { type: "StringTree", make: () => ({ value: string.make().value }) },
  numbers("BitArray", u8, Uint8Array),
  numbers("Bytes", u8, Uint8Array),
  numbers("Array(Float)", float, Float64Array),
  numbers("Array(Int)", int, BigInt64Array),
  numbers("Array(I16)", i16, Int16Array),
  // Some of these would be shown as text.
  numbers("List(Int)", int, BigInt64Array),
  numbers("List(U8)", u8, Uint8Array),
  list(f32, Float32Array),
  list(nil),
  list(bool),
  list(many),
  list(list(string)),
  list(padded),
  keyed("Dict(String, Int)", (key) => [key, int.make().value]),
  keyed("Set(String)", String),
  option(int),
  option(string),
  option(nil),
  option(shape),
  result(string, colour),
  result(absent, absent),
  result(f32, u64),
  result(list(result(absent, string)), padded),
  tuple(u8),
  tuple(padded, padded, shape),
];
