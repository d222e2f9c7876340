// Writes a program as one OCaml file: a module with its runtime and code, and then its start or its interface.
#include <algorithm>

#include "source-backend/emit.hpp"
#include "source-backend/ocaml/structure.hpp"
#include "source-backend/runtime_files.hpp"

namespace xo::source {
namespace ocaml {
namespace {

using core::Hook;

bool defines(const std::string& text, const std::string& name) {
  return text.contains(concat("let ", name, ' '));
}

void write_variables(const Structure& structure, Writer& out) {
  const core::Program& core = structure.program.core;
  for (const auto& [id, name] : structure.globals)
    out.line("let ", name, " : ", structure.type(core.globals[id].type), " ref = ref (blank ())");
  for (const FunctionId id : structure.program.host_imports) {
    const core::Function& function = core.functions[id];
    const std::string parameters = join(function.parameters, " -> ",
                                        [&](VariableId each) { return structure.type(function.variables[each].type); });
    out.line("let ", structure.functions.at(id), " : (", parameters.empty() ? "unit" : parameters, " -> ",
             structure.type(function.result), ") ref = ref Crossing.lacks_host");
  }
}

// The runtime comes before the functions that it calls, so it is told of them here.
void write_start(const Structure& structure, Writer& out) {
  const core::Program& core = structure.program.core;
  out.gap();
  out.open("let start () =");
  for (auto hook = Hook::AddInts; hook <= Hook::CompareInts; hook = Hook(std::to_underlying(hook) + 1)) {
    if (!structure.functions.contains(core.hooks[hook])) continue;
    std::vector<std::string> operands{"left", "right", "site"};
    operands.resize(core.functions[core.hooks[hook]].parameters.size());
    out.line("Whole.large_", core::hook_table[std::to_underlying(hook)].function, " := (fun left right site -> ",
             structure.call(core.hooks[hook], operands), ");");
  }
  if (structure.functions.contains(core.hooks[Hook::Overflow]))
    out.line("overflow := ", structure.functions.at(core.hooks[Hook::Overflow]), ';');
  for (const auto& [id, name] : structure.globals) {
    if (core.globals[id].initial) out.line(name, " := ", structure.call(core.globals[id].initial, {}), ';');
  }
  out.line(core.start ? structure.call(core.start, {}) : "()");
  out.close();
  if (!core.is_library) return;
  const auto hook = [&](Hook wanted) {
    return core.hooks[wanted] ? structure.functions.at(core.hooks[wanted]) : "ignore";
  };
  out.line("\nlet enter' place body = Crossing.enter start ", hook(Hook::EnterCall), ' ', hook(Hook::LeaveCall),
           " place body");
}

std::string write_file(ClosedProgram& program, const std::string& files) {
  Structure structure(program);
  const bool is_library = program.core.is_library;
  Writer code(Syntax::OCaml);
  write_variables(structure, code);
  for (const std::vector<FunctionId>& group : program.groups) {
    const std::optional<core::Import>& import = program.core.functions[group.front()].info.import;
    if (!import || (import->kind == core::Import::Kind::Direct && import->module != core::runtime_library))
      write_group(structure, group, code);
  }
  write_start(structure, code);
  Writer types(Syntax::OCaml);
  structure.write_types(types);
  Writer outside(Syntax::OCaml);
  is_library ? write_interface(structure, outside) : outside.line("let () = Program.System.run Program.start");
  const bool uses_unix =
      std::ranges::any_of(program.system_calls, [&](const std::string& call) { return defines(files, call); });
  return concat("(* ", generated_notice, ". Compile it with OCaml 5, as: ocamlopt ",
                uses_unix ? "-I +unix unix.cmxa " : "", is_library ? "-c " : "",
                "FILE *)\n[@@@warning \"-a\"]\n\nmodule Program = struct\nlet is_library = ",
                is_library ? "true" : "false", "\n\n", runtime_file("emit/ocaml/values.ml"),
                "\nmodule System = struct\n", runtime_file("emit/ocaml/system.ml"), uses_unix ? files : "", "end\n\n",
                is_library ? runtime_file("emit/ocaml/crossing.ml") : "", "(* The program *)\n\n", types.text(), '\n',
                structure.literals.text(), '\n', code.text(), "end\n\n", outside.text());
}

}  // namespace
}  // namespace ocaml

std::vector<OutputFile> emit_ocaml(const driver::Compilation& compilation, const std::string& name) {
  const driver::Outcome outcome = driver::compile(compilation);
  if (compilation.context.diagnostics.has_errors()) return {};
  const std::string files = runtime_file("emit/ocaml/files.ml");
  const std::string system = runtime_file("emit/ocaml/system.ml") + files;
  ClosedProgram program(compilation.context, outcome,
                        {"OCaml", false, [&](const std::string& call) { return ocaml::defines(system, call); }});
  if (compilation.context.diagnostics.has_errors()) return {};
  std::vector<OutputFile> written{{name + ".ml", ocaml::write_file(program, files)}};
  compilation.phase_ended("emit");
  return written;
}

}  // namespace xo::source
