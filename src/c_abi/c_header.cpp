// Writes a library's header. Names of parameters are in comments, where no keyword or macro can clash with them.
#include <algorithm>
#include <ranges>

#include "base/text.hpp"
#include "c_abi/c_interface.hpp"
#include "c_abi/c_types.hpp"
#include "mir/ir.hpp"

namespace xo::c_abi {
namespace {

using core::Form;

constexpr std::string_view opening = R"(//
// Each function that gives an `int` gives 0, or 1 after a failure. Only one thread may use the library at a time.
// Arguments are copied. The bytes of a result stay valid until the next call, and are not followed by a zero.
// A function whose name ends in `_typed` has structs in place of messages. It gives 2 if it cannot convert one.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
)";

// These need only <stddef.h>. Any other header would settle the C library's features before a source could ask for
// some.
constexpr std::string_view shared_types = R"(
#ifndef XO_TYPES_V1
#define XO_TYPES_V1
typedef struct {
  const char* data;
  size_t size;
} xo_text;
typedef struct {
  const unsigned char* data;
  size_t size;
} xo_bytes;
typedef unsigned int xo_handle;
#endif
)";

// A backslash at the end of a line would take the next line into the comment.
std::string comment(std::string_view documentation) {
  std::string text;
  while (documentation.ends_with('\n')) documentation.remove_suffix(1);
  for (auto range : std::views::split(documentation, '\n')) {
    std::string_view line(range);
    line = line.substr(0, line.find_last_not_of(" \t") + 1);
    append(text, "//", line.empty() || line.starts_with(' ') ? "" : " ", line,
           line.ends_with('\\') || line.ends_with("?\?/") ? " .\n" : "\n");
  }
  return text;
}

// Each has a guard of its own, because another header may have some of them.
std::string declare_array(const NumberFormat& format, std::string_view element) {
  if (format.name == "U8") return "";
  const std::string guard = concat("XO_", format.name, "_ARRAY_V1\n");
  return concat("\n#ifndef ", guard, "#define ", guard, "typedef struct {\n  const ", element,
                "* data;\n  size_t size;\n} ", c_array_type(format), ";\n#endif\n");
}

std::string declare_arrays(const core::Interface& interface) {
  std::string text;
  for (const NumberFormat& format : public_number_formats) {
    const auto is_array = [&](const core::HostType& type) {
      return type.form == Form::Numbers && type.format == &format;
    };
    if (std::ranges::any_of(interface.types, is_array)) text += declare_array(format, c_number_type(format));
  }
  return text;
}

std::string parameter_list(const std::vector<std::string>& parameters) {
  return parameters.empty() ? "(void)" : concat('(', join(parameters, ", ", std::identity()), ')');
}

}  // namespace

std::string types_header() {
  std::string text = concat(generated_notice, "#include <stddef.h>\n", shared_types);
  for (const NumberFormat& format : public_number_formats) {
    const std::string built_in = concat(format.is_signed ? "__INT" : "__UINT", format.bits, "_TYPE__");
    text += declare_array(format, format.is_float ? c_number_type(format) : built_in);
  }
  return text;
}

std::string CInterface::type_of(core::HostTypeId type) const {
  return c_passed_type(interface_.types[type]);
}

std::vector<std::string> CInterface::parameters_of(const Declaration& declaration) const {
  std::vector<std::string> parameters;
  if (declaration.takes_handle) parameters.emplace_back("xo_handle /* function */");
  for (size_t index = 0; index < declaration.function.parameters.size(); ++index) {
    const core::HostTypeId id = declaration.function.parameters[index];
    const std::string note =
        concat(" /* ", declaration.function.parameter_names[index], ": ", interface_.types[id].text, " */");
    const std::string type = type_of(id);
    if (interface_.types[id].form == Form::Numbers) {
      parameters.push_back(concat("const ", c_number_type(*interface_.types[id].format), '*', note, ", size_t"));
    } else if (type == "xo_text" || type == "xo_bytes") {
      parameters.push_back(concat(type == "xo_text" ? "const char*" : "const uint8_t*", note, ", size_t"));
    } else if (type != "void") {
      parameters.push_back(type + note);
    }
  }
  return parameters;
}

std::string CInterface::declare_export(const Declaration& declaration) const {
  const core::HostTypeId result = declaration.function.result;
  const std::string text = concat('\n', comment(declaration.documentation));
  if (std::ranges::find(program_.exports, declaration.function.name, &mir::Export::name)->global)
    return concat(text, "extern const ", type_of(result), ' ', declaration.symbol, ";\n");
  std::vector<std::string> parameters = parameters_of(declaration);
  if (interface_.types[result].form != Form::Nil)
    parameters.push_back(concat(type_of(result), "* /* result: ", interface_.types[result].text, " */"));
  return concat(text, "int ", declaration.symbol, parameter_list(parameters), ";\n");
}

