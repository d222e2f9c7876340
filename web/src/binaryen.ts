// Forwards the compiler's calls of Binaryen's C API to npm's build of it, so that both compilers optimise with the
// same code. The two have a heap each, so what a pointer points at is copied across.
import type { Heap, Signature } from "./xo-wasm.mjs";

export type Binaryen = Heap & Record<`_${string}`, (...values: number[]) => number>;

const TEXT = "const char*";

const words = (heap: Heap) => new Uint32Array(heap.HEAPU8.buffer);

function copy(from: Heap, to: Heap, address: number, size: number): number {
  const copied = to._malloc(size) >>> 0;
  to.HEAPU8.set(from.HEAPU8.subarray(address, address + size), copied);
  return copied;
}

function copyText(from: Heap, to: Heap, address: number): number {
  return address && copy(from, to, address, from.HEAPU8.indexOf(0, address) - address + 1);
}

export function callBinaryen(ours: Heap, binaryen: Binaryen, signature: Signature, values: number[]): number {
  const { name, parameters, result } = signature;
  const call = binaryen[`_${name}`];
  const temporaries: number[] = [];
  const temporary = (address: number) => (temporaries.push(address), address >>> 0);
  const giveText = (address: number) => temporary(copyText(ours, binaryen, address));
  const takeText = (address: number) => copyText(binaryen, ours, temporary(address));
  try {
    if (name === "BinaryenModuleReadWithFeatures") {
      const [bytes, size, features] = values;
      return call(temporary(copy(ours, binaryen, bytes, size)), size, features);
    }
    if (name === "BinaryenModuleAllocateAndWrite") {
      const [written, module, sourceMapUrl] = values;
      const theirs = temporary(binaryen._malloc(12));
      call(theirs, module, giveText(sourceMapUrl));
      const [bytes, size, sourceMap] = words(binaryen).subarray(theirs / 4, theirs / 4 + 3);
      const copies = [copy(binaryen, ours, temporary(bytes), size), size, takeText(sourceMap)];
      words(ours).set(copies, written / 4);
      return 0;
    }
    if (name === "BinaryenModuleAllocateAndWriteText") return takeText(call(...values));
    // The rest may have only numbers, Binaryen's own handles, and text to read.
    if (/[*[]|Literal|Result/.test([result, ...parameters.filter((type) => type !== TEXT)].join())) {
      throw new Error(`the compiler calls ${name}, whose pointers this file does not know how to copy`);
    }
    return call(...values.map((value, index) => (parameters[index] === TEXT ? giveText(value) : value)));
  } finally {
    for (const address of temporaries) binaryen._free(address);
  }
}
