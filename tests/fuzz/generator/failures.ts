// Failures that do happen, and what catches them. A batch's `main` catches any that leaves a program.
import { type Code, code } from "./code.ts";
import { expression } from "./expressions.ts";
import { anyType, enclosed, fresh, type Scope, withVariables } from "./scope.ts";
import { body } from "./statements.ts";
import { BOOL, INT, named, NIL, spell, STRING, type Type } from "./types.ts";

/** What the programs call. With `showsValues`, it looks into each failure, which keeps more alive. */
export function failingModule(showsValues: boolean): string {
  return `import gleam/io
import gleam/string
import xo/failure

pub fn rescue(body: fn() -> a, otherwise: fn() -> a) -> a {
  case failure.rescue(body) {
    Ok(value) -> value
    Error(caught) -> {
      io.println(failure.to_string(caught))
      io.println(string.slice(string.inspect(${showsValues ? "failure.to_dynamic(caught)" : "Nil"}), 0, 1000))
      otherwise()
    }
  }
}

pub fn pass_on(body: fn() -> a) -> a {
  case failure.rescue(body) {
    Ok(value) -> value
    Error(caught) -> failure.raise(caught)
  }
}
`;
}

/** A statement that may fail, and then a value. */
export function raise(scope: Scope, type: Type, size: number): Code {
  const { random } = scope;
  const part = (inner: Type): Code => expression(scope, inner, size / 3);
  const bound = { name: fresh(scope), type: anyType(scope) };
  const after = (inside = scope): Code => code`\nlet _ = Nil\n${body(inside, type, size / 2)}\n}`;
  const matched = (pattern: string, whole: Type): Code =>
    code`{\nlet assert ${pattern}: ${spell(whole)} = ${part(whole)}${after(withVariables(scope, [bound]))}`;
  return random.attempt<Code>([
    [
      3,
      () =>
        code`case ${part(BOOL)} {\nTrue -> panic as { ${part(STRING)} }\nFalse -> ${body(scope, type, size / 2)}\n}`,
    ],
    [2, () => code`{\nassert ${part(BOOL)}${after()}`],
    [2, () => matched(`[${bound.name}, ..]`, named("List", bound.type))],
    [1, () => matched(`Ok(${bound.name})`, named("Result", bound.type, STRING))],
    [2, () => code`{\nlet _ = 9_223_372_036_854_775_806 + support.small(${part(INT)})${after()}`],
    [scope.isXo ? 2 : 0, () => code`{\nlet _ = array.from_list([0, 1])[support.small(${part(INT)})]${after()}`],
  ]);
}

/** `work` was written for a scope that `return` and `break` cannot leave. */
export function rescued(scope: Scope, type: Type, work: Code): Code {
  return code`failing.rescue(fn() -> ${spell(type)} { ${work} }, fn() { ${expression(enclosed(scope), type, 2)} })`;
}

export function handled(scope: Scope, type: Type, size: number): Code {
  const inside = enclosed(scope);
  const work = scope.random.chance(50) ? raise(inside, type, size) : expression(inside, type, size - 1);
  const cleanup = (): Code =>
    code`fn() { support.trace("${fresh(scope, "c")}", ${expression(inside, NIL, size / 3)}) }`;
  return scope.random.attempt<Code>([
    [6, () => rescued(scope, type, work)],
    [2, () => code`failure.${scope.random.pick(["defer", "on_crash"])}(${cleanup()}, fn() { ${work} })`],
    [1, () => code`failing.pass_on(fn() { ${work} })`],
  ]);
}