std::string CInterface::declare_import(const Declaration& declaration) const {
  return concat(comment(declaration.documentation), type_of(declaration.function.result), ' ', declaration.symbol,
                parameter_list(parameters_of(declaration)), ";\n");
}

std::string CInterface::declare_support() const {
  std::string text =
      concat("\n// The place and the message of the last failure.\nconst char* ", failure_symbol(), "(void);\n");
  auto declare = [&](std::string_view name, std::string_view parameters) {
    if (export_symbols_.contains(std::string(name))) append(text, "int ", prefix_, name, parameters, ";\n");
  };
  declare(core::release_export, "(xo_handle)");
  declare(core::run_export, "(int32_t* /* result: milliseconds until the next call is due, or -1 */)");
  declare(core::snapshot_export, "(xo_bytes* /* result */)");
  declare(core::restore_export, "(const uint8_t* /* snapshot */, size_t)");

  std::string imports = join(imports_, "", [&](const Declaration& import) { return declare_import(import); });
  if (is_imported(core::support_module, "retain")) append(imports, "xo_handle ", prefix_, "xoHostRetain(xo_handle);\n");
  if (is_imported(core::support_module, "release")) append(imports, "void ", prefix_, "xoHostRelease(xo_handle);\n");
  if (is_imported(core::support_module, "equal"))
    append(imports, "uint32_t ", prefix_, "xoHostEqual(xo_handle, xo_handle);\n");
  if (imports.empty()) return text;
  return concat(text, "\n// The host defines these. It needs those named xoHost only if it passes values of its own.\n",
                imports);
}

// The same call with structs in place of messages, if it has any.
std::string CInterface::wrap_export(const Declaration& declaration, CTypes& types) const {
  const core::HostFunction& function = declaration.function;
  const auto is_message = [&](core::HostTypeId id) { return interface_.types[id].passing == core::Passing::Message; };
  const auto is_struct = [&](core::HostTypeId id) { return is_message(id) && types.name_of(id) != "void"; };
  if (!is_struct(function.result) && std::ranges::none_of(function.parameters, is_struct)) return "";
  std::vector<std::string> parameters{"xo_arena* arena"};
  std::vector<std::string> arguments;
  std::string body;
  if (declaration.takes_handle) {
    parameters.emplace_back("xo_handle function");
    arguments.emplace_back("function");
  }
  for (size_t index = 0; index < function.parameters.size(); ++index) {
    const core::HostTypeId id = function.parameters[index];
    const std::string name = concat("xo_", index + 1);
    const std::string note = concat(name, " /* ", function.parameter_names[index], " */");
    if (is_struct(id)) {
      parameters.push_back(concat("const ", types.name_of(id), "* ", note));
      append(body, "  xo_bytes ", name, "_message;\n  if (!", types.encoder_of(id), "(arena, ", name, ", &", name,
             "_message)) return 2;\n");
      arguments.push_back(concat(name, "_message.data, ", name, "_message.size"));
    } else if (is_message(id)) {
      arguments.emplace_back("NULL, 0");
    } else if (type_of(id) != "void") {
      parameters.push_back(concat(type_of(id), ' ', note));
      const bool is_row = interface_.types[id].passing == core::Passing::Bytes;
      arguments.push_back(is_row ? concat(name, ".data, ", name, ".size") : name);
    }
  }
  const auto call = [&] { return concat(declaration.symbol, '(', join(arguments, ", ", std::identity()), ')'); };
  if (is_struct(function.result)) {
    parameters.push_back(concat(types.name_of(function.result), "* result"));
    arguments.emplace_back("&message");
    append(body, "  xo_bytes message;\n  if (", call(), " != 0) return 1;\n  return !result || ",
           types.decoder_of(function.result), "(arena, message, result) ? 0 : 2;\n");
  } else {
    if (is_message(function.result)) {
      arguments.emplace_back("NULL");
    } else if (type_of(function.result) != "void") {
      parameters.push_back(concat(type_of(function.result), "* result"));
      arguments.emplace_back("result");
    }
    append(body, "  return ", call(), ";\n");
  }
  return concat("static inline int ", types.new_name(declaration.symbol + "_typed"), parameter_list(parameters), " {\n",
                body, "}\n");
}

std::string CInterface::header() const {
  std::vector<core::HostTypeId> passed;
  for (const auto* declarations : {&exports_, &imports_}) {
    for (const Declaration& each : *declarations) {
      passed.append_range(each.function.parameters);
      passed.push_back(each.function.result);
    }
  }
  CTypes types(interface_, prefix_, symbols_, passed);
  const std::string exports =
      join(exports_, "", [&](const Declaration& each) { return declare_export(each) + wrap_export(each, types); });
  return concat(generated_notice, opening, shared_types, types.support(),
                "\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n", declare_arrays(interface_), types.declarations(),
                exports, declare_support(), "\n#ifdef __cplusplus\n}\n#endif\n");
}

}  // namespace xo::c_abi
