// Patterns and guards, as a run of tests.
#include <algorithm>
#include <utility>

#include "core/erlang/lowering.hpp"

namespace xo::core {

using erlang::Kind;

VariableId ErlangLowering::opened(Subject& subject, NodeList& steps) {
  if (!subject.opened) subject.opened = bind(steps, use(Support::Code, "open", {read(subject.whole)}));
  return subject.opened;
}

void ErlangLowering::demand(NodeId condition, Trial& trial) {
  trial.steps.push_back(require(condition, trial.failure));
}

VariableId ErlangLowering::require_variant(Subject& subject, std::string_view variant, Trial& trial) {
  const VariableId level = opened(subject, trial.steps);
  trial.steps.push_back(
      switch_on(get(level), nil_type, NodeList{when(variant_of(variant), nil()), jump(trial.failure, nil_type)}));
  return level;
}

void ErlangLowering::match_value(const Expr& pattern, NodeId node, Trial& trial) {
  Subject part{bind(trial.steps, node)};
  match(pattern, part, trial);
}

void ErlangLowering::match(const Expr& pattern, Subject& subject, Trial& trial) {
  switch (pattern.kind) {
    case Kind::Variable: return match_name(pattern, subject, trial);
    case Kind::Atom: {
      const NodeId known = read(subject.opened ? subject.opened : subject.whole);
      return demand(use(Support::Code, "is_atom", {known, atom(pattern.text)}), trial);
    }
    case Kind::String: {
      const NodeId rest =
          use(Support::Code, "after_characters", {get(opened(subject, trial.steps)), string(pattern.text)});
      return match_value({Kind::Empty}, unwrap(rest, trial.failure), trial);
    }
    case Kind::Empty: require_variant(subject, "Empty", trial); return;
    case Kind::List: return match_list(pattern.parts, subject, trial);
    case Kind::Tuple: {
      std::vector<const Expr*> elements;
      elements.reserve(pattern.parts.size());
      for (const Expr& element : pattern.parts) elements.push_back(&element);
      return match_tuple(elements, subject, trial);
    }
    case Kind::Bits: return match_bits(pattern, subject, trial);
    case Kind::Map: return match_map(pattern, subject, trial);
    case Kind::Record: return match_record(pattern, subject, trial);
    default: return match_operation(pattern, subject, trial);
  }
}

void ErlangLowering::match_name(const Expr& pattern, Subject& subject, Trial& trial) {
  if (pattern.text == "_") return;
  const auto [entry, is_new] = names_.try_emplace(pattern.text, subject.whole);
  if (is_new) {
    entry->second = variable(term_type_, whole_.context.symbols.intern(pattern.text));
    trial.steps.push_back(let(entry->second, read(subject.whole)));
  } else {
    demand(call_named("erlang", "=:=", {read(entry->second), read(subject.whole)}), trial);
  }
}

// Also a number, or arithmetic on numbers.
void ErlangLowering::match_operation(const Expr& pattern, Subject& subject, Trial& trial) {
  if (pattern.is_operator("=")) {
    match(pattern[0], subject, trial);
    match(pattern[1], subject, trial);
  } else if (pattern.is_operator("++") && pattern[0].kind == Kind::String) {
    const NodeId rest = use(Support::Code, "after_characters", {read(subject.whole), string(pattern[0].text)});
    match_value(pattern[1], unwrap(rest, trial.failure), trial);
  } else if (pattern.is_small_integer()) {
    const NodeId level = get(opened(subject, trial.steps));
    demand(use(Support::Code, "is_integer", {level, integer(pattern.small_integer())}), trial);
  } else if (pattern.kind != Kind::Call && is_guard(pattern)) {
    demand(call_named("erlang", "=:=", {as_term(guarded(pattern, trial.failure)), read(subject.whole)}), trial);
  } else {
    refuse(pattern.place, "this cannot be a pattern");
  }
}

void ErlangLowering::match_list(std::span<const Expr> parts, Subject subject, Trial& trial) {
  for (const Expr& element : parts.first(parts.size() - 1)) {
    const VariableId cell = require_variant(subject, "Cons", trial);
    match_value(element, field(get(cell), variant_of("Cons"), 0, term_type_), trial);
    subject = {bind(trial.steps, field(get(cell), variant_of("Cons"), 1, term_type_))};
  }
  match(parts.back(), subject, trial);
}

// A null pattern matches anything.
void ErlangLowering::match_tuple(std::span<const Expr* const> patterns, Subject& subject, Trial& trial) {
  const NodeId elements =
      use(Support::Code, "tuple_of", {get(opened(subject, trial.steps)), word(std::ssize(patterns))});
  const VariableId row = bind(trial.steps, unwrap(elements, trial.failure));
  for (int64_t index = 0; index < std::ssize(patterns); ++index) {
    if (patterns[index] != nullptr && (patterns[index]->kind != Kind::Variable || patterns[index]->text != "_"))
      match_value(*patterns[index], primitive(Primitive::SlotsGet, term_type_, {get(row), word(index)}), trial);
  }
}

void ErlangLowering::match_record(const Expr& pattern, Subject& subject, Trial& trial) {
  const std::vector<Expr>* fields = fields_of(pattern);
  if (fields == nullptr) return;
  const Expr name{Kind::Atom, pattern.place, pattern.text};
  std::vector<const Expr*> elements = arrange(pattern, *fields);
  elements[0] = &name;
  match_tuple(elements, subject, trial);
}

void ErlangLowering::match_map(const Expr& pattern, Subject& subject, Trial& trial) {
  const VariableId map = require_variant(subject, "Map", trial);
  for (const Expr& entry : std::span(pattern.parts).subspan(1)) {
    if (!entry.is_operator(":=")) {
      refuse(entry.place, "expected `Key := Pattern`");
      return;
    }
    const NodeId found = use(linker_.guard({"map_get", 2}), {as_term(guarded(entry[0], trial.failure)), get(map)});
    match_value(entry[1], unwrap(found, trial.failure), trial);
  }
}

// Forgets the variables that the pattern binds. A key or a size only uses them.
void ErlangLowering::shadow(const Expr& pattern) {
  if (pattern.kind == Kind::Variable) names_.erase(pattern.text);
  if (pattern.kind == Kind::Segment) return shadow(pattern[0]);
  if (pattern.is_operator(":=")) return shadow(pattern[1]);
  for (const Expr& part : pattern.parts) shadow(part);
}

bool ErlangLowering::is_guard(const Expr& expr) {
  std::span<const Expr> parts = expr.parts;
  if (expr.kind == Kind::Call) {
    const bool is_remote = expr[0].kind == Kind::Remote && expr[0][0].is_atom("erlang");
    const Expr& name = is_remote ? expr[0][1] : expr[0];
    parts = parts.subspan(1);
    const erlang::Signature signature{name.text, parts.size()};
    if (name.kind != Kind::Atom || !linker_.guard(signature) || (!is_remote && home_of(signature) != "erlang"))
      return false;
  } else if (expr.kind == Kind::Operator) {
    constexpr std::array others{"andalso", "orelse", "=>", ":="};
    if (!linker_.guard({expr.text, parts.size()}) && !std::ranges::contains(others, expr.text)) return false;
  } else if (expr.kind > Kind::Operator) {
    return false;
  }
  return std::ranges::all_of(parts, [&](const Expr& part) { return is_guard(part); });
}

NodeId ErlangLowering::guarded(const Expr& expr, Label failure) {
  if (!is_guard(expr)) return refuse(expr.place, "a guard cannot do this");
  const Label outer = std::exchange(guard_failure_, failure);
  const NodeId node = natural(expr);
  guard_failure_ = outer;
  return node;
}

void ErlangLowering::test(const Expr& expr, Trial& trial) {
  const NodeId outcome = guarded(expr, trial.failure);
  if (type_of(outcome) == bool_type) return demand(outcome, trial);
  match_value({Kind::Atom, expr.place, "true"}, outcome, trial);
}

void ErlangLowering::test_guards(const Expr& guards, Trial& trial) {
  if (guards.parts.empty()) return;
  std::vector<Branch> all;
  for (const Expr& guard : guards.parts) {
    Branch& alternative = all.emplace_back(Trial{label()}, nil());
    for (const Expr& each : guard.parts) test(each, alternative.trial);
  }
  trial.steps.push_back(choose(std::move(all), jump(trial.failure, nil_type), false));
}

// `otherwise` is given the value, and must not come back.
NodeId ErlangLowering::match_or(const Expr& expr, const std::function<NodeId(NodeId)>& otherwise) {
  NodeList steps;
  Subject subject{bind(steps, value(expr[1]))};
  const Names outer = names_;
  std::vector<Branch> only{{{label()}, get(subject.whole)}};
  match(expr[0], subject, only[0].trial);
  only[0].names = std::exchange(names_, outer);
  return sequence(std::move(steps), choose(std::move(only), otherwise(get(subject.whole)), true));
}

}  // namespace xo::core
