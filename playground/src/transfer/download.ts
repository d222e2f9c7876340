import type { BuildOptions } from "xo-wasm";
import { compiler, optionsOf, programOf } from "../compile/compiler.ts";
import { element, messageOf } from "../dom.ts";
import { notify, withdraw } from "../notices.ts";
import type { Project } from "../project.ts";
import { transfers } from "./client.ts";
import { programName, slugOf } from "./names.ts";

export const KINDS = ["project", "module", "bindings", "page", "js", "c", "rust", "ocaml"] as const;

const LIFETIME_MILLISECONDS = 60_000;

type Download = [name: string, bytes: Uint8Array<ArrayBuffer>];

/** What the command line would write. */
async function build(project: Project, options: BuildOptions): Promise<Record<string, Uint8Array<ArrayBuffer>>> {
  const { ok, files, diagnostics } = await compiler.build(programOf(project), { ...optionsOf(project), ...options });
  if (!ok) throw new Error(diagnostics.find(({ severity }) => severity === "error")!.message);
  return files;
}

async function buildPage(project: Project, name: string): Promise<Download> {
  const files = await build(project, { html: true, smallStack: true, output: name });
  // The compiler calls a page after its entry.
  const title = element("title", {}, project.title).outerHTML;
  const page = new TextDecoder().decode(files[`${name}/index.html`]).replace("<title>main</title>", () => title);
  files[`${name}/index.html`] = new TextEncoder().encode(page);
  for (const asset of project.assets) files[`${name}/assets/${asset.name}`] = asset.bytes;
  return [`${name}.zip`, await transfers.zip(files)];
}

async function prepare(project: Project, kind: (typeof KINDS)[number]): Promise<Download> {
  const name = programName(project);
  switch (kind) {
    case "project": {
      const folder = slugOf(project.title) || name;
      return [`${folder}-project.zip`, await transfers.zipProject(project, folder)];
    }
    case "module":
      return [`${name}.wasm`, Object.values(await build(project, {}))[0]];
    case "bindings":
      return [`${name}.zip`, await transfers.zip(await build(project, { js: true }))];
    case "page":
      return buildPage(project, name);
    default: {
      const files = await build(project, { emit: kind, gc: false });
      const [first, ...others] = Object.entries(files);
      return others.length === 0 ? first : [`${name}-${kind}.zip`, await transfers.zip(files)];
    }
  }
}

export async function download(project: Project, kind: (typeof KINDS)[number]): Promise<void> {
  withdraw("download");
  try {
    const [name, bytes] = await prepare(project, kind);
    const href = URL.createObjectURL(new Blob([bytes]));
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), LIFETIME_MILLISECONDS);
  } catch (error) {
    notify("download", `There is nothing to download: ${messageOf(error)}.`);
  }
}
