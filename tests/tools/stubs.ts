// Makes the sources of packages/xo from the runtime's own, which are formatted, so that a declaration starts a line.
import fs from "node:fs";
import path from "node:path";

const DECLARATION = /^((?:\/\/\/.*\n|@.*\n)*)(pub [^]*?)\n(?=\n[^ ]|(?![^]))/gm;

/** `hidden` has the names of the internal modules that it imports. */
function stubOf(above: string, declaration: string, hidden: string[]): string {
  const documentation = above.replace(/^@(?!deprecated).*\n/gm, "");
  const name = /^pub fn (\w+)/.exec(declaration)?.[1];
  if (name) {
    const externals = ["erlang", "javascript"].map((target) => `@external(${target}, "xo", "${name}")\n`);
    return documentation + externals.join("") + declaration.replace(/( where .*)? \{\n[^]*/, "");
  }
  const isOpaque = declaration.startsWith("pub opaque") || hidden.some((module) => declaration.includes(` ${module}.`));
  return documentation + (isOpaque ? declaration.replace("opaque ", "").replace(/ [{=]\n[^]*/, "") : declaration);
}

function moduleOf(source: string): string {
  const imports = Array.from(
    source.matchAll(/^import ([\w/]+)(?:\.\{([^}]*)\})?(?: as (\w+))?/gm),
    ([, module, names, alias]) => ({
      module,
      names: names?.split(",").map((each) => each.trim()) ?? [],
      local: alias ?? path.basename(module),
    }),
  );
  const hidden = imports.filter(({ module }) => module.includes("internal")).map(({ local }) => local);
  const stubs = Array.from(source.matchAll(DECLARATION), ([, above, declaration]) =>
    stubOf(above, declaration, hidden),
  );
  const code = stubs.join("\n").replace(/^ *\/\/.*/gm, "");
  const needed = imports.flatMap(({ module, names, local }) => {
    const used = names.filter((name) => name && new RegExp(`\\b${name.replace("type ", "")}\\b`).test(code));
    const isUsed = !hidden.includes(local) && (used.length > 0 || code.includes(` ${local}.`));
    return isUsed ? [`import ${module}.{${used.join(", ")}}\n`] : [];
  });
  return `${source.match(/^\/\/\/\/.*\n/gm)?.join("") ?? ""}\n${needed.join("")}\n${stubs.join("\n\n")}\n`;
}

export function stubsOf(runtime: string): [string, string][] {
  return fs
    .globSync("xo/**/*.{gleam,xo}", { cwd: runtime, exclude: ["xo/internal/**", "xo/game/**"] })
    .map((file) => [file.replace(/\.xo$/, ".gleam"), moduleOf(fs.readFileSync(path.join(runtime, file), "utf8"))]);
}
