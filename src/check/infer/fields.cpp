#include "check/infer/fields.hpp"

#include <algorithm>

#include "base/text.hpp"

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

std::optional<RecordField> find_field(const ModuleState& state, TypeId record, Symbol label) {
  const DefinitionId definition = state.types.definition(state.types.resolve(record));
  if (!definition || !state.sees_inside(definition)) return std::nullopt;
  const DefinitionDetails& details = state.environment.definitions[definition];
  if (const std::optional<uint32_t> variant = state.types.variant(record)) {
    const std::vector<Symbol>& labels = details.variants[*variant].labels;
    const auto found = std::ranges::find(labels, label);
    if (found == labels.end()) return std::nullopt;
    return RecordField{*variant, static_cast<uint32_t>(found - labels.begin())};
  }
  const uint32_t* index = details.shared_fields.find(label);
  return index == nullptr ? std::nullopt : std::optional(RecordField{.index = *index});
}

void report_missing_field(ModuleState& state, const ast::FieldAccess& access, TypeId record) {
  if (record == Types::error) return;
  if (state.types.is_unknown(record)) {
    state.report_unknown_subject(state.span(access.subject), "take a field of");
    return;
  }
  const Symbol label = access.field.symbol;
  const DefinitionId definition = state.types.definition(record);
  const bool is_declared = definition && state.program.definitions[definition].module;
  Diagnostic& error = state.report(Code::UnknownField, access.field.span,
                                   concat(state.quote(record), " has no field ", state.quote(label)));
  const auto* variable = state.as<ast::Variable>(access.subject);
  if (variable != nullptr && state.imports.find(variable->name) != nullptr) {
    error.notes.push_back(
        concat("The module ", state.quote(variable->name), " has no public member of that name either."));
  }
  if (!is_declared) {
    error.hint = state.types.kind(record) == TypeKind::Tuple
                     ? "a tuple's elements are numbered, as in `pair.0`"
                     : "only records have fields; a function is called as `module.function(value)`";
  } else if (!state.sees_inside(definition)) {
    error.hint = "the type is opaque, so only its own module can see its fields";
  } else if (!explain_partial_field(state, error, record, label)) {
    std::vector<Symbol> fields;
    for (const VariantDetails& variant : state.environment.definitions[definition].variants) {
      std::ranges::copy_if(variant.labels, std::back_inserter(fields), [&](Symbol each) {
        return each && find_field(state, record, each) && !std::ranges::contains(fields, each);
      });
    }
    if (state.suggest(error, label, fields) || fields.empty()) return;
    error.hint = concat("its fields are ", join(fields, ", ", [&](Symbol each) { return state.quote(each); }));
  }
}

}  // namespace xo::check
