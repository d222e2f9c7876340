// Writes a program as one Rust file: what its host or the system calls, and then a module with all else.
#include <array>

#include "source-backend/emit.hpp"
#include "source-backend/runtime_files.hpp"
#include "source-backend/rust/crate.hpp"

namespace xo::source {
namespace rust {
namespace {

using core::Hook;

// The functions that the runtime's `Int` calls, for numbers that are not small.
void write_int_hooks(const Crate& crate, Writer& out) {
  constexpr auto hooks =
      std::to_array<Hook>({Hook::AddInts, Hook::SubtractInts, Hook::MultiplyInts, Hook::IntQuotient, Hook::IntRemainder,
                           Hook::AndInts, Hook::OrInts, Hook::XorInts, Hook::CompareInts});
  const ClosedProgram& program = crate.program;
  const auto body = [&](Hook hook, std::vector<std::string> arguments) {
    const FunctionId id = program.core.hooks[hook];
    if (!crate.functions.contains(id)) return std::string("unreachable!()");
    arguments.resize(program.core.functions[id].parameters.size());
    return crate.call(id, arguments);
  };
  out.gap();
  out.open("impl Int {");
  for (const Hook hook : hooks) {
    out.line("#[cold]\n#[inline(never)]\nfn large_", core::hook_table[std::to_underlying(hook)].function,
             "(self, right: Int, site: i64) -> ", hook == Hook::CompareInts ? "i64" : "Int", " { ",
             body(hook, {"self", "right", "site"}), " }");
  }
  out.close("}");
  out.line("#[cold]\nfn overflow(site: i64) { ", body(Hook::Overflow, {"site"}), " }");
}

void write_start(const Crate& crate, Writer& out) {
  const core::Program& core = crate.program.core;
  out.gap();
  out.line("const IS_LIBRARY: bool = ", core.is_library ? "true" : "false", ';');
  for (const auto& [id, name] : crate.globals)
    out.line("thread_local!(static ", name, ": Global<", crate.type(core.globals[id].type),
             "> = const { Cell::new(None) });");
  out.gap();
  out.open("pub fn start() {");
  for (const auto& [id, name] : crate.globals) {
    if (core.globals[id].initial) out.line("set(&", name, ", ", crate.read_constant(core.globals[id].initial), ");");
  }
  if (core.start) out.line(crate.call(core.start, {}), ';');
  out.close("}");
  if (!core.is_library) return;
  for (const Hook hook : {Hook::EnterCall, Hook::LeaveCall}) {
    out.line("fn ", core::hook_table[std::to_underlying(hook)].function, "() { ",
             core.hooks[hook] ? crate.call(core.hooks[hook], {}) : "", " }");
  }
}

std::string write_file(ClosedProgram& program, const std::string& files) {
  Crate crate(program);
  const bool is_library = program.core.is_library;
  Writer outside(Syntax::Rust);
  Writer inside(Syntax::Rust);
  for (const std::vector<FunctionId>& group : program.groups) {
    for (const FunctionId id : group) {
      const std::optional<core::Import>& import = program.core.functions[id].info.import;
      if (!import || (import->kind == core::Import::Kind::Direct && import->module != core::runtime_library))
        write_function(crate, id, inside);
    }
  }
  write_int_hooks(crate, inside);
  write_start(crate, inside);
  if (is_library) {
    outside.line("use std::rc::Rc;\n\npub use self::program::Failure;");
    write_interface(crate, outside, inside);
  } else {
    outside.line("fn main() {\n    program::run(program::start)\n}");
  }
  Writer types(Syntax::Rust);
  crate.write_types(types);
  const bool uses_files = std::ranges::any_of(
      program.system_calls, [&](const std::string& name) { return files.contains("fn " + name + '('); });
  return concat("// ", generated_notice,
                ". It suits any edition of Rust, and needs no crate.\n#![forbid(unsafe_code)]\n",
                "#![allow(warnings, arithmetic_overflow, unconditional_panic, clippy::all)]\n\n", outside.text(),
                "\n#[rustfmt::skip]\nmod program {\n", runtime_file("emit/rust/values.rs"), '\n',
                runtime_file(is_library ? "emit/rust/library.rs" : "emit/rust/command.rs"), "\nmod system {\n",
                runtime_file("emit/rust/system.rs"), uses_files ? files : "", "}\n\n// The program\n\n", types.text(),
                '\n', inside.text(), "}\n");
}

}  // namespace
}  // namespace rust

std::vector<OutputFile> emit_rust(const driver::Compilation& compilation, const std::string& name) {
  const driver::Outcome outcome = driver::compile(compilation);
  if (compilation.context.diagnostics.has_errors()) return {};
  const std::string files = runtime_file("emit/rust/files.rs");
  const std::string system = runtime_file("emit/rust/system.rs") + files;
  ClosedProgram program(compilation.context, outcome,
                        {"Rust", true, [&](const std::string& call) { return system.contains("fn " + call + '('); }});
  if (compilation.context.diagnostics.has_errors()) return {};
  std::vector<OutputFile> written{{name + ".rs", rust::write_file(program, files)}};
  compilation.phase_ended("emit");
  return written;
}

}  // namespace xo::source
