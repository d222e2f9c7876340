#include "check/infer/records.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "check/infer/expressions.hpp"
#include "check/infer/fields.hpp"
#include "check/infer/labels.hpp"

namespace xo::check {

TypeId Records::infer(ast::ExprId id, const ast::FieldAccess& access) {
  const TypeId record = state_.types.resolve(expressions_.infer(access.subject));
  const std::optional<RecordField> field = find_field(state_, record, access.field.symbol);
  if (!field) {
    report_missing_field(state_, access, record);
    return Types::error;
  }
  state_.typed.references[id] = *field;
  const std::vector<Variant>& variants = state_.program.definitions[state_.types.definition(record)].variants;
  const Variant& variant = field->variant == RecordField::any_variant ? variants.front() : variants[field->variant];
  return state_.field_type(record, variant.fields[field->index]);
}

std::optional<Constructor> Records::updated_constructor(ast::ExprId expr) {
  if (state_.types.is_error(expressions_.infer(expr))) return std::nullopt;
  const auto* constructor = std::get_if<Constructor>(&state_.typed.references[expr]);
  if (constructor == nullptr) {
    state_.report(Code::InvalidRecordUpdate, state_.span(expr), "a record update starts with a constructor");
    return std::nullopt;
  }
  if (!state_.environment.details(*constructor).has_labels()) {
    state_.report(Code::InvalidRecordUpdate, state_.span(expr), "this constructor has no labelled field to update");
    return std::nullopt;
  }
  return *constructor;
}

// Tells whether the record is sure to have the constructor's fields.
bool Records::check_updated_record(ast::ExprId record, Constructor constructor) {
  const TypeId type = state_.typed.expr_types[record];
  const Span span = state_.span(record);
  const TypeId wanted = state_.types.instantiate(state_.simple(constructor.definition));
  if (state_.types.is_error(type) || state_.require(wanted, type, span) != nullptr) return false;

  std::optional<uint32_t> variant = state_.types.variant(type);
  const auto* constant = std::get_if<ConstantId>(&state_.typed.references[record]);
  if (constant != nullptr && scope_.place() == FrameKind::Constant) {
    variant = state_.environment.constants[*constant].variant;
  }
  if (variant == constructor.variant || state_.program.definitions[constructor.definition].variants.size() == 1)
    return true;

  const TypePrinter printer = state_.printer();
  const std::string name = printer.constructor_name(constructor);
  Diagnostic& error = state_.report(
      Code::UnsafeRecordUpdate, span,
      variant ? concat("this is `", printer.constructor_name({constructor.definition, *variant}), "`, not `", name, '`')
              : concat("this may be another variant than `", name, '`'));
  error.hint = variant ? concat("build the `", name, "` from its fields instead")
                       : concat("match it against `", name, "(..)` first");
  return false;
}

// An update may change the type's arguments, but not those that a field which it keeps depends on.
void Records::check_kept_field(ast::ExprId record, const Field& field, TypeId wanted) {
  const TypeId kept = state_.field_type(state_.typed.expr_types[record], field);
  Diagnostic* error = state_.require(wanted, kept, state_.span(record));
  if (error == nullptr) return;
  error->message = concat("the update changes the type of ",
                          field.label ? concat("the field ", state_.quote(field.label)) : "an unlabelled field",
                          ", but keeps its value");
  error->hint = "give that field a new value too";
}

TypeId Records::infer(ast::ExprId id, const ast::RecordUpdate& update) {
  const std::optional<Constructor> constructor = updated_constructor(update.constructor);
  expressions_.infer(update.record);
  bool is_sound = constructor && check_updated_record(update.record, *constructor);

  const std::span<const TypeId> signature =
      state_.types.arguments(state_.types.resolve(state_.typed.expr_types[update.constructor]));
  const std::span<const Symbol> labels =
      constructor ? state_.environment.details(*constructor).labels : std::span<const Symbol>();
  std::vector<Supplied> supplied;
  for (const ast::Argument& argument : update.arguments) {
    const Span span = cover(argument.label.span, state_.span(argument.value));
    supplied.push_back({argument.label, span, static_cast<uint32_t>(supplied.size())});
    const auto position = static_cast<size_t>(std::ranges::find(labels, argument.label.symbol) - labels.begin());
    const TypeId found = expressions_.infer(argument.value);
    if (position < labels.size() && state_.require(signature[position], found, span) != nullptr) is_sound = false;
  }
  if (!constructor) return Types::error;

  const Variant& variant = state_.program.definitions[constructor->definition].variants[constructor->variant];
  std::optional<ArgumentOrder> order =
      arrange(state_, {state_.span(id), variant.name, labels.size(), labels, Omission::Update}, supplied);
  if (!order || !is_sound) return Types::error;
  for (size_t index = 0; index < labels.size(); ++index) {
    if ((*order)[index] == omitted_argument) check_kept_field(update.record, variant.fields[index], signature[index]);
  }
  state_.typed.argument_orders[id] = std::move(*order);
  return signature.back();
}

}  // namespace xo::check
