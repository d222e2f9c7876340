// Writes a program as one C file, from lowered MIR: the runtime, declarations, data, functions, and the ways in.
#include <algorithm>

#include "c_abi/c_types.hpp"
#include "c_abi/system_libraries.hpp"
#include "source-backend/c/unit.hpp"
#include "source-backend/emit.hpp"
#include "source-backend/refusal.hpp"

namespace xo::source {
namespace c {
namespace {

class FileWriter {
 public:
  FileWriter(const driver::Outcome& outcome, const c_abi::CInterface& symbols)
      : program_(*outcome.program), documentation_(outcome.documentation), unit_(program_, symbols) {}

  std::string write(std::string_view build_hint) {
    Writer data(Syntax::C);
    write_data(unit_, documentation_, data);
    for (const mir::FunctionId id : program_.functions.ids()) {
      if (program_.functions[id].is_live()) program_.functions[id].info.import ? declare_import(id) : add_function(id);
    }
    std::string entries = join(program_.entries, "",
                               [&](mir::FunctionId id) { return concat("  (xo_code)", unit_.functions[id], ",\n"); });
    declarations_.line("static const xo_code xo_entries[] = {\n", entries, "  NULL};");
    write_start();
    program_.is_library ? write_library()
                        : code_.line("int main(int count, char** words) {\n  return xo_run(xo_start, words);\n}");
    return concat("// ", generated_notice, ". ", build_hint, "\n\n", flattened_runtime(imports_, program_.is_library),
                  "\n// The program\n\n", unit_.helpers.text(), '\n', declarations_.text(), '\n', data.text(), '\n',
                  code_.text());
  }

 private:
  void add_function(mir::FunctionId id) {
    const core::FunctionInfo& info = program_.functions[id].info;
    std::string_view hint = info.inlining == core::Inlining::Never ? "XO_APART " : "";
    // MIR has inlined these where that pays.
    using enum core::Hook;
    if (id == program_.hooks[Allocate] || id == program_.hooks[Free]) hint = "XO_APART ";
    if ((id == program_.hooks[Retain] || id == program_.hooks[Release]) && !unit_.counts_depth(id)) hint = "XO_SELDOM ";
    declarations_.line(
        info.is_cold ? "XO_COLD " : hint, "static ",
        unit_.function_type(unit_.signature_of(program_.functions[id]), unit_.functions[id], unit_.counts_depth(id)),
        ';');
    const auto documented = documentation_.find(std::string(without_instance(info.name)));
    if (documented != documentation_.end() && !info.is_lambda) code_.comment(documented->second);
    write_function(unit_, id, code_);
    code_.gap();
  }

  // A label keeps it apart from a header's declaration of the same symbol, which has other types.
  void declare_import(mir::FunctionId id) {
    const core::Import& import = program_.functions[id].info.import.value();
    if (c_abi::CInterface::is_runtime(import.module)) {
      imports_.insert(import.name);
      return;
    }
    Signature signature = unit_.signature_of(program_.functions[id]);
    const std::string symbol = unit_.symbols.import_symbol(import.module, import.name);
    const std::string label = concat(" XO_SYMBOL(", quoted(Syntax::C, symbol), ");");
    std::vector<std::string> arguments;
    const std::vector<std::string> parameters = each_shown(signature.parameters, [&](std::string_view type) {
      return concat(type, ' ', arguments.emplace_back(concat('_', arguments.size())));
    });
    const std::string result = unit_.result_type(signature);
    const auto head = [&](const std::string& name) {
      return concat(result, ' ', name, '(', parameters.empty() ? "void" : comma_separated(parameters), ')');
    };
    const std::string foreign = unit_.names.take(unit_.functions[id] + "_in_c");
    if (c_abi::CInterface::is_optional(import.module)) {
      declarations_.line(head(foreign), label, "\n__attribute__((weak)) ", head(foreign), " { abort(); }");
    } else {
      // Nothing says whether it is variadic, and with every argument named, such a call suits both kinds.
      if (!signature.parameters.empty()) signature.parameters.emplace_back("...");
      declarations_.line(unit_.function_type(signature, foreign, false), label);
    }
    declarations_.open("static ", head(unit_.functions[id]), " {");
    if (!program_.is_library) declarations_.line("xo_flush();");
    declarations_.line(signature.results.empty() ? "" : "return ", foreign, '(', comma_separated(arguments), ");");
    declarations_.close("}");
  }

  std::string call(mir::FunctionId id, std::vector<std::string> arguments) {
    return unit_.call(unit_.functions[id], unit_.signature_of(program_.functions[id]), unit_.counts_depth(id),
                      std::move(arguments));
  }

  void write_start() {
    code_.open("static void xo_start(int64_t heap) {");
    code_.line("xo_heap_start = heap;");
    for (const mir::GlobalId id : program_.globals.ids()) {
      const mir::Global& global = program_.globals[id];
      if (global.is_mutable && !unit_.globals[id].empty() && !program_.constants[global.initial].is_blank)
        code_.line(unit_.globals[id], " = ", unit_.constant(global.initial), ';');
    }
    if (program_.start) code_.line(call(program_.start, {}), ';');
    code_.close("}\n");
  }

