// A worker hears nothing from a program that loops, and a browser has no limit on a worker's memory short of a crash.
// So the copy of a module that the playground runs gets code that calls the worker back.
//
//   loop ...          =>    loop  if countdown { if --countdown == 0 { callback() } } ...      and so each function
//   array.new $T      =>    allowance -= length * size;  if allowance < 0 { callback() };  array.new $T
//
// All that is added comes after the module's own entities, so no index changes.
import { Op, Reader, Type } from "./reader.ts";

/** What the module exports besides its own. */
export interface Controls {
  /** Its one element is the callback. */
  "guard callback": WebAssembly.Table;
  /** In calls and rounds of loops. At 0 it rests. */
  "guard countdown": WebAssembly.Global;
  /** In bytes. */
  "guard allowance": WebAssembly.Global;
}

export interface Instrumented {
  bytes: Uint8Array<ArrayBuffer>;
  /** Where an offset in the new module's code was in the old one. */
  originOf(offset: number): number;
}

const Section = { type: 1, import: 2, function: 3, table: 4, global: 6, export: 7, code: 10 };
const SECTION_ORDER = [1, 2, 3, 4, 5, 13, 6, 7, 8, 9, 12, 10, 11];
const Kind = { function: 0, table: 1, global: 3 };
const PREAMBLE = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
/** About what an engine adds to each object. */
const HEADER_SIZE = 12;
const PAGE_SIZE = 1 << 16;

/** In LEB128, in a form that reads the same whether it is signed or not. */
const encoded = (value: number): number[] => (value < 64 ? [value] : [(value & 127) | 128, ...encoded(value >>> 7)]);
const sized = (bytes: number[]) => [...encoded(bytes.length), ...bytes];
const named = (name: string) => sized([...new TextEncoder().encode(name)]);
const float = (value: number) => [Op.f64Const, ...new Uint8Array(Float64Array.of(value).buffer)];

class Instrumenter {
  readonly #original: Uint8Array;
  /** Where each section's contents start and end. */
  readonly #sections = new Map<number, [number, number]>();
  readonly #out = [...PREAMBLE];
  /** For each run of bytes that was copied: where it is, and where it was. */
  readonly #copies: [number, number][] = [];
  readonly #sizes: number[];
  readonly #additions: Record<number, number[][]>;
  readonly #pulse: number[];
  readonly #charge: number[];
  readonly #isMetered: boolean;

