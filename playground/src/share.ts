// A share link's fragment is `v1.` and then a project, as JSON, gzipped, in base64url. The checksum of gzip tells a
// damaged link. Every later release must open these.
import { parseProject, type Project } from "./project.ts";

const VERSION = 1;
const MOST_MEGABYTES = 4;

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

export async function encodeFragment(project: Project): Promise<string> {
  const json = new Blob([JSON.stringify(project)]);
  if (json.size > MOST_MEGABYTES << 20) throw new Error(`A link can hold at most ${MOST_MEGABYTES} MB of source.`);
  const bytes = await new Response(json.stream().pipeThrough(new CompressionStream("gzip"))).bytes();
  return `v${VERSION}.${bytes.toBase64({ alphabet: "base64url", omitPadding: true })}`;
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
    return parseProject(await new Blob(unpacked).text());
  } catch (cause) {
    if (cause instanceof TooLarge)
      throw new Error(`This link holds more than ${MOST_MEGABYTES} MB of source.`, { cause });
    throw new Error("This link is damaged: part of it may have been lost when it was copied.", { cause });
  }
}
