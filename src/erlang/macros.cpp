#include "erlang/macros.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "erlang/parser.hpp"

namespace xo::erlang {
namespace {

using TokenSpan = std::span<const Token>;

constexpr uint32_t deepest_expansion = 200;
constexpr size_t most_tokens_made = 2'000'000;

bool is_name(const Token& token) {
  return token.kind == Token::Kind::Atom || token.kind == Token::Kind::Variable;
}

// 1 if the first token opens something, and -1 if it closes it.
int nesting_of(TokenSpan tokens) {
  constexpr auto opening =
      std::to_array<std::string_view>({"(", "[", "{", "<<", "begin", "case", "if", "maybe", "receive", "try"});
  constexpr auto closing = std::to_array<std::string_view>({")", "]", "}", ">>", "end"});
  if (tokens[0].kind != Token::Kind::Symbol) return 0;
  if (tokens[0].text == "fun" && tokens.size() > 2)
    return tokens[1].is("(") || (tokens[1].kind == Token::Kind::Variable && tokens[2].is("(")) ? 1 : 0;
  if (std::ranges::contains(closing, tokens[0].text)) return -1;
  return std::ranges::contains(opening, tokens[0].text) ? 1 : 0;
}

// Takes a list in round brackets from the front.
std::vector<TokenSpan> take_arguments(TokenSpan& tokens) {
  std::vector<TokenSpan> arguments;
  int depth = 0;
  for (size_t index = 0, start = 1; index < tokens.size(); ++index) {
    depth += nesting_of(tokens.subspan(index));
    if (depth > 1 || (depth == 1 && !tokens[index].is(","))) continue;
    if (index > 1 || depth == 1) arguments.push_back(tokens.subspan(start, index - start));
    start = index + 1;
    if (depth == 1) continue;
    tokens = tokens.subspan(start);
    return arguments;
  }
  throw Fault{Code::SyntaxError, tokens[0].place, "this bracket is not closed"};
}

}  // namespace

void Macros::define(TokenSpan tokens) {
  const Token& name = tokens[0];
  tokens = tokens.subspan(1);
  Definition definition;
  std::optional<size_t> count;
  if (!tokens.empty() && tokens[0].is("(")) {
    for (const TokenSpan parameter : take_arguments(tokens))
      definition.parameters.push_back(parameter.empty() ? "" : parameter[0].text);
    count = definition.parameters.size();
  }
  if (!is_name(name) || tokens.empty() || !tokens[0].is(","))
    throw Fault{Code::SyntaxError, name.place, "expected a macro's name, a comma and its body"};
  definition.body.assign(tokens.begin() + 1, tokens.end());
  defined_[name.text][count] = std::move(definition);
}

bool Macros::is_defined(const std::string& name) const {
  return defined_.contains(name) || name == "OTP_RELEASE" || name == "BEAM" || name == "FUNCTION_NAME" ||
         name == "MODULE";
}

Tokens Macros::expand(TokenSpan form) {
  form_ = form;
  Tokens output;
  expand_into(output, form, 0);
  return output;
}

std::optional<Token> Macros::predefined(const Token& name) const {
  const auto token = [&](Token::Kind kind, std::string text) {
    return Token{kind, std::move(text), name.place, name.spelling};
  };
  const auto integer = [&](uint64_t value) { return token(Token::Kind::Integer, magnitude_of(value)); };
  const SourceFile& file = sources_[name.place.file];
  if (name.text == "MODULE") return token(Token::Kind::Atom, module);
  if (name.text == "MODULE_STRING") return token(Token::Kind::String, module);
  // Its folder could be one of the machine's.
  if (name.text == "FILE") return token(Token::Kind::String, file.path().substr(file.path().rfind('/') + 1));
  if (name.text == "LINE") return integer(file.line_of(name.place.span.begin));
  if (name.text == "MACHINE") return token(Token::Kind::Atom, "BEAM");
  if (name.text == "BEAM") return token(Token::Kind::Atom, "true");
  if (name.text == "OTP_RELEASE") return integer(otp_release);
  TokenSpan head = form_.subspan(1);
  if (form_[0].kind != Token::Kind::Atom || head.empty() || !head[0].is("(")) return std::nullopt;
  if (name.text == "FUNCTION_NAME") return token(Token::Kind::Atom, form_[0].text);
  return name.text == "FUNCTION_ARITY" ? std::optional(integer(take_arguments(head).size())) : std::nullopt;
}

void Macros::expand_into(Tokens& output, TokenSpan input, uint32_t depth) {
  while (!input.empty()) {
    if (!input[0].is("?") || input.size() == 1 || !is_name(input[1])) {
      output.push_back(input[0]);
      input = input.subspan(1);
      continue;
    }
    const Token& name = input[1];
    input = input.subspan(2);
    const auto known = defined_.find(name.text);
    if (known == defined_.end()) {
      const std::optional<Token> value = predefined(name);
      if (!value) throw Fault{Code::InvalidErlang, name.place, concat("there is no macro `", name.text, '`')};
      output.push_back(*value);
      continue;
    }
    if (depth == deepest_expansion)
      throw Fault{Code::NestingTooDeep, name.place,
                  concat("macros are nested more than ", deepest_expansion, " deep here")};
    const bool takes_any = known->second.rbegin()->first.has_value();
    const bool has_arguments = takes_any && !input.empty() && input[0].is("(");
    const std::vector<TokenSpan> arguments = has_arguments ? take_arguments(input) : std::vector<TokenSpan>();
    const auto definition = known->second.find(has_arguments ? std::optional(arguments.size()) : std::nullopt);
    if (definition == known->second.end())
      throw Fault{Code::InvalidErlang, name.place,
                  concat("the macro `", name.text, "` takes another number of arguments")};
    expand_into(output, substitute(definition->second, arguments, name.place), depth + 1);
  }
}

Tokens Macros::substitute(const Definition& definition, std::span<const TokenSpan> arguments, Location place) {
  Tokens result;
  for (const Token& token : definition.body) {
    const size_t before = result.size();
    const auto parameter = std::ranges::find(definition.parameters, token.text);
    if (token.kind != Token::Kind::Variable || parameter == definition.parameters.end()) {
      result.emplace_back(token).place = place;
    } else if (const TokenSpan argument = arguments[parameter - definition.parameters.begin()];
               !result.empty() && result.back().is("??")) {
      result.back() = {Token::Kind::String, join(argument, " ", [](const Token& each) { return each.spelling; }), place,
                       token.spelling};
    } else {
      result.append_range(argument);
    }
    tokens_made_ += result.size() - before;
    if (tokens_made_ > most_tokens_made)
      throw Fault{Code::FileTooLarge, place, concat("this file's macros make more than ", most_tokens_made, " tokens")};
  }
  return result;
}

}  // namespace xo::erlang
