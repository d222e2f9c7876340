#include <catch2/catch_test_macros.hpp>
#include <initializer_list>

#include "base/render.hpp"
#include "parsing.hpp"

using namespace xo;
using namespace xo::testing;

namespace {

struct Fault {
  std::string_view text;
  std::string_view findings;
  // A part of the first diagnostic's hint.
  std::string_view hint;
};

void check_fault(std::string text, const Fault& fault, syntax::ParseOptions options) {
  CAPTURE(fault.text);
  Parsed parsed(std::move(text), options);
  REQUIRE(parsed.findings() == fault.findings);
  CAPTURE(parsed.first().hint);
  CHECK(parsed.first().hint.contains(fault.hint));
}

void check_modules(std::initializer_list<Fault> faults, syntax::ParseOptions options = as_gleam) {
  for (const Fault& fault : faults) check_fault(std::string(fault.text), fault, options);
}

void check_bodies(std::initializer_list<Fault> faults, syntax::ParseOptions options = as_gleam) {
  for (const Fault& fault : faults) check_fault(in_function(fault.text), fault, options);
}

}  // namespace

TEST_CASE("habits from other languages get a hint", "[syntax-errors]") {
  check_bodies({
      {"let a = 1;", "unexpected-character ;", "remove it"},
      {"'a'", "unexpected-character '", "double quotes"},
      {"“a”", "unexpected-character “", "double quotes"},
      {"f(a， b)", "unexpected-character ，", "looks like `,`"},
      {"a\u200B", "unexpected-character \u200B", "invisible"},
      {"a & b", "unexpected-character &", "`&&`"},
      {"2 * (a + b)", "syntax-error (", "braces"},
      {"/* a */", "syntax-error /", "`//`"},
      {"a /* b */", "syntax-error /", "`//`"},
      {"# a", "syntax-error #", "`//`"},
      {"a += 1", "syntax-error +", "update"},
      {"a ++ b", "syntax-error +", "`<>`"},
      {"a === b", "syntax-error ==", "`==`"},
      {"case a = 1 {}", "syntax-error =", "`==`"},
      {"case a { 1 => 2 }", "syntax-error =", "`->`"},
      {"case a { 1 -> 2, 3 -> 4 }", "syntax-error ,", "between clauses"},
      {"case a { 1 -> f(1) m.f(2) }", "syntax-error m.f", "braces"},
      {"case a { 1 -> f(1) f(2) }", "syntax-error (", "braces"},
      {"f(a = 1)", "syntax-error =", "`label: value`"},
      {"let a: List<Int> = []", "syntax-error <", "`List(...)`"},
      {"<<a:binary>>", "syntax-error binary", "`bytes`"},
      {"<<a:litle>>", "syntax-error litle", "`little`"},
      {"<<a + 1>>", "syntax-error +", "braces"},
      {"a\n<<<<<<< HEAD\nb", "syntax-error <<", "merge conflict"},
  });
  check_modules({
      {"fn f(): Int {}", "syntax-error :", "`->`"},
      {"fn f<a>() {}", "syntax-error <", "type variables"},
      {"def f() {}", "syntax-error def", "`fn`"},
      {"pub struct T {}", "syntax-error struct", "`type`"},
      {"improt a", "syntax-error improt", "`import`"},
      {"import gleam.io", "syntax-error io", "`gleam/io`"},
      {"type T { a: Int }", "syntax-error a", "`T(a: ...)`"},
      {"type T { A, B }", "syntax-error ,", "between variants"},
  });
}

TEST_CASE("a form of .xo in a .gleam file says so", "[syntax-errors]") {
  check_bodies({
      {"if a { 1 } else { 2 }", "syntax-error if", ".xo"},
      {"let mut a = 1", "syntax-error mut", ".xo"},
      {"a = 1", "syntax-error =", ".xo"},
      {"for i in 1..5 {}", "syntax-error 1..5", ".xo"},
      {"f(a)?", "syntax-error ?", ".xo"},
      {"fn g() {}", "syntax-error g", ".xo"},
  });
  check_modules({
      {"io.println(a)", "syntax-error io", ".xo"},
      {"let a = 1", "syntax-error let", ".xo"},
      {"trait Show(a) {}", "syntax-error trait", ".xo"},
      {"#!xo", "syntax-error #", ".xo"},
  });
}

