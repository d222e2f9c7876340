#include "source-backend/c/unit.hpp"

#include <bit>
#include <cmath>

namespace xo::source::c {
namespace {

// Such as `u64_f64`.
std::string code_of(const std::vector<std::string_view>& types) {
  if (types.empty()) return "none";
  return join(types, "_", [](std::string_view type) {
    if (type.starts_with('u')) return concat('u', type.substr(4, type.size() - 6));
    return std::string(type == "float" ? "f32" : "f64");
  });
}

}  // namespace

std::string_view type_name(mir::TypeId type) {
  const NumberFormat& format = core::format_of(type);
  if (format.is_float) return format.bits == 32 ? "float" : "double";
  if (format.bits <= 16) return format.bits == 8 ? "uint8_t" : "uint16_t";
  return format.bits == 32 ? "uint32_t" : "uint64_t";
}

// No name of C's library or of the runtime has two underscores in its middle.
Unit::Unit(const mir::Program& program, const c_abi::CInterface& symbols)
    : program(program),
      symbols(symbols),
      names("", '_'),
      functions(program.functions.size()),
      globals(program.globals.size()),
      data(program.data.size()) {
  for (const mir::Export& exported : program.exports) names.take(symbols.export_symbol(exported.name));
  for (const mir::FunctionId id : program.functions.ids()) {
    const core::FunctionInfo& info = program.functions[id].info;
    if (!program.functions[id].is_live()) continue;
    const bool is_runtime = info.import && c_abi::CInterface::is_runtime(info.import->module);
    functions[id] = is_runtime ? symbols.import_symbol(info.import->module, info.import->name)
                               : names.take(flattened(info.name, "__"));
  }
  find_counting_functions();
}

// All the entries of one signature are called alike.
void Unit::find_counting_functions() {
  for (const mir::FunctionId id : program.functions.ids()) {
    for (const mir::Block& block : program.functions[id].blocks) {
      if (block.instructions.empty() || !block.instructions.back().is_tail_call) continue;
      const mir::Instruction& last = block.instructions.back();
      counting_.insert(id);
      if (last.op == mir::Op::Call) {
        counting_.insert(last.callee);
      } else {
        counting_entries_.insert(signature_of(program.functions[id], last));
      }
    }
  }
  for (const mir::FunctionId entry : program.entries) {
    if (counts_depth(entry)) counting_entries_.insert(signature_of(program.functions[entry]));
  }
  for (const mir::FunctionId entry : program.entries) {
    if (counts_depth(signature_of(program.functions[entry]))) counting_.insert(entry);
  }
}

Signature Unit::signature_of(const mir::Function& function) const {
  Signature signature;
  for (const mir::Value parameter : function.parameters())
    signature.parameters.push_back(type_name(program.type_of(function, parameter)));
  for (const mir::TypeId result : function.results) signature.results.push_back(type_name(result));
  return signature;
}

Signature Unit::signature_of(const mir::Function& caller, const mir::Instruction& call) const {
  if (call.op == mir::Op::Call) return signature_of(program.functions[call.callee]);
  Signature signature;
  for (const mir::Value operand : call.operands.first(call.operands.size() - 1))
    signature.parameters.push_back(type_name(program.type_of(caller, operand)));
  for (const mir::Value result : call.results) signature.results.push_back(type_name(program.type_of(caller, result)));
  return signature;
}

std::string Unit::result_type(const Signature& signature) {
  const std::vector<std::string_view>& results = signature.results;
  if (results.size() < 2) return std::string(results.empty() ? "void" : results.front());
  const std::string name = "xo_" + code_of(results);
  if (!defined_.insert(name).second) return name;
  std::string fields;
  for (size_t index = 0; index < results.size(); ++index) append(fields, results[index], " _", index, "; ");
  helpers.line("typedef struct { ", fields, "} ", name, ';');
  return name;
}

std::string Unit::function_type(const Signature& signature, std::string_view declarator, bool has_depth) {
  std::vector<std::string_view> parameters = signature.parameters;
  if (has_depth) parameters.emplace_back("int");
  return concat(result_type(signature), signature.results.size() > 2 ? " XO_WIDE " : " ", declarator, '(',
                parameters.empty() ? "void" : comma_separated(parameters), ')');
}

std::string Unit::call(const std::string& callee, const Signature& signature, bool has_depth,
                       std::vector<std::string> arguments) {
  if (has_depth) arguments.emplace_back("0");
  std::string made = concat(callee, '(', comma_separated(arguments), ')');
  if (!has_depth) return made;
  if (signature.results.empty()) return made + ", xo_finish()";
  const std::string type = result_type(signature);
  const std::string finish = "xo_finish_" + code_of(signature.results);
  if (defined_.insert(finish).second) {
    helpers.open("static inline ", type, ' ', finish, '(', type, " result) {");
    helpers.line("while (XO_RARELY(xo_pending != NULL)) result = ((", type, " (*)(void))xo_take_pending())();");
    helpers.line("return result;");
    helpers.close("}");
  }
  return concat(finish, '(', made, ')');
}

std::string Unit::deferral(const Signature& signature) {
  const std::string code = concat(code_of(signature.parameters), "_to_", code_of(signature.results));
  if (!defined_.insert("xo_defer_" + code).second) return "xo_defer_" + code;
  const std::string type = result_type(signature);
  const std::string saved = "xo_call_" + code;
  std::vector<std::string> parameters{function_type(signature, "(*callee)", true)};
  std::vector<std::string> arguments;
  std::string saves = concat(saved, ".callee = callee;");
  for (size_t index = 0; index < signature.parameters.size(); ++index) {
    parameters.push_back(concat(signature.parameters[index], " _", index));
    arguments.push_back(concat(saved, "._", index));
    append(saves, '\n', arguments.back(), " = _", index, ';');
  }
  arguments.emplace_back("0");
  helpers.line("static struct { ", join(parameters, "; ", std::identity()), "; } ", saved, ';');
  helpers.open("static ", type, " xo_resume_", code, "(void) {");
  helpers.line(signature.results.empty() ? "" : "return ", saved, ".callee(", comma_separated(arguments), ");");
  helpers.close("}");
  helpers.open("XO_COLD static ", type, " xo_defer_", code, '(', comma_separated(parameters), ") {");
  helpers.line(saves, "\nxo_pending = (xo_code)xo_resume_", code, ';');
  if (!signature.results.empty()) helpers.line("return (", type, "){0};");
  helpers.close("}");
  return "xo_defer_" + code;
}

std::string Unit::address(mir::Value value) const {
  const mir::Constant& source = program.constants[value];
  return source.value == 0 ? data[source.data] : concat("(const char*)", data[source.data], " + ", source.value);
}

std::string Unit::constant(mir::Value value) const {
  const mir::Constant& source = program.constants[value];
  if (source.is_blank) return "0";
  if (source.data) return concat("XO_ADDRESS(", address(value), ')');
  const NumberFormat& format = core::format_of(source.type);
  if (!format.is_float) {
    const uint64_t bits = static_cast<uint64_t>(source.value) << (64 - format.bits) >> (64 - format.bits);
    if (format.bits < 64) return concat(bits, 'u');
    return source.value < 0 && source.value != INT64_MIN ? concat("(-", -source.value, "ull)") : concat(bits, "ull");
  }
  const auto number = std::bit_cast<double>(source.value);
  std::string text = std::isinf(number) ? "__builtin_inf()" : "__builtin_nan(\"\")";
  if (std::isfinite(number)) text = decimal(std::abs(number));
  if (std::signbit(number)) text = concat("(-", text, ')');
  return format.bits == 32 ? "(float)" + text : text;
}

}  // namespace xo::source::c
