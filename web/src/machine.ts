// One instance of the `xo-wasm` program. It can run many commands, but none after one has thrown.
import { callBinaryen } from "./binaryen.ts";
import { binaryen, markdown, wabt } from "./tools.ts";
import instantiate, { type Files, type Instance, type Signature } from "./xo-wasm.mjs";

/** The compiler, as ../split.ts divides it. */
export interface Parts {
  first: WebAssembly.Module;
  rest: () => WebAssembly.Module;
}

export type Write = (stream: 1 | 2, bytes: Uint8Array) => void;

/** The functions of emscripten/host.hpp that run other programs. */
export interface Programs {
  execute(words: string[], files: Files): number;
  start(words: string[], files: Files, variables: string[]): number;
  read(bytes: Uint8Array): number;
  status(): number;
}

export interface Caller {
  instance: Instance;
  /** Reads a list of strings that ends with a null. */
  listAt: (address: number) => string[];
}

/** More functions of emscripten/host.hpp, by name. */
export type Calls = Record<string, (caller: Caller, ...values: number[]) => number | void>;

/** What only a process has. */
export interface System {
  node: object;
  environment: Record<string, string | undefined>;
  processId: number;
  build: string;
  programs?: Programs;
  calls?: Calls;
}

export class Machine {
  /** Called again and again while an entry of the REPL runs. */
  pulse?: () => void;
  #instance!: Instance;
  #system?: System;
  #parts!: Parts;
  #exports!: WebAssembly.Exports;
  /** What to free when the current call has ended. */
  #allocations: number[] = [];

  static async start(parts: Parts, system?: System): Promise<Machine> {
    const machine = new Machine();
    machine.#parts = parts;
    const placeholder = new Proxy({}, { get: (_, slot) => machine.#callRest.bind(machine, Number(slot)) });
    const link = async (imports: WebAssembly.Imports) => {
      const instance = await WebAssembly.instantiate(parts.first, { ...imports, placeholder });
      machine.#exports = instance.exports;
      return instance;
    };
    machine.#system = system;
    machine.#instance = await new Promise((resolve, reject) => {
      instantiate({
        instantiateWasm: (imports, receive) => void link(imports).then(receive, reject),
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

  /** Takes all that is printed from now on. */
  redirect(write: Write): void {
    for (const stream of [1, 2] as const) {
      this.files.streams[stream]!.stream_ops = {
        write(_, heap, offset, length) {
          write(stream, new Uint8Array(heap.buffer, offset, length));
          return length;
        },
      };
    }
  }

  /** Runs a command line, and gives its exit status. */
  main(words: string[], write: Write): number {
    this.redirect(write);
    return this.#finish(this.#instance._main(words.length + 1, this.#list(["xo-wasm", ...words])));
  }

  /** Calls a function of emscripten/ that answers in JSON. */
  call(name: "_xo_query" | "_xo_repl", ...values: (number | string | readonly string[])[]): unknown {
    const addresses = values.map((value) => {
      if (typeof value === "number") return value;
      return typeof value === "string" ? this.#text(value) : this.#list(value);
    });
    const answer = this.#temporary(this.#instance[name](...addresses));
    return this.#finish(JSON.parse(this.#instance.UTF8ToString(answer)));
  }

  /** Stands in for a function of the rest. Instantiating that puts all the real ones in the table. */
  #callRest(slot: number, ...values: unknown[]): unknown {
    new WebAssembly.Instance(this.#parts.rest(), { primary: this.#exports });
    const table = this.#exports.__indirect_function_table as WebAssembly.Table;
    return (table.get(slot) as (...values: unknown[]) => unknown)(...values);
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
  #answer(signature: Signature, values: number[]): number | void {
    const instance = this.#instance;
    const call = this.#system?.calls?.[signature.name];
    if (call) return call({ instance, listAt: (list) => this.#readList(list) }, ...values);
    const bytes = () => instance.HEAPU8.slice(values[0], values[0] + values[1]);
    const programs = this.#system?.programs;
    switch (signature.name) {
      case "xo_host_validate": {
        const reason = whyInvalid(bytes());
        return reason === undefined ? 0 : instance.stringToNewUTF8(reason);
      }
      case "xo_host_disassemble":
        return instance.stringToNewUTF8(disassemble(bytes()));
      case "xo_host_runtime_text": {
        const [text] = WebAssembly.Module.customSections(this.#parts.rest(), instance.UTF8ToString(values[0]));
        return instance.stringToNewUTF8(new TextDecoder().decode(text));
      }
      case "xo_host_render_markdown":
        return instance.stringToNewUTF8(markdown().render(instance.UTF8ToString(values[0])));
      case "xo_host_count_graphemes":
        return Array.from(new Intl.Segmenter().segment(new TextDecoder().decode(bytes()))).length;
      case "xo_host_pulse":
        return void this.pulse?.();
      case "xo_host_temporary_file":
        return this.files.open(`/dev/shm/${this.files.streams.length}`, "w+").fd;
      case "xo_host_process_id":
        return this.#system?.processId ?? 1;
      case "xo_host_build":
        return instance.stringToNewUTF8(this.#system?.build ?? "");
      case "xo_host_execute":
        return programs?.execute(this.#readList(values[0]), this.files);
      case "xo_host_start":
        return programs?.start(this.#readList(values[0]), this.files, this.#readList(values[1]));
      case "xo_host_read":
        return programs?.read(instance.HEAPU8.subarray(values[0], values[0] + values[1]));
      case "xo_host_status":
        return programs?.status();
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
