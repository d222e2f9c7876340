// Each feature of the language server, with both kinds of line ending, after characters of two, three and four bytes.
import assert from "node:assert/strict";
import { group, type Scratch } from "../runner/harness.ts";
import { compiler, nativeCompiler } from "../runner/process.ts";
import { buildWeb, COMMAND } from "../web/support.ts";
import { inNeovim } from "./neovim.ts";

const test = group("editor");

const APP = `import gleam/io
import shapes.{Circle}
import tally

pub fn main() {
  let radius = 2
  let #(_, area) = #("é€😀", shapes.area(of: Circle(radius:), scale: 3))
  io.println("é€😀" <> tally.show(area))
}
`;

const SHAPES = `pub type Shape {
  Circle(radius: Int)
  Square(side: Int)
}

/// Roughly, in **cm²**.
pub fn area(of shape: Shape, scale scale: Int) -> Int {
  case #("é€😀", shape).1 {
    Circle(radius:) -> 3 * radius * radius * scale
    Square(side) -> side * side * scale
  }
}
`;

const FILES = {
  "gleam.toml": 'name = "app"\n[dependencies]\nclock = { path = "clock" }\n',
  "clock/gleam.toml": 'name = "clock"\n',
  "clock/src/clock.gleam": '@external(erlang, "clock_ffi", "now")\npub fn now(zone: String) -> Int\n',
  "src/app.gleam": APP,
  "src/shapes.gleam": SHAPES,
  "src/tally.xo":
    "import gleam/int\n\npub fn show(n: Int) {\n  let mut total = 0\n  total += n\n  int.to_string(total)\n}\n",
};

interface Feature {
  script: string;
  expected: unknown[];
}

