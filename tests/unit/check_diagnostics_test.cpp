#include <catch2/catch_test_macros.hpp>

#include "check_support.hpp"

namespace xo::test {
namespace {

struct Example {
  // Every diagnostic of the severity in question, so that a cascade fails the test.
  std::string findings;
  std::string source;
  std::string path = "main.gleam";
};

constexpr const char* library = R"(
pub type Shape { Circle(radius: Int) Square(side: Int) }
pub opaque type Secret { Secret(code: Int) }
pub fn secret() { Secret(hidden()) }
pub fn area(of shape: Shape, scale factor: Int) -> Int { let _ = shape factor }
fn hidden() { 1 }
@deprecated("Use area.")
pub fn size() { 1 }
)";

const std::string size_trait = "pub trait Size(a) { fn size(value: a) -> Int }\n";
const std::string size_of_int = "impl Size(Int) { fn size(n) { n } }\n";

Checked with_library(const std::string& source, const std::string& path = "main.gleam") {
  return Checked({{path, source}, {"lib.gleam", library}, {"sizes.xo", size_trait}});
}

// Each line squares the size of the type.
std::string doubling_functions() {
  return "pub fn f0(x) { #(x, x) }\n" +
         repeat(20, [](int n) { return concat("pub fn f", n + 1, "(x) { f", n, "(f", n, "(x)) }\n"); });
}

// No two of 12 pigeons share one of 11 holes: exhaustive, but only an exponential search shows it.
std::string pigeonhole_case() {
  constexpr int holes = 11;
  const auto clause = [&](const auto& pattern) {
    return repeat(holes * (holes + 1), [&](int n) { return concat(n > 0 ? "," : "", pattern(n / holes, n % holes)); }) +
           " -> 0\n";
  };
  std::string clauses;
  for (int bird = 0; bird <= holes; ++bird) {
    clauses += clause([&](int pigeon, int) { return pigeon == bird ? "False" : "_"; });
    for (int pair = 0; pair < bird * holes; ++pair) {
      clauses += clause([&](int pigeon, int hole) {
        return hole == pair % holes && (pigeon == bird || pigeon == pair / holes) ? "True" : "_";
      });
    }
  }
  const std::string subjects = repeat(holes * (holes + 1), [](int n) { return n > 0 ? ",b" : "b"; });
  return concat("pub fn f(b: Bool) { case ", subjects, " {\n", clauses, "} }");
}

std::vector<Example> error_examples() {
  return {
      // Names
      {"unknown-variable@1", "pub fn f() { missing + 1 }"},
      {"unknown-constructor@1", "pub fn f(x) { case x { Missing(a) -> a.b } }"},
      {"unknown-type@1", "pub fn f(x: Missing) { x.field }"},
      {"unknown-type-variable@1", "pub type Box { Box(a) }"},
      {"unknown-module-member@2", "import lib\npub fn f() { lib.missing(fn(x) { x.y }) }"},
      {"unknown-module-member@1", "import lib.{Shape}\npub fn f() { Shape }"},
      {"private-name@2", "import lib\npub fn f() { lib.hidden() }"},
      {"private-name@2", "import lib\npub fn f() { lib.Secret(1) }"},
      {"module-not-imported@1", "pub fn f() { list.map }"},
      {"module-as-value@2", "import lib\npub fn f() { lib }"},
      {"duplicate-import@2", "import lib\nimport gleam as lib"},
      {"duplicate-import@1", "import lib.{area as f, secret as f}"},
      {"duplicate-name@2", "pub const f = 1\npub fn f() { 1 }"},
      {"duplicate-name@2", "pub type A { X }\npub type B { X }"},
      {"duplicate-type@2", "pub type A\npub type A = Int"},
      {"duplicate-type@2", "import lib.{type Shape}\npub type Shape"},
      {"duplicate-type-parameter@1", "pub type A(a, a)"},
      {"duplicate-label@1", "pub fn f(a x, a y) { x + y }"},
      {"duplicate-variable@1", "pub fn f(x, x) { x }"},
      {"duplicate-variable@1", "pub fn f(x) { let #(a, a) = x a }"},
      // Declarations
      {"unlabelled-after-labelled@1", "pub type A { A(x: Int, Int) }"},
      {"wrong-type-arity@1", "pub type A = List"},
      {"wrong-type-arity@1", "pub type A = Int(Nil)"},
      {"unexpected-type-hole@1", "pub type A { A(List(_)) }"},
      {"unused-type-parameter@1", "pub type A(a) = Int"},
      {"recursive-alias@1", "pub type A = List(B)\npub type B = #(A)\npub fn f(a: A) { a + 1 }"},
      {"recursive-constant@1 recursive-constant@2", "pub const a = [b]\npub const b = #(a)"},
      {"private-type-leak@2", "type A { A }\npub fn f() { [A] }"},
      {"private-type-leak@2", "type A\npub type B { B(A) }"},
      {"private-opaque-type@1", "opaque type A { A }"},
      {"external-type-with-variants@2", "@external(erlang, \"a\", \"b\")\npub type A { A }"},
      {"misplaced-deprecation@1", "pub type A { @deprecated(\"no\") A }"},
      {"invalid-external@2", "@external(javascript, \"./a.mjs\", \"b()\")\npub fn f() -> Int"},
      {"missing-body@1", "pub fn f() -> Int"},
      {"missing-annotation@2", "@external(erlang, \"a\", \"b\")\npub fn f(x) -> Int"},
      {"type-too-large@15", doubling_functions()},
      // Expressions
      {"type-mismatch@3", "pub fn f() -> Int {\n  let x = 1\n  [x]\n}"},
      {"type-mismatch@1", "pub fn f(x: a) -> b { x }"},
      {"type-mismatch@1", "pub fn f(x: a) -> Int { f([x]) }"},
      {"type-mismatch@1", "pub fn f() { let same = fn(x) { x } #(same(1), same(Nil)) }"},
      {"type-mismatch@3", "pub fn f(x) { case x {\n  True -> 1\n  False ->\n    Nil\n} }"},
      {"type-mismatch@2", "fn each(_: List(a), _: fn(a) -> b) { 1 }\npub fn f() { each(1, fn(x) { x.y }) }"},
      {"unknown-variable@2", "fn each(_: List(a), _: fn(a) -> b) { 1 }\npub fn f() { each(no, fn(x) { x.y }) }"},
      {"infinite-type@1", "pub fn f(x) { [x, ..x] }"},
      {"wrong-operator@1", "pub fn f() -> Float { 1.0 + 2.0 }"},
      {"type-not-known@1", "pub fn f(x) { x.name }"},
      {"type-not-known@1", "pub fn f(x) { x.0 }"},
      {"not-a-tuple@1", "pub fn f() { [1].0 }"},
      {"tuple-index-out-of-range@1", "pub fn f() { #(1, 2).2 }"},
      {"unknown-field@2", "import lib\npub fn f(s: lib.Shape) { s.radius }"},
      {"unknown-field@2", "import lib\npub fn f() { lib.secret().code }"},
      {"unknown-field@2", "import lib\npub fn f(s) { case s { lib.Circle(..) | _ -> s.radius } }"},
      {"invalid-record-update@1", "pub fn f(x) { Ok(..x, value: 1) }"},
      {"unsafe-record-update@2", "import lib\npub fn f(s) { lib.Circle(..s, radius: 1) }"},
      {"type-mismatch@2", "pub type P(a) { P(x: a, y: a) }\npub fn f(p: P(Int)) { P(..p, x: 1.0) }"},
      {"not-a-function@1", "pub fn f() { 1(2) }"},
      {"wrong-arity@1", "pub fn f(x) { f(x, x) }"},
      {"wrong-arity@1", "pub fn f(x: Int) -> Int { x |> f(1) }"},
      {"unknown-label@2", "import lib\npub fn f(s) { lib.area(s, scal: 1) }"},
      {"unexpected-label@1", "pub fn f(g) { g(a: 1) }"},
      {"duplicate-argument@2", "import lib\npub fn f(s) { lib.area(of: s, of: s) }"},
      {"positional-after-labelled@2", "import lib\npub fn f(s) { lib.area(of: s, 1) }"},
      {"use-without-callback@1", "pub fn f(g: fn(Int) -> Int) { use <- g 1 }"},
      {"use-callback-arity@1", "pub fn f(g: fn(fn() -> Int) -> Int) { use x <- g x.y }"},
      {"echo-without-value@1", "pub fn f() { echo }"},
      {"function-in-guard@1", "fn g() { 1 } pub fn f(x) { case x { _ if g == x -> 1 _ -> 2 } }"},
      {"conflicting-segment-options@1", "pub const a = <<1:big-little>>"},
      {"invalid-segment-option@1", "pub const a = <<1.0:size(8)>>"},
      {"invalid-segment-option@1", "pub fn f(x) { let assert <<a:bits, _>> = x a }"},
      {"invalid-segment-pattern@1", "pub fn f(x) { let assert <<a:utf8>> = x a }"},
      {"unknown-variable@1", "pub fn f(x) { let assert #(n, <<a:size(n)>>) = x a }"},
      // Patterns
      {"wrong-pattern-count@1", "pub fn f(x) { case x, x { a -> a } }"},
      {"alternative-variables@1", "pub fn f(x) { case x { [a] | [] -> a _ -> 1 } }"},
      {"alternative-variables@1", "pub fn f(x) { case x { [] | [a] -> a _ -> 1 } }"},
      {"lowercase-bool@1", "pub fn f(x) { case x { true -> 1 } }"},
      {"redundant-spread@2", "import lib\npub fn f(s) { let assert lib.Circle(r, ..) = s r }"},
      {"inexhaustive-case@1", "pub fn f(x) { case x { Ok(a) -> a } }"},
      {"refutable-pattern@1", "pub fn f(x) { let [a] = x a }"},
      {"refutable-pattern@1", "pub fn f(g) { use Ok(a) <- g a }"},
      {"patterns-too-complex@1", pigeonhole_case()},
      // The forms of `.xo`
      {"not-assignable@2", "let x = 1\nx = 2", "main.xo"},
      {"not-assignable@2", "let x = [1]\nx[0] = 2", "main.xo"},
      {"not-a-sequence@1", "for x in 1 { x.y }", "main.xo"},
      {"outside-loop@1", "break", "main.xo"},
      {"outside-loop@1", "loop { let _ = fn() { continue } }", "main.xo"},
      {"misplaced-return@3", "pub fn f(g) {\n  use <- g\n  return 1\n}", "main.xo"},
      {"type-mismatch@1", "return Nil", "main.xo"},
      {"type-mismatch@1", "pub fn f() -> Int { loop { break } }", "main.xo"},
      {"unknown-field@2", "import lib\npub fn f() { let mut s = lib.Circle(1) s.radius }", "main.xo"},
      {"used-before-bound@1", "echo x\nlet x = 1", "main.xo"},
      {"used-before-bound@2", "fn f() { x }\necho f()\nlet x = 1", "main.xo"},
      {"ambiguous-global@3", "let x = 1\nlet x = x + 1\npub fn f() { x }", "main.xo"},
      {"global-in-constant@2", "let x = 1\npub const y = x", "main.xo"},
      {"generic-global@2", "let mut all = []\npub fn add(x: a) { all = [x] }", "main.xo"},
      {"type-mismatch@4", "let mut all = []\nfn add(x) { all = [x] }\nadd(1)\nadd(Nil)", "main.xo"},
      {"not-a-result@1", "pub fn f(n: Int) { n? }", "main.xo"},
      {"mixed-widths@1", "pub fn f(a: U8, b: I8) { a + b }", "main.xo"},
      {"literal-out-of-range@1", "pub fn f(a: I8) { a + 128 }", "main.xo"},
      {"invalid-trait@1", "pub trait Odd(a) { fn odd() -> Int }", "main.xo"},
      {"missing-impl@2", size_trait + "echo size(1)", "main.xo"},
      {"duplicate-impl@3", size_trait + size_of_int + size_of_int, "main.xo"},
      {"ambiguous-impl@2", size_trait + "echo size(panic)", "main.xo"},
      {"invalid-impl@2", size_trait + "impl Size(a) { fn size(_) { 1 } }", "main.xo"},
      {"missing-method@2", size_trait + "impl Size(Int) {}", "main.xo"},
      {"unknown-method@2", size_trait + "impl Size(Int) { fn size(n) { n } fn other() { 1 } }", "main.xo"},
      {"orphan-impl@2", "import sizes\nimpl sizes.Size(Int) { fn size(n) { n } }", "main.xo"},
      {"not-a-trait@2", "import lib\nimpl lib.Shape(Int) {}", "main.xo"},
      {"not-a-type@2", size_trait + "pub fn f(x: Size) { x }", "main.xo"},
      {"not-an-effect@2", size_trait + "handle { 1 } with Size {}", "main.xo"},
      {"generic-operation@1", "pub effect Pick { fn pick(items: List(a)) -> a }", "main.xo"},
      {"unhandled-effect@2", "pub effect Ask { fn ask() -> Int }\npub const answer = ask()", "main.xo"},
  };
}

std::vector<Example> warning_examples() {
  return {
      {"unused-import@1", "import lib"},
      {"unused-import@1", "import lib.{area} as other\npub const a = area"},
      {"unused-imported-name@1", "import lib.{area, secret}\npub const a = area"},
      {"repeated-import@2", "import lib\nimport lib as other\npub const a = [lib.area, other.area]"},
      {"unused-imported-name@1 shadowed-import@2", "import lib.{area} as _\npub const area = 1"},
      {"unused-function@1 unused-function@2", "fn a() { b() }\nfn b() { a() }"},
      {"unused-imported-name@1 unused-function@2", "import lib.{area}\nfn a() { #(lib.secret, area) }"},
      {"unused-import@1 unused-function@2", "import lib.{area}\nfn a() { area }"},
      {"unused-function@2", "import lib\nfn a() { lib.area }"},
      {"unused-import@1", "import lib.{area} as other"},
      {"unused-import@1", "import lib.{area}"},
      {"shadowed-import@2", "import lib.{area}\npub const area = area"},
      {"unused-constant@1", "const a = 1"},
      {"unused-type@1", "type A = Int"},
      {"unused-constructor@1", "type A { A B }\npub fn f() { let _ = A Nil }"},
      {"unused-variable@1 unused-variable@2", "pub fn f(x) {\n  let y = 1\n  Nil\n}"},
      {"unused-recursive-parameter@1", "pub fn f(n, x) { f(n - 1, x) }"},
      {"never-assigned@1", "let mut x = 1\necho x", "main.xo"},
      {"unused-value@3", "fn g(x) { x + 1 }\npub fn f() {\n  1 |> g\n  Nil\n}"},
      {"unused-result@1", "pub fn f(g: fn() -> Result(a, b)) { g() Nil }"},
      {"unreachable-code@3", "pub fn f() {\n  panic\n  1\n}"},
      {"unreachable-pattern@3", "pub fn f(x) { case x {\n  \"a\" <> _ -> 1\n  \"ab\" -> 2\n  _ -> 3\n} }"},
      {"unreachable-pattern@3", "pub fn f(x) { case x {\n  <<1, _:bits>> -> 1\n  <<1, 2>> -> 2\n  _ -> 3\n} }"},
      {"unreachable-pattern@1", "pub fn f(x) { case x { <<256>> -> 1 _ -> 2 } }"},
      {"unreachable-pattern@1", "pub fn f() { let r = Ok(1) case r { Ok(_) -> 1 Error(_) -> 2 } }"},
      {"deprecated@2", "import lib\npub fn f() { lib.size() }"},
      {"todo@1 todo@2 todo@3", "pub fn f() { todo }\npub fn g() {}\npub fn h(k) { use <- k }"},
      {"redundant-assert@1", "pub fn f(x) { let assert #(a, _) = x a }"},
      {"redundant-assert@1", "pub fn f() { assert True }"},
      {"redundant-opaque@1", "pub opaque type A"},
      {"redundant-alias@1", "pub fn f(x) { case x { _ as y -> y } }"},
      {"redundant-capture@1", "pub fn f(g) { 1 |> g(_, 2) }"},
      {"redundant-comparison@1", "pub fn f(x: Int) { x == x }"},
      {"redundant-record-update@2", "pub type A { A(x: Int) }\npub fn f(a) { A(..a, x: 1) }"},
      {"double-negation@1", "pub fn f(x) { !!x }"},
      {"literal-subject@1", "pub fn f(x) { case #(x, 1) { #(a, _) -> a } }"},
      {"truncated-segment@1", "pub const a = <<256>>"},
      {"called-panic@1", "pub fn f() { panic(\"no\") }"},
      {"inefficient-length-check@2", "import gleam/list\npub fn f(x) { list.length(x) == 0 }"},
      {"pipe-into-result@1", "pub fn f(g: fn(Int) -> fn(Int) -> Int) { 1 |> g(2) }"},
      {"", "import lib as _\npub fn f(g, _unused) { g() Nil }"},
  };
}

TEST_CASE("each fault gets one error, on its line") {
  for (const Example& example : error_examples()) {
    INFO(example.source.substr(0, 200));
    CHECK(with_library(example.source, example.path).errors() == example.findings);
  }
}

TEST_CASE("suspect code gets a warning, on its line") {
  for (const Example& example : warning_examples()) {
    INFO(example.source);
    const Checked checked = with_library(example.source, example.path);
    CHECK(checked.errors().empty());
    CHECK(checked.warnings() == example.findings);
  }
}

TEST_CASE("every diagnostic of the checker has an example") {
  std::string findings = " ";
  for (const auto& examples : {error_examples(), warning_examples()}) {
    for (const Example& example : examples) append(findings, example.findings, ' ');
  }
  for (const char* code : {
#define XO_DIAGNOSTIC(name, severity, text) text,
#include "base/codes/check.def"
#undef XO_DIAGNOSTIC
       }) {
    INFO(code);
    CHECK(findings.contains(concat(' ', code, '@')));
  }
}

TEST_CASE("one run reports independent errors in source order") {
  CHECK(Checked("pub fn f() { g() + Nil }\npub fn g() -> Int { a }\npub const c: Int = 1.0").errors() ==
        "type-mismatch@1 unknown-variable@2 type-mismatch@3");
}

TEST_CASE("a syntax error or a failed import causes no further errors") {
  const Checked broken("pub fn f() { g(1) }\npub fn g(x y z) { 1 }\nfn unused() { 1 }");
  CHECK(broken.context.diagnostics.all().size() == 1);
  const Checked missing("import nowhere.{type T, Thing}\npub fn f(x: T) { case x { Thing(a) -> nowhere.g(a).b } }");
  CHECK(missing.context.diagnostics.all().size() == 1);
}

TEST_CASE("types are shown in the module's own names") {
  const auto label = [](const std::string& source) { return with_library(source).first_error().label; };
  CHECK(label("import lib as l\npub const a: Int = l.Circle(1)") == "expected `Int`, found `l.Shape`");
  CHECK(label("import lib.{type Shape as Form}\npub const a: Form = 1") == "expected `Form`, found `Int`");
  CHECK(label("import lib\npub type Shape\npub const a: Shape = lib.Circle(1)") ==
        "expected `Shape`, found `lib.Shape`");
  CHECK(label("pub type Int\npub const a: Int = 1") == "expected `Int`, found `gleam.Int`");
  CHECK(label("pub fn f(x: item) -> item { #(x, []) }") == "expected `item`, found `#(item, List(a))`");
}

TEST_CASE("hints name the likely fix") {
  const auto hint = [](const std::string& source) { return with_library(source).first_error().hint; };
  CHECK(hint("pub fn f(count) { cuont }") == "did you mean `count`?");
  CHECK(hint("pub fn f(x: Strng) { x }") == "did you mean `String`?");
  CHECK(hint("import lib\npub fn f() { lib.aera }") == "did you mean `area`?");
  CHECK(hint("import lib\npub fn f() { lib.Circle(1).radios }") == "did you mean `radius`?");
  CHECK(hint("import lib\npub fn f(s) { lib.area(s, scal: 1) }") == "did you mean `scale`?");
  CHECK(hint("import lib\npub fn f() { area }") == "write `lib.area`, or import the name: `import lib.{area}`");
  CHECK(hint("pub fn f() { list.map }") == "add `import gleam/list`");
  CHECK(hint("pub fn f(_x) { x }") == "`_x` discards its value; remove the `_` to use it");
  CHECK(hint("pub fn f() { \"a\" + \"b\" }") == "use `<>`");
  CHECK(hint("pub fn f() { 1.0 < 2.0 }") == "use `<.`");
  CHECK(hint("pub fn f() -> Result(Int, Nil) { 1 }") == "wrap it in `Ok`");
}

TEST_CASE("the missing patterns are listed") {
  const auto missing = [](const std::string& subjects, const std::string& clauses) {
    const std::string source =
        concat("import lib.{Square as Box}\npub fn f(x, y) { case ", subjects, " { ", clauses, " } }");
    std::string list = with_library(source).first_error().notes.front();
    for (size_t at = 0; (at = list.find("\n    ")) != std::string::npos;) list.replace(at, 5, " | ");
    return list.substr(list.find('|') + 2);
  };
  CHECK(missing("x", "lib.Circle(_) -> 1") == "Box(side:)");
  CHECK(missing("x", "Box(1) -> 1") == "lib.Circle(radius:) | Box(side:)");
  CHECK(missing("x, y", "True, True -> 1") == "False, _ | True, False");
  CHECK(missing("x", "[] -> 1 [_, _] -> 2") == "[_] | [_, _, _, ..]");
  CHECK(missing("x", "#(Ok([]), _) | #(Error(_), _) -> 1") == "#(Ok([_, ..]), _)");
  CHECK(missing("x", "\"\" <> _ -> 1") == "_");
  CHECK(missing("x", "<<>> -> 1 <<_:1, _:bits>> -> 2") == "_");
  CHECK(missing("x == y", "") == "False | True");
  CHECK(missing("x", "True if y -> 1 False -> 2") == "True");
}

}  // namespace
}  // namespace xo::test
