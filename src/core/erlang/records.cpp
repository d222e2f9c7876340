// A record is a tuple that starts with its name.
#include <algorithm>

#include "base/text.hpp"
#include "core/erlang/lowering.hpp"

namespace xo::core {

// Null, after an error, if there is no record of the expression's name.
const std::vector<erlang::Expr>* ErlangLowering::fields_of(const Expr& expr) {
  const auto found = home_->source->records.find(expr.text);
  if (found != home_->source->records.end()) return &found->second;
  refuse(expr.place, concat("there is no record `", expr.text, '`'));
  return nullptr;
}

// In the tuple. It is 0 after an error.
size_t ErlangLowering::index_of(const Expr& record, const std::vector<Expr>& fields, const Expr& field) {
  const auto found = std::ranges::find(fields, field.text, &Expr::text);
  if (found != fields.end()) return found - fields.begin() + 1;
  refuse(field.place, concat("the record `", record.text, "` has no field `", field.text, '`'));
  return 0;
}

// What is written for each element of the tuple, or null.
std::vector<const erlang::Expr*> ErlangLowering::arrange(const Expr& record, const std::vector<Expr>& fields) {
  std::vector<const Expr*> written(fields.size() + 1);
  const Expr* others = nullptr;
  for (const Expr& field : std::span(record.parts).subspan(1))
    (field.text == "_" ? others : written[index_of(record, fields, field)]) = &field[0];
  std::ranges::replace(written, nullptr, others);
  written[0] = nullptr;
  return written;
}

NodeId ErlangLowering::record(const Expr& expr) {
  const std::vector<Expr>* fields = fields_of(expr);
  if (fields == nullptr) return unreachable(term_type_);
  const std::vector<const Expr*> written = arrange(expr, *fields);
  NodeList steps;
  VariableId old;
  if (expr[0])
    old = bind(steps,
               checked(use(Support::Code, "record", {value(expr[0]), atom(expr.text), word(std::ssize(written))})));
  NodeList elements{atom(expr.text)};
  for (int64_t index = 1; index < std::ssize(written); ++index) {
    if (written[index] != nullptr) {
      elements.push_back(value(*written[index]));
    } else if (old) {
      elements.push_back(primitive(Primitive::SlotsGet, term_type_, {get(old), word(index)}));
    } else if (open_records_.insert(expr.text).second) {
      const Names outer = std::exchange(names_, {});
      elements.push_back(value((*fields)[index - 1][0]));
      names_ = outer;
      open_records_.erase(expr.text);
    } else {
      return refuse(place_, concat("the record `", expr.text, "` is among its own defaults"));
    }
  }
  return sequence(std::move(steps), tuple(elements));
}

NodeId ErlangLowering::access(const Expr& expr) {
  const std::vector<Expr>* fields = fields_of(expr);
  if (fields == nullptr) return unreachable(term_type_);
  const auto index = static_cast<int64_t>(index_of(expr, *fields, expr[1]));
  if (!expr[0]) return term("Integer", {integer(index + 1)});
  const NodeId row =
      checked(use(Support::Code, "record", {value(expr[0]), atom(expr.text), word(std::ssize(*fields) + 1)}));
  return primitive(Primitive::SlotsGet, term_type_, {row, word(index)});
}

// `is_record/2` and `record_info/2`, whose second argument is an atom. None for any other call.
NodeId ErlangLowering::record_call(const Expr& call) {
  const bool tests = call[0].is_atom("is_record");
  if ((!tests && !call[0].is_atom("record_info")) || call.parts.size() != 3 || call[2].kind != erlang::Kind::Atom)
    return {};
  const std::vector<Expr>* fields = fields_of(call[2]);
  if (fields == nullptr) return unreachable(term_type_);
  const auto size = [&] { return term("Integer", {integer(std::ssize(*fields) + 1)}); };
  if (tests) return call_named("erlang", "is_record", {value(call[1]), atom(call[2].text), size()});
  if (call[1].is_atom("size")) return size();
  Expr names{erlang::Kind::List, place_};
  for (const Expr& field : *fields) names.parts.push_back({erlang::Kind::Atom, place_, field.text});
  names.parts.push_back({erlang::Kind::Empty, place_});
  return value(names);
}

}  // namespace xo::core
