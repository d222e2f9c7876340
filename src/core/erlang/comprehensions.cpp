// A comprehension is a loop for each generator, around a step that adds to a list. That is reversed at the end.
#include <algorithm>
#include <array>
#include <utility>

#include "core/erlang/lowering.hpp"

namespace xo::core {
namespace {

bool is_bits_generator(const erlang::Expr& expr) {
  return expr.is_operator("<=") || expr.is_operator("<:=");
}

bool is_generator(const erlang::Expr& expr) {
  return expr.is_operator("<-") || expr.is_operator("<:-") || is_bits_generator(expr);
}

bool is_strict_generator(const erlang::Expr& expr) {
  return expr.text.contains(':');
}

// One over a map gets pairs.
erlang::Expr pattern_of(const erlang::Expr& generator) {
  erlang::Expr pattern = generator[0];
  if (pattern.is_operator(":=")) pattern.kind = erlang::Kind::Tuple;
  return pattern;
}

}  // namespace

NodeId ErlangLowering::comprehension(const Expr& expr) {
  if (expr.text == "#" && !expr[0].is_operator("=>")) return refuse(expr[0].place, "expected `Key => Value`");
  const Names outer = names_;
  const VariableId found = variable(term_type_, {}, true);
  NodeList steps{let(found, term("Empty"))};
  steps.push_back(qualify(std::span(expr.parts).subspan(1), [&] {
    const NodeId item = expr.text == "#" ? tuple(values(expr[0].parts)) : value(expr[0]);
    return assign(found, term("Cons", {item, get(found)}));
  }));
  names_ = outer;
  if (expr.text == "<<") return sequence(std::move(steps), checked(use(Support::Segments, "collected", {get(found)})));
  return sequence(std::move(steps), use(Support::Code, expr.text == "#" ? "collected_map" : "collected", {get(found)}));
}

NodeId ErlangLowering::qualify(std::span<const Expr> qualifiers, const Make& collect) {
  if (qualifiers.empty()) return collect();
  const Expr& first = qualifiers.front();
  const auto inner = [&] { return qualify(qualifiers.subspan(1), collect); };
  if (is_bits_generator(first)) return generate_bits(first, inner);
  if (is_generator(first)) return generate(pattern_of(first), source_of(first), is_strict_generator(first), inner);
  if (first.kind == erlang::Kind::Group && first.text == "&&") {
    if (!std::ranges::all_of(first.parts, is_generator) || std::ranges::any_of(first.parts, is_bits_generator))
      return sequence({refuse(first.place, "xo can zip only generators over lists and maps")}, nil());
    Expr patterns{erlang::Kind::Tuple, first.place};
    NodeList sources;
    for (const Expr& generator : first.parts) {
      patterns.parts.push_back(pattern_of(generator));
      sources.push_back(source_of(generator));
    }
    const NodeId zipped = checked(use(Support::Code, "zipped", {tuple(sources)}));
    return generate(patterns, zipped, std::ranges::all_of(first.parts, is_strict_generator), inner);
  }
  Trial trial{label()};
  if (is_guard(first)) {
    test(first, trial);
  } else {
    const NodeId outcome = natural(first);
    demand(type_of(outcome) == bool_type ? outcome : checked(use(Support::Code, "filter", {outcome})), trial);
  }
  const NodeId rest = inner();
  return attempt(std::move(trial), rest, nil());
}

NodeId ErlangLowering::source_of(const Expr& generator) {
  const NodeId source = value(generator[1]);
  return generator[0].is_operator(":=") ? checked(use(Support::Code, "pairs_of", {source})) : source;
}

NodeId ErlangLowering::generate(const Expr& pattern, NodeId source, bool is_strict, const Make& inner) {
  const Label round = label();
  Subject rest{variable(term_type_)};
  Trial step{label()};
  NodeList steps;
  opened(rest, steps);
  const VariableId cell = require_variant(rest, "Cons", step);
  Subject item{bind(step.steps, field(get(cell), variant_of("Cons"), 0, term_type_))};
  Trial trial{label()};
  shadow(pattern);
  match(pattern, item, trial);
  const NodeId body = inner();
  step.steps.push_back(
      attempt(std::move(trial), body, is_strict ? sequence({raise("badmatch", get(item.whole))}, nil()) : nil()));
  const NodeId onward = jump(round, nil_type, {field(get(cell), variant_of("Cons"), 1, term_type_)});
  const NodeId end = checked(use(Support::Code, "end_of_generator", {get(cell)}));
  const NodeId loop = sequence(std::move(steps), attempt(std::move(step), onward, end));
  return join(jump(round, nil_type, {source}), nil_type, NodeList{handler(round, std::array{rest.whole}, loop)});
}

// What does not match is skipped, if it has the pattern's size.
NodeId ErlangLowering::generate_bits(const Expr& generator, const Make& inner) {
  if (generator[0].kind != erlang::Kind::Bits)
    return sequence({refuse(generator[0].place, "expected `<<...>>`")}, nil());
  const NodeId source = checked(use(Support::Segments, "generator", {value(generator[1])}));
  const Label round = label();
  const VariableId rest = variable(bit_array_type);
  shadow(generator[0]);
  const Names outer = names_;
  std::vector<Branch> all;
  for (const bool skips : {false, true}) {
    Trial trial{label()};
    names_ = outer;
    const VariableId after = match_segments(generator[0].parts, rest, trial, skips);
    if (!skips) trial.steps.push_back(inner());
    all.push_back({std::move(trial), jump(round, nil_type, {get(after)})});
  }
  NodeId end = nil();
  if (is_strict_generator(generator)) {
    all.pop_back();
    end = branch(use(Support::Segments, "is_empty", {get(rest)}), end,
                 sequence({raise("badmatch", term("Bits", {get(rest)}))}, nil()));
  }
  const NodeId loop = choose(std::move(all), end, false);
  return join(jump(round, nil_type, {source}), nil_type, NodeList{handler(round, std::array{rest}, loop)});
}

}  // namespace xo::core
