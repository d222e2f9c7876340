// What the lowering of all functions shares.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <unordered_map>
#include <vector>

#include "check/program.hpp"
#include "core/builder.hpp"
#include "core/lower/literals.hpp"
#include "core/passes.hpp"
#include "project/erlang.hpp"

namespace xo::core {

// Each function adds a module to the project, with those that it imports, and checks them.
struct ModuleLoader {
  std::function<void(std::string_view name)> runtime;
  // For one that Erlang code names. Gives none if it does not exist, or after an error.
  std::function<project::ModuleId(std::string_view name)> late;
  std::shared_ptr<project::ErlangFiles> erlang;
};

class ErlangLinker;

// It must outlive monomorphisation, which asks it for more of the runtime.
class ProgramLowering final : public Runtime {
 public:
  ProgramLowering(Context& context, const project::Project& project, const check::Program& checked,
                  const LowerOptions& options, ModuleLoader load);
  ProgramLowering(const ProgramLowering&) = delete;
  ProgramLowering& operator=(const ProgramLowering&) = delete;

  // Lowers a whole program, which was checked without errors.
  void run();
  // Lowers the modules that have been checked since the last call, and adds to `initialisers`.
  void extend();

  FunctionId function_of(Hook hook) override;
  void load_module_of(Hook hook) override { source_of(hook); }
  bool has_module_of(Hook hook) const override;
  check::FunctionId source_of(Hook hook);
  void complete(FunctionId id) override;
  bool rewrite(Hook hook, std::span<const FunctionId> reached) override;
  bool has_applications() const;
  project::ModuleId runtime_module(std::string_view name);
  project::ModuleId late_module(std::string_view name);
  bool is_runtime_file(FileId file) const;
  ErlangLinker& erlang();

  TypeId convert(check::TypeId type);
  // A program reaches little of the runtime, so a function of that is lowered only once its id has been asked for.
  FunctionId id_of(check::FunctionId function);
  FunctionId id_of(check::ConstantId constant) const { return constants_[constant]; }
  GlobalId id_of(check::GlobalId global) const { return globals_[global]; }
  std::string home_of(project::ModuleId module) const;
  const ast::Function& syntax_of(check::FunctionId function) const;
  // The function as a host calls it, with no handlers.
  FunctionId entry_of(check::FunctionId function);
  // Reports an operation that `user` needs at a place with no handler, unless the program has a host.
  void leave_to_host(check::FunctionId operation, check::FunctionId user, Location location);

  Context& context;
  const project::Project& project;
  const check::Program& checked;
  const LowerOptions options;
  Literals literals;
  Program program;
  // The function of each module's statements, or none.
  Table<project::ModuleId, FunctionId> initialisers;

 private:
  bool is_only_for_scripts(project::ModuleId module) const;
  void declare_new_modules();
  void define_types();
  void declare_functions();
  void want(check::FunctionId function);
  void lower_waiting();
  // dead_bodies.cpp
  void note_erlang_external(check::FunctionId source);
  void pass_over_dead_bodies();
  void note_instance(check::FunctionId function);
  std::optional<ast::BuiltIn> built_in(check::DefinitionId definition) const;
  TypeId convert_named(check::DefinitionId definition, TypeList arguments);

  ModuleLoader load_;
  std::shared_ptr<ErlangLinker> erlang_;
  // The functions that have an Erlang external, and nothing that comes before it but a body.
  std::map<FunctionId, const ast::External*> erlang_externals_;
  Hooks<check::FunctionId> hook_sources_;
  std::unordered_map<std::string_view, project::ModuleId> runtime_modules_;
  size_t declared_modules_ = 0;
  size_t lowered_constants_ = 0;
  bool is_lowering_ = false;
  bool has_bodies_to_judge_ = false;
  Table<check::TypeId, TypeId> converted_;
  std::set<check::FunctionId> unhandled_;
  Table<check::FunctionId, FunctionId> functions_;
  Table<check::ConstantId, FunctionId> constants_;
  // Generated code adds globals of its own, and a module may be loaded after that.
  Table<check::GlobalId, GlobalId> globals_;
  Table<check::FunctionId, bool> is_wanted_;
  // Wanted, and not yet lowered.
  std::vector<check::FunctionId> waiting_;
};

// What the statements of an entry of the REPL give, unless they `return` an exit status. The VM needs no cell for it.
inline constexpr int64_t entry_finished = -(int64_t{1} << 60);

// Adds what FFI files import.
void add_offers(ProgramLowering& lowering);

// Adds `start` and the exports.
void add_entry_points(ProgramLowering& lowering);
// What `start` does under `test`.
NodeId call_tests(ProgramLowering& lowering, Builder& start);

}  // namespace xo::core
