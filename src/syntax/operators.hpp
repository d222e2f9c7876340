#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

#include "base/bug.hpp"
#include "syntax/ast.hpp"
#include "syntax/token.hpp"

namespace xo::syntax {

// From loosest to tightest. Every operator is left-associative.
enum class Precedence : uint8_t { None, Or, And, Equality, Order, Concatenation, Pipe, Sum, Product };

inline constexpr auto precedence_table = [] {
  std::array<Precedence, token_table.size()> table{};
  table[std::to_underlying(TokenKind::Pipe)] = Precedence::Pipe;
#define XO_OPERATOR(name, text, precedence) table[std::to_underlying(TokenKind::name)] = Precedence::precedence;
#include "syntax/tokens.def"
  return table;
}();

constexpr Precedence precedence_of(TokenKind kind) {
  return precedence_table[std::to_underlying(kind)];
}

inline ast::BinaryOperator binary_operator(TokenKind kind) {
  switch (kind) {
#define XO_OPERATOR(name, text, precedence) \
  case TokenKind::name: return ast::BinaryOperator::name;
#include "syntax/tokens.def"
    default: bug("the token is no binary operator");
  }
}

inline std::string_view spelling(ast::BinaryOperator op) {
  switch (op) {
#define XO_OPERATOR(name, text, precedence) \
  case ast::BinaryOperator::name: return text;
#include "syntax/tokens.def"
  }
  bug("the operator has no token");
}

}  // namespace xo::syntax
