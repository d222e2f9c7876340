// What the lowering of all functions shares.
#pragma once

#include <set>
#include <vector>

#include "check/program.hpp"
#include "core/builder.hpp"
#include "core/lower/literals.hpp"
#include "core/passes.hpp"

namespace xo::core {

class ProgramLowering {
 public:
  ProgramLowering(Context& context, const project::Project& project, const check::Program& checked,
                  const LowerOptions& options);

  Program run() &&;
  // Lowers the modules that have been checked since the last call, and adds to `initialisers`.
  void extend();

  TypeId convert(check::TypeId type);
  // A program reaches little of the runtime, so a function of that is lowered only once its id has been asked for.
  FunctionId id_of(check::FunctionId function);
  FunctionId id_of(check::ConstantId constant) const { return constants_[constant]; }
  std::string home_of(project::ModuleId module) const;
  const ast::Function& syntax_of(check::FunctionId function) const;
  // The function as a host calls it, with no handlers.
  FunctionId entry_of(check::FunctionId function);
  // Reports an operation that `user` needs at a place with no handler, unless the program has a host.
  void leave_to_host(check::FunctionId operation, check::FunctionId user, Location location);

  Context& context;
  const project::Project& project;
  const check::Program& checked;
  const LowerOptions& options;
  Literals literals;
  Program program;
  Hooks<check::FunctionId> hook_sources;
  // The function of each module's statements, or none.
  Table<project::ModuleId, FunctionId> initialisers;

 private:
  bool is_only_for_scripts(project::ModuleId module) const;
  void define_types();
  void declare_functions();
  void want(check::FunctionId function);
  void lower_wanted_functions();
  void find_runtime_functions(check::FunctionId function);
  std::optional<ast::BuiltIn> built_in(check::DefinitionId definition) const;
  TypeId convert_named(check::DefinitionId definition, TypeList arguments);

  Table<check::TypeId, TypeId> converted_;
  std::set<check::FunctionId> unhandled_;
  Table<check::FunctionId, FunctionId> functions_;
  Table<check::ConstantId, FunctionId> constants_;
  Table<check::FunctionId, bool> is_wanted_;
  // Wanted, and not yet lowered.
  std::vector<check::FunctionId> waiting_;
};

// What the statements of an entry of the REPL give, unless they `return` an exit status.
inline constexpr int64_t entry_finished = INT64_MIN;

// Adds what FFI files import.
void add_offers(ProgramLowering& lowering);

// Adds `start` and the exports.
void add_entry_points(ProgramLowering& lowering);
// What `start` does under `test`.
NodeId call_tests(ProgramLowering& lowering, Builder& start);

}  // namespace xo::core
