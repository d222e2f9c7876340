// Watches over the program in a worker, through the code that instrument.ts adds.
import { MEMORY_LIMIT } from "../protocol.ts";
import { type Controls, forTable, instrument, type Instrumented } from "./instrument.ts";

const STEPS_PER_PULSE = 500;
/** The allowance is handed out this many bytes at a time. */
const INSTALMENT = 32 << 20;

declare function importScripts(address: string): void;

export class OverLimit extends Error {}

function loads(address: string): boolean {
  try {
    importScripts(address);
    return true;
  } catch {
    return false;
  }
}

export class Guard {
  readonly #pulse: () => void;
  /**
   * A browser lets a busy worker go on for seconds after it is ended, so a quick typist could have a dozen filling the
   * memory at once. The frame revokes this address at that moment, which a worker can see without yielding.
   */
  readonly #lease?: string;
  #module?: Instrumented;
  #controls?: Controls;
  #isArmed = false;
  /** With the instalment that the program now has. */
  #granted = 0;

  constructor(lease: string, pulse: () => void) {
    this.#pulse = pulse;
    if (loads(lease)) this.#lease = lease;
  }

  /** Gives the bytes for the bindings to load. They keep its instance to themselves, so it is caught on the way. */
  prepare(module: Uint8Array, isLimited: boolean): Uint8Array {
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = (async (compiled: WebAssembly.Module, imports: WebAssembly.Imports) => {
      WebAssembly.instantiate = instantiate;
      const instance = await instantiate(compiled, imports);
      this.#controls = instance.exports as unknown as Controls;
      this.#controls["guard callback"].set(0, forTable(this.#answer.bind(this)));
      this.settle(0);
      return instance;
    }) as typeof instantiate;
    return (this.#module = instrument(module, isLimited)).bytes;
  }

  /** Asks for one pulse, after the program has gone on a little. */
  arm(): void {
    if (this.#isArmed) return;
    this.#controls!["guard countdown"].value = STEPS_PER_PULSE;
    this.#isArmed = true;
  }

  /** Says that no more than this many bytes are still in use, of all that the program has allocated. */
  settle(bytes: number): void {
    this.#controls!["guard allowance"].value = INSTALMENT;
    this.#granted = bytes + INSTALMENT;
  }

  /** The places in the compiler's module of the calls in a stack trace, from the innermost. */
  offsetsIn(stack: string): number[] {
    return Array.from(stack.matchAll(/wasm-function\[\d+\]:(0x\w+)/g), ([, at]) => this.#module!.originOf(Number(at)));
  }

  #answer(): void {
    this.#isArmed = false;
    this.#pulse();
    const left = this.#controls!["guard allowance"].value as number;
    if (left >= 0) return;
    if (this.#granted - left > MEMORY_LIMIT || (this.#lease && !loads(this.#lease))) throw new OverLimit();
    this.settle(this.#granted - left);
  }
}
