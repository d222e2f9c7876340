// Where FFI files are, and what kinds of file they are.
import { external, manifest, type Project, runningScript, showing } from "./project.ts";

export const PATHS: Project[] = [
  {
    name: "each package has its own folder, and can import from another's",
    files: {
      "gleam.toml": manifest("app", "one", "two"),
      "src/app.gleam": showing(
        external("./ffi.mjs", "name() -> String") + external("../two/ffi.mjs", "theirs() -> String", "name"),
        ["[name(), one.name(), deep.name(), theirs()]"],
        "one",
        "one/deep",
      ),
      "src/ffi.mjs": 'import { name as one } from "../one/ffi.mjs";\nexport const name = () => "app after " + one();',
      "one/gleam.toml": manifest("one"),
      "one/src/one.gleam": external("./ffi.mjs", "name() -> String"),
      "one/src/one/deep.gleam": external("../ffi.mjs", "name() -> String"),
      "one/src/ffi.mjs": "let calls = 0;\nexport const name = () => `one ${++calls}`;",
      "two/gleam.toml": manifest("two"),
      "two/src/ffi.mjs": 'export const name = () => "two";',
    },
    output: '["app after one 1", "one 2", "one 3", "two"]\n',
  },
  {
    name: "src, dev, test and priv are one folder, inside the project's build directory",
    files: runningScript(
      `import { a } from "./deep/in_test.mjs";
import { b } from "../app/in_dev.mjs";
import { c } from "./priv/in_priv.mjs";
import { d } from "../../../../vendor/library.mjs";
import { e } from "./with%20space.mjs?fresh";
export const run = () => [a, b, c, d, e].join();`,
      "",
      {
        "test/deep/in_test.mjs": 'export { a } from "../Not-A-Module/a.mjs";',
        "src/Not-A-Module/a.mjs": 'export const a = "a";',
        "dev/in_dev.mjs": 'export const b = "b";',
        "priv/in_priv.mjs": 'export const c = "c";',
        "vendor/library.mjs": `import { Ok } from "../build/dev/javascript/prelude.mjs";
import { letter } from "./letter.mjs";
export const d = new Ok(letter)[0];`,
        "vendor/letter.mjs": 'export const letter = "d";',
        "src/with space.mjs": '\ufeffexport const e = "e";\r\n',
      },
    ),
    output: "a,b,c,d,e\n",
  },
  {
    name: "CommonJS, TypeScript and .js files",
    files: {
      "src/app.gleam": showing(
        external("./old.cjs", "old() -> Int") +
          external("./typed.ts", "typed() -> Result(Int, Nil)") +
          external("./plain.js", "plain() -> Int"),
        ["#(old(), typed(), plain())"],
      ),
      "src/old.cjs": 'exports.old = () => require("./lib/part.cjs").one + require("./lib/legacy");',
      "src/lib/part.cjs": "module.exports = { one: 1 };",
      "src/lib/legacy.js": "module.exports = 10;",
      "src/typed.ts": `import type { Missing } from "./types.d.ts";
import { Ok, type Result } from "./gleam.mjs";
export interface Shape { side: number }
export const sizes: Record<string, Shape> = { a: { side: 2 } }, typed = (): Result<number, Missing> => new Ok(sizes.a.side);`,
      "src/plain.js": 'import part from "./lib/part.cjs";\nexport function plain() { return part.one + 2; }',
    },
    output: "#(11, Ok(2), 3)\n",
  },
  {
    name: "comments, strings and patterns hold no imports",
    files: runningScript(`// import "./a.mjs";
/* export * from "./b.mjs"; */
const text = \`import "./c.mjs" \${{ import: "}" }.import} \${\`'\`}\`, pattern = /["'{]import(".\\/d.mjs")/;
if (text) /[/(]/.test(text);
class Loader { import(name) { return name.length / 2; } }
export const run = () => text + new Loader().import(pattern.source) / 1;`),
    output: 'import "./c.mjs" } \'11.5\n',
  },
  {
    name: "dynamic imports, of files and of modules",
    files: {
      "src/app.gleam": `import gleam/io
${external("./ffi.mjs", "then_call(action: fn(String) -> Nil) -> Nil", "then")}
pub fn main() { then_call(io.println) }`,
      "src/ffi.mjs": `export async function then(action) {
  action((await import("./lazy.mjs")).word);
  for (const name of ["en", "fr"]) action((await import(\`./words/\${name}.mjs\`)).word);
  const { greet } = await import("./app/greeter.mjs");
  action(greet("you"));
  const { readFileSync } = await import("node:" + "fs");
  action(readFileSync(new URL("./worker.mjs", import.meta.url), "utf8"));
}`,
      "src/lazy.mjs": 'export const word = "lazy";',
      "src/worker.mjs": "// A worker.",
      "src/words/en.mjs": 'export const word = "yes";',
      "src/words/fr.gleam": 'pub const word = "oui"',
      "src/app/greeter.gleam": 'pub fn greet(name) { "hello " <> name }',
    },
    output: "lazy\nyes\noui\nhello you\n// A worker.\n",
  },
  {
    name: "the external wins over the body",
    files: {
      "src/app.gleam": showing('@external(javascript, "./ffi.mjs", "yes")\nfn in_javascript() -> Bool { False }', [
        "in_javascript()",
      ]),
      "src/ffi.mjs": "export const yes = () => true;",
    },
    output: "True\n",
  },
];
