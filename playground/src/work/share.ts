// A share link's fragment is `v1.` and then a project, as JSON, gzipped, in base64url. The checksum of gzip tells a
// damaged link. Every later release must open these.
import { type Asset, isAssetName, jsonOf, MOST_ASSETS, parseProject, type Project } from "../project.ts";

const VERSION = 1;
const MOST_MEGABYTES = 4;
/** Chrome opens no address of more than 2 MiB. */
const LONGEST_FRAGMENT = 2_000_000;

interface LinkedAsset {
  name: string;
  base64: string;
}

class TooLarge extends Error {}

/** A small link can unpack to any size. */
function limitSize(): TransformStream<Uint8Array, Uint8Array> {
  let size = 0;
  return new TransformStream({
    transform(chunk, output) {
      if ((size += chunk.length) > MOST_MEGABYTES << 20) throw new TooLarge();
      output.enqueue(chunk);
    },
  });
}

/** Gives nothing if the project is too large for a link. */
export async function encodeFragment(project: Project): Promise<string | undefined> {
  if (project.assets.reduce((total, { bytes }) => total + bytes.length, 0) > MOST_MEGABYTES << 20) return;
  const assets = project.assets.map(({ name, bytes }): LinkedAsset => ({ name, base64: bytes.toBase64() }));
  const json = new Blob([jsonOf(project, assets.length > 0 ? assets : undefined)]);
  if (json.size > MOST_MEGABYTES << 20) return;
  const bytes = await new Response(json.stream().pipeThrough(new CompressionStream("gzip"))).bytes();
  const fragment = `v${VERSION}.${bytes.toBase64({ alphabet: "base64url", omitPadding: true })}`;
  return fragment.length > LONGEST_FRAGMENT ? undefined : fragment;
}

function assetsOf(linked: LinkedAsset[] = []): Asset[] {
  if (linked.length > MOST_ASSETS || !linked.every(({ name }) => isAssetName(name))) throw new Error("bad assets");
  return linked.map(({ name, base64 }) => ({ name, bytes: Uint8Array.fromBase64(base64) }));
}

/** Its errors are for the user to read. */
export async function decodeFragment(fragment: string): Promise<Project> {
  const [, version, data] = /^v(\d+)\.(.*)$/.exec(fragment) ?? [];
  if (Number(version) > VERSION) throw new Error("This link was made by a newer playground than this one.");
  const unpacked: Uint8Array<ArrayBuffer>[] = [];
  try {
    await new Blob([Uint8Array.fromBase64(data, { alphabet: "base64url" })])
      .stream()
      .pipeThrough(new DecompressionStream("gzip"))
      .pipeThrough(limitSize())
      .pipeTo(new WritableStream({ write: (chunk: Uint8Array<ArrayBuffer>) => void unpacked.push(chunk) }));
    const { project, assets } = parseProject(await new Blob(unpacked).text());
    return { ...project, assets: assetsOf(assets as LinkedAsset[] | undefined) };
  } catch (cause) {
    if (cause instanceof TooLarge)
      throw new Error(`This link holds more than ${MOST_MEGABYTES} MB of source.`, { cause });
    throw new Error("This link is damaged: part of it may have been lost when it was copied.", { cause });
  }
}
