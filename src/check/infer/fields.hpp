// The fields that a value is sure to have. Variant inference gives it those of one variant.
#pragma once

#include <optional>

#include "check/module_state.hpp"

namespace xo::check {

std::optional<RecordField> find_field(const ModuleState& state, TypeId record, Symbol label);
// `record` is resolved.
void report_missing_field(ModuleState& state, const ast::FieldAccess& access, TypeId record);

}  // namespace xo::check
