// The pipeline, for a program that grows. Each entry is a module, and each stage keeps its tables and adds to them, so
// the cost of an entry does not depend on those before it, and none of them runs again.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bytecode/compiler.hpp"
#include "bytecode/machine.hpp"
#include "check/checker.hpp"
#include "core/lower/program_lowering.hpp"
#include "driver/options.hpp"
#include "project/workspace.hpp"
#include "repl/growing_instances.hpp"

namespace xo::repl {

using project::ModuleId;

struct Run {
  // What xo/internal/answers.xo gathered, if the entry finished.
  std::optional<std::string> answers;
  std::string failure;
  std::optional<int> exit_status;
};

class GrowingProgram {
 public:
  GrowingProgram(Context& context, const FileSystem& files, driver::Options options, bytecode::Host& host);

  // Loads and checks an entry. After an error it gives none, and the program is as it was.
  ModuleId add(const std::string& path, std::string text);
  // Runs the statements of the modules that are new, and then the entry's, whose names it accepts if they finish.
  Run run(ModuleId entry);
  // In place of `run`, for an entry that was only to be checked.
  void pass_over();
  // The next import of each of the user's modules reads it again.
  void withdraw_own_modules();
  // Lists the project's files again, and looks for imports beside this one. Gives the one before.
  std::string look_beside(std::string path);

  const project::Project& project() const { return project_; }
  const check::Program& checked() const { return checker_.program; }
  const check::Environment& environment() const { return checker_.environment(); }
  const std::optional<project::Workspace>& workspace() const { return workspace_; }

 private:
  std::vector<bytecode::RoutineId> compile(std::span<const core::FunctionId> roots);
  Run run_lowered(ModuleId entry);
  bool finishes(const bytecode::Outcome& outcome, Run& run) const;
  void withdraw_waiting_modules();

  Context& context_;
  const FileSystem& files_;
  const driver::Options options_;
  project::LoadRequest request_;
  std::optional<project::Workspace> workspace_;
  project::Project project_;
  check::Checker checker_;
  core::ProgramLowering lowering_;
  GrowingInstances instances_;
  bytecode::Compiler compiler_;
  bytecode::Machine machine_;
  // Imported modules whose statements, if they have any, are yet to run.
  std::vector<ModuleId> waiting_;
};

}  // namespace xo::repl
