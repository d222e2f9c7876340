// Clauses, and the expressions that choose among them.
#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "core/erlang/lowering.hpp"

namespace xo::core {
namespace {

// Of the runtime's `Result`.
constexpr uint32_t success_variant = 0, failure_variant = 1;

}  // namespace

NodeId ErlangLowering::attempt(Trial trial, NodeId success, NodeId otherwise) {
  return join(sequence(std::move(trial.steps), success), type_of(success),
              NodeList{handler(trial.failure, {}, otherwise)});
}

// Adds to `steps` the opening of each subject that several clauses may look into.
std::vector<ErlangLowering::Branch> ErlangLowering::branches(std::span<const Expr> clauses,
                                                             std::span<const VariableId> subjects, NodeList& steps,
                                                             const std::function<NodeId(const Expr&)>& make_body,
                                                             bool shadows) {
  std::vector<Subject> shared;
  for (const VariableId subject : subjects) {
    const auto looks = [&](const Expr& clause) { return clause[0][shared.size()].kind != erlang::Kind::Variable; };
    const bool is_shared = std::ranges::count_if(clauses, looks) > 1;
    shared.push_back({subject});
    if (is_shared) opened(shared.back(), steps);
  }
  const Names outer = names_;
  std::vector<Branch> all;
  for (const Expr& clause : clauses) {
    Trial trial{label()};
    if (shadows) shadow(clause[0]);
    for (size_t index = 0; index < shared.size(); ++index) {
      Subject subject = shared[index];
      match(clause[0][index], subject, trial);
    }
    test_guards(clause[1], trial);
    const NodeId body = make_body(clause[2]);
    all.push_back({std::move(trial), body, std::exchange(names_, outer)});
  }
  return all;
}

// With `exports`, the variables that every branch binds are bound afterwards, and `otherwise` must not come back.
NodeId ErlangLowering::choose(std::vector<Branch> all, NodeId otherwise, bool exports) {
  const TypeId type = type_of(otherwise);
  if (all.empty()) return otherwise;
  const Names exported = exports ? common_names(all) : Names();
  NodeList tries;
  for (Branch& each : all) {
    NodeList& steps = each.trial.steps;
    if (!exported.empty()) each.body = get(bind(steps, each.body));
    for (const auto& [name, shared] : exported) steps.push_back(assign(shared, get(each.names[name])));
    tries.push_back(sequence(std::move(steps), each.body));
  }
  names_.insert(exported.begin(), exported.end());
  tries.push_back(otherwise);
  NodeList handlers;
  for (size_t index = 0; index < all.size(); ++index)
    handlers.push_back(handler(all[index].trial.failure, {}, tries[index + 1]));
  return join(tries[0], type, handlers);
}

ErlangLowering::Names ErlangLowering::common_names(std::span<const Branch> all) {
  Names common;
  for (const std::string& name : std::views::keys(all[0].names)) {
    if (!names_.contains(name) &&
        std::ranges::all_of(all, [&](const Branch& each) { return each.names.contains(name); }))
      common[name] = undeclared_.emplace_back(variable(term_type_, whole_.context.symbols.intern(name), true));
  }
  return common;
}

NodeId ErlangLowering::declaring(NodeList& steps, const Make& make) {
  std::vector<VariableId> outer = std::exchange(undeclared_, {});
  const NodeId node = make();
  for (const VariableId shared : std::exchange(undeclared_, std::move(outer)))
    steps.push_back(let(shared, term("Empty")));
  return node;
}

NodeId ErlangLowering::choose_clause(std::span<const Expr> clauses, std::span<const VariableId> subjects,
                                     const Make& otherwise, bool is_last, bool shadows) {
  NodeList steps;
  std::vector<Branch> all =
      branches(clauses, subjects, steps, [&](const Expr& body) { return value(body, is_last); }, shadows);
  return sequence(std::move(steps), choose(std::move(all), otherwise(), !is_last));
}

NodeId ErlangLowering::case_of(const Expr& expr, bool is_last) {
  NodeList steps;
  const std::array subject{bind(steps, value(expr[0]))};
  const auto otherwise = [&] { return raise("case_clause", get(subject[0])); };
  return sequence(std::move(steps), choose_clause(expr[1].parts, subject, otherwise, is_last));
}

// The patterns are tried twice: to find the message, and then for their variables.
NodeId ErlangLowering::receive(const Expr& expr, bool is_last) {
  const NodeId patience = expr[1] ? value(expr[1]) : atom("infinity");
  const NodeId is_wanted = closure(1, [&](std::span<const VariableId> message) {
    NodeList steps;
    std::vector<Branch> all = branches(expr[0].parts, message, steps, [&](const Expr&) { return boolean(true); });
    return sequence(std::move(steps), choose(std::move(all), boolean(false), false));
  });
  NodeList steps;
  const VariableId outcome = bind(steps, use(Support::Receive, "take", {is_wanted, patience}));
  const Names outer = names_;
  std::vector<Branch> all;
  if (expr[0]) {
    Trial trial{label()};
    const std::array message{bind(trial.steps, unwrap(get(outcome), trial.failure))};
    const NodeId body = choose_clause(expr[0].parts, message, [&] { return unreachable(term_type_); }, is_last);
    all.push_back({std::move(trial), body, std::exchange(names_, outer)});
  }
  if (expr[2]) {
    const NodeId body = value(expr[2], is_last);
    all.push_back({{label()}, body, std::exchange(names_, outer)});
  }
  return sequence(std::move(steps), choose(std::move(all), unreachable(term_type_), !is_last));
}

NodeId ErlangLowering::try_of(const Expr& expr, bool is_last) {
  if (!expr[3]) return catch_of(expr, is_last);
  const NodeId body = thunk([&] { return expr[1] || expr[2] ? catch_of(expr, true) : value(expr[0], true); });
  return use(Support::Control, "finally", {body, thunk([&] { return value(expr[3], true); })});
}

// The body is a closure, which also gives the variables that the clauses of `of` can see.
NodeId ErlangLowering::catch_of(const Expr& expr, bool is_last) {
  const Names outer = names_;
  std::vector<std::string> bound;
  const NodeId body = thunk([&] {
    NodeList results{value(expr[0], !expr[1])};
    for (const auto& [name, held] : names_) {
      if (!expr[1] || outer.contains(name)) continue;
      bound.push_back(name);
      results.push_back(get(held));
    }
    const std::vector<TypeId> types(results.size(), term_type_);
    return construct(types_.intern(TypeKind::Tuple, std::span(types)), 0, std::move(results));
  });
  NodeList steps;
  const VariableId outcome = bind(steps, use(Support::Control, "attempt", {body}));
  const TypeList sides = types_[type_of(outcome)].arguments;

  NodeList failing;
  const VariableId caught = bind(failing, field(get(outcome), failure_variant, 0, sides[1]));
  const std::array parts{bind(failing, use(Support::Control, "class_of", {get(caught)})),
                         bind(failing, use(Support::Control, "reason_of", {get(caught)})),
                         bind(failing, term("Empty"))};
  const auto again = [&] { return use(Support::Control, "raise_again", {get(caught)}); };
  const NodeId failure = sequence(std::move(failing), choose_clause(expr[2].parts, parts, again, true));

  NodeList succeeding;
  const VariableId results = bind(succeeding, field(get(outcome), success_variant, 0, sides[0]));
  const std::array result{bind(succeeding, field(get(results), 0, 0, term_type_))};
  for (uint32_t index = 0; index < bound.size(); ++index)
    names_[bound[index]] = bind(succeeding, field(get(results), 0, index + 1, term_type_));
  const auto otherwise = [&] { return raise("try_clause", get(result[0])); };
  const NodeId success = sequence(std::move(succeeding),
                                  expr[1] ? choose_clause(expr[1].parts, result, otherwise, is_last) : get(result[0]));
  names_ = outer;
  return sequence(std::move(steps),
                  switch_on(get(outcome), term_type_, NodeList{when(success_variant, success), failure}));
}

NodeId ErlangLowering::maybe(const Expr& expr, bool is_last) {
  const Names outer = names_;
  const Label other = label();
  NodeList steps;
  for (const Expr& step : expr[0].parts) {
    if (!step.is_operator("?=")) {
      steps.push_back(value(step, is_last && &step == &expr[0].parts.back()));
      continue;
    }
    steps.push_back(match_or(step, [&](NodeId subject) { return jump(other, term_type_, {subject}); }));
  }
  names_ = outer;
  const std::array unmatched{variable(term_type_)};
  const auto otherwise = [&] { return raise("else_clause", get(unmatched[0])); };
  const NodeId fallback = expr[1] ? choose_clause(expr[1].parts, unmatched, otherwise, true) : get(unmatched[0]);
  return join(sequence(steps.first(steps.size() - 1), steps.back()), term_type_,
              NodeList{handler(other, unmatched, fallback)});
}

}  // namespace xo::core
