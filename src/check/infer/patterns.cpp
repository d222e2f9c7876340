// Patterns. Their variables are collected, and come into scope together once every alternative is checked.
#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "check/declare/lookup.hpp"
#include "check/infer/inference.hpp"
#include "check/infer/labels.hpp"

namespace xo::check {

void Inference::begin_patterns() {
  pattern_variables_.clear();
  alternative_ = 0;
}

// Runs after each alternative.
void Inference::report_unbound_variable(Span clause) {
  for (const PatternVariable& variable : pattern_variables_) {
    if (variable.alternative == alternative_) continue;
    Diagnostic& error = state_.report(Code::AlternativeVariables, clause,
                                      concat("not every alternative binds ", state_.quote(variable.binding.name)));
    state_.relate(error, variable.span, "bound here");
    error.hint = "every alternative must bind the same variables";
    return;
  }
}

void Inference::bind_pattern_variables() {
  for (const PatternVariable& variable : pattern_variables_) scope_.add(variable.binding);
}

// Tells whether the pattern is free of errors.
bool Inference::bind_pattern(PatternId pattern, TypeId type, ExprId subject) {
  const size_t errors_before = state_.error_count;
  begin_patterns();
  check_pattern(pattern, type);
  if (subject) narrow(subject, matched_variant({&pattern, 1}, 0));
  bind_pattern_variables();
  return state_.error_count == errors_before;
}

// Variant inference

std::optional<uint32_t> Inference::matched_variant(std::span<const PatternId> patterns, size_t index) const {
  if (index >= patterns.size()) return std::nullopt;
  PatternId pattern = patterns[index];
  while (const auto* alias = state_.as<ast::AliasPattern>(pattern)) pattern = alias->pattern;
  const auto* constructor = std::get_if<Constructor>(&typed_.pattern_references[pattern]);
  if (constructor == nullptr || !types_.is(typed_.pattern_types[pattern], constructor->definition)) return std::nullopt;
  return constructor->variant;
}

// A variable that matched a constructor is known to be that variant.
void Inference::narrow(ExprId subject, std::optional<uint32_t> variant) {
  if (!variant) return;
  for (const ast::Echo* echo = nullptr; (echo = state_.as<ast::Echo>(subject)) != nullptr && echo->value;) {
    subject = echo->value;
  }
  const auto* variable = state_.as<ast::Variable>(subject);
  const Reference& reference = typed_.references[subject];
  if (variable == nullptr || std::holds_alternative<Constructor>(reference) || is_mutable(reference)) return;
  const Binding* outer = scope_.find(variable->name);
  scope_.add({variable->name, reference, types_.with_variant(typed_.expr_types[subject], *variant),
              outer != nullptr ? outer->depth : 0});
}

// The type of a value that has matched the pattern.
TypeId Inference::refined_type(PatternId pattern) {
  const TypeId type = typed_.pattern_types[pattern];
  if (const std::optional<uint32_t> variant = matched_variant({&pattern, 1}, 0)) {
    return types_.with_variant(type, *variant);
  }
  const auto* tuple = state_.as<ast::TuplePattern>(pattern);
  if (tuple == nullptr) return type;
  std::vector<TypeId> elements;
  elements.reserve(tuple->elements.size());
  for (const PatternId element : tuple->elements) elements.push_back(refined_type(element));
  return types_.tuple(elements);
}

// Variables

Inference::PatternVariable* Inference::find_pattern_variable(Symbol name) {
  // A position left by an earlier pattern holds another name, or nothing.
  const uint32_t position = pattern_variable_positions_[name];
  const bool is_current = position < pattern_variables_.size() && pattern_variables_[position].binding.name == name;
  return is_current ? &pattern_variables_[position] : nullptr;
}

void Inference::rebind_variable(PatternId id, PatternVariable& variable, TypeId type) {
  Binding& binding = variable.binding;
  typed_.pattern_references[id] = binding.reference;
  if (std::exchange(variable.alternative, alternative_) == alternative_) {
    state_.report_duplicate(Code::DuplicateVariable, binding.name, "bound", variable.span, state_.span(id));
    return;
  }
  if (Diagnostic* error = state_.require(binding.type, type, state_.span(id))) {
    state_.relate(*error, variable.span, "the type that it has here");
  }
  const bool same_variant = types_.variant(type) && types_.variant(type) == types_.variant(binding.type);
  if (!same_variant && binding.type != type) binding.type = types_.without_variants(binding.type);
}

void Inference::bind_variable(PatternId id, Symbol name, TypeId type) {
  typed_.pattern_types[id] = type;
  const Span span = state_.span(id);
  if (PatternVariable* earlier = find_pattern_variable(name)) {
    rebind_variable(id, *earlier, type);
    return;
  }
  if (alternative_ > 0) {
    state_.report(Code::AlternativeVariables, span, concat("the first alternative does not bind ", state_.quote(name)))
        .hint = "every alternative must bind the same variables";
  }
  Reference& reference = typed_.pattern_references[id];
  if (const auto* global = std::get_if<GlobalId>(&reference)) {
    state_.require(state_.program.globals[*global].type, type, span);
  } else {
    reference = typed_.locals.add({.name = name, .type = type});
  }
  pattern_variable_positions_[name] = static_cast<uint32_t>(pattern_variables_.size());
  pattern_variables_.push_back({{name, reference, type, static_cast<uint32_t>(frames_.size())}, span, alternative_});
}

void Inference::check_node(PatternId id, const ast::VariablePattern& variable, TypeId type) {
  if (const std::string_view text = state_.text(variable.name); text == "true" || text == "false") {
    state_
        .report(Code::LowercaseBool, state_.span(id),
                concat('`', text, "` would be a variable, which matches anything"))
        .hint = concat("write `", text == "true" ? "True" : "False", '`');
  }
  bind_variable(id, variable.name, type);
}

// No expression can name it. It is in scope for the hint about a variable that was discarded.
void Inference::check_node(PatternId /*id*/, const ast::DiscardPattern& discard, TypeId /*type*/) {
  if (discard.name && state_.text(discard.name).size() > 1) scope_.add({.name = discard.name, .type = Types::error});
}

void Inference::check_node(PatternId /*id*/, const ast::AliasPattern& alias, TypeId type) {
  check_pattern(alias.pattern, type);
  check_pattern(alias.name, refined_type(alias.pattern));
}

// Shapes

void Inference::check_pattern(PatternId pattern, TypeId type) {
  typed_.pattern_types[pattern] = type;
  std::visit([&, this](const auto& node) { this->check_node(pattern, node, type); },
             state_.syntax.patterns[pattern].node);
}

// Tells whether the subject's type is now known to be the definition's.
bool Inference::match_definition(PatternId pattern, TypeId type, DefinitionId definition) {
  if (types_.is(type, definition)) return true;
  match_shape(pattern, type, types_.instantiate(simple(definition)));
  return types_.is(type, definition);
}

void Inference::match_shape(PatternId pattern, TypeId type, TypeId shape) {
  Diagnostic* error = state_.require(type, shape, state_.span(pattern));
  if (error == nullptr) return;
  error->message = "this pattern is for another type than the value's";
  error->hint.clear();
}

void Inference::check_node(PatternId /*id*/, const ast::Invalid& /*invalid*/, TypeId /*type*/) {}

void Inference::check_node(PatternId id, const ast::IntLiteral& /*literal*/, TypeId type) {
  match_shape(id, type, number(Numeric::Integer));
}

void Inference::check_node(PatternId id, const ast::FloatLiteral& /*literal*/, TypeId type) {
  match_shape(id, type, number(Numeric::Floating));
}

void Inference::check_node(PatternId id, const ast::StringLiteral& /*literal*/, TypeId type) {
  match_definition(id, type, prelude::string_type);
}

void Inference::check_node(PatternId id, const ast::StringPrefixPattern& prefix, TypeId type) {
  match_definition(id, type, prelude::string_type);
  if (prefix.alias) check_pattern(prefix.alias, simple(prelude::string_type));
  check_pattern(prefix.rest, simple(prelude::string_type));
}

void Inference::check_node(PatternId id, const ast::ListPattern& list, TypeId type) {
  const bool fits = match_definition(id, type, prelude::list_type);
  const TypeId element = fits ? types_.arguments(types_.resolve(type)).front() : Types::error;
  for (const PatternId pattern : list.elements) check_pattern(pattern, element);
  if (list.tail) check_pattern(list.tail, fits ? type : Types::error);
}

void Inference::check_node(PatternId id, const ast::TuplePattern& tuple, TypeId type) {
  const auto fits = [&] {
    const TypeId resolved = types_.resolve(type);
    return types_.kind(resolved) == TypeKind::Tuple && types_.arguments(resolved).size() == tuple.elements.size();
  };
  if (!fits()) {
    std::vector<TypeId> elements(tuple.elements.size());
    for (TypeId& element : elements) element = types_.variable();
    match_shape(id, type, types_.tuple(elements));
  }
  for (size_t index = 0; index < tuple.elements.size(); ++index) {
    check_pattern(tuple.elements[index], fits() ? types_.arguments(types_.resolve(type))[index] : Types::error);
  }
}

std::optional<ArgumentOrder> Inference::order_fields(PatternId id, const ast::ConstructorPattern& pattern,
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

void Inference::check_node(PatternId id, const ast::ConstructorPattern& pattern, TypeId type) {
  const DeclaredValue* value = find_value(state_, pattern.module, pattern.name);
  const auto* constructor = value == nullptr ? nullptr : std::get_if<Constructor>(&value->reference);
  std::optional<ArgumentOrder> order;
  if (value != nullptr && std::holds_alternative<Conversion>(value->reference)) {
    state_.report(Code::UnknownConstructor, pattern.name.span, "a conversion cannot be a pattern").hint =
        "write the number itself: it takes the type of what it is matched with";
  } else if (constructor != nullptr) {
    typed_.pattern_references[id] = *constructor;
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
  typed_.pattern_orders[id] = std::move(*order);
}

// Tells whether a segment of this kind can be matched with such a pattern.
bool Inference::check_segment_pattern(const ast::Segment& segment, SegmentKind kind) {
  const auto* alias = state_.as<ast::AliasPattern>(segment.pattern);
  const PatternId inner = alias != nullptr ? alias->pattern : segment.pattern;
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
void Inference::check_node(PatternId id, const ast::BitArray& bits, TypeId type) {
  match_definition(id, type, prelude::bit_array_type);
  const size_t outer = scope_.size();
  for (const ast::SegmentId segment_id : bits.segments) {
    const ast::Segment& segment = state_.syntax.segments[segment_id];
    TypeId value = infer_segment_options(
        segment_id, segment_id == bits.segments.back() ? SegmentPlace::EndOfPattern : SegmentPlace::Pattern);
    if (value != Types::error && !check_segment_pattern(segment, typed_.segments[segment_id].kind))
      value = Types::error;
    check_pattern(segment.pattern, value);
    const auto* alias = state_.as<ast::AliasPattern>(segment.pattern);
    if (const auto* variable = state_.as<ast::VariablePattern>(alias != nullptr ? alias->name : segment.pattern)) {
      scope_.add(find_pattern_variable(variable->name)->binding);
    }
  }
  scope_.truncate(outer);
}

}  // namespace xo::check