TEST_CASE("malformed traits, effects and nested functions", "[syntax-errors]") {
  check_modules({{"let f = fn g() {}", "syntax-error g"},
                 {"fn f() {\n  fn g(a) where Show(a) {}\n}", "syntax-error where"},
                 {"trait Show {}", "syntax-error trait Show"},
                 {"trait Show(a) {\n  fn show(a: a) -> Nil { Nil }\n}", "syntax-error {"},
                 {"pub impl Show(Int) {}", "syntax-error pub"},
                 {"effect State(s) {}", "syntax-error s"},
                 {"handle { f() } Log {}", "syntax-error Log"}},
                as_xo);
}

TEST_CASE("malformed expressions and patterns", "[syntax-errors]") {
  check_bodies({
      {"let a =", "syntax-error ="},
      {"let a", "syntax-error a"},
      {"1 +", "syntax-error +"},
      {"a.", "syntax-error ."},
      {"a.99999999999", "syntax-error 99999999999"},
      {"case a", "syntax-error case a"},
      {"case a { 1 -> }", "syntax-error ->"},
      {"case a { 1 | -> 2 }", "syntax-error |"},
      {"case a { 1 -> let b = 2 }", "syntax-error let", "block"},
      {"let a = 1 as b", "syntax-error as"},
      {"const a = 1", "syntax-error const", "`let`"},
      {"f(_, _)", "syntax-error f(_, _)"},
      {"f(_a)", "syntax-error _a"},
      {"R(a: 1, ..r)", "syntax-error .."},
      {"fn(a b) {}", "syntax-error a"},
      {"fn(a)", "syntax-error fn(a)"},
      {"[..a]", "syntax-error [..a]"},
      {"[1, ..]", "syntax-error .."},
      {"[1, ..a, 2]", "syntax-error ..a"},
      {"let [a, ..[b]] = c", "syntax-error [b]"},
      {"let [..a, b] = c", "syntax-error ..a"},
      {"let a <> \"b\" = c", "syntax-error a"},
      {R"(let "a" <> b <> "c" = d)", "syntax-error <>"},
      {"let m.a = b", "syntax-error m.a", "guard"},
      {"let << <<a>> >> = b", "syntax-error <<"},
      {"<<a:size(1)-unit(0)>>", "syntax-error 0"},
      {"<<a:size(1)-unit(256)>>", "syntax-error 256"},
  });
  check_bodies({{"f().b = 1", "syntax-error f().b"}, {"A = 1", "syntax-error A"}, {"for a of b {}", "syntax-error of"}},
               as_xo);
  check_modules({{"type T() { A }", "syntax-error ()"},
                 {"const a: Int() = 1", "syntax-error ()"},
                 {"pub opaque type T = Int", "syntax-error pub opaque type T"},
                 {"fn f()\n  1\n}", "syntax-error 1"}});
}

TEST_CASE("a reserved word is no name", "[syntax-errors]") {
  check_bodies({{"let type = 1", "reserved-word type", "`type_`"},
                {"f(type: 1)", "reserved-word type"},
                {"a.test", "reserved-word test"},
                {"1 + auto", "reserved-word auto"}});
  check_modules({{"fn test() {}", "reserved-word test"},
                 {"fn f(in case) {}", "reserved-word case"},
                 {"type T { A(type: Int) }", "reserved-word type"},
                 {"import a/macro", "reserved-word macro"}});
}