const FEATURES: Record<string, Feature> = {
  "diagnostics as one types, in importers too": {
    script: `open("src/app.gleam") say(problems())
      replace("tally.show(area)", "area") say(problems())
      replace("<> area", "<> tally.show(area)") say(problems())
      open("src/tally.xo") replace("int.to_string(total)", "total") say(problems())`,
    expected: [
      [],
      ["app.gleam:3 import tally: unused-import", "app.gleam:8 area: type-mismatch"],
      [],
      ["app.gleam:8 tally.show(area): type-mismatch", "tally.xo:1 import gleam/int: unused-import"],
    ],
  },
  "broken code, and a cycle": {
    script: `open("src/app.gleam") open("src/shapes.gleam") replace("side * scale", "side * (") say(problems())
      open("src/app.gleam") at("shapes.ar|ea") say(places({ ask("textDocument/definition") }))
      open("src/shapes.gleam") replace("side * (", "side * scale") replace("pub type", "import app as _\\npub type")
      say(#vim.tbl_filter(function(each) return each:find("import%-cycle") end, problems()))
      replace("import app as _", "") say(problems())`,
    expected: [["shapes.gleam:10 (: syntax-error"], ["shapes.gleam:7 area"], 1, []],
  },
  hover: {
    script: `open("src/app.gleam") at("shapes.a|rea") local found = ask("textDocument/hover")
      say(found.contents.value) say(places({ { uri = vim.uri_from_bufnr(0), range = found.range } }))`,
    expected: [
      "```gleam\nfn area(of shape: Shape, scale scale: Int) -> Int\n```\n\nRoughly, in **cm²**.",
      ["app.gleam:7 area"],
    ],
  },
  "definitions, after an edit has moved them, and in the library": {
    script: `open("src/shapes.gleam") replace("pub type", "\\n\\npub type")
      open("src/app.gleam") at("shapes.a|rea") say(places({ ask("textDocument/definition") }))
      at("show(a|rea") say(places({ ask("textDocument/definition") }))
      at("io.p|rintln") local found = ask("textDocument/definition") say((places({ found })[1]:gsub(":%d+", "")))
      open(vim.uri_to_fname(found.uri)) at("fn p|rintln(") say(ask("textDocument/hover").contents.value:match("fn println"))`,
    expected: [["shapes.gleam:9 area"], ["app.gleam:7 area"], "io.gleam println", "fn println"],
  },
  references: {
    script: `open("src/shapes.gleam") at("Circle(r|adius: Int")
      say(places(ask("textDocument/references", { context = { includeDeclaration = true } })))
      at("C|ircle(radius: Int") say(places(ask("textDocument/references", { context = { includeDeclaration = false } })))
      at("s|ide * side") say(#ask("textDocument/documentHighlight"))`,
    expected: [
      ["app.gleam:7 radius", "shapes.gleam:2 radius", "shapes.gleam:9 radius"],
      ["app.gleam:2 Circle", "app.gleam:7 Circle", "shapes.gleam:9 Circle"],
      3,
    ],
  },
  "renaming, which spells out a shorthand": {
    script: `open("src/app.gleam") at("let r|adius") rename("size") at("shapes.a|rea") rename("surface")
      at("(o|f:") rename("around") at("C|ircle(") rename("Disc")
      open("src/shapes.gleam") at("Disc(r|adius: Int") rename("reach") say(text())
      open("src/app.gleam") say(text()) say(problems())`,
    expected: [
      SHAPES.replaceAll("Circle(radius:", "Disc(reach:")
        .replace("reach:)", "reach: radius)")
        .replace("area(of", "surface(around"),
      APP.replace("let radius", "let size")
        .replace("area(of: Circle(radius:)", "surface(around: Disc(reach: size)")
        .replace("Circle", "Disc"),
      [],
    ],
  },
  "renamings that are refused": {
    script: `open("src/app.gleam") at("let r|adius") rename("area") rename("Size") rename("case")
      at("io.p|rintln") say(ask("textDocument/prepareRename")) say(text())`,
    expected: [
      "`area` is in use at src/app.gleam:7",
      "`Size` is not a name of this kind",
      "`case` is not a name of this kind",
      "`println` is not declared in this project",
      APP,
    ],
  },
  completion: {
    script: `open("src/app.gleam") replace("tally.show(area))", "shapes.ar") at("<> shapes.ar|")
      local items = ask("textDocument/completion").items
      say(vim.tbl_map(function(item) return item.label end, items))
      apply({ changes = { [vim.uri_from_bufnr(0)] = { items[#items].textEdit } } }) say(text():match('io.println[^\\n]*'))
      replace("import tally", "import clo") at("import clo|")
      say(vim.tbl_contains(ask("textDocument/completion").items, function(item) return item.label == "clock" end, { predicate = true }))`,
    expected: [["Circle", "Square", "area"], 'io.println("é€😀" <> shapes.area', true],
  },
  "signature help": {
    script: `local function active()
        local help = ask("textDocument/signatureHelp")
        local signature = help.signatures[1]
        local label = signature.parameters[help.activeParameter + 1].label
        say(signature.label:sub(label[1] + 1, label[2]))
      end
      open("src/app.gleam") at("scale: |3") active() at("Circle(|") active()
      replace("tally.show(area))", "Circle(1) |> shapes.area(") at("> shapes.area(|\\n") active()`,
    expected: ["scale scale: Int", "radius: Int", "scale scale: Int"],
  },
  symbols: {
    script: `open("src/shapes.gleam")
      say(vim.tbl_map(function(each) return { each.name, #each.children, each.range["end"].line } end, ask("textDocument/documentSymbol")))
      say(places(vim.tbl_map(function(each) return each.location end, ask("workspace/symbol", { query = "sw" }))))`,
    expected: [
      [
        ["Shape", 2, 2],
        ["area", 0, 11],
      ],
      ["tally.xo:3 show"],
    ],
  },
  formatting: {
    script: `open("src/app.gleam") replace('"é€😀" <> tally', '"é€😀"<>\\n\\ttally') replace("radius = 2", "radius=2")
      vim.lsp.buf.format({ timeout_ms = 60000 }) say(text())
      replace("= 2", "= ") say(ask("textDocument/formatting", { options = { tabSize = 2, insertSpaces = true } }))`,
    expected: [APP, null],
  },
  "fixes for imports": {
    script: `open("src/app.gleam") replace("radius = 2", 'radius = #("é€😀", list.length([Square(1)])).1') settle()
      fix("Import \`gleam/list\`") at("|Square") fix("Import \`Square\` from \`shapes\`")
      say(text():match("^.-\\n\\n")) say(problems())`,
    expected: ["import gleam/io\nimport gleam/list\nimport shapes.{Circle, Square}\nimport tally\n\n", []],
  },
  "the fix for missing patterns": {
    script: `open("src/shapes.gleam") replace("Square(side: Int)", "Square(side: Int)\\n  Dot\\n  Line(length: Int)")
      at("|case") fix("Add the missing patterns") say(text():match("    Square%(side%).*"))`,
    expected: ["    Square(side) -> side * side * scale\n    Dot -> todo\n    Line(length:) -> todo\n  }\n}\n"],
  },
  "the skeleton of a polyfill": {
    script: `open("src/app.gleam") replace("import gleam/io", "import clock\\nimport gleam/io") replace("= 2", '= clock.now("é€😀")')
      at("clock.n|ow") fix("Write a polyfill of \`now\`") open("polyfills/clock.polyfill.gleam") say(vim.trim(text())) say(problems())`,
    expected: [
      "pub fn now(zone: String) -> Int {\n  todo\n}",
      ["clock.polyfill.gleam:1 zone: unused-variable", "clock.polyfill.gleam:2 todo: todo"],
    ],
  },
  "files that appear and change on disk": {
    script: `open("src/app.gleam") replace("import tally", "import fresh as tally") say(#problems())
      vim.fn.writefile({ "pub fn show(_) {", '  ""', "}" }, "src/fresh.gleam") vim.cmd("silent write") replace("= 2", "= 3") say(problems())`,
    expected: [1, []],
  },
};

