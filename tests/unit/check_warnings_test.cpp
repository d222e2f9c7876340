// The edges of the warnings that reason about values: where each is given, and where it must not be.
#include <catch2/catch_test_macros.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "check_support.hpp"

namespace {

using namespace xo;
using test::Checked;

// For each warning of the code, the text that it marks, with ` | ` between them.
std::string marked_by(Code code, const std::string& source, const std::string& path = "main.gleam") {
  const Checked checked(source, path);
  if (checked.context.diagnostics.has_errors()) return checked.errors();
  std::string out;
  for (const Diagnostic& each : checked.context.diagnostics.all()) {
    if (each.code != code) continue;
    append(out, out.empty() ? "" : " | ", checked.context.sources[each.location.file].slice(each.location.span));
  }
  return out;
}

using Marks = std::vector<std::pair<std::string, std::string>>;

TEST_CASE("the first code after a panic is reported") {
  const Marks cases{
      {"two(panic, 7)", "7"},
      {"two(7, panic)", "two"},
      {"two(second: panic, first: 7)", "two"},
      {"two(7, { 1 + panic })\n8", "two"},
      {"panic |> two(7)", "two(7)"},
      {"1 |> two(panic) |> two(7)", "two"},
      {"#(1, panic, 7)", "7"},
      {"[panic, ..[7]]", "[7]"},
      {"<<{ panic }, 7>>", "7"},
      {"panic + 7", "7"},
      {"echo panic", "echo panic"},
      {"case panic, 7 { _, _ -> 8 }", "7"},
      {"case panic { _ -> 7 }\n8", "8"},
      {"case flag { True -> panic False -> panic }\n7", "7"},
      {"{ panic 7 }\n8", "7"},
      {"let _ = fn() { panic 7 }\npanic\n8", "7 | 8"},
      {"case flag { True -> { panic 7 } False -> { panic 8 } }", "7"},
      {"use <- later(panic)\n7", "later"},
      {"use <- later(1)\npanic\n7", "7"},
      {"{ use <- later(1)\npanic }\n7", ""},
      {"case flag { True -> panic False -> 7 }\n8", ""},
      {"let _ = flag || panic\n7", ""},
      {"let assert True = flag as panic\n7", ""},
      {"let _ = two(panic, _)\n7", "_"},
      {"panic(7)", ""},
      {"two(todo, 7)\n8", ""},
  };
  for (const auto& [body, marked] : cases) {
    INFO(body);
    CHECK(marked_by(Code::UnreachableCode,
                    concat("fn two(first a: Int, second b: Int) { a + b }\nfn later(_, f) { f() }\n",
                           "pub fn f(flag: Bool) {\n", body, "\n}")) == marked);
  }
}

TEST_CASE("the first code after each jump is reported") {
  const Marks cases{
      {"loop { break\necho 7 }\nloop { continue\necho 8 }", "echo 7 | echo 8"},
      {"if flag { return } else { return }\necho 7\nNil", "echo 7"},
      {"if flag { return }\necho 7\nNil", ""},
      {"while flag { return }\nfor _ in 1..2 { panic }\nNil", ""},
      {"return inner()\nfn inner() { Nil }", ""},
  };
  for (const auto& [body, marked] : cases) {
    INFO(body);
    CHECK(marked_by(Code::UnreachableCode, concat("pub fn f(flag: Bool) {\n", body, "\n}"), "main.xo") == marked);
  }
}

// `True`, `False`, or nothing if there is no warning.
std::string foreseen_outcome(const std::string& comparison, const std::string& path = "main.gleam") {
  const Checked checked(
      concat("pub type P { P(x: Int, y: Int) Q(x: Int) }\npub const c = 1\n",
             "pub fn f(a: Int, b: Int, r: Float, p: P, l: List(Int), g: fn() -> Int) {\n", comparison, "\n}"),
      path);
  for (const Diagnostic& each : checked.context.diagnostics.all()) {
    if (each.code == Code::RedundantComparison) return each.message.contains("`True`") ? "True" : "False";
  }
  return checked.errors();
}

TEST_CASE("a comparison that its operands decide is reported with its outcome") {
  for (const char* comparison :
       {"0x10 == 16", "1 < 2", "2.0 >=. 2.0", R"("a" != "b")", "c == c", "r == r", "-a == -a", "p.x == p.x",
        "[a, b] == [a, b]", "[a] != [a, b]", "[1, ..l] != [2, ..l]", "#(g(), 1) != #(g(), 2)",
        "P(y: 2, x: a) == P(a, 2)", "P(a, b) != Q(g())", "Ok([Nil]) == Ok([Nil])"}) {
    INFO(comparison);
    CHECK(foreseen_outcome(comparison) == "True");
  }
  for (const char* comparison : {"a != a", "2 <= 1", "1.5 >. 2.5", "True == False", "[a, ..l] == [a, b, ..l]"}) {
    INFO(comparison);
    CHECK(foreseen_outcome(comparison) == "False");
  }
  for (const char* comparison :
       {"a == b", "a < a", "g() == g()", "[g()] == [g()]", "[a] == [a, ..l]", "[1, ..[2]] == [1, 2, ..[]]", "Q == Q",
        "Q(a) == Q(b)", "Q(a).x == Q(b).x", "case a { _ if a == a -> 1 _ -> 2 }", "let q = Q(1)\nq == P(a, b)"}) {
    INFO(comparison);
    CHECK(foreseen_outcome(comparison).empty());
  }
  CHECK(foreseen_outcome("r != r", "main.xo").empty());
}

TEST_CASE("a length is reported only where it tests for an empty list") {
  const auto is_reported = [](std::string_view comparison) {
    return marked_by(Code::InefficientLengthCheck, concat("import gleam/list\npub fn f(l) { ", comparison, " }")) ==
           comparison;
  };
  for (const char* comparison :
       {"list.length(l) < 1", "1 > list.length(l)", "list.length(l) <= 0", "0 < list.length(l)", "0 != list.length(l)"})
    CHECK(is_reported(comparison));
  for (const char* comparison : {"list.length(l) > 1", "list.length(l) == 1", "list.length(l) >= 0"})
    CHECK(!is_reported(comparison));
}

TEST_CASE("literals and dropped values are reported in all their forms") {
  CHECK(marked_by(Code::LiteralSubject, "pub fn f() { case [], #(), <<>>, <<1>> { _, _, _, _ -> 1 } }") ==
        "[] | #() | <<>>");
  CHECK(marked_by(Code::LiteralSubject, "pub fn f(a) { case 1 { 1 if a -> 1 _ -> 2 } }") == "1");
  CHECK(marked_by(Code::LiteralSubject, "pub fn f(a) { case Nil { _ if a -> 1 _ -> 2 } }").empty());
  CHECK(marked_by(Code::RedundantAssert, "pub fn f(a) { assert !False && True\nassert a && True }") ==
        "!False && True");
  CHECK(marked_by(Code::UnusedValue, "pub fn f(g) { g() == 1\n[g()]\ng()\nNil }") == "g() == 1 | [g()]");
}

bool hides(std::string_view first, std::string_view second) {
  const std::string marked = marked_by(Code::UnreachablePattern, concat("pub fn f(x, k) { case x { <<", first,
                                                                        ">> -> 1 <<", second, ">> -> 2 _ -> 3 } }"));
  REQUIRE((marked.empty() || marked == concat("<<", second, ">>")));
  return !marked.empty();
}

TEST_CASE("a bit-array pattern hides those that match only what it does") {
  const Marks hidden{
      {R"("a")", "97"},
      {R"("ab", _:bits)", "0x616263:24"},
      {"0x0102:16-little", "2, 1"},
      {"-1:8-signed", "15:4, 15:4"},
      {R"("😀":utf16-little)", "0x3D, 0xD8, 0x00, 0xDE"},
      {R"("é":utf32)", "233:32"},
      {"_, _", "_:16"},
      {"_, 2, _:bits", "1, 2, 3"},
      {"1:1, _:bits", "200, _:bytes"},
      {"_:bytes", "_:12, 1:4"},
      {"_, _:bytes", "_, _:utf8, _:bytes"},
      {"_:64", "1.5"},
      {"_:size(k), _:16", "_:size(k), 7, _"},
      {"n, _:size(n)-unit(3)", "m, _:size(m)-unit(2), 1:size(m)"},
      {"n, _:bytes-size(n + 1), _:bits", "m, _:bytes-size(m + 1), 0"},
  };
  const Marks reached{
      {"97", R"("b")"},
      {"0x0102:16-little", "1, 2"},
      {"1, 2", "1, _"},
      {"_, _", "_, _, _:bits"},
      {"_:bytes", "_:12"},
      {"_:bytes", "_, _:bits"},
      {"_:bytes", "_:size(k)"},
      {"_:float", "_:64"},
      {"_:utf8, _:bits", "_, _:bits"},
      {"_:size(k), _:bits", "_:bits-size(8)"},
      {"_:size(k), 1", "1, _:size(k)"},
      {"n, _, _:size(n)", "_, n, _:size(n)"},
      {"n:signed, _:size(n)", "n, _:size(n)"},
  };
  for (const auto& [first, second] : hidden) {
    INFO(first << " before " << second);
    CHECK(hides(first, second));
  }
  for (const auto& [first, second] : reached) {
    INFO(first << " before " << second);
    CHECK(!hides(first, second));
  }
}

TEST_CASE("bit-array patterns hide others together with their neighbours, and not behind a guard") {
  CHECK(marked_by(Code::UnreachablePattern, R"(pub fn f(x, y) { case x, y {
    <<1, 2>>, True -> 1
    <<_:16>>, False -> 2
    <<_, _>>, _ if y -> 3
    <<1, 2>>, _ -> 4
    <<1, 3>>, _ -> 5
    _, _ -> 6
  } })") == "<<1, 2>>, _");
}

TEST_CASE("thousands of bit-array clauses stay within the limit on steps") {
  const auto clause = [](int number) {
    return concat("<<_:", number + 1, ", 1:1>> | <<", number, ":24, _:bits>> -> 1\n");
  };
  CHECK(
      marked_by(Code::UnreachablePattern,
                concat("pub fn f(x) { case x {\n", test::repeat(20, clause),
                       test::repeat(5000, [](int number) { return concat("<<", number + 20, ":24, _:bits>> -> 1\n"); }),
                       "<<0, 0, 30, 1>> -> 2 _ -> 3 } }")) == "<<0, 0, 30, 1>>");
}

}  // namespace
