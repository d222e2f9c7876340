#include "syntax/lexer.hpp"

#include <catch2/catch_test_macros.hpp>
#include <limits>

#include "parsing.hpp"

using namespace xo;
using namespace xo::testing;

namespace {

// The tokens' texts, with a space between them.
std::string split(std::string text, ast::Dialect dialect = ast::Dialect::Gleam) {
  SourceFile source("test", std::move(text));
  auto tokens = syntax::tokenize(source, dialect);
  tokens.pop_back();
  return join(tokens, " ", [&](const syntax::Token& token) { return source.slice(token.span); });
}

template <typename Literal>
Literal literal(std::string_view text, std::string_view findings = "") {
  Parsed parsed(concat("const c = ", text));
  CHECK(parsed.findings() == findings);
  return std::get<Literal>(parsed.module.exprs[parsed.module.constants.at(0).value].node);
}

std::string faults(std::string_view text) {
  return Parsed(concat("const c = ", text)).findings();
}

}  // namespace

TEST_CASE("every keyword and punctuation mark is read as itself", "[lexer]") {
  for (const syntax::TokenInfo& token : syntax::token_table) {
    if (token.token_class == syntax::TokenClass::Other) continue;
    auto tokens = syntax::tokenize(SourceFile("test", std::string(token.text)), ast::Dialect::Gleam);
    REQUIRE(tokens.size() == 2);
    CHECK(syntax::info(tokens.front().kind).name == token.name);
  }
}

TEST_CASE("the longest punctuation wins", "[lexer]") {
  CHECK(split("a<=.b>=c<>d|>e") == "a <=. b >= c <> d |> e");
  CHECK(split("<<<<1>>>>") == "<< << 1 >> >>");
}

TEST_CASE("a minus is an operator only when it touches a name or a number before it", "[lexer]") {
  CHECK(split("1-1 a-1 1.5-1") == "1 - 1 a - 1 1.5 - 1");
  CHECK(split("a -1 f(a)-1 t.0-1") == "a -1 f ( a ) -1 t . 0 -1");
  CHECK(split("a[0]-1") == "a [ 0 ] -1");
  CHECK(split("a[0]-1", ast::Dialect::Xo) == "a [ 0 ] - 1");
}

TEST_CASE("tuple indices and ranges hold no floats", "[lexer]") {
  CHECK(split("t.0.1") == "t . 0 . 1");
  CHECK(split("1..5", ast::Dialect::Xo) == "1 .. 5");
  CHECK(split("1..5") == "1. . 5");
}

TEST_CASE("comments, line ends and a first #! line make no tokens", "[lexer]") {
  CHECK(split("\xEF\xBB\xBF//// m\r\na // \"b\r\n\t\"// c\"\rd //") == "a \"// c\" d");
  CHECK(split("#!/usr/bin/env xo\na", ast::Dialect::Xo) == "a");
}

TEST_CASE("the token listing has positions in code points", "[lexer]") {
  Context context;
  FileId file = context.sources.add("test", "\"é\" <> x\n  \"a\nb\"");
  CHECK(syntax::print_tokens(context, file, ast::Dialect::Gleam) ==
        "1:1 String \"é\"\n1:5 Concatenate <>\n1:8 Name x\n2:3 String \"\\\"a\\nb\\\"\"\n3:3 End\n");
}

TEST_CASE("integers are read in four bases", "[literals]") {
  CHECK(literal<ast::IntLiteral>("1_000_000").value == 1000000);
  CHECK(literal<ast::IntLiteral>("007").value == 7);
  CHECK(literal<ast::IntLiteral>("-0xFf").value == -255);
  CHECK(literal<ast::IntLiteral>("0O17").value == 15);
  CHECK(literal<ast::IntLiteral>("0b_1_01").value == 5);
}

TEST_CASE("an integer beyond 64 bits is marked, and keeps its low bits", "[literals]") {
  CHECK(literal<ast::IntLiteral>("9223372036854775807").value == std::numeric_limits<int64_t>::max());
  CHECK(literal<ast::IntLiteral>("-9223372036854775808").value == std::numeric_limits<int64_t>::min());
  CHECK(literal<ast::IntLiteral>("9223372036854775808").too_large);
  CHECK(literal<ast::IntLiteral>("-9223372036854775809").too_large);
  auto large = literal<ast::IntLiteral>("0x10000000000000005");
  CHECK(large.too_large);
  CHECK(large.value == 5);
}

TEST_CASE("floats may leave out their fraction", "[literals]") {
  CHECK(literal<ast::FloatLiteral>("1.").value == 1.0);
  CHECK(literal<ast::FloatLiteral>("1.e3").value == 1000.0);
  CHECK(literal<ast::FloatLiteral>("-1_0.2_5e-1").value == -1.025);
  CHECK(literal<ast::FloatLiteral>("1.7976931348623157e308").value == std::numeric_limits<double>::max());
  CHECK(literal<ast::FloatLiteral>("1.0e-999").value == 0.0);
}

TEST_CASE("malformed numbers are errors", "[literals]") {
  CHECK(faults("1_") == "invalid-number _");
  CHECK(faults("1__0") == "invalid-number _");
  CHECK(faults("1_.0") == "invalid-number _");
  CHECK(faults("0x") == "invalid-number 0x");
  CHECK(faults("0b102") == "invalid-number 2");
  CHECK(faults("0o8") == "invalid-number 8");
  CHECK(faults("1.0e") == "invalid-number 1.0e");
  CHECK(faults("1e6") == "invalid-number 1e6");
  CHECK(faults("1.0e309") == "invalid-number 1.0e309");
}

TEST_CASE("escapes are resolved", "[literals]") {
  CHECK(literal<ast::StringLiteral>(R"("a\n\r\t\f\"\\b")").value == "a\n\r\t\f\"\\b");
  CHECK(literal<ast::StringLiteral>(R"("\u{41}\u{e9}\u{01F600}")").value == "Aé😀");
  CHECK(literal<ast::StringLiteral>(R"("\u{0}")").value == std::string(1, '\0'));
  CHECK(literal<ast::StringLiteral>("\"a\r\nb\"").value == "a\nb");
}

TEST_CASE("malformed strings are errors", "[literals]") {
  CHECK(faults(R"("\d \é")") == R"(invalid-escape \d; invalid-escape \é)");
  CHECK(faults(R"("\u")") == R"(invalid-escape \u)");
  CHECK(faults(R"("\u{}")") == R"(invalid-escape \u{)");
  CHECK(faults(R"("\u{41")") == R"(invalid-escape \u{41)");
  CHECK(faults(R"("\u{0000041}")") == R"(invalid-escape \u{0000041)");
  CHECK(faults(R"("\u{D800}")") == R"(invalid-escape \u{D800})");
  CHECK(faults(R"("\u{110000}")") == R"(invalid-escape \u{110000})");
  CHECK(faults(R"("abc\")") == "unterminated-string \"");
  CHECK(faults(R"("abc\)") == "unterminated-string \"");
}

TEST_CASE("invalid UTF-8 is one error, at its first byte", "[lexer]") {
  Parsed parsed("// é\nfn ( \"\xC3(\xFF\"");
  CHECK(parsed.findings() == "invalid-utf8 \xC3");
  CHECK(parsed.module.has_syntax_errors);
  CHECK(faults("\"\xED\xA0\x80\"") == "invalid-utf8 \xED");
}
