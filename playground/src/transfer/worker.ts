// Makes the calls that client.ts posts.
import { unzipSync, type UnzipFileInfo, zipSync } from "fflate";
import { serve } from "../remote.ts";
import { type Folder, readFolder } from "./read-folder.ts";
import { writeFolder } from "./write-folder.ts";

const MOST_ZIP_MEGABYTES = 256;

/** A file of the user's, and its path from where it was dropped or chosen. */
export type Given = [path: string, file: File];

async function openZip(file: File): Promise<Folder> {
  if (file.size > MOST_ZIP_MEGABYTES << 20) throw new Error(`${file.name} is larger than ${MOST_ZIP_MEGABYTES} MB`);
  const zip = await file.bytes();
  const pathOf = (name: string) => name.replaceAll("\\", "/").replace(/^\.?\//, "");
  function unzip(filter: (entry: UnzipFileInfo) => boolean): Map<string, Uint8Array<ArrayBuffer>> {
    try {
      return new Map(Object.entries(unzipSync(zip, { filter })).map(([name, bytes]) => [pathOf(name), bytes]));
    } catch (cause) {
      throw new Error(`${file.name} is damaged, or is not a zip file`, { cause });
    }
  }
  // Nothing is unpacked until its size has been allowed.
  const sizes = new Map<string, number>();
  unzip(({ name, originalSize }) => (pathOf(name).endsWith("/") || sizes.set(pathOf(name), originalSize), false));
  const read = (paths: Set<string>) => Promise.resolve(unzip(({ name }) => paths.has(pathOf(name))));
  return { name: file.name.replace(/\.zip$/i, ""), sizes, read };
}

function openFiles(given: Given[]): Folder {
  async function read(paths: Set<string>): ReturnType<Folder["read"]> {
    const wanted = given.filter(([path]) => paths.has(path));
    return new Map(await Promise.all(wanted.map(async ([path, file]) => [path, await file.bytes()] as const)));
  }
  return { name: "", sizes: new Map(given.map(([path, { size }]) => [path, size])), read };
}

const transfers = {
  async read(given: Given[]) {
    const isZip = given.length === 1 && /\.zip$/i.test(given[0][0]);
    return readFolder(isZip ? await openZip(given[0][1]) : openFiles(given));
  },
  zip: (files: Record<string, Uint8Array>) => zipSync(files),
  zipProject: (...values: Parameters<typeof writeFolder>) => zipSync(writeFolder(...values)),
};

export type Transfers = typeof transfers;

serve(Promise.resolve(transfers));