async function check(
  scratch: Scratch,
  { script, expected }: Feature,
  ending: string,
  server = compiler,
): Promise<void> {
  for (const [name, text] of Object.entries(FILES)) scratch.write(name, text.replaceAll("\n", ending));
  const said = await inNeovim(scratch, script, server);
  assert.deepEqual(JSON.parse(JSON.stringify(said).replaceAll(`${scratch.directory}/`, "")), expected);
}

for (const [name, feature] of Object.entries(FEATURES)) {
  test(name, (scratch) => check(scratch, feature, "\n"));
  test(`${name}, with CRLF`, (scratch) => check(scratch, feature, "\r\n"));
}

test("xo serves too", (scratch) => check(scratch, FEATURES.references, "\n", nativeCompiler));

for (const name of [
  "diagnostics as one types, in importers too",
  "formatting",
  "files that appear and change on disk",
]) {
  test(`the npm package: ${name}`, async (scratch) => {
    await buildWeb();
    await check(scratch, FEATURES[name], "\r\n", COMMAND);
  });
}

test("lone files, in a directory with a space in its name", async (scratch) => {
  scratch.write("my scripts é/run-me.xo", "#!/usr/bin/env xo\nimport twice\n\necho twice.of(2)\n");
  scratch.write("my scripts é/twice.gleam", "pub fn of(n) {\n  n * 2\n}\n");
  const script = `open("my scripts é/twice.gleam") at("fn o|f") rename("double") open("my scripts é/run-me.xo") say(text()) say(problems())`;
  assert.deepEqual(await inNeovim(scratch, script), ["#!/usr/bin/env xo\nimport twice\n\necho twice.double(2)\n", []]);
});

test("a trait's method is renamed with its implementations", async (scratch) => {
  const source =
    "trait Show(a) {\n  fn show(value: a) -> Int\n}\n\nimpl Show(Int) {\n  fn show(value) {\n    value\n  }\n}\n\necho show(1)\n";
  scratch.write("main.xo", source);
  const said = await inNeovim(scratch, `open("main.xo") at("echo s|how") rename("weigh") say(text())`);
  assert.deepEqual(said, [source.replaceAll("show(", "weigh(")]);
});
