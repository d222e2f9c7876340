// What Rust and OCaml are both written from: the part of closed Core that is reached, as statements.
//
// It is first-order. Applying a closure is a call of a function that looks at its variant.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "driver/pipeline.hpp"
#include "mir/layouts.hpp"
#include "source-backend/names.hpp"
#include "source-backend/statements/statements.hpp"
#include "source-backend/statements/tail_calls.hpp"

namespace xo::source {

struct Dialect {
  std::string_view name;
  // Whether a function's calls of itself must become loops.
  bool needs_loops;
  // Whether its runtime has one of the functions of runtime/native.
  std::function<bool(const std::string&)> has_system_call;
};

class ClosedProgram {
 public:
  // It reports what the dialect cannot do.
  ClosedProgram(Context& context, const driver::Outcome& outcome, const Dialect& dialect);

  // A variant that nothing makes or reads has none, because its fields may have ever larger types.
  core::TypeList fields_of(TypeId type, uint32_t variant) const;
  // Empty for a field that has none.
  std::string_view label_of(TypeId type, uint32_t variant, size_t field) const;
  size_t variant_count(TypeId type) const { return core.types.variants(type).size(); }
  bool is(TypeId type, std::string_view module, std::string_view name) const;
  // Whether copies of a value share one cell.
  bool is_boxed(TypeId type) { return layouts_.is_reference(type); }
  bool is_growing(TypeId type) const { return type == core::int_type && core.ints_grow; }
  // Whether the language's own runtime defines it, under the name of its definition.
  bool is_predefined(TypeId type) const;
  // In camel case, such as `ListOfInt`.
  std::string describe(TypeId type) const;
  // What a variant is called, in camel case. It may be the same as another's.
  std::string describe(TypeId type, uint32_t variant) const;

  uint32_t tail_group(FunctionId function) const;
  FunctionId applier_of(TypeId closure) const { return appliers_.at(closure); }
  int64_t site_number(const Node& site) const { return (site.value * std::ssize(paths_)) + paths_.at(site.target); }
  // Each followed by a line feed.
  std::string site_paths() const;
  // Such as `app.gleam:3`.
  std::string place_of(FunctionId function) const;
  std::string_view documentation_of(std::string_view name) const;
  std::string_view documentation_of(TypeId type, std::string_view variant = "") const;

  Context& context;
  core::Program& core;
  std::map<FunctionId, Routine> routines;
  // Each after those that it uses.
  std::vector<std::vector<FunctionId>> groups;
  std::set<FunctionId> recursive;
  std::vector<core::GlobalId> globals;
  // Those that have variants.
  std::vector<TypeId> types;
  // The part of `types` that crosses to or from the host.
  std::vector<TypeId> host_types;
  // The functions that a library's host supplies, and the names of those that the language's runtime does.
  std::vector<FunctionId> host_imports;
  std::set<std::string> system_calls;

 private:
  class Reacher;

  const std::map<std::string, std::string>& documentation_;
  mir::Layouts layouts_;
  TailCycles cycles_;
  std::map<TypeId, FunctionId> appliers_;
  std::map<FunctionId, TypeId> applied_types_;
  std::set<std::pair<TypeId, uint32_t>> used_variants_;
  std::map<uint32_t, int64_t> paths_;
};

// The function that a primitive on Ints calls if they are not small; none for any other node.
std::optional<core::Hook> hook_for_ints(const ClosedProgram& program, const Routine& routine, const Node& node);

// The text of a String that is a literal.
std::optional<std::string_view> literal_of(const ClosedProgram& program, const Routine& routine, const Node& node);

}  // namespace xo::source