TEST_CASE("the case of a name is checked where it is introduced", "[syntax-errors]") {
  check_modules({
      {"fn parseHTTPHeader() { parseHTTPHeader() }", "name-case parseHTTPHeader", "`parse_http_header`"},
      {"fn f(aB cD, _eF: gH) { let iJ = cD }", "name-case aB; name-case cD; name-case _eF; name-case gH; name-case iJ"},
      {"const MAX_SIZE = 1", "name-case MAX_SIZE", "`max_size`"},
      {"type my_type { A }", "name-case my_type", "`MyType`"},
      {"type T { Some_Thing(aB: Int) }", "name-case Some_Thing; name-case aB", "`SomeThing`"},
  });
  CHECK(!Parsed("fn aB() {}").module.has_syntax_errors);
}

TEST_CASE("attributes are checked", "[syntax-errors]") {
  check_modules({
      {"@depreciated(\"a\")\nfn f() {}", "invalid-attribute @depreciated", "`deprecated`"},
      {"@primitive\nfn f()", "invalid-attribute @primitive"},
      {"@deprecated\nfn f() {}", "invalid-attribute @deprecated"},
      {"@external\nfn f()", "invalid-attribute @external"},
      {"@external(python, \"a\", \"b\")\nfn f()", "invalid-attribute python", "`wasm`"},
      {"@target(wasm)\nfn f() {}", "invalid-attribute wasm"},
      {"@internal @internal pub fn f() {}", "invalid-attribute @internal"},
      {"@internal fn f() {}", "invalid-attribute @internal", "`pub`"},
      {R"(@external(c, "a", "b") @external(c, "d", "e") fn f())", R"(invalid-attribute @external(c, "d", "e"))"},
      {R"(@external(c, "a", "b") const a = 1)", R"(invalid-attribute @external(c, "a", "b"))"},
      {R"(@external(c, "a", "b") type A = B)", R"(invalid-attribute @external(c, "a", "b"))"},
      {"type T { @internal A }", "invalid-attribute @internal"},
      {"@target(erlang)", "invalid-attribute @target(erlang)"},
  });
  check_modules({{"@inline const a = 1", "invalid-attribute @inline"}}, as_runtime);
}

TEST_CASE("guards, constants and the sizes of patterns have limited forms", "[syntax-errors]") {
  check_bodies({
      {"case a { _ if m.f(a) > 1 -> 1 }", "not-allowed-in-guard m.f(a)"},
      {"case a { _ if -a > 1 -> 1 }", "not-allowed-in-guard -a"},
      {"case a { _ if a |> f -> 1 }", "not-allowed-in-guard a |> f"},
      {"case a { _ if { let b = a } -> 1 }", "not-allowed-in-guard let b = a"},
      {"case a { _ if a == Ok(f(1)) -> 1 }", "not-allowed-in-guard f(1)"},
      {"let <<a:size(f(1) + b.c)>> = d", "not-allowed-in-size f(1); not-allowed-in-size b.c"},
      {"let <<a:size(b +. 1)>> = d", "not-allowed-in-size +."},
  });
  check_modules({
      {"const a = [f(1), fn() {}]", "not-allowed-in-constant f(1); not-allowed-in-constant fn() {}"},
      {"const a = 60 * 60", "not-allowed-in-constant *"},
      {"const a = todo", "not-allowed-in-constant todo"},
      {"const a = { 1 }", "not-allowed-in-constant { 1 }"},
      {"const a = <<1:size(b)>>", "not-allowed-in-constant b"},
      {"const a = b.c const b = R(c: 1)", "not-allowed-in-constant b.c"},
  });
}

TEST_CASE("old syntax is accepted with a warning", "[syntax-errors]") {
  check_bodies({
      {"[a ..b]", "deprecated-syntax ..", "comma"},
      {"let R(a ..) = b", "deprecated-syntax ..", "comma"},
      {"let [..] = a", "deprecated-syntax ..", "`_`"},
      {"let [..b] = a", "deprecated-syntax ..b", "`b`"},
      {"case a { _ if -> 1 }", "deprecated-syntax if"},
  });
  check_modules({{"@target(js) fn f() {}", "deprecated-syntax js", "`javascript`"},
                 {"/// a\n// b\nfn f() {}", "detached-doc-comment /// a"}});
}

