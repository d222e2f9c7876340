#include "check/declare/declaring.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "check/declare/polyfills.hpp"

namespace xo::check {

const std::string* message_of(const std::optional<std::string>& deprecation) {
  return deprecation ? &*deprecation : nullptr;
}

Declared describe(ModuleState& state, EntityKind kind, const ast::Declaration& declaration) {
  return {.span = declaration.span,
          .entity = state.usage.add(kind, declaration.name.symbol, declaration.span, declaration.is_public),
          .is_public = declaration.is_public,
          .deprecation = message_of(declaration.attributes.deprecated)};
}

bool add_type(ModuleState& state, Symbol name, DeclaredType type) {
  const DeclaredType* earlier = state.names.types.find(name);

  if (earlier != nullptr && !earlier->is_from_prelude && !is_inherited(*earlier)) {
    state.report_duplicate(Code::DuplicateType, name, "defined", earlier->span, type.span);
    return false;
  }
  state.names.types[name] = std::move(type);
  return true;
}

void add_value(ModuleState& state, Symbol name, const DeclaredValue& value) {
  const DeclaredValue* earlier = state.names.values.find(name);
  if (earlier != nullptr && !earlier->is_imported) {
    const auto [first, second] = std::ranges::minmax({earlier->span, value.span}, {}, &Span::begin);
    state.report_duplicate(Code::DuplicateName, name, "defined", first, second);
    return;
  }
  if (earlier != nullptr && !std::holds_alternative<Constructor>(value.reference)) {
    Diagnostic& warning = state.report(Code::ShadowedImport, value.span,
                                       concat("this definition hides the imported ", state.quote(name)));
    state.relate(warning, earlier->span, "imported here");
    state.hidden_imports[name] = *earlier;
  }
  state.names.values[name] = value;
}

FunctionId declare_signature(ModuleState& state, uint32_t index, Annotations& annotations) {
  const ast::Function& function = state.syntax.functions[index];
  const FunctionId id = state.typed.functions[index];
  FunctionDetails& details = state.environment.functions[id];
  LabelRules labels(state);
  std::vector<TypeId> signature;
  for (const ast::Parameter& parameter : function.parameters) {
    labels.check(parameter.label, state.span(parameter.pattern));
    details.labels.push_back(parameter.label.symbol);
    signature.push_back(annotations.resolve(parameter.annotation));
  }
  signature.push_back(annotations.resolve(function.result));
  details.type_variables = annotations.variables();
  state.program.functions[id].type = state.types.function(signature);
  return id;
}

void require_annotations(ModuleState& state, const ast::Function& function, std::string_view hint) {
  for (const ast::Parameter& parameter : function.parameters) {
    if (parameter.annotation) continue;
    state.report(Code::MissingAnnotation, state.span(parameter.pattern), "this parameter needs a type annotation")
        .hint = hint;
  }
  if (!function.result) {
    state.report(Code::MissingAnnotation, function.span, "this function needs a return type").hint = hint;
  }
}

void LabelRules::check(ast::Name label, Span span) {
  if (!label) {
    if (!has_labels_) return;
    state_.report(Code::UnlabelledAfterLabelled, span, "this has no label, but follows one that has").hint =
        "give it a label, or move it before the labelled ones";
    return;
  }
  has_labels_ = true;
  if (const Span* earlier = seen_.find(label.symbol)) {
    state_.report_duplicate(Code::DuplicateLabel, label.symbol, "used as a label", *earlier, label.span);
  }
  seen_[label.symbol] = label.span;
}

}  // namespace xo::check
