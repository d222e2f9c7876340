// Decides what a module offers its host: `_start` for a command, and public functions and constants for a library.
#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "core/builder.hpp"
#include "core/lower/program_lowering.hpp"

namespace xo::core {
namespace {

check::FunctionId find_main(const ProgramLowering& lowering) {
  const ast::Module& syntax = lowering.project.modules[lowering.project.entry].syntax;
  if (syntax.dialect != ast::Dialect::Gleam) return {};
  for (check::FunctionId id : lowering.checked.modules[lowering.project.entry].functions) {
    const ast::Function& function = lowering.syntax_of(id);
    if (function.is_public && lowering.context.symbols[function.name.symbol] == "main") return id;
  }
  return {};
}

bool is_scalar(TypeId type) {
  return type == int_type || type == float_type || type == bool_type;
}

bool crosses_to_host(const Function& function) {
  auto is_passable = [&](VariableId parameter) { return is_scalar(function.variables[parameter].type); };
  bool returns_nothing = function.result == nil_type && !function.is_constant;
  return std::ranges::all_of(function.parameters, is_passable) && (is_scalar(function.result) || returns_nothing);
}

void add_export(ProgramLowering& lowering, const ast::Declaration& declaration, FunctionId id) {
  if (!declaration.is_public) return;
  const Function& function = lowering.program.functions[id];
  std::string name(lowering.context.symbols[declaration.name.symbol]);
  if (crosses_to_host(function) && name != "memory") {
    lowering.program.exports.push_back({name, id});
    return;
  }
  Diagnostic& warning = lowering.context.diagnostics.report(Code::NotExported, function.info.location,
                                                            concat('`', name, "` is not exported"));
  warning.notes.emplace_back(
      name == "memory" ? "A module's memory is exported under that name."
                       : "A library exports what has only the types Int, Float and Bool, or Nil as a result.");
}

void add_library_exports(ProgramLowering& lowering) {
  const ast::Module& syntax = lowering.project.modules[lowering.project.entry].syntax;
  const check::TypedModule& typed = lowering.checked.modules[lowering.project.entry];
  for (size_t index = 0; index < syntax.constants.size(); ++index) {
    add_export(lowering, syntax.constants[index], lowering.id_of(typed.constants[index]));
  }
  for (size_t index = 0; index < syntax.functions.size(); ++index) {
    add_export(lowering, syntax.functions[index], ProgramLowering::id_of(typed.functions[index]));
  }
}

void call_main(ProgramLowering& lowering, Builder& builder, NodeList& steps) {
  check::FunctionId id = find_main(lowering);
  if (!id) return;
  const Function& main = lowering.program.functions[ProgramLowering::id_of(id)];
  if (!main.parameters.empty()) {
    lowering.context.diagnostics.report(Code::InvalidMain, main.info.location, "`main` cannot take parameters").hint =
        "remove the parameters, or build a library with `--lib`";
  }
  steps.push_back(builder.call(ProgramLowering::id_of(id), main.result, {}));
}

// What a global holds is no leak, so the globals let go first.
void check_leaks(const Program& program, Builder& builder, NodeList& steps) {
  for (GlobalId global : program.globals.ids()) {
    steps.push_back(builder.add({.op = Op::SetGlobal, .type = nil_type, .target = global.index}));
  }
  steps.push_back(builder.call(Hook::CheckLeaks, {}));
}

}  // namespace

bool is_library(const ProgramLowering& lowering) {
  const ast::Module& syntax = lowering.project.modules[lowering.project.entry].syntax;
  auto does_work = [&](ast::ExprId statement) {
    return !std::holds_alternative<ast::Let>(syntax.exprs[statement].node);
  };
  return lowering.options.library || (!find_main(lowering) && std::ranges::none_of(syntax.statements, does_work));
}

void add_entry_points(ProgramLowering& lowering, const Table<project::ModuleId, FunctionId>& initialisers) {
  Program& program = lowering.program;
  Builder builder(program, lowering.context.symbols);
  NodeList steps;
  VariableId status;
  for (project::ModuleId module : initialisers.ids()) {
    if (!initialisers[module]) continue;
    VariableId result = builder.bind(steps, builder.call(initialisers[module], int_type, {}));
    if (module == lowering.project.entry) status = result;
  }

  if (program.is_library) {
    add_library_exports(lowering);
    if (steps.empty()) return;
  } else {
    call_main(lowering, builder, steps);
    if (lowering.options.check_leaks) check_leaks(program, builder, steps);
    if (status) steps.push_back(builder.call(Hook::Exit, {builder.get(status)}));
  }
  builder.function.info.name = "start";
  builder.function.result = nil_type;
  builder.function.body = builder.sequence(std::move(steps), builder.nil());
  program.start = program.functions.add(std::move(builder.function));
}

}  // namespace xo::core
