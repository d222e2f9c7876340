export class CustomType {
  withFields(fields: Partial<this>): this;
}

export class List<T> implements Iterable<T> {
  static fromArray<T>(array: ArrayLike<T>, tail?: List<T>): List<T>;
  [Symbol.iterator](): Iterator<T>;
  toArray(): T[];
  countLength(): number;
}
export class Empty<T = never> extends List<T> {}
export class NonEmpty<T> extends List<T> {
  constructor(head: T, tail: List<T>);
  readonly head: T;
  readonly tail: List<T>;
}
export function toList<T>(array: ArrayLike<T>, tail?: List<T>): List<T>;
export function prepend<T>(head: T, tail: List<T>): List<T>;

export type Result<T, E> = Ok<T> | Error<E>;
export class Ok<T> extends CustomType {
  constructor(value: T);
  private readonly $ok: never;
  readonly 0: T;
  isOk(): true;
}
export class Error<E> extends CustomType {
  constructor(detail: E);
  private readonly $error: never;
  readonly 0: E;
  isOk(): false;
}

export class UtfCodepoint {
  constructor(value: number);
  readonly value: number;
}

export class BitArray {
  constructor(buffer: Uint8Array, bitSize?: number, bitOffset?: number);
  readonly bitSize: number;
  readonly byteSize: number;
  readonly bitOffset: number;
  readonly rawBuffer: Uint8Array;
  byteAt(index: number): number | undefined;
}

export function isEqual(left: unknown, right: unknown): boolean;
