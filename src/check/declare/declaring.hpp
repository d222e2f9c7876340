// What the declarations of types and of values have in common.
#pragma once

#include "check/declare/annotations.hpp"

namespace xo::check {

const std::string* message_of(const std::optional<std::string>& deprecation);

// Adds the declaration's entity.
Declared describe(ModuleState& state, EntityKind kind, const ast::Declaration& declaration);

// Tells whether the name was free.
bool add_type(ModuleState& state, Symbol name, DeclaredType type);

// Of two declarations of a name, the first keeps it. A declaration hides an import.
void add_value(ModuleState& state, Symbol name, const DeclaredValue& value);

// Gives a function of the module its labels, and the type that its annotations say.
FunctionId declare_signature(ModuleState& state, uint32_t index, Annotations& annotations);

// Reports each parameter, and the result, whose type is not written.
void require_annotations(ModuleState& state, const ast::Function& function, std::string_view hint);

// The rules for the labels of one function's parameters, or one variant's fields.
class LabelRules {
 public:
  explicit LabelRules(ModuleState& state) : state_(state) {}
  void check(ast::Name label, Span span);

 private:
  ModuleState& state_;
  SymbolMap<Span> seen_;
  bool has_labels_ = false;
};

}  // namespace xo::check
