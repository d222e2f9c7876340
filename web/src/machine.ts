// One instance of the `xo-wasm` program. It can run many commands, but none after one has thrown.
import { callBinaryen } from "./binaryen.ts";
import { binaryen, wabt } from "./tools.ts";
import instantiate, { type Files, type Instance, type Signature } from "./xo-wasm.mjs";

export type Write = (stream: 1 | 2, bytes: Uint8Array) => void;

/** What only a process has. */
export interface System {
  node: object;
  environment: Record<string, string | undefined>;
  processId: number;
  /** Runs a program, and ends the process as that ends. Returns only to give the number of an error. */
  execute?: (words: string[], files: Files) => number;
}

export class Machine {
  #instance!: Instance;
  #system?: System;
  /** What to free when the current call has ended. */
  #allocations: number[] = [];

  static async start(module: WebAssembly.Module, system?: System): Promise<Machine> {
    const machine = new Machine();
    machine.#system = system;
    machine.#instance = await new Promise((resolve, reject) => {
      instantiate({
        instantiateWasm: (imports, receive) => void WebAssembly.instantiate(module, imports).then(receive, reject),
        callHost: (signature, values) => machine.#answer(signature, values),
        preRun: [(instance) => Object.assign(instance.ENV, system?.environment)],
        node: system?.node,
      }).then(resolve, reject);
    });
    return machine;
  }

  get files(): Files {
    return this.#instance.FS;
  }

  /** Runs a command line, and gives its exit status. */
  main(words: string[], write: Write): number {
    for (const stream of [1, 2] as const) {
      this.files.streams[stream]!.stream_ops = {
        write(_, heap, offset, length) {
          write(stream, new Uint8Array(heap.buffer, offset, length));
          return length;
        },
      };
    }
    return this.#finish(this.#instance._main(words.length + 1, this.#list(["xo-wasm", ...words])));
  }

  /** Calls `xo_query`, of emscripten/queries.cpp. */
  query(...values: (number | string | readonly string[])[]): unknown {
    const addresses = values.map((value) => {
      if (typeof value === "number") return value;
      return typeof value === "string" ? this.#text(value) : this.#list(value);
    });
    const answer = this.#temporary(this.#instance._xo_query(...addresses));
    return this.#finish(JSON.parse(this.#instance.UTF8ToString(answer)));
  }

  #temporary(address: number): number {
    this.#allocations.push(address);
    return address;
  }

  #finish<Result>(result: Result): Result {
    for (const address of this.#allocations.splice(0)) this.#instance._free(address);
    return result;
  }

  #text(text: string): number {
    return this.#temporary(this.#instance.stringToNewUTF8(text));
  }

  #list(texts: readonly string[]): number {
    const addresses = [...texts.map((text) => this.#text(text)), 0];
    const list = this.#temporary(this.#instance._malloc(4 * addresses.length));
    this.#instance.HEAPU32.set(addresses, list / 4);
    return list;
  }

  #readList(list: number): string[] {
    const addresses = this.#instance.HEAPU32.subarray(list / 4);
    return Array.from(addresses.subarray(0, addresses.indexOf(0)), (text) => this.#instance.UTF8ToString(text));
  }

  /** The functions of emscripten/host.hpp, and Binaryen's. */
  #answer(signature: Signature, values: number[]): number | undefined {
    const instance = this.#instance;
    const bytes = () => instance.HEAPU8.slice(values[0], values[0] + values[1]);
    switch (signature.name) {
      case "xo_host_validate": {
        const reason = whyInvalid(bytes());
        return reason === undefined ? 0 : instance.stringToNewUTF8(reason);
      }
      case "xo_host_disassemble":
        return instance.stringToNewUTF8(disassemble(bytes()));
      case "xo_host_temporary_file":
        return this.files.open(`/dev/shm/${this.files.streams.length}`, "w+").fd;
      case "xo_host_process_id":
        return this.#system?.processId ?? 1;
      case "xo_host_execute":
        return this.#system?.execute?.(this.#readList(values[0]), this.files);
      default:
        return callBinaryen(instance, binaryen(), signature, values);
    }
  }
}

function whyInvalid(bytes: Uint8Array<ArrayBuffer>): string | undefined {
  try {
    // Only compiling gives a reason.
    if (!WebAssembly.validate(bytes)) new WebAssembly.Module(bytes);
  } catch (error) {
    return (error as Error).message;
  }
}

function disassemble(bytes: Uint8Array): string {
  const module = wabt().readWasm(bytes, { readDebugNames: true, tail_call: true });
  try {
    module.applyNames();
    return module.toText({});
  } finally {
    module.destroy();
  }
}
