// Takes the files that the user drops onto the page, or chooses. Sources open as a new project, so they replace
// nothing. Images and sounds alone join the open one.
import { byId, element, messageOf } from "../dom.ts";
import { notify, withdraw } from "../notices.ts";
import type { Asset, Project } from "../project.ts";
import { transfers } from "./client.ts";
import { isClutter } from "./names.ts";
import type { Given } from "./worker.ts";

const MOST_ENTRIES = 10_000;
const MOST_NAMES_SHOWN = 5;

export interface Receiver {
  open(project: Project): void;
  /** Throws if there is no room for them. */
  addAssets(assets: Asset[]): void;
}

async function childrenOf(directory: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = directory.createReader();
  const children: FileSystemEntry[] = [];
  while (children.length <= MOST_ENTRIES) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) break;
    children.push(...batch);
  }
  // A Gleam project's packages and outputs can be thousands of files.
  const isProject = children.some(({ name }) => name === "gleam.toml");
  return children.filter(({ name }) => !isClutter(name) && !(isProject && name === "build"));
}

/** The items can be read only during their event, so that is done before anything is awaited. */
async function droppedFiles({ items }: DataTransfer): Promise<Given[]> {
  const given: Given[] = [];
  const entries: FileSystemEntry[] = [];
  for (const item of items) {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) entries.push(entry);
    else if (file) given.push([file.name, file]);
  }
  for (const entry of entries) {
    if (entries.length > MOST_ENTRIES)
      throw new Error(`there are more than ${MOST_ENTRIES.toLocaleString("en")} files`);
    if (entry.isDirectory) entries.push(...(await childrenOf(entry as FileSystemDirectoryEntry)));
    else
      given.push([
        entry.fullPath.slice(1),
        await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends)),
      ]);
  }
  return given;
}

async function receive(receiver: Receiver, files: Given[] | Promise<Given[]>): Promise<void> {
  withdraw("files");
  try {
    const { project, assets, leftOut } = await transfers.read(await files);
    if (!project) return receiver.addAssets(assets);
    receiver.open(project);
    if (leftOut.length === 0) return;
    const more = leftOut.length > MOST_NAMES_SHOWN ? `, and ${leftOut.length - MOST_NAMES_SHOWN} more` : "";
    const names = leftOut.slice(0, MOST_NAMES_SHOWN).join(", ") + more;
    notify("files", `Left out, because a project here has only modules that the program can import: ${names}.`);
  } catch (error) {
    notify("files", `Nothing was opened: ${messageOf(error).replace(/\.$/, "")}.`);
  }
}

function choose(receiver: Receiver, options: Partial<HTMLInputElement>): void {
  const input = element("input", { type: "file", multiple: true, ...options });
  input.onchange = () => {
    const files = Array.from(input.files!, (file): Given => [file.webkitRelativePath || file.name, file]);
    void receive(receiver, files);
  };
  input.click();
}

export function setUpDrop(receiver: Receiver): void {
  byId("open-files").onclick = () => choose(receiver, {});
  byId("open-folder").onclick = () => choose(receiver, { webkitdirectory: true });
  byId("add-assets").onclick = () => choose(receiver, { accept: "image/*,audio/*" });

  /** A drag enters an element before it leaves the last. */
  let depth = 0;
  const handlers: Record<string, (transfer: DataTransfer) => void> = {
    dragenter: () => depth++,
    dragleave: () => (depth = Math.max(depth - 1, 0)),
    dragover: (transfer) => (transfer.dropEffect = "copy"),
    drop(transfer) {
      depth = 0;
      void receive(receiver, droppedFiles(transfer));
    },
  };
  for (const [type, handle] of Object.entries(handlers)) {
    function listen(event: Event): void {
      const { dataTransfer } = event as DragEvent;
      if (!dataTransfer?.types.includes("Files")) return;
      // Otherwise the editor would take a file's text, or the browser would leave the page for it.
      event.preventDefault();
      event.stopPropagation();
      handle(dataTransfer);
      byId("drop-target").hidden = depth === 0;
    }
    addEventListener(type, listen, { capture: true });
  }
}
