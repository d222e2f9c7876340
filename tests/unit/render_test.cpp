#include "base/render.hpp"

#include <catch2/catch_test_macros.hpp>

#include "parsing.hpp"

using namespace xo;
using xo::testing::repeat;

namespace {

// An error that marks the first `marked` in `text`.
struct Example {
  Example(const std::string& text, std::string_view marked) {
    auto begin = static_cast<uint32_t>(text.find(marked));
    Span span{begin, begin + static_cast<uint32_t>(marked.size())};
    diagnostic = {Code::SyntaxError, {context.sources.add("a.gleam", text), span}, "bad"};
  }
  std::string human(bool color = false) const { return render_human(context, diagnostic, color); }
  std::string excerpt() const { return human().substr(human().find(" |\n") + 3); }

  Context context;
  Diagnostic diagnostic;
};

}  // namespace

TEST_CASE("a diagnostic shows all of its parts", "[render]") {
  Example example("one\n  two three\n", "two");
  FileId other = example.context.sources.add("b.xo", repeat("\n", 9) + "four");
  example.diagnostic.label = "here";
  example.diagnostic.related = {{{other, {9, 13}}, "and here"}};
  example.diagnostic.notes = {"first\n  second"};
  example.diagnostic.hint = "fix it";
  CHECK(example.human() ==
        "error[syntax-error]: bad\n"
        "  --> a.gleam:2:3\n"
        "   |\n"
        " 2 |   two three\n"
        "   |   ^^^ here\n"
        "  ::: b.xo:10:1\n"
        "   |\n"
        "10 | four\n"
        "   | ---- and here\n"
        "note: first\n"
        "        second\n"
        "hint: fix it\n");
}

TEST_CASE("a diagnostic may have no place", "[render]") {
  Diagnostic diagnostic{Code::IntTooLarge, {}, "big"};
  CHECK(render_human({}, diagnostic, false) == "warning[int-too-large]: big\n");
  CHECK(render_json({}, diagnostic) ==
        R"({"code":"int-too-large","severity":"warning","message":"big","file":null,"line":null,"column":null,)"
        R"("end_line":null,"end_column":null,"label":"","related":[],"notes":[],"hint":"",)"
        R"("rendered":"warning[int-too-large]: big\n"})");
}

TEST_CASE("colour is optional", "[render]") {
  CHECK(Example("a", "a").human(true).starts_with("\x1B[1;31merror[syntax-error]\x1B[0m"));
}

TEST_CASE("marks line up under tabs, wide and combining characters", "[render]") {
  CHECK(Example("\t日本 e\u0301 語!", "語").excerpt() == "1 |     日本 e\u0301 語!\n  |            ^^\n");
}

TEST_CASE("an empty span and a line end get one mark", "[render]") {
  CHECK(Example("", "").excerpt() == "1 |\n  | ^\n");
  CHECK(Example("a\nb", "\n").excerpt() == "1 | a\n  |  ^\n");
}

TEST_CASE("the middle of a span of many lines is left out", "[render]") {
  Example example("x {\n  a\n  b\n  c\n  d\n} y", "{\n  a\n  b\n  c\n  d\n}");
  example.diagnostic.label = "this";
  CHECK(example.excerpt() == "1 | x {\n  |   ^\n2 |   a\n  |   ^\n  :\n5 |   d\n  |   ^\n6 | } y\n  | ^ this\n");
}

TEST_CASE("a long line is cut between characters, around the mark", "[render]") {
  Example example(repeat("€", 5000) + " bad " + repeat("€", 5000), "bad");
  CHECK(example.excerpt() ==
        "1 | ..." + repeat("€", 20) + " bad " + repeat("€", 31) + "...\n  | " + repeat(" ", 24) + "^^^\n");
}

TEST_CASE("control characters and invalid UTF-8 never get through", "[render]") {
  Example example("\x1B[2J\xFF\u202E\u202C bad", "bad");
  example.diagnostic.message = "a\nb\x07";
  CHECK(example.human().starts_with("error[syntax-error]: a\\u{A}b\\u{7}\n"));
  CHECK(example.excerpt() == "1 | \\u{1B}[2J\uFFFD\\u{202E}\\u{202C} bad\n  | " + repeat(" ", 27) + "^^^\n");

  example.diagnostic.message = "\xFF\x1B\n\u009B";
  CHECK(render_json(example.context, example.diagnostic).contains(R"("message":"\ufffd\u001b\n\u009b")"));
}

TEST_CASE("JSON gives both ends of each place, in code points", "[render]") {
  Example example("é ab\ncd", "ab\nc");
  example.diagnostic.related = {{{example.diagnostic.location.file, {0, 2}}, "there"}};
  std::string json = render_json(example.context, example.diagnostic);
  CHECK(json.contains(R"("file":"a.gleam","line":1,"column":3,"end_line":2,"end_column":2,"label":"")"));
  CHECK(json.contains(
      R"("related":[{"file":"a.gleam","line":1,"column":1,"end_line":1,"end_column":2,"label":"there"}])"));
}
