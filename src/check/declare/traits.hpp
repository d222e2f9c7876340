// The declarations of traits, impls and effects.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "check/declare/annotations.hpp"

namespace xo::check {

// Each gives its functions their types. They run once the module's types are declared.
void declare_traits_and_effects(ModuleState& state);
void declare_impls(ModuleState& state);

// A `where`, on variables that the annotations have named. It leaves out the constraints that it reports.
std::vector<Constraint> resolve_constraints(ModuleState& state, std::span<const ast::Constraint> written,
                                            const Annotations& annotations);

// `Show(List(a))`
std::string show_constraint(const ModuleState& state, Constraint constraint);
std::string show_constraint(const ModuleState& state, Constraint constraint, TypePrinter& names);

// The functions that an `impl` or a handler gives for those that a trait or an effect declares.
class Members {
 public:
  Members(ModuleState& state, Symbol owner, std::span<const FunctionId> declared)
      : state_(state), owner_(owner), declared_(declared), given_(declared.size()) {}

  // The place of the declared function with this name. Reports a name that is unknown or given twice.
  std::optional<size_t> give(ast::Name name);
  void report_missing(Span span, std::string_view giver);

 private:
  ModuleState& state_;
  Symbol owner_;
  std::span<const FunctionId> declared_;
  std::vector<std::optional<Span>> given_;
};

}  // namespace xo::check
