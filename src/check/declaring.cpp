#include "check/declaring.hpp"

#include <algorithm>

#include "base/text.hpp"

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
