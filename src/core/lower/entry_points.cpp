// Decides what a module offers its host: `_start` for a command, and public functions and constants for a library.
#include <utility>

#include "base/text.hpp"
#include "core/builder.hpp"
#include "core/lower/program_lowering.hpp"
#include "project/entry.hpp"

namespace xo::core {
namespace {

void add_export(ProgramLowering& lowering, std::string_view prefix, const ast::Declaration& declaration,
                FunctionId id) {
  lowering.program.exports.push_back(
      {concat(prefix, lowering.context.symbols[declaration.name.symbol]), id, declaration.documentation});
}

void add_library_exports(ProgramLowering& lowering, project::ModuleId module, std::string_view prefix) {
  const ast::Module& syntax = lowering.project.modules[module].syntax;
  const check::TypedModule& typed = lowering.checked.modules[module];
  for (size_t index = 0; index < syntax.constants.size(); ++index) {
    if (syntax.constants[index].is_public)
      add_export(lowering, prefix, syntax.constants[index], lowering.id_of(typed.constants[index]));
  }
  for (size_t index = 0; index < syntax.functions.size(); ++index) {
    const ast::Function& function = syntax.functions[index];
    const bool is_hook = prefix.empty() && !lowering.options.target.is_component() &&
                         project::is_game_hook(lowering.context.symbols[function.name.symbol]);
    if (function.owner == ast::Owner::Module && (function.is_public || is_hook))
      add_export(lowering, prefix, function, lowering.entry_of(typed.functions[index]));
  }
}

void call_main(ProgramLowering& lowering, Builder& builder, NodeList& steps) {
  const project::ModuleId entry = lowering.project.entry;
  std::optional<size_t> index = project::find_main(lowering.context.symbols, lowering.project.modules[entry].syntax);
  if (!index) return;
  const FunctionId id = lowering.entry_of(lowering.checked.modules[entry].functions[*index]);
  const Function& main = lowering.program.functions[id];
  if (!main.parameters.empty()) {
    lowering.context.diagnostics.report(Code::InvalidMain, main.info.location, "`main` cannot take parameters").hint =
        "remove the parameters, or build a library with `--lib`";
  }
  steps.push_back(builder.call(id, main.result, {}));
}

}  // namespace

void add_entry_points(ProgramLowering& lowering) {
  const Table<project::ModuleId, FunctionId>& initialisers = lowering.initialisers;
  Program& program = lowering.program;
  Builder builder(program, lowering.context.symbols);
  NodeList steps;
  if (!program.is_library) steps.push_back(builder.primitive(Primitive::OpenProgram, nil_type, {}));
  if (lowering.has_applications()) steps.push_back(builder.call(Hook::StartApplications, {}));
  VariableId status;
  for (project::ModuleId module : initialisers.ids()) {
    if (!initialisers[module]) continue;
    VariableId result = builder.bind(steps, builder.call(initialisers[module], int_type, {}));
    if (module == lowering.project.entry && !program.is_test) status = result;
  }

  if (program.is_library) {
    add_library_exports(lowering, lowering.project.entry, "");
    for (const auto& [name, module] : lowering.project.further_entries)
      add_library_exports(lowering, module, name + '$');
    if (steps.empty()) return;
  } else {
    if (program.is_test) steps.push_back(call_tests(lowering, builder));
    if (lowering.project.goal == project::Goal::Entry) call_main(lowering, builder, steps);
    if (lowering.options.check_leaks) {
      steps.push_back(builder.primitive(Primitive::CloseProgram, nil_type, {}));
      // What a global holds is no leak.
      steps.push_back(builder.primitive(Primitive::ReleaseGlobals, nil_type, {}));
      steps.push_back(builder.call(Hook::CheckLeaks, {}));
    }
    if (status) steps.push_back(builder.call(Hook::Exit, {builder.widen(builder.get(status))}));
  }
  builder.function.info.name = "start";
  builder.function.result = nil_type;
  builder.function.body = builder.sequence(std::move(steps), builder.nil());
  program.start = program.functions.add(std::move(builder.function));
}

}  // namespace xo::core
