#include "check/declare/misfits.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "check/entries.hpp"

namespace xo::check {
namespace {

void leave_out_statement(ModuleState& polyfill, ast::ExprId statement) {
  std::erase(polyfill.typed.statements, statement);
  const Span span = polyfill.span(statement);
  for (const GlobalId id : globals_of(polyfill.program, polyfill.id)) {
    const uint32_t place = polyfill.environment.globals[id].span.begin;
    if (place < span.begin || place >= span.end) continue;
    Global& global = polyfill.program.globals[id];
    global.type = polyfill.environment.simple_type(prelude::nil_type);
    polyfill.names.values.erase(global.name);
  }
}

}  // namespace

bool Fit::fails() {
  if (state_.error_count == earlier_errors_ || !state_.is_bundled_polyfill()) return false;
  Diagnostic* first = nullptr;
  for (size_t index = first_diagnostic_; index < state_.diagnostics.size(); ++index) {
    Diagnostic& each = state_.diagnostics[index];
    if (severity_of(each.code) == Severity::Warning) continue;
    if (first == nullptr || each.location.span.begin < first->location.span.begin) first = &each;
  }
  first->code = Code::UnusedPolyfill;
  first->message = concat("this part of a bundled polyfill does not fit the package: ", first->message);
  state_.program.misfits.push_back(std::move(*first));
  state_.diagnostics.resize(first_diagnostic_);
  state_.error_count = earlier_errors_;
  state_.has_misfits = true;
  return true;
}

// The type stays, as an external one.
void leave_out_constructors(ModuleState& polyfill, DefinitionId definition) {
  for (const Variant& variant : std::exchange(polyfill.program.definitions[definition].variants, {}))
    polyfill.names.values.erase(variant.name);
  polyfill.environment.definitions[definition].variants.clear();
  polyfill.environment.definitions[definition].shared_fields = {};
}

void leave_out_function(ModuleState& polyfill, uint32_t index) {
  polyfill.program.functions[polyfill.typed.functions[index]].is_misfit = true;
  polyfill.names.values.erase(polyfill.syntax.functions[index].name.symbol);
}

void leave_out_group(ModuleState& polyfill, const Group& group) {
  for (const uint32_t index : group.functions) leave_out_function(polyfill, index);
  for (const uint32_t index : group.constants) {
    polyfill.program.constants[polyfill.typed.constants[index]].is_misfit = true;
    polyfill.names.values.erase(polyfill.syntax.constants[index].name.symbol);
  }
  for (const std::span<const ast::ExprId> statements : group.statements) {
    for (const ast::ExprId statement : statements) leave_out_statement(polyfill, statement);
  }
}

}  // namespace xo::check
