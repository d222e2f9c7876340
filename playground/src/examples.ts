import type { Project, SourceFile } from "./project.ts";

export interface Example {
  name: string;
  group: "Gleam" | "Beyond Gleam" | "Games";
  title: string;
  summary: string;
}

const texts = import.meta.glob<string>("../examples/*/*.{gleam,xo}", { query: "?raw", import: "default", eager: true });
/** The large ones are not part of the first download. */
const addresses = import.meta.glob<string>("../../examples/{breakout,snake}/*.{gleam,xo}", {
  query: "?url&no-inline",
  import: "default",
  eager: true,
});

async function read(path: string): Promise<SourceFile> {
  const name = path.split("/").at(-1)!;
  if (path in texts) return { name, text: texts[path] };
  const response = await fetch(addresses[path]);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return { name, text: await response.text() };
}

/** The files of the directory `name`. The entry is called `main`, or after the directory. */
export async function loadExample({ name, title }: Example): Promise<Project> {
  const isEntry = (file: string) => Number(file.startsWith("main.") || file.startsWith(`${name}.`));
  const paths = Object.keys({ ...texts, ...addresses }).filter((path) => path.split("/").at(-2) === name);
  const files = (await Promise.all(paths.map(read))).sort(
    (first, second) => isEntry(second.name) - isEntry(first.name),
  );
  return { title, files, assets: [], level: "0", memory: "linear" };
}

function example(group: Example["group"], name: string, title: string, summary: string): Example {
  return { name, group, title, summary };
}

export const EXAMPLES = [
  example("Gleam", "welcome", "Welcome", "Types, patterns and pipelines"),
  example("Gleam", "hello", "Hello, world", "The smallest program, and a place to start"),
  example("Gleam", "calculator", "Calculator", "Modules, results and use"),
  example("Gleam", "words", "Word counts", "Strings and dicts"),
  example("Gleam", "packets", "Packets", "Building and matching bit arrays"),
  example("Gleam", "mandelbrot", "Mandelbrot", "Floats, and tail calls that become loops"),
  example("Gleam", "failure", "A failure", "Integers of any size, and an error with a place"),
  example("Gleam", "actors", "Actors", "Processes, and a supervisor that restarts them"),
  example("Beyond Gleam", "sieve", "Prime sieve", "Loops, variables and arrays in an .xo file"),
  example("Beyond Gleam", "traits", "Traits", "One name for many types, at no cost"),
  example("Beyond Gleam", "effects", "Effects", "The caller decides what an operation means"),
  example("Beyond Gleam", "checksum", "Checksum", "Sized numbers, and a table computed while compiling"),
  example("Games", "bounce", "Bounce", "A first game: edit it while it runs"),
  example("Games", "particles", "Particles", "Three thousand of them, in arrays"),
  example("Games", "breakout", "Breakout", "Bricks, sparks and sound"),
  example("Games", "snake", "Snake", "Eat, grow, and rewind your mistakes"),
];
