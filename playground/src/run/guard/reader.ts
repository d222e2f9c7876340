// Reads as much of WebAssembly's binary format as it takes to add code to a module.

// prettier-ignore
export const Op = {
  block: 0x02, loop: 0x03, if: 0x04, end: 0x0b, branchTable: 0x0e, call: 0x10, callIndirect: 0x11, drop: 0x1a,
  typedSelect: 0x1c, localGet: 0x20, globalGet: 0x23, globalSet: 0x24, memoryGrow: 0x40, i32Const: 0x41,
  f32Const: 0x43, f64Const: 0x44, i32IsZero: 0x45, f64Less: 0x63, i32Subtract: 0x6b, f64Add: 0xa0, f64Subtract: 0xa1,
  f64Multiply: 0xa2, f64FromU32: 0xb8,
  // A prefixed instruction is its prefix, and then its number.
  structNew: 0xfb00, structNewDefault: 0xfb01, arrayNew: 0xfb06, arrayNewFixed: 0xfb08, arrayNewElements: 0xfb0a,
  v128Const: 0xfd0c, shuffle: 0xfd0d,
} as const;

// prettier-ignore
export const Type = {
  i32: 0x7f, i64: 0x7e, f64: 0x7c, i8: 0x78, i16: 0x77, functionReference: 0x70, reference: 0x64,
  nullableReference: 0x63, function: 0x60, struct: 0x5f, array: 0x5e, group: 0x4e,
  emptyBlock: 0x40,
} as const;

/** Ranges of instructions, and how many numbers follow each of them. */
// prettier-ignore
const IMMEDIATES = [
  [0x00, 0x01, 0], [0x05, 0x05, 0], [0x0b, 0x0b, 0], [0x0c, 0x0d, 1], [0x0f, 0x0f, 0], [0x10, 0x10, 1], [0x11, 0x11, 2],
  [0x12, 0x12, 1], [0x13, 0x13, 2], [0x14, 0x15, 1], [0x1a, 0x1b, 0], [0x20, 0x26, 1], [0x28, 0x3e, 2], [0x3f, 0x42, 1],
  [0x45, 0xc4, 0], [0xd0, 0xd0, 1], [0xd1, 0xd1, 0], [0xd2, 0xd2, 1], [0xd3, 0xd4, 0], [0xd5, 0xd6, 1],
  [0xfb00, 0xfb01, 1], [0xfb02, 0xfb05, 2], [0xfb06, 0xfb07, 1], [0xfb08, 0xfb0a, 2], [0xfb0b, 0xfb0e, 1],
  [0xfb0f, 0xfb0f, 0], [0xfb10, 0xfb10, 1], [0xfb11, 0xfb13, 2], [0xfb14, 0xfb17, 1], [0xfb18, 0xfb19, 4],
  [0xfb1a, 0xfb1e, 0], [0xfc00, 0xfc07, 0], [0xfc08, 0xfc08, 2], [0xfc09, 0xfc09, 1], [0xfc0a, 0xfc0a, 2],
  [0xfc0b, 0xfc0b, 1], [0xfc0c, 0xfc0c, 2], [0xfc0d, 0xfc0d, 1], [0xfc0e, 0xfc0e, 2], [0xfc0f, 0xfc11, 1],
  // Vectors: those that reach memory, a lane, or both. A lane's number is below 128.
  [0xfd00, 0xfd0b, 2],
  [0xfd0e, 0xfd14, 0],
  [0xfd15, 0xfd22, 1],
  [0xfd23, 0xfd53, 0],
  [0xfd54, 0xfd5b, 3],
  [0xfd5c, 0xfd5d, 2],
  [0xfd5e, 0xfdff, 0],
];
const immediateCounts = new Map<number, number>();
for (const [first, last, count] of IMMEDIATES) for (let op = first; op <= last; op++) immediateCounts.set(op, count);

const FIELD_SIZES: Record<number, number> = { [Type.i8]: 1, [Type.i16]: 2, [Type.i64]: 8, [Type.f64]: 8 };
const SIZE_OF_OTHER_FIELDS = 4;

export class Reader {
  readonly bytes: Uint8Array;
  at: number;

  constructor(bytes: Uint8Array, at: number) {
    [this.bytes, this.at] = [bytes, at];
  }

  byte(): number {
    return this.bytes[this.at++];
  }

  /** In LEB128. A signed one is stepped over just as well. */
  number(): number {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (!(byte & 128)) return value;
    }
  }

  list<Item>(readItem: () => Item): Item[] {
    return Array.from({ length: this.number() }, readItem);
  }

  /** Steps over some bytes that follow their count, and gives where they start. */
  sized(): number {
    const size = this.number();
    return (this.at += size) - size;
  }

  /** Of a value, a field or a block. */
  type(): number {
    const first = this.bytes[this.at];
    this.number();
    if (first === Type.reference || first === Type.nullableReference) this.number();
    return first;
  }

  /** One entry of the type section. For each type in it, gives the size of a struct's fields or an array's element. */
  definitions(): number[] {
    const field = () => [FIELD_SIZES[this.type()] ?? SIZE_OF_OTHER_FIELDS, this.byte()][0];
    const form = this.byte();
    if (form === Type.group) return this.list(() => this.definitions()).flat();
    if (form === Type.array) return [field()];
    if (form === Type.struct) return [this.list(field).reduce((total, size) => total + size, 0)];
    if (form === Type.function) {
      this.list(() => this.type());
      this.list(() => this.type());
      return [0];
    }
    // A subtype, whose supertypes come first.
    this.list(() => this.number());
    return this.definitions();
  }

  opcode(): number {
    const first = this.byte();
    return first < 0xfb ? first : (first << 8) + this.number();
  }

  skipImmediates(op: number): void {
    const count = immediateCounts.get(op);
    if (count !== undefined) for (let index = 0; index < count; index++) this.number();
    else if (op >= Op.block && op <= Op.if) this.type();
    else if (op === Op.branchTable) for (let left = this.number(); left >= 0; left--) this.number();
    else if (op === Op.typedSelect) this.list(() => this.type());
    else if (op === Op.f32Const || op === Op.f64Const) this.at += op === Op.f32Const ? 4 : 8;
    else if (op === Op.v128Const || op === Op.shuffle) this.at += 16;
    else throw new Error(`the playground does not know the instruction 0x${op.toString(16)}`);
  }
}
