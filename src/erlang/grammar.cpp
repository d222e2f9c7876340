#include "erlang/grammar.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "syntax/parser.hpp"

namespace xo::erlang {
namespace {

using TokenKind = Token::Kind;

struct Level {
  // Each has a space on both sides.
  std::string_view operators;
  bool binds_right = false;
};

// From the weakest, whose power is 0.
constexpr auto levels = std::to_array<Level>({
    {" => := "},
    {" ?= "},
    {" = ! ", true},
    {" orelse ", true},
    {" andalso ", true},
    {" == /= =< < >= > =:= =/= "},
    {" ++ -- ", true},
    {" + - bor bxor bsl bsr or xor "},
    {" * / div rem band and "},
});

int power_of(const Token& token) {
  if (token.kind != TokenKind::Symbol) return -1;
  const std::string padded = concat(' ', token.text, ' ');
  const auto found = std::ranges::find_if(levels, [&](const Level& level) { return level.operators.contains(padded); });
  return found == levels.end() ? -1 : static_cast<int>(found - levels.begin());
}

// A list in braces would copy them.
template <typename... Parts>
Expr with_parts(Expr whole, Parts&&... parts) {
  (whole.parts.push_back(std::forward<Parts>(parts)), ...);
  return whole;
}

// A number takes its sign, so that it can be a pattern.
Expr unary(Expr operation, Expr operand) {
  const bool is_number = operand.kind == Kind::Integer || operand.kind == Kind::Float;
  if (!is_number || (operation.text != "-" && operation.text != "+"))
    return with_parts(std::move(operation), std::move(operand));
  operand.is_negative ^= operation.text == "-";
  return operand;
}

}  // namespace

bool Grammar::take(std::string_view symbol) {
  if (!peek().is(symbol)) return false;
  ++at_;
  return true;
}

void Grammar::expect(std::string_view symbol) {
  if (!take(symbol)) refuse(concat('`', symbol, '`'));
}

const Token& Grammar::expect(TokenKind kind, std::string_view what) {
  if (peek().kind != kind) refuse(what);
  return take();
}

void Grammar::refuse(std::string_view expected) const {
  const std::string_view found = peek().spelling;
  throw Fault{Code::SyntaxError, peek().place,
              concat("expected ", expected, ", found `", found.substr(0, found.find('\n')), '`')};
}

void Grammar::deepen() {
  if (++depth_ > syntax::nesting_limit)
    throw Fault{Code::NestingTooDeep, peek().place,
                concat("this is nested more than ", syntax::nesting_limit, " deep")};
}

Expr Grammar::expression(int least_power) {
  const uint32_t outer_depth = depth_;
  deepen();
  Expr left = prefixed();
  for (int power = power_of(peek()); power >= least_power; power = power_of(peek())) {
    Expr operation = start(Kind::Operator, peek().text);
    take();
    if (!levels[power].binds_right) deepen();
    Expr right = expression(levels[power].binds_right ? power : power + 1);
    left = with_parts(std::move(operation), std::move(left), std::move(right));
  }
  depth_ = outer_depth;
  return left;
}

Expr Grammar::prefixed() {
  Expr operation = start(Kind::Operator, peek().text);
  if (take("catch")) return with_parts(std::move(operation), expression(1));
  if (take("-") || take("+") || take("not") || take("bnot"))
    return unary(std::move(operation), expression(levels.size()));
  return postfixed();
}

Expr Grammar::postfixed() {
  Expr found = peek().is("#") ? Expr() : primary();
  for (;; deepen()) {
    Expr next = start(Kind::Call);
    if (!is_in_catch_head_ && take(":")) {
      next.kind = Kind::Remote;
      found = with_parts(std::move(next), std::move(found), primary());
    } else if (take("(")) {
      found = with_parts(std::move(next), std::move(found));
      add_until(")", found);
    } else if (take("#")) {
      found = after_hash(std::move(found));
    } else {
      return found;
    }
  }
}

void Grammar::add_until(std::string_view closing, Expr& whole, Expr (Grammar::*read)()) {
  if (take(closing)) return;
  whole.parts.append_range(separated(",", read).parts | std::views::as_rvalue);
  expect(closing);
}

Expr Grammar::separated(std::string_view separator, Expr (Grammar::*read)()) {
  Expr group = start(Kind::Group);
  do group.parts.push_back((this->*read)());
  while (take(separator));
  return group;
}

Expr Grammar::after_hash(Expr base) {
  Expr whole = with_parts(start(Kind::Map), std::move(base));
  if (take("{")) {
    if (take("}")) return whole;
    Expr first = expression();
    if (take("||")) return comprehension("#", std::move(first), "}");
    whole.parts.push_back(std::move(first));
    while (take(",")) whole.parts.push_back(expression());
    expect("}");
    return whole;
  }
  whole.text = expect(TokenKind::Atom, "a record's name or `{`").text;
  if (take(".")) {
    whole.kind = Kind::Access;
    Expr name = start(Kind::Atom);
    name.text = expect(TokenKind::Atom, "a field's name").text;
    return with_parts(std::move(whole), std::move(name));
  }
  whole.kind = Kind::Record;
  expect("{");
  add_until("}", whole, &Grammar::field);
  return whole;
}

Expr Grammar::field() {
  Expr made = start(Kind::Field);
  made.text = (peek().text == "_" ? take() : expect(TokenKind::Atom, "a field's name")).text;
  expect("=");
  return with_parts(std::move(made), expression());
}

Expr Grammar::primary() {
  if (peek().kind != TokenKind::Symbol) return literal();
  Expr made = start(Kind::Tuple);
  if (take("(")) {
    made = expression();
    expect(")");
  } else if (take("{")) {
    add_until("}", made);
  } else if (take("[")) {
    return list();
  } else {
    return take("<<") ? bits() : keyword_form();
  }
  return made;
}

Expr Grammar::literal() {
  constexpr std::array kinds{Kind::Atom, Kind::Variable, Kind::Integer, Kind::Float, Kind::String, Kind::String};
  if (peek().kind == TokenKind::Dot) refuse("an expression");
  Expr made = start(kinds[std::to_underlying(peek().kind)], peek().text);
  if (take().kind == TokenKind::Binary) {
    const Location place = made.place;
    return with_parts({Kind::Bits, place},
                      with_parts({Kind::Segment, place}, std::move(made), Expr(), Expr{Kind::Atom, place, "utf8"}));
  }
  while (made.kind == Kind::String && peek().kind == TokenKind::String) made.text += take().text;
  return made;
}

Expr Grammar::list() {
  Expr made = start(Kind::Empty);
  if (take("]")) return made;
  made = separated(",", &Grammar::whole_expression);
  if (made.parts.size() == 1 && take("||")) return comprehension("[", std::move(made.parts[0]), "]");
  made.kind = Kind::List;
  made.parts.push_back(take("|") ? expression() : start(Kind::Empty));
  expect("]");
  return made;
}

Expr Grammar::bits() {
  Expr made = start(Kind::Bits);
  if (take(">>")) return made;
  made = separated(",", &Grammar::segment);
  if (made.parts.size() == 1 && take("||")) return comprehension("<<", std::move(made.parts[0].parts[0]), ">>");
  made.kind = Kind::Bits;
  expect(">>");
  return made;
}

Expr Grammar::segment() {
  Expr made = start(Kind::Segment);
  Expr operation = start(Kind::Operator, peek().text);
  deepen();
  const bool has_sign = take("-") || take("+") || take("not") || take("bnot");
  made.parts.push_back(has_sign ? unary(std::move(operation), primary()) : primary());
  made.parts.push_back(take(":") ? primary() : Expr());
  --depth_;
  for (bool has_more = take("/"); has_more; has_more = take("-")) {
    Expr& specifier = made.parts.emplace_back(start(Kind::Atom));
    specifier.text = expect(TokenKind::Atom, "a segment's type").text;
    if (specifier.text != "unit") continue;
    expect(":");
    specifier.kind = Kind::Integer;
    specifier.text = expect(TokenKind::Integer, "a unit").text;
  }
  return made;
}

Expr Grammar::comprehension(std::string opening, Expr collected, std::string_view closing) {
  Expr made{Kind::Comprehension, collected.place, std::move(opening)};
  made.parts.push_back(std::move(collected));
  do {
    // Each is a loop inside the last.
    deepen();
    Expr zipped = separated("&&", &Grammar::qualifier);
    zipped.text = "&&";
    made.parts.push_back(std::move(zipped.parts.size() == 1 ? zipped.parts[0] : zipped));
  } while (take(","));
  expect(closing);
  return made;
}

Expr Grammar::qualifier() {
  Expr first = expression();
  Expr arrow = start(Kind::Operator, peek().text);
  if (!take("<-") && !take("<:-") && !take("<=") && !take("<:=")) return first;
  return with_parts(std::move(arrow), std::move(first), expression());
}

Expr Grammar::keyword_form() {
  Expr made = start(Kind::Group);
  if (take("fun")) return fun();
  if (take("begin")) {
    made = body();
  } else if (take("if")) {
    made.kind = Kind::If;
    made.parts.push_back(separated(";", &Grammar::if_clause));
  } else if (take("case")) {
    made.kind = Kind::Case;
    made.parts.push_back(expression());
    expect("of");
    made.parts.push_back(separated(";", &Grammar::case_clause));
  } else if (take("maybe")) {
    made.kind = Kind::Maybe;
    made.parts.push_back(body());
    made.parts.push_back(take("else") ? separated(";", &Grammar::case_clause) : Expr());
  } else if (take("receive")) {
    made = receive();
  } else if (take("try")) {
    made = try_form();
  } else {
    refuse("an expression");
  }
  expect("end");
  return made;
}

Expr Grammar::fun() {
  Expr made = start(Kind::Fun);
  if (!peek().is("(") && !peek(1).is("(")) {
    made.kind = Kind::Named;
    made.parts.push_back(peek(1).is(":") ? literal() : Expr());
    take(":");
    if (peek().kind == TokenKind::Symbol) refuse("a function's name");
    made.parts.push_back(literal());
    expect("/");
    if (peek().kind == TokenKind::Symbol) refuse("an arity");
    return with_parts(std::move(made), literal());
  }
  do {
    if (peek().kind == TokenKind::Variable) made.text = take().text;
    made.parts.push_back(function_clause());
    if (made.parts.back()[0].parts.size() != made[0][0].parts.size())
      throw Fault{Code::SyntaxError, made.parts.back().place,
                  "this clause has another number of parameters than the first"};
  } while (take(";"));
  expect("end");
  return made;
}

Expr Grammar::receive() {
  Expr made = start(Kind::Receive);
  made.parts.push_back(peek().is("after") ? Expr() : separated(";", &Grammar::case_clause));
  if (!take("after")) return with_parts(std::move(made), Expr(), Expr());
  made.parts.push_back(expression());
  expect("->");
  return with_parts(std::move(made), body());
}

Expr Grammar::try_form() {
  Expr made = start(Kind::Try);
  made.parts.push_back(body());
  made.parts.push_back(take("of") ? separated(";", &Grammar::case_clause) : Expr());
  if (!peek().is("catch") && !peek().is("after")) refuse("`catch` or `after`");
  made.parts.push_back(take("catch") ? separated(";", &Grammar::catch_clause) : Expr());
  made.parts.push_back(take("after") ? body() : Expr());
  return made;
}

Expr Grammar::body() {
  return separated(",", &Grammar::whole_expression);
}

Expr Grammar::function_clause() {
  Expr patterns = start(Kind::Group);
  expect("(");
  add_until(")", patterns);
  return finish_clause(std::move(patterns));
}

Expr Grammar::case_clause() {
  Expr patterns = start(Kind::Group);
  return finish_clause(with_parts(std::move(patterns), expression()));
}

Expr Grammar::catch_clause() {
  Expr patterns = start(Kind::Group);
  const Location place = patterns.place;
  is_in_catch_head_ = true;
  patterns.parts.push_back(expression());
  if (take(":")) {
    patterns.parts.push_back(expression());
  } else {
    patterns.parts.insert(patterns.parts.begin(), {Kind::Atom, place, "throw"});
  }
  patterns.parts.push_back(take(":") ? expression() : Expr{Kind::Variable, place, "_"});
  is_in_catch_head_ = false;
  return finish_clause(std::move(patterns));
}

// A clause of `if` has no patterns, and no `when`.
Expr Grammar::finish_clause(Expr patterns) {
  Expr clause{Kind::Clause, patterns.place};
  Expr guards = !patterns || take("when") ? separated(";", &Grammar::body) : Expr();
  expect("->");
  return with_parts(std::move(clause), std::move(patterns), std::move(guards), body());
}

}  // namespace xo::erlang
