#include "wasm-backend/bindings/ffi.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "wasm-backend/bindings/javascript.hpp"

namespace xo::wasm {
namespace {

using Path = std::filesystem::path;

constexpr std::string_view prelude_file = "prelude.mjs";

bool is_relative(std::string_view specifier) {
  return specifier.starts_with("./") || specifier.starts_with("../");
}

std::string resolve(const Path& importer, std::string_view specifier) {
  return (importer.parent_path() / specifier).lexically_normal().generic_string();
}

// A relative import's module has been made relative to the root of the sources.
std::string file_of(const core::HostImport& import) {
  return resolve("app/", import.module);
}

std::string specifier_between(const Path& importer, const Path& imported) {
  return quote_url(imported.lexically_relative(importer.parent_path()).generic_string());
}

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
  return concat("\nexport class ", variant.name, " extends $CustomType {\n  constructor(", parameters,
                ") {\n    super();\n", assignments, "  }\n}\n", prefix, variant.name, " = (", parameters, ") => new ",
                variant.name, '(', parameters, ");\n", prefix, "is", variant.name, " = (value) => value instanceof ",
                variant.name, ";\n", accessors);
}

class FfiWriter {
 public:
  FfiWriter(const driver::Compilation& compilation, const Bindings& bindings)
      : compilation_(compilation), bindings_(bindings), modules_(bindings.interface.declared_types) {}

  std::vector<OutputFile> write() && {
    files_[std::string(prelude_file)] = host_file("ffi/prelude.js");
    for (const core::HostImport* import : bindings_.imports()) {
      if (import->style == core::Style::Official && is_relative(import->module)) copy_imported_file(*import);
    }
    while (!copied_.empty()) {
      auto [file, source] = copied_.back();
      copied_.pop_back();
      follow_imports(file, source);
    }
    for (const core::HostType& type : bindings_.interface.types) {
      if (type.style != core::Style::Official) continue;
      if (!type.variants.empty() && !type.name.empty()) add_module(type.module);
      if (type.form == core::Form::Converted) add_module("gleam/dict");
    }
    std::vector<OutputFile> files;
    files.reserve(files_.size());
    for (auto& [file, text] : files_) files.emplace_back(ffi_path(bindings_, file), std::move(text));
    return files;
  }

 private:
  void copy_imported_file(const core::HostImport& import) {
    const std::string file = file_of(import);
    const std::string source = resolve(compilation_.context.sources[import.location.file].path(), import.specifier);
    auto report = [&](const auto&... message) {
      compilation_.context.diagnostics.report(xo::Code::UnreadableFile, import.location, concat(message...));
    };
    if (file.starts_with("../")) return report('`', import.specifier, "` lies outside the program's directory");
    auto copied = copy(file, source);
    if (!copied && !generate(file)) report("cannot read `", source, "`: ", copied.error().reason);
  }

  std::expected<void, ReadError> copy(const std::string& file, const std::string& source) {
    if (files_.contains(file)) return {};
    return compilation_.files.read(source).transform([&](std::string text) {
      files_[file] = std::move(text);
      copied_.emplace_back(file, source);
    });
  }

  // What is not found is left for JavaScript to report, since it may only be mentioned in a comment.
  void follow_imports(const std::string& importer, const std::string& source) {
    for (std::string_view specifier : specifiers_in(files_[importer])) {
      const std::string file = resolve(importer, specifier);
      if (is_relative(specifier) && !file.starts_with("../") && !copy(file, resolve(source, specifier))) generate(file);
    }
  }

  // Adds `PACKAGE/MODULE.mjs`, whatever the package is called, if there is such a module.
  bool generate(const std::string& file) {
    if (!file.ends_with(".mjs") || !file.contains('/')) return false;
    std::string module = file.substr(file.find('/') + 1);
    module.resize(module.rfind('.'));
    if (module != "gleam" && module != "gleam/dict" && !modules_.contains(module)) return false;
    add_module(module);
    files_.try_emplace(file,
                       concat(generated_notice, "export * from ", specifier_between(file, module_file(module)), ";\n"));
    return true;
  }

  void add_module(const std::string& module) {
    const std::string file = module_file(module);
    if (files_.contains(file)) return;
    const std::string prelude = specifier_between(file, prelude_file);
    std::string& text = files_[file];
    if (module == "gleam/dict") {
      const std::string sibling = quote("./prelude.js");
      text = host_file("ffi/dict.js");
      text.replace(text.find(sibling), sibling.size(), prelude);
      return;
    }
    text = concat(generated_notice, "import { CustomType as $CustomType } from ", prelude, ";\n");
    for (const core::DeclaredType& type : modules_.at(module)) {
      for (const core::HostVariant& variant : type.variants) text += write_constructor(type, variant);
    }
  }

  const driver::Compilation& compilation_;
  const Bindings& bindings_;
  const std::map<std::string, std::vector<core::DeclaredType>>& modules_;
  std::map<std::string, std::string> files_;
  // The files whose imports are still to be followed, and where each came from.
  std::vector<std::pair<std::string, std::string>> copied_;
};

}  // namespace

bool has_ffi(const Bindings& bindings) {
  return std::ranges::contains(bindings.imports(), core::Style::Official, &core::HostImport::style);
}

std::string module_file(const std::string& module) {
  if (module == "gleam") return std::string(prelude_file);
  return concat(module.starts_with("gleam/") ? "gleam_stdlib/" : "app/", module, ".mjs");
}

std::string ffi_path(const Bindings& bindings, const std::string& file) {
  return concat(bindings.name, ".ffi/", file);
}

std::string ffi_specifier(const Bindings& bindings, const core::HostImport& import) {
  return is_relative(import.module) ? quote_url(ffi_path(bindings, file_of(import))) : quote(import.module);
}

std::vector<std::string> official_labels(const core::HostVariant& variant) {
  std::vector<std::string> labels = variant.labels;
  for (std::string& label : labels) {
    if (label == "then" || label == "constructor" || label == "prototype") label += '$';
  }
  return labels;
}

std::vector<OutputFile> write_ffi_files(const driver::Compilation& compilation, const Bindings& bindings) {
  return has_ffi(bindings) ? FfiWriter(compilation, bindings).write() : std::vector<OutputFile>();
}

}  // namespace xo::wasm
