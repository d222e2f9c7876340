// The compiler's advice is for a command line, which the playground does not have.
import type { Diagnostic } from "xo-wasm";

const CLAUSE = /(?:[,;] )?(?:`[^`\n]*`|[^,;\n`])+/g;
const OF_COMMANDS = /`(?:--?[A-Za-z]|gleam [a-z]|gleam\.toml|xo(?:-wasm)? [a-z]|check --|XO_)/;

function withoutCommands(text: string): string {
  return text.replace(CLAUSE, (clause) => (OF_COMMANDS.test(clause) ? "" : clause)).replace(/^[,;] (or )?/, "");
}

export function forPlayground(diagnostic: Diagnostic): Diagnostic {
  const { code, message, notes, rendered } = diagnostic;
  let hint = withoutCommands(diagnostic.hint);
  if (code === "module-not-found" && !hint)
    hint = `add a file \`${/`(.*?)`/.exec(message)?.[1]}.gleam\` to the project`;
  return {
    ...diagnostic,
    hint,
    notes: notes.map(withoutCommands).filter(Boolean),
    rendered: rendered.replace(`hint: ${diagnostic.hint}\n`, () => hint && `hint: ${hint}\n`),
  };
}
