// Code that would fail if it ran, or if it ran too early, in places where it must not.
import { type Code, code, optional } from "./code.ts";
import { expression } from "./expressions.ts";
import { fresh, type Scope, type Variable, withVariables } from "./scope.ts";
import { body } from "./statements.ts";
import { INT, named, spell, type Type } from "./types.ts";

/** A `case` on a segment that no word can hold whenever the number in it is negative. */
export function wideMatch(scope: Scope, type: Type, size: number): Code {
  const { random } = scope;
  const width = random.pick(["64", "64-little", "72", "128-little", "size(65)"]);
  const clause = (): Code => {
    const wide: Variable = { name: fresh(scope), type: INT };
    const rest: Variable = { name: fresh(scope), type: named("BitArray") };
    const [n, bits] = [wide.name, rest.name];
    // The body may use the number only where the clause shows that it is small, or cannot match.
    const [head, bound] = random.pick<[string, Variable[]]>([
      [`<<${n}:${width}, 2, ${bits}:bits>>`, [wide, rest]],
      [`<<${n}:${width}, ${bits}:bits>> if ${n} < 1000`, [wide, rest]],
      [`<<${n}:${width}, ${bits}:bits>> if 5 < ${n}`, [rest]],
      [`<<${n}:${width}, ${bits}:bits-size(${n}), _:bits>>`, [wide, rest]],
      [`<<${n}:${width}, ${bits}:bits-size(${n} * 2 + 1), _:bits>>`, [wide, rest]],
    ]);
    return optional(code`${head} -> ${body(withVariables(scope, bound), type, size / 4)}`);
  };
  const subject = code`<<{ ${expression(scope, INT, size / 4)} }:${width}, 1, 255, 0>>`;
  return code`case ${subject} {\n${random.some(1, 3, clause)}_ -> ${body(scope, type, size / 4)}\n}`;
}

/** A `let assert` that can be seen never to match, in a branch that is not taken. */
export function impossibleAssert(scope: Scope, type: Type, size: number): Code {
  const name = fresh(scope);
  const binding = scope.random.pick([
    `[${name}, ..]: List(${spell(type)}) = []`,
    `Ok(${name}): Result(${spell(type)}, Nil) = Error(Nil)`,
    `#(1, [${name}]): #(Int, List(${spell(type)})) = #(2, [])`,
  ]);
  const after = body(withVariables(scope, [{ name, type }]), type, size / 3);
  const untaken = code`True -> {\nlet assert ${binding}\n${after}\n}`;
  return code`case support.hide(False) {\n${untaken}\nFalse -> ${body(scope, type, size / 2)}\n}`;
}
