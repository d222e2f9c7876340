#include "check/infer/labels.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace xo::check {
namespace {

std::string callee_name(const ModuleState& state, const Arrangement& wanted) {
  return wanted.name ? state.quote(wanted.name) : "this function";
}

bool is_written(const Supplied& argument) {
  return argument.index != piped_argument && argument.index != callback_argument;
}

// The labels of the parameters that no argument reaches.
std::vector<Symbol> missing_labels(const Arrangement& wanted, std::span<const Supplied> supplied) {
  auto positional = std::ranges::count_if(
      supplied, [](const Supplied& each) { return !each.label && each.index != callback_argument; });
  std::vector<Symbol> missing;
  for (const Symbol label : wanted.labels) {
    if (label && std::ranges::contains(supplied, label, [](const Supplied& each) { return each.label.symbol; }))
      continue;
    if (positional-- <= 0 && label) missing.push_back(label);
  }
  return missing;
}

std::string list_labels(const ModuleState& state, std::span<const Symbol> labels) {
  return join(labels, ", ", [&](Symbol label) { return concat('`', state.text(label), ":`"); });
}

void report_arity(ModuleState& state, const Arrangement& wanted, std::span<const Supplied> supplied) {
  Diagnostic& error = state.report(Code::WrongArity, wanted.span,
                                   concat(callee_name(state, wanted), " takes ", count_of(wanted.arity, "argument"),
                                          ", but is given ", supplied.size()));
  if (std::ranges::contains(supplied, piped_argument, &Supplied::index)) error.label = "counting the piped value";
  if (std::ranges::contains(supplied, callback_argument, &Supplied::index)) {
    error.label = "counting the callback that `use` passes last";
  }
  const std::vector<Symbol> missing = missing_labels(wanted, supplied);
  if (supplied.size() < wanted.arity && !missing.empty()) {
    error.notes.push_back(concat("Not given: ", list_labels(state, missing)));
  }
}

void report_unknown_label(ModuleState& state, const Arrangement& wanted, ast::Name label,
                          std::span<const Supplied> supplied) {
  if (wanted.labels.empty()) {
    state.report(Code::UnexpectedLabel, label.span, "a function value takes no labelled arguments").hint =
        "remove the label: only a declared function or constructor has labels, and only when called by its name";
    return;
  }
  Diagnostic& error = state.report(Code::UnknownLabel, label.span,
                                   concat(callee_name(state, wanted), " has no label ", state.quote(label.symbol)));
  const std::vector<Symbol> missing = missing_labels(wanted, supplied);
  if (state.suggest(error, label.symbol, missing)) return;
  error.hint =
      missing.empty() ? "remove the label" : concat("the labels not yet given are ", list_labels(state, missing));
}

void check_positional_first(ModuleState& state, std::span<const Supplied> supplied) {
  const auto labelled =
      std::ranges::find_if(supplied, [](const Supplied& each) { return static_cast<bool>(each.label); });
  const auto late =
      std::find_if(labelled, supplied.end(), [](const Supplied& each) { return !each.label && is_written(each); });
  if (late == supplied.end()) return;
  state.report(Code::PositionalAfterLabelled, late->span, "an argument without a label follows a labelled one").hint =
      "give it a label, or move it before the labelled arguments";
}

void place_labelled(ModuleState& state, const Arrangement& wanted, std::span<const Supplied> supplied,
                    ArgumentOrder& order) {
  for (const Supplied& argument : supplied) {
    if (!argument.label) continue;
    const auto found = std::ranges::find(wanted.labels, argument.label.symbol);
    if (found == wanted.labels.end()) {
      report_unknown_label(state, wanted, argument.label, supplied);
      if (wanted.labels.empty()) return;
      continue;
    }
    uint32_t& place = order[static_cast<size_t>(found - wanted.labels.begin())];
    if (place != omitted_argument) {
      const Span first = std::ranges::find(supplied, place, &Supplied::index)->span;
      // The official compiler points at the same one.
      const bool is_update = wanted.omission == Omission::Update;
      Diagnostic& error = state.report(Code::DuplicateArgument, is_update ? argument.span : first,
                                       concat("the label ", state.quote(argument.label.symbol), " is given twice"));
      state.relate(error, is_update ? first : argument.span, "also given here");
    }
    place = argument.index;
  }
}

}  // namespace

std::optional<ArgumentOrder> arrange(ModuleState& state, const Arrangement& wanted,
                                     std::span<const Supplied> supplied) {
  const size_t errors_before = state.error_count;
  const bool is_update = wanted.omission == Omission::Update;
  const bool is_short = supplied.size() < wanted.arity && wanted.omission == Omission::None;
  if (is_short || (supplied.size() > wanted.arity && !is_update)) report_arity(state, wanted, supplied);
  ArgumentOrder order(wanted.arity, omitted_argument);
  check_positional_first(state, supplied);
  place_labelled(state, wanted, supplied, order);
  if (state.error_count != errors_before) return std::nullopt;
  auto gap = order.begin();
  for (const Supplied& argument : supplied) {
    if (argument.label) continue;
    gap = std::find(gap, order.end(), omitted_argument);
    *gap = argument.index;
  }
  return order;
}

}  // namespace xo::check
