#include "wasm-backend/bindings/ffi_modules.hpp"

#include <algorithm>
#include <functional>

#include "base/text.hpp"
#include "project/scripts.hpp"
#include "wasm-backend/bindings/bindings.hpp"
#include "wasm-backend/bindings/javascript.hpp"

namespace xo::wasm {
namespace {

std::string write_constructor(const core::DeclaredType& type, const core::HostVariant& variant) {
  const std::vector<std::string> labels = official_labels(variant);
  const std::string prefix = concat("export const ", type.name, '$');
  std::string parameters;
  std::string assignments;
  std::string accessors;
  for (size_t index = 0; index < labels.size(); ++index) {
    std::string field = concat('[', field_key(labels, index), ']');
    append(parameters, index == 0 ? "$" : ", $", index);
    append(assignments, "    this", field, " = $", index, ";\n");
    auto add_accessor = [&](const auto&... name) {
      append(accessors, prefix, name..., " = (value) => value", field, ";\n");
    };
    add_accessor(variant.name, '$', index);
    const std::string& label = variant.labels[index];
    if (label.empty()) continue;
    add_accessor(variant.name, '$', label);
    auto shares_it = [&](const core::HostVariant& other) { return std::ranges::contains(other.labels, label); };
    if (&variant == type.variants.data() && std::ranges::all_of(type.variants, shares_it)) add_accessor(label);
  }
  std::string made = concat("new ", variant.name, '(', parameters, ')');
  if (labels.empty()) {
    append(accessors, prefix, variant.name, "$const = /* @__PURE__ */ ", made, ";\n");
    made = concat(type.name, '$', variant.name, "$const");
  }
  return concat("\nexport class ", variant.name, " extends $CustomType {\n  constructor(", parameters,
                ") {\n    super();\n", assignments, "  }\n}\n", prefix, variant.name, " = (", parameters, ") => ", made,
                ";\n", prefix, "is", variant.name, " = (value) => value instanceof ", variant.name, ";\n", accessors);
}

std::string write_variables(const std::map<std::string, core::ScriptExport>& exports) {
  std::string names;
  for (const auto& [name, exported] : exports) {
    if (exported.refusal.empty()) append(names, names.empty() ? "" : ", ", name);
  }
  return concat(names.empty() ? "" : concat("\nexport let ", names, ';'), "\nexport function $link($values) {\n  [",
                names, "] = $values;\n}\n");
}

}  // namespace

std::vector<std::string> official_labels(const core::HostVariant& variant) {
  std::vector<std::string> labels = variant.labels;
  for (std::string& label : labels) label = ffi::property_of(label);
  return labels;
}

std::string write_module_script(const core::Interface& interface, const std::string& module, const std::string& place) {
  const auto from = [&](std::string_view supplied) {
    return concat(" from ", quote(url_between(place, std::string(supplied))), ";\n");
  };
  std::string text = concat(generated_notice, "import { CustomType as $CustomType }", from(project::prelude_place));
  if (module == "gleam/dict") {
    append(text, "export { ", join(project::supplied_dict_functions, ", ", std::identity()), ", Dict }",
           from(project::dict_place));
  } else if (const auto types = interface.declared_types.find(module); types != interface.declared_types.end()) {
    for (const core::DeclaredType& type : types->second) {
      for (const core::HostVariant& variant : type.variants) text += write_constructor(type, variant);
    }
  }
  const auto exports = interface.script_exports.find(module);
  return exports == interface.script_exports.end() ? text : text + write_variables(exports->second);
}

}  // namespace xo::wasm