  void write_library() {
    code_.line("static struct XoLibrary xo_library = {xo_start, NULL};\n");
    code_.line("const char* ", unit_.symbols.failure_symbol(), "(void) {\n  return xo_failure_of(&xo_library);\n}");
    for (const mir::Export& exported : program_.exports) {
      code_.gap();
      if (exported.function) {
        write_export(exported);
        continue;
      }
      const mir::Global& global = program_.globals[exported.global];
      code_.line("const ", unit_.symbols.gives_bool(exported.name) ? "bool" : type_name(global.type), ' ',
                 unit_.symbols.export_symbol(exported.name), " = ", unit_.constant(global.initial), ';');
    }
  }

  // It runs under runtime/native/library.c, to which a failure jumps back. Its arguments wait in a record.
  void write_export(const mir::Export& exported) {
    const Signature signature = unit_.signature_of(program_.functions[exported.function]);
    const std::string& symbol = unit_.symbols.export_symbol(exported.name);
    const std::string body = unit_.names.take(symbol + "__body");
    const std::string result = unit_.symbols.gives_bool(exported.name) ? "bool" : unit_.result_type(signature);
    std::vector<std::string> parameters;
    std::vector<std::string> names;
    std::vector<std::string> arguments;
    for (const std::string_view type : signature.parameters) {
      parameters.push_back(concat(type, ' ', names.emplace_back(concat('_', names.size()))));
      arguments.push_back("given->" + names.back());
    }
    if (!signature.results.empty()) parameters.push_back(concat("void* ", names.emplace_back("result")));
    code_.line("struct ", body, " { char none; ",
               join(parameters, "", [](const std::string& each) { return each + "; "; }), "};");
    code_.open("static void ", body, "(void* record) {");
    code_.line("const struct ", body, "* given = record;");
    if (signature.results.empty()) {
      code_.line(call(exported.function, arguments), ';');
    } else {
      code_.line("const ", result, " result = ", call(exported.function, arguments), ';');
      code_.line("if (given->result) memcpy(given->result, &result, sizeof result);");
    }
    code_.close("}");
    code_.open("int ", symbol, '(', parameters.empty() ? "void" : comma_separated(parameters), ") {");
    code_.line("return xo_call_v2(&xo_library, ", body, ", &(struct ", body, "){0, ", comma_separated(names), "});");
    code_.close("}");
  }

  const mir::Program& program_;
  const std::map<std::string, std::string>& documentation_;
  Unit unit_;
  std::set<std::string> imports_;
  Writer declarations_{Syntax::C};
  Writer code_{Syntax::C};
};

// MIR no longer knows which of the user's functions made a call.
void note_uses(core::Program& program, Refusals& refusals) {
  std::vector<core::FunctionId> reached;
  std::set<core::FunctionId> seen;
  const auto reach = [&](core::FunctionId id) {
    if (id && seen.insert(id).second) reached.push_back(id);
  };
  reach(program.start);
  for (const core::Export& exported : program.exports) reach(exported.function);
  for (const core::FunctionId id : program.functions.ids()) {
    if (!program.functions[id].info.is_runtime && program.functions[id].info.location.file) reach(id);
  }
  for (size_t next = 0; next < reached.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows meanwhile.
    const core::FunctionId user = reached[next];
    for (const core::Node& node : program.functions[user].nodes) {
      core::FunctionId used =
          node.op == core::Op::Call || node.op == core::Op::Constant ? node.function() : core::FunctionId();
      if (node.op == core::Op::Construct && program.types[node.type].kind == core::TypeKind::Function)
        used = program.types.variants(node.type)[node.variant].code;
      if (!used) continue;
      refusals.note_use(used, program.functions[user].info, user, node.offset);
      reach(used);
    }
  }
}

}  // namespace
}  // namespace c

std::vector<OutputFile> emit_c(const driver::Compilation& compilation, const std::string& name) {
  Refusals refusals(compilation.context, "C");
  driver::Compilation watched = compilation;
  watched.before_mir = [&](core::Program& program) { c::note_uses(program, refusals); };
  const driver::Outcome outcome = driver::compile(watched);
  if (compilation.context.diagnostics.has_errors()) return {};
  const mir::Program& program = *outcome.program;
  for (const mir::FunctionId id : program.functions.ids()) {
    const core::FunctionInfo& info = program.functions[id].info;
    if (!info.import) continue;
    const bool is_runtime = c_abi::CInterface::is_runtime(info.import->module);
    if (is_runtime && c_abi::library_of(info.import->name) != nullptr) refusals.refuse(id, info, feature_of(info));
  }
  const c_abi::CInterface symbols(*outcome.interface, program, name);
  const std::string_view hint = program.is_library
                                    ? "Compile it as C11 with gcc or clang, and call it through its header."
                                    : "Compile it as C11 with gcc or clang.";
  std::vector<OutputFile> files{{name + ".c", c::FileWriter(outcome, symbols).write(hint)}};
  if (program.is_library) files.emplace_back(name + ".h", symbols.header());
  compilation.phase_ended("emit");
  return files;
}

}  // namespace xo::source