  constructor(original: Uint8Array, isMetered: boolean) {
    [this.#original, this.#isMetered] = [original, isMetered];
    for (const reader = new Reader(original, PREAMBLE.length); reader.at < original.length;) {
      this.#sections.set(reader.byte(), [reader.sized(), reader.at]);
    }
    const types = this.#open(Section.type);
    this.#sizes = types.list(() => types.definitions()).flat();
    const count = (section: number) => this.#open(section).number();
    const two = (first: number) => [encoded(first), encoded(first + 1)];
    const [plainType, chargeType] = two(this.#sizes.length);
    // A whole program imports only functions.
    const [tick, charge] = two(count(Section.import) + count(Section.function));
    const [countdown, allowance] = two(count(Section.global));
    const table = encoded(count(Section.table));

    const callBackIf = [Op.if, Type.emptyBlock, Op.i32Const, 0, Op.callIndirect, ...plainType, ...table, Op.end];
    const body = (...code: number[][]) => sized([0, ...code.flat(), Op.end]);
    const exported = (name: keyof Controls, kind: number, index: number[]) => [...named(name), kind, ...index];
    this.#pulse = [Op.globalGet, ...countdown, Op.if, Type.emptyBlock, Op.call, ...tick, Op.end];
    this.#charge = [Op.call, ...charge];
    this.#additions = {
      [Section.type]: [
        [Type.function, 0, 0],
        [Type.function, 2, Type.i32, Type.i32, 1, Type.i32],
      ],
      [Section.function]: [plainType, chargeType],
      [Section.table]: [[Type.functionReference, 0, 1]],
      [Section.global]: [
        [Type.i32, 1, Op.i32Const, 0, Op.end],
        [Type.f64, 1, ...float(Infinity), Op.end],
      ],
      [Section.export]: [
        exported("guard callback", Kind.table, table),
        exported("guard countdown", Kind.global, countdown),
        exported("guard allowance", Kind.global, allowance),
      ],
      [Section.code]: [
        body(
          [Op.globalGet, ...countdown, Op.i32Const, 1, Op.i32Subtract, Op.globalSet, ...countdown],
          [Op.globalGet, ...countdown, Op.i32IsZero, ...callBackIf],
        ),
        // It takes a count and a size, and gives the count back.
        body(
          [Op.globalGet, ...allowance, Op.localGet, 0, Op.f64FromU32, Op.localGet, 1, Op.f64FromU32, Op.f64Multiply],
          [...float(HEADER_SIZE), Op.f64Add, Op.f64Subtract, Op.globalSet, ...allowance],
          [Op.globalGet, ...allowance, ...float(0), Op.f64Less, ...callBackIf, Op.localGet, 0],
        ),
      ],
    };
  }

  finish(): Instrumented {
    for (const id of SECTION_ORDER) if (this.#sections.has(id) || id in this.#additions) this.#writeSection(id);
    const copies = this.#copies;
    const originOf = (offset: number) => {
      const [now, before] = copies.findLast(([start]) => start <= offset)!;
      return before + offset - now;
    };
    return { bytes: Uint8Array.from(this.#out), originOf };
  }

  /** A section that is missing reads as an empty list. */
  #open(id: number): Reader {
    const section = this.#sections.get(id);
    return section ? new Reader(this.#original, section[0]) : new Reader(Uint8Array.of(0), 0);
  }

  #copy(start: number, end: number): void {
    this.#copies.push([this.#out.length, start]);
    for (let at = start; at < end; at++) this.#out.push(this.#original[at]);
  }

  /** Its size goes first, padded to five bytes. */
  #writeSized(write: () => void): void {
    const start = this.#out.push(0, 0, 0, 0, 0);
    write();
    const size = this.#out.length - start;
    for (let at = 0; at < 5; at++) this.#out[start - 5 + at] = ((size >>> (7 * at)) & 127) | (at < 4 ? 128 : 0);
  }

  #writeSection(id: number): void {
    const [start, end] = this.#sections.get(id) ?? [0, 0];
    const added = this.#additions[id];
    this.#out.push(id);
    this.#writeSized(() => {
      if (!added) return this.#copy(start, end);
      const reader = this.#open(id);
      const count = reader.number();
      this.#out.push(...encoded(count + added.length));
      if (id !== Section.code) this.#copy(reader.at, end);
      else for (let left = count; left > 0; left--) this.#writeSized(() => this.#writeBody(reader.sized(), reader.at));
      this.#out.push(...added.flat());
    });
  }

  #writeBody(start: number, end: number): void {
    const reader = new Reader(this.#original, start);
    let copied = start;
    const insert = (at: number, code: number[]) => {
      this.#copy(copied, at);
      this.#out.push(...code);
      copied = at;
    };
    reader.list(() => [reader.number(), reader.type()]);
    insert(reader.at, this.#pulse);
    while (reader.at < end) {
      const { at } = reader;
      const op = reader.opcode();
      const charge = this.#isMetered && this.#chargeFor(op, reader.at);
      if (charge) insert(at, charge);
      reader.skipImmediates(op);
      if (op === Op.loop) insert(reader.at, this.#pulse);
    }
    this.#copy(copied, end);
  }

  /** The code to go before an instruction, if it allocates. */
  #chargeFor(op: number, immediates: number): number[] | undefined {
    const forEachOnStack = (size: number) => [Op.i32Const, ...encoded(size), ...this.#charge];
    if (op === Op.memoryGrow) return forEachOnStack(PAGE_SIZE);
    const isStruct = op === Op.structNew || op === Op.structNewDefault;
    if (!isStruct && (op < Op.arrayNew || op > Op.arrayNewElements)) return;
    const reader = new Reader(this.#original, immediates);
    const charge = forEachOnStack(this.#sizes[reader.number()]);
    if (!isStruct && op !== Op.arrayNewFixed) return charge;
    return [Op.i32Const, ...encoded(isStruct ? 1 : reader.number()), ...charge, Op.drop];
  }
}

/** Unless it `isMetered`, the allowance is never used. */
export function instrument(module: Uint8Array, isMetered: boolean): Instrumented {
  return new Instrumenter(module, isMetered).finish();
}

/** A table holds only functions of WebAssembly's, so this passes one through a module that exports its import. */
export function forTable(callback: () => void): unknown {
  const only = (id: number, ...entry: number[]) => [id, ...sized([1, ...entry])];
  const bytes = Uint8Array.of(
    ...PREAMBLE,
    ...only(Section.type, Type.function, 0, 0),
    ...only(Section.import, ...named("guard"), ...named("callback"), Kind.function, 0),
    ...only(Section.export, ...named("callback"), Kind.function, 0),
  );
  return new WebAssembly.Instance(new WebAssembly.Module(bytes), { guard: { callback } }).exports.callback;
}
