import type { BuildOptions } from "xo-wasm";
import { compiler, optionsOf, programOf } from "./compiler.ts";
import { element, notify } from "./dom.ts";
import type { Project } from "./project.ts";

const LIFETIME_MILLISECONDS = 60_000;

function offer(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([bytes]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LIFETIME_MILLISECONDS);
}

/** Saves what the command line would write with these options: one file as it is, and several as a zip. */
export async function download(project: Project, options: BuildOptions): Promise<void> {
  const { ok, files, diagnostics } = await compiler.build(programOf(project), { ...optionsOf(project), ...options });
  if (!ok) {
    return notify(
      `There is nothing to download: ${diagnostics.find(({ severity }) => severity === "error")!.message}.`,
    );
  }
  const [first, ...others] = Object.entries(files);
  if (others.length === 0) return offer(...first);
  const { zipSync } = await import("fflate");
  offer(project.files[0].name.replace(/^.*\/|\.\w+$/g, "") + ".zip", zipSync(files));
}
