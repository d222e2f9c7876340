// The variables of the current patterns, which come into scope together once every alternative is checked. Patterns
// never enclose others that are bound separately.
#pragma once

#include <vector>

#include "check/infer/scope.hpp"

namespace xo::check {

struct PatternVariable {
  Binding binding;
  Span span;
  // The last alternative to bind it.
  size_t alternative = 0;
};

class PatternVariables {
 public:
  PatternVariables(ModuleState& state, Scope& scope) : state_(state), scope_(scope) {}

  void begin();
  void bind(ast::PatternId id, Symbol name, TypeId type);
  // Null if it has not been bound.
  PatternVariable* find(Symbol name);
  // Reports a variable that the current alternative lacks.
  void report_unbound(Span clause);
  void next_alternative() { ++alternative_; }
  void bring_into_scope();

 private:
  void rebind(ast::PatternId id, PatternVariable& variable, TypeId type);

  ModuleState& state_;
  Scope& scope_;
  std::vector<PatternVariable> variables_;
  SymbolMap<uint32_t> positions_;
  size_t alternative_ = 0;
};

}  // namespace xo::check
