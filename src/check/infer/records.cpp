// Field access and record update, which variant inference makes possible for a type of several variants.
#include <algorithm>

#include "base/text.hpp"
#include "check/declare/lookup.hpp"
#include "check/infer/inference.hpp"
#include "check/infer/labels.hpp"

namespace xo::check {
namespace {

// Explains why a field that some variant has cannot be used. Tells whether that is the case.
bool explain_partial_field(ModuleState& state, Diagnostic& error, TypeId record, Symbol label) {
  const DefinitionId definition = state.types.definition(record);
  const std::vector<VariantDetails>& variants = state.environment.definitions[definition].variants;
  const auto has_label = [&](const VariantDetails& variant) { return std::ranges::contains(variant.labels, label); };
  if (std::ranges::none_of(variants, has_label)) return false;
  const auto name_of = [&](size_t variant) {
    return concat('`', state.printer().constructor_name({definition, static_cast<uint32_t>(variant)}), '`');
  };
  const auto lacking = std::ranges::find_if_not(variants, has_label);
  if (const std::optional<uint32_t> known = state.types.variant(record)) {
    error.notes.push_back(concat("Here the value is known to be ", name_of(*known), ", which does not have it."));
    return true;
  }
  error.message = concat("not every variant of ", state.quote(record), " has the same field ", state.quote(label));
  error.notes.push_back(lacking == variants.end()
                            ? "The variants have it at different positions, or with different types."
                            : concat(name_of(static_cast<size_t>(lacking - variants.begin())), " does not have it."));
  error.hint = "match on the value with `case` first";
  return true;
}

}  // namespace

std::optional<RecordField> Inference::find_field(TypeId record, Symbol label) const {
  const DefinitionId definition = types_.definition(types_.resolve(record));
  if (!definition || !state_.sees_inside(definition)) return std::nullopt;
  const DefinitionDetails& details = state_.environment.definitions[definition];
  if (const std::optional<uint32_t> variant = types_.variant(record)) {
    const std::vector<Symbol>& labels = details.variants[*variant].labels;
    const auto found = std::ranges::find(labels, label);
    if (found == labels.end()) return std::nullopt;
    return RecordField{*variant, static_cast<uint32_t>(found - labels.begin())};
  }
  const uint32_t* index = details.shared_fields.find(label);
  return index == nullptr ? std::nullopt : std::optional(RecordField{.index = *index});
}

void Inference::report_missing_field(const ast::FieldAccess& access, TypeId record) {
  if (record == Types::error) return;
  if (types_.is_unknown(record)) {
    state_.report_unknown_subject(state_.span(access.subject), "take a field of");
    return;
  }
  const Symbol label = access.field.symbol;
  const DefinitionId definition = types_.definition(record);
  const bool is_declared = definition && state_.program.definitions[definition].module;
  Diagnostic& error = state_.report(Code::UnknownField, access.field.span,
                                    concat(state_.quote(record), " has no field ", state_.quote(label)));
  const auto* variable = state_.as<ast::Variable>(access.subject);
  if (variable != nullptr && state_.imports.find(variable->name) != nullptr) {
    error.notes.push_back(
        concat("The module ", state_.quote(variable->name), " has no public member of that name either."));
  }
  if (!is_declared) {
    error.hint = types_.kind(record) == TypeKind::Tuple
                     ? "a tuple's elements are numbered, as in `pair.0`"
                     : "only records have fields; a function is called as `module.function(value)`";
  } else if (!state_.sees_inside(definition)) {
    error.hint = "the type is opaque, so only its own module can see its fields";
  } else if (!explain_partial_field(state_, error, record, label)) {
    std::vector<Symbol> fields;
    for (const VariantDetails& variant : state_.environment.definitions[definition].variants) {
      std::ranges::copy_if(variant.labels, std::back_inserter(fields), [&](Symbol each) {
        return each && find_field(record, each) && !std::ranges::contains(fields, each);
      });
    }
    if (state_.suggest(error, label, fields) || fields.empty()) return;
    error.hint = concat("its fields are ", join(fields, ", ", [&](Symbol each) { return state_.quote(each); }));
  }
}

TypeId Inference::infer_node(ExprId id, const ast::FieldAccess& access) {
  if (const auto* variable = state_.as<ast::Variable>(access.subject)) {
    const ast::Name name{variable->name, state_.span(access.subject)};
    if (is_module_access(access)) return use_declared(id, find_value(state_, name, access.field));
    if (scope_.find(name.symbol) == nullptr && peek_value(state_, name.symbol) == nullptr) {
      report_unknown_module(state_, name, scope_.names());
      return Types::error;
    }
  }
  const TypeId record = types_.resolve(infer(access.subject));
  const std::optional<RecordField> field = find_field(record, access.field.symbol);
  if (!field) {
    report_missing_field(access, record);
    return Types::error;
  }
  typed_.references[id] = *field;
  const std::vector<Variant>& variants = state_.program.definitions[types_.definition(record)].variants;
  const Variant& variant = field->variant == RecordField::any_variant ? variants.front() : variants[field->variant];
  return state_.field_type(record, variant.fields[field->index]);
}

std::optional<Constructor> Inference::updated_constructor(ExprId expr) {
  if (types_.is_error(infer(expr))) return std::nullopt;
  const auto* constructor = std::get_if<Constructor>(&typed_.references[expr]);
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
bool Inference::check_updated_record(ExprId record, Constructor constructor) {
  const TypeId type = typed_.expr_types[record];
  const Span span = state_.span(record);
  const TypeId wanted = types_.instantiate(simple(constructor.definition));
  if (types_.is_error(type) || state_.require(wanted, type, span) != nullptr) return false;

  std::optional<uint32_t> variant = types_.variant(type);
  const auto* constant = std::get_if<ConstantId>(&typed_.references[record]);
  if (constant != nullptr && frames_.front().kind == FrameKind::Constant) {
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
void Inference::check_kept_field(ExprId record, const Field& field, TypeId wanted) {
  const TypeId kept = state_.field_type(typed_.expr_types[record], field);
  Diagnostic* error = state_.require(wanted, kept, state_.span(record));
  if (error == nullptr) return;
  error->message = concat("the update changes the type of ",
                          field.label ? concat("the field ", state_.quote(field.label)) : "an unlabelled field",
                          ", but keeps its value");
  error->hint = "give that field a new value too";
}

TypeId Inference::infer_node(ExprId id, const ast::RecordUpdate& update) {
  const std::optional<Constructor> constructor = updated_constructor(update.constructor);
  infer(update.record);
  bool is_sound = constructor && check_updated_record(update.record, *constructor);

  const std::span<const TypeId> signature = types_.arguments(types_.resolve(typed_.expr_types[update.constructor]));
  const std::span<const Symbol> labels =
      constructor ? state_.environment.details(*constructor).labels : std::span<const Symbol>();
  std::vector<Supplied> supplied;
  for (const ast::Argument& argument : update.arguments) {
    const Span span = cover(argument.label.span, state_.span(argument.value));
    supplied.push_back({argument.label, span, static_cast<uint32_t>(supplied.size())});
    const auto position = static_cast<size_t>(std::ranges::find(labels, argument.label.symbol) - labels.begin());
    const TypeId found = infer(argument.value);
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
  typed_.argument_orders[id] = std::move(*order);
  return signature.back();
}

}  // namespace xo::check
