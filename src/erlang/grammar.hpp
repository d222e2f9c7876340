// Parses the tokens of one form.
#pragma once

#include <span>
#include <string_view>

#include "erlang/ast.hpp"
#include "erlang/tokens.hpp"

namespace xo::erlang {

// Each function throws a Fault for what it cannot read.
class Grammar {
 public:
  // The last token is a Dot.
  explicit Grammar(std::span<const Token> tokens) : tokens_(tokens) {}

  const Token& peek(size_t ahead = 0) const { return tokens_[std::min(at_ + ahead, tokens_.size() - 1)]; }
  const Token& take() { return tokens_[std::min(at_++, tokens_.size() - 1)]; }
  bool take(std::string_view symbol);
  void expect(std::string_view symbol);
  const Token& expect(Token::Kind kind, std::string_view what);

  Expr expression(int least_power = 0);
  // From its parameters on.
  Expr function_clause();

 private:
  [[noreturn]] void refuse(std::string_view expected) const;
  void deepen();
  Expr start(Kind kind, std::string text = {}) const { return {kind, peek().place, std::move(text)}; }
  Expr prefixed();
  Expr postfixed();
  Expr primary();
  Expr literal();
  Expr keyword_form();
  Expr after_hash(Expr base);
  Expr list();
  Expr bits();
  Expr segment();
  Expr comprehension(std::string opening, Expr collected, std::string_view closing);
  Expr qualifier();
  Expr fun();
  Expr receive();
  Expr try_form();
  Expr body();
  Expr finish_clause(Expr patterns);
  Expr case_clause();
  Expr catch_clause();
  Expr separated(std::string_view separator, Expr (Grammar::*read)());
  Expr whole_expression() { return expression(); }
  Expr if_clause() { return finish_clause({Kind::Absent, peek().place}); }
  void add_until(std::string_view closing, Expr& whole, Expr (Grammar::*read)() = &Grammar::whole_expression);
  Expr field();

  std::span<const Token> tokens_;
  size_t at_ = 0;
  uint32_t depth_ = 0;
  // In the head of a clause of `catch`, where a colon is no remote call.
  bool is_in_catch_head_ = false;
};

}  // namespace xo::erlang