TEST_CASE("each faulty declaration gets one error, and the rest are kept", "[syntax-errors]") {
  Parsed parsed(
      "import a/\n"
      "fn unclosed() {\n  f(1\n"
      "pub fn semicolons(a: Int) {\n  a;\n  a;\n}\n"
      "fn bad_head(1) {\n  fn inner() {}\n}\n"
      "const value = ]\n"
      "@externl(c, \"a\", \"b\")\nfn external() -> Int\n"
      "type Unclosed {\n  A\n"
      "@internal\npub fn good() { 1 }\n");
  CHECK(parsed.findings() ==
        "syntax-error fn; syntax-error pub; unexpected-character ;; syntax-error 1; syntax-error =; "
        "invalid-attribute @externl; syntax-error @");
  CHECK(parsed.module.has_syntax_errors);
  CHECK(parsed.outline() ==
        "const value\n  invalid\n"
        "fn unclosed()\n  invalid\n"
        "pub fn semicolons(a: Int)\n  invalid\n"
        "fn external() -> Int\n  invalid\n"
        "@internal\npub fn good()\n  block\n    1\n");
}

TEST_CASE("a script recovers at its next top-level statement", "[syntax-errors]") {
  Parsed parsed("let a = )\nfor b in c {\n  d;\n}\nprint(a)\n", as_xo);
  CHECK(parsed.findings() == "syntax-error =; unexpected-character ;");
  CHECK(parsed.outline() == "call\n  print\n  a\n");
}

TEST_CASE("an error points back at what was left open", "[syntax-errors]") {
  auto opened_at = [](std::string text) { return Parsed(std::move(text)).first().related.at(0).location.span.begin; };
  CHECK(opened_at("fn f() {\n  1\nfn g() {}") == 7);
  CHECK(opened_at("fn f() { [1, 2 }") == 9);
  CHECK(opened_at("fn f() { g(\"a)\n g(\"b\") }") == 11);
}

TEST_CASE("a text that is cut short or lacks a byte still parses to an end", "[syntax-errors]") {
  const std::string text =
      "import a/b.{type T, c as d} as e\n"
      "/// é\n@external(c, \"m\", \"f\")\npub fn f(a b: #(fn(c) -> m.T(_))) -> Int\n"
      "pub opaque type T(a) { @deprecated(\"x\") A(b: a) }\n"
      "const c = [R(..r, a: 0x1F), ..m.d]\n"
      "fn g() {\n"
      "  use [a, ..], R(b:, ..) <- f(_, c: -1.5e3)\n"
      "  let assert <<\"\\u{41}\", d:size(a + 1)-unit(8)>> as e = <<1:8>> as \"m\"\n"
      "  for i in 1..2 { if !a[i] { return } else { a = t.0 |> echo } }\n"
      "  case a, b { \"p\" <> q, _ | _, q if q > 1 -> fn(x) { panic as x } }\n"
      "}\n";
  REQUIRE(Parsed(text, as_xo).findings().empty());
  for (size_t at = 0; at < text.size(); ++at) {
    for (const std::string& damaged : {text.substr(0, at), std::string(text).erase(at, 1)}) {
      Parsed parsed(damaged, as_xo);
      CAPTURE(damaged);
      CHECK((!parsed.module.has_syntax_errors || parsed.context.diagnostics.has_errors()));
      CHECK(parsed.context.diagnostics.error_count() <= 3);
      for (const Diagnostic& diagnostic : parsed.context.diagnostics.all()) {
        CHECK(diagnostic.location.span.begin <= diagnostic.location.span.end);
        CHECK(diagnostic.location.span.end <= damaged.size());
        CHECK(render_human(parsed.context, diagnostic, false).contains('^'));
      }
    }
  }
}
