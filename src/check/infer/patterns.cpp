#include "check/infer/patterns.hpp"

#include <utility>

#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "check/coverage/coverage.hpp"
#include "check/declare/lookup.hpp"
#include "check/infer/expressions.hpp"
#include "check/infer/labels.hpp"
#include "check/infer/variants.hpp"

namespace xo::check {

bool Patterns::bind(ast::PatternId pattern, TypeId type, ast::ExprId subject) {
  const size_t errors_before = state_.error_count;
  variables_.begin();
  check_pattern(pattern, type);
  if (subject) narrow(state_, scope_.bindings, subject, matched_variant(state_, pattern));
  variables_.bring_into_scope();
  return state_.error_count == errors_before;
}

bool Patterns::bind_clause(const ast::Clause& clause, std::span<const ast::ExprId> subjects) {
  const size_t errors_before = state_.error_count;
  variables_.begin();
  for (const std::vector<ast::PatternId>& patterns : clause.alternatives) {
    const bool fits = patterns.size() == subjects.size();
    if (!fits) {
      state_
          .report(Code::WrongPatternCount, cover(state_.span(patterns.front()), state_.span(patterns.back())),
                  concat("this clause has ", count_of(patterns.size(), "pattern"), " for ",
                         count_of(subjects.size(), "subject")))
          .hint = "write one pattern for each subject, with commas between them";
    }
    for (size_t index = 0; index < patterns.size(); ++index) {
      check_pattern(patterns[index], fits ? state_.typed.expr_types[subjects[index]] : Types::error);
    }
    if (state_.error_count == errors_before) variables_.report_unbound(clause.span);
    variables_.next_alternative();
  }
  const bool is_sound = state_.error_count == errors_before;
  for (size_t index = 0; index < subjects.size(); ++index)
    narrow(state_, scope_.bindings, subjects[index], matched_variant(state_, clause, index));
  variables_.bring_into_scope();
  return is_sound;
}

// Only `use` has parameters that are not plain names. Each of those is like a `let` at the start of the body.
void Patterns::bind_parameters(std::span<const ast::Parameter> parameters, std::span<const TypeId> types) {
  variables_.begin();
  for (size_t index = 0; index < parameters.size(); ++index) {
    const ast::PatternId pattern = parameters[index].pattern;
    if (const auto* variable = state_.as<ast::VariablePattern>(pattern))
      variables_.bind(pattern, variable->name, types[index]);
  }
  variables_.bring_into_scope();
  for (size_t index = 0; index < parameters.size(); ++index) {
    const ast::PatternId pattern = parameters[index].pattern;
    if (state_.as<ast::VariablePattern>(pattern) != nullptr || !bind(pattern, types[index])) continue;
    check_binding_coverage(state_, pattern, state_.span(pattern), BindingKind::Parameter);
  }
}

void Patterns::check_pattern(ast::PatternId pattern, TypeId type) {
  state_.typed.pattern_types[pattern] = type;
  std::visit(Overloaded{
                 [](const ast::Invalid&) {},
                 [&](const ast::IntLiteral&) { match_shape(pattern, type, numbers_.fresh(Numeric::Integer)); },
                 [&](const ast::FloatLiteral&) { match_shape(pattern, type, numbers_.fresh(Numeric::Floating)); },
                 [&](const ast::StringLiteral&) { match_definition(pattern, type, prelude::string_type); },
                 [&, this](const auto& node) { this->check_node(pattern, node, type); },
             },
             state_.syntax.patterns[pattern].node);
}

void Patterns::check_node(ast::PatternId id, const ast::VariablePattern& variable, TypeId type) {
  if (const std::string_view text = state_.text(variable.name); text == "true" || text == "false") {
    state_
        .report(Code::LowercaseBool, state_.span(id),
                concat('`', text, "` would be a variable, which matches anything"))
        .hint = concat("write `", text == "true" ? "True" : "False", '`');
  }
  variables_.bind(id, variable.name, type);
}

// No expression can name it. It is in scope for the hint about a variable that was discarded.
void Patterns::check_node(ast::PatternId /*id*/, const ast::DiscardPattern& discard, TypeId /*type*/) {
  if (discard.name && state_.text(discard.name).size() > 1)
    scope_.bindings.add({.name = discard.name, .type = Types::error});
}

void Patterns::check_node(ast::PatternId /*id*/, const ast::AliasPattern& alias, TypeId type) {
  check_pattern(alias.pattern, type);
  check_pattern(alias.name, refined_type(state_, alias.pattern));
}

// Tells whether the subject's type is now known to be the definition's.
bool Patterns::match_definition(ast::PatternId pattern, TypeId type, DefinitionId definition) {
  if (state_.types.is(type, definition)) return true;
  match_shape(pattern, type, state_.types.instantiate(state_.simple(definition)));
  return state_.types.is(type, definition);
}

void Patterns::match_shape(ast::PatternId pattern, TypeId type, TypeId shape) {
  Diagnostic* error = state_.require(type, shape, state_.span(pattern));
  if (error == nullptr) return;
  error->message = "this pattern is for another type than the value's";
  error->hint.clear();
}

void Patterns::check_node(ast::PatternId id, const ast::StringPrefixPattern& prefix, TypeId type) {
  match_definition(id, type, prelude::string_type);
  if (prefix.alias) check_pattern(prefix.alias, state_.simple(prelude::string_type));
  check_pattern(prefix.rest, state_.simple(prelude::string_type));
}

void Patterns::check_node(ast::PatternId id, const ast::ListPattern& list, TypeId type) {
  const bool fits = match_definition(id, type, prelude::list_type);
  const TypeId element = fits ? state_.types.arguments(state_.types.resolve(type)).front() : Types::error;
  for (const ast::PatternId pattern : list.elements) check_pattern(pattern, element);
  if (list.tail) check_pattern(list.tail, fits ? type : Types::error);
}

void Patterns::check_node(ast::PatternId id, const ast::TuplePattern& tuple, TypeId type) {
  const auto fits = [&] {
    const TypeId resolved = state_.types.resolve(type);
    return state_.types.kind(resolved) == TypeKind::Tuple &&
           state_.types.arguments(resolved).size() == tuple.elements.size();
  };
  if (!fits()) {
    std::vector<TypeId> elements(tuple.elements.size());
    for (TypeId& element : elements) element = state_.types.variable();
    match_shape(id, type, state_.types.tuple(elements));
  }
  for (size_t index = 0; index < tuple.elements.size(); ++index) {
    check_pattern(tuple.elements[index],
                  fits() ? state_.types.arguments(state_.types.resolve(type))[index] : Types::error);
  }
}

std::optional<ArgumentOrder> Patterns::order_fields(ast::PatternId id, const ast::ConstructorPattern& pattern,
                                                    Constructor constructor) {
  const std::vector<Symbol>& labels = state_.environment.details(constructor).labels;
  if (pattern.spread && pattern.arguments.size() == labels.size() &&
      state_.environment.details(constructor).has_labels()) {
    state_.report(Code::RedundantSpread, *pattern.spread, "this pattern has every field already").hint =
        "remove the `..`";
  }
  std::vector<Supplied> supplied;
  supplied.reserve(pattern.arguments.size());
  for (const auto& [label, field] : pattern.arguments) {
    const Span span = label ? cover(label.span, state_.span(field)) : state_.span(field);
    supplied.push_back({label, span, static_cast<uint32_t>(supplied.size())});
  }
  const Omission omission = pattern.spread ? Omission::Spread : Omission::None;
  const size_t first_diagnostic = state_.diagnostics.size();
  std::optional<ArgumentOrder> order =
      arrange(state_, {state_.span(id), pattern.name.symbol, labels.size(), labels, omission}, supplied);
  if (!order && !pattern.spread && supplied.size() < labels.size()) {
    state_.diagnostics[first_diagnostic].hint = "end the pattern with `..` to ignore the other fields";
  }
  return order;
}

void Patterns::check_node(ast::PatternId id, const ast::ConstructorPattern& pattern, TypeId type) {
  const DeclaredValue* value = find_value(state_, pattern.module, pattern.name);
  const auto* constructor = value == nullptr ? nullptr : std::get_if<Constructor>(&value->reference);
  std::optional<ArgumentOrder> order;
  if (value != nullptr && std::holds_alternative<Conversion>(value->reference)) {
    state_.report(Code::UnknownConstructor, pattern.name.span, "a conversion cannot be a pattern").hint =
        "write the number itself: it takes the type of what it is matched with";
  } else if (constructor != nullptr) {
    state_.typed.pattern_references[id] = *constructor;
    order = order_fields(id, pattern, *constructor);
    if (!match_definition(id, type, constructor->definition)) order.reset();
  }
  if (constructor == nullptr || !order) {
    for (const ast::PatternArgument& argument : pattern.arguments) check_pattern(argument.pattern, Types::error);
    return;
  }
  const Variant& variant = state_.program.definitions[constructor->definition].variants[constructor->variant];
  for (size_t index = 0; index < order->size(); ++index) {
    if ((*order)[index] == omitted_argument) continue;
    check_pattern(pattern.arguments[(*order)[index]].pattern, state_.field_type(type, variant.fields[index]));
  }
  state_.typed.pattern_orders[id] = std::move(*order);
}

// Tells whether a segment of this kind can be matched with such a pattern.
bool Patterns::check_segment_pattern(const ast::Segment& segment, SegmentKind kind) {
  const auto* alias = state_.as<ast::AliasPattern>(segment.pattern);
  const ast::PatternId inner = alias != nullptr ? alias->pattern : segment.pattern;
  const auto refuse = [&](Span span, std::string message, std::string hint) {
    state_.report(Code::InvalidSegmentPattern, span, std::move(message)).hint = std::move(hint);
    return false;
  };
  if (alias != nullptr && state_.as<ast::VariablePattern>(inner) != nullptr) {
    return refuse(state_.span(alias->name), "a segment cannot have two names", "remove one of them");
  }
  if (segment_type(kind) != prelude::string_type) return true;
  const bool is_discarded = alias == nullptr && state_.as<ast::DiscardPattern>(inner) != nullptr;
  if (!is_discarded && state_.as<ast::StringLiteral>(inner) == nullptr) {
    return refuse(segment.span, "a string segment matches only a literal",
                  "bind one character with `utf8_codepoint`, or the rest with `bytes`");
  }
  if (alias != nullptr && kind != SegmentKind::Utf8) {
    return refuse(state_.span(alias->name), "only a UTF-8 string segment can be named", "remove the `as`");
  }
  return true;
}

// A size sees the variables of earlier segments, but no others of the same pattern.
void Patterns::check_node(ast::PatternId id, const ast::BitArray& bits, TypeId type) {
  match_definition(id, type, prelude::bit_array_type);
  const size_t outer = scope_.bindings.size();
  for (const ast::SegmentId segment_id : bits.segments) {
    const ast::Segment& segment = state_.syntax.segments[segment_id];
    TypeId value = expressions_.infer_segment_options(
        segment_id, segment_id == bits.segments.back() ? SegmentPlace::EndOfPattern : SegmentPlace::Pattern);
    if (value != Types::error && !check_segment_pattern(segment, state_.typed.segments[segment_id].kind))
      value = Types::error;
    check_pattern(segment.pattern, value);
    const auto* alias = state_.as<ast::AliasPattern>(segment.pattern);
    if (const auto* variable = state_.as<ast::VariablePattern>(alias != nullptr ? alias->name : segment.pattern)) {
      scope_.bindings.add(variables_.find(variable->name)->binding);
    }
  }
  scope_.bindings.truncate(outer);
}

}  // namespace xo::check
