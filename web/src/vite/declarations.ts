// The TypeScript declarations of an imported Gleam file.
import fs from "node:fs";
import path from "node:path";
import { emittedModuleOf, type Placement } from "./sharing.ts";

/** The members of `Exports` in the bindings' declarations, each with the comment before it. */
export function exportsOf(declarations: string): { name: string; comment: string }[] {
  const members = declarations.slice(declarations.indexOf("\nexport interface Exports {\n"));
  const found = members.matchAll(/^((?: {2,3}\/?\*.*\n)*) {2}readonly ([\w$]+):/gm);
  return Array.from(found, ([, comment, name]) => ({ name, comment: comment.replace(/^ {2}/gm, "") }));
}

/** A handle's type has the name of its module, which in a shared build may start from another directory. */
function withSharedNames({ alone, home }: Placement): string {
  return alone.declarations.replace(/Handle<"([^"]+)">/g, (own, name: string) => {
    const whole = path.posix.join(alone.roots[0], name);
    const shared = home.roots.map((root) => `Handle<"${path.posix.relative(root, whole)}">`);
    return shared.find((each) => home.declarations.includes(each)) ?? own;
  });
}

function ofInstance(placement: Placement): string {
  const declarations = withSharedNames(placement);
  const members = exportsOf(declarations).map(
    ({ name, comment }) => `${comment}declare const $${name}: Exports["${name}"];\nexport { $${name} as ${name} };\n`,
  );
  return declarations.replace(/^\/\*\*.*\nexport default .*\n/m, "") + members.join("");
}

export function writeDeclarations(source: string, placement: Placement, isEmitted: boolean): void {
  const file = source.replace(/\.(\w+)$/, ".d.$1.ts");
  const emitted = path.posix.relative(path.posix.dirname(source), emittedModuleOf(source, placement.home));
  const text = isEmitted ? `export * from ${JSON.stringify(`./${emitted}`)};\n` : ofInstance(placement);
  if (!fs.existsSync(file) || fs.readFileSync(file, "utf8") !== text) fs.writeFileSync(file, text);
}
