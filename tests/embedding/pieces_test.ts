// What the pieces of the bindings declare, against what ESLint's parser finds in them.
import assert from "node:assert/strict";
import { Linter, type SourceCode } from "eslint";
import { inOrder, piecesIn, readSources } from "../../runtime/host/pieces.ts";
import { group } from "../runner/harness.ts";

const test = group("embedding/pieces");

function parse(text: string): SourceCode {
  const linter = new Linter();
  assert.deepEqual(linter.verify(text, {}), []);
  return linter.getSourceCode();
}

/** The pieces that a file has in truth, with their tokens. */
function findPieces(source: string, allNames: Set<string>) {
  const code = parse(source);
  const [global, module] = code.scopeManager.scopes;
  for (const { identifier } of [...global.through, ...global.variables.flatMap(({ references }) => references)])
    assert.ok(!allNames.has(identifier.name), `the piece \`${identifier.name}\` would hide the global`);
  // The bindings have no imports, so each name must be the piece's own. Namespaces are the compiler's to supply.
  const variables = module.variables.filter(({ name, defs: [{ node }] }) => {
    const { type, imported } = node as { type: string; imported?: { name: string } };
    assert.equal(imported?.name ?? name, name, "an import is renamed");
    return type !== "ImportNamespaceSpecifier";
  });
  const statements = code.ast.body.filter(({ type }) => type !== "ImportDeclaration");
  return statements.map((statement) => {
    const [start, end] = statement.range!;
    const isInside = ({ range }: { range?: [number, number] }) => start <= range![0] && range![0] < end;
    const declared = variables.filter(({ identifiers }) => identifiers.some(isInside));
    const used = variables.filter(({ references }) => references.some(({ identifier }) => isInside(identifier)));
    const tokens = code.getTokens(statement).map(({ value }) => value);
    return {
      name: declared.map(({ name }) => name).join(" and "),
      needs: used.flatMap((variable) => (declared.includes(variable) ? [] : variable.name)).sort(),
      tokens: tokens.slice(tokens[0] === "export" ? 1 : 0),
    };
  });
}

function assertTrueToSource(sources: string[]): void {
  const allNames = new Set(inOrder(sources.map(piecesIn)).map(({ name }) => name));
  for (const source of sources) {
    const found = findPieces(source, allNames);
    const declared = piecesIn(source);
    const heading = ({ name, needs }: { name: string; needs: string[] }) => `${name}(${needs.toSorted().join(", ")})`;
    assert.deepEqual(declared.map(heading), found.map(heading));
    assert.deepEqual(
      declared.map(({ text }) => parse(text).ast.tokens.map(({ value }) => value)),
      found.map(({ tokens }) => tokens),
    );
  }
}

test("each declares its name and just the pieces that it uses", () => {
  assertTrueToSource(readSources());
  return Promise.resolve();
});

test("a declaration that is not true is found", () => {
  const one = "// @piece one()\nexport const one = 1;\n";
  assertTrueToSource([`${one}// @piece two(one)\nconst two = { one };`]);
  assertTrueToSource([`${one}// @piece two()\nconst two = (one) => one.one;`]);
  const faults: [string[], RegExp][] = [
    [[`${one}// @piece two()\nconst two = \`\${one}\`;`], /two\(one\)/],
    [[`${one}// @piece two(one)\nconst two = 2;`], /two\(\)/],
    [[`${one}const two = 2;`], /two\(\)/],
    [[`${one}// @piece three()\nconst two = 2;`], /three\(\)/],
    [["// @piece two()\nconst two = `\n// text\n`;"], /text/],
    [[one, "// @piece two()\nconst two = one;"], /would hide the global/],
    [[one, 'import { one as uno } from "./one.js";\n// @piece two(one)\nconst two = uno;'], /renamed/],
    [["// @piece two(one)\nconst two = 2;"], /which is no piece/],
    [[one, one], /two pieces are named/],
    [["// @piece one(two)\n", "// @piece two(one)\n"], /use each other/],
    [["// @piece one\n"], /does not have the form/],
  ];
  for (const [sources, fault] of faults) assert.throws(() => assertTrueToSource(sources), fault);
  return Promise.resolve();
});
