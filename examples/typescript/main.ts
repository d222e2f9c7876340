// Calls a Gleam library. In this directory:
//
//   xo-wasm build --js -O2 formula.gleam
//   node main.ts
import load, { type Formula } from "./formula.mjs";

const { parse, variables, evaluate, function_of } = await load();

function show(formula: Formula): string {
  switch (formula.type) {
    case "Number":
      return String(formula.value);
    case "Variable":
      return formula.name;
    case "Operation":
      return `${formula.operator}(${show(formula.left)}, ${show(formula.right)})`;
  }
}

function formulaOf(text: string): Formula {
  const parsed = parse(text);
  if (parsed.ok) return parsed.value;
  throw new SyntaxError(parsed.error.type === "Unexpected" ? `unexpected ${parsed.error.token}` : "unfinished");
}

const perimeter = formulaOf("2 * (width + height)");
console.log(show(perimeter), [...variables(perimeter)].sort());
console.log(evaluate(perimeter, new Map(Object.entries({ width: 3, height: 4.5 }))));
console.log(evaluate(perimeter, new Map([["width", 3]])));
console.log([0, 100].map(function_of(formulaOf("celsius * 1.8 + 32"), "celsius")));

for (const mistake of [() => formulaOf("1 + * 2"), () => function_of(perimeter, "width")(1)]) {
  try {
    mistake();
  } catch (error) {
    console.log(String(error));
  }
}
