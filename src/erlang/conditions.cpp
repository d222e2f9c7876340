#include "erlang/conditions.hpp"

#include <array>
#include <string_view>

namespace xo::erlang {
namespace {

using Value = std::optional<int64_t>;

struct Operation {
  std::string_view name;
  Value (*apply)(int64_t left, int64_t right);
};

constexpr auto operations = std::to_array<Operation>({
    {"+", [](int64_t a, int64_t b) { return __builtin_add_overflow(a, b, &a) ? Value() : a; }},
    {"-", [](int64_t a, int64_t b) { return __builtin_sub_overflow(a, b, &a) ? Value() : a; }},
    {"*", [](int64_t a, int64_t b) { return __builtin_mul_overflow(a, b, &a) ? Value() : a; }},
    {"div", [](int64_t a, int64_t b) { return b > 0 ? a / b : Value(); }},
    {"rem", [](int64_t a, int64_t b) { return b > 0 ? a % b : Value(); }},
    {"== =:=", [](int64_t a, int64_t b) { return Value(a == b); }},
    {"/= =/=", [](int64_t a, int64_t b) { return Value(a != b); }},
    {"<", [](int64_t a, int64_t b) { return Value(a < b); }},
    {"=<", [](int64_t a, int64_t b) { return Value(a <= b); }},
    {">", [](int64_t a, int64_t b) { return Value(a > b); }},
    {">=", [](int64_t a, int64_t b) { return Value(a >= b); }},
    {"and andalso", [](int64_t a, int64_t b) { return Value(a & b); }},
    {"or orelse", [](int64_t a, int64_t b) { return Value(a | b); }},
});

}  // namespace

Value evaluate(const Expr& expr) {
  if (expr.is_small_integer()) return expr.small_integer();
  if (expr.is_atom("true") || expr.is_atom("false")) return expr.text == "true" ? 1 : 0;
  if (expr.kind != Kind::Operator) return std::nullopt;
  const Value left = evaluate(expr[0]);
  if (expr.parts.size() == 1) return left && expr.text == "not" ? Value(*left == 0) : std::nullopt;
  const Value right = evaluate(expr[1]);
  for (const Operation& operation : operations) {
    const size_t space = operation.name.find(' ');
    const bool is_it = expr.text == operation.name.substr(0, space) || expr.text == operation.name.substr(space + 1);
    if (left && right && is_it) return operation.apply(*left, *right);
  }
  return std::nullopt;
}

}  // namespace xo::erlang
