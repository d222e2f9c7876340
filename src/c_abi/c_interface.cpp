#include "c_abi/c_interface.hpp"

#include <algorithm>
#include <filesystem>

#include "base/text.hpp"
#include "c_abi/c_types.hpp"
#include "c_abi/system_libraries.hpp"
#include "mir/ir.hpp"

namespace xo::c_abi {
namespace {

core::HostFunction signature_of(const core::HostType& type, std::string name) {
  core::HostFunction function{std::move(name), {}, {type.parts.begin(), type.parts.end() - 1}, type.parts.back()};
  for (size_t index = 1; index < type.parts.size(); ++index)
    function.parameter_names.push_back(concat("argument", index));
  return function;
}

}  // namespace

CInterface::CInterface(const core::Interface& interface, const mir::Program& program, std::string_view name)
    : interface_(interface), program_(program), prefix_(c_identifier(name) + '_') {
  for (const mir::Function& function : program.functions) {
    const std::optional<core::Import>& import = function.info.import;
    if (function.is_live() && import) live_imports_.emplace(import->module, import->name);
  }
  for (const mir::Export& exported : program.exports)
    export_symbols_[exported.name] = new_symbol(prefix_ + exported.name);
  for (const core::HostExport& exported : interface.exports) add_export({{}, exported, exported.documentation});

  const std::string support(core::support_module);
  for (const core::HostImport& import : interface.imports) {
    if (!import.is_c) add_import(import.module, import.name, {concat(import.module, '_', import.name), import});
  }
  for (auto [own, symbol] : {std::pair{"retain", "Retain"}, {"release", "Release"}, {"equal", "Equal"}})
    import_symbols_[{support, own}] = concat(prefix_, "xoHost", symbol);
  for (const core::HostType& type : interface.types) {
    if (type.form != core::Form::Function) continue;
    add_export({{}, signature_of(type, type.caller_export), " Calls a function that the library gave.", true});
    add_import(support, type.caller_import,
               {concat(prefix_, "xoHostCall ", type.text), signature_of(type, type.caller_import),
                " Calls a function that the host gave, and releases this handle on it.", true});
  }
}

std::string CInterface::new_symbol(const std::string& wanted) {
  std::string symbol = c_identifier(wanted);
  while (!symbols_.insert(symbol).second) symbol += '_';
  return symbol;
}

bool CInterface::is_imported(std::string_view module, const std::string& name) const {
  return live_imports_.contains({std::string(module), name});
}

void CInterface::add_export(Declaration declaration) {
  const core::HostFunction& function = declaration.function;
  if (!export_symbols_.contains(function.name)) return;
  declaration.symbol = export_symbol(function.name);
  if (interface_.types[function.result].form == core::Form::Bool) bool_results_.insert(function.name);
  exports_.push_back(std::move(declaration));
}

void CInterface::add_import(const std::string& module, const std::string& name, Declaration declaration) {
  if (!is_imported(module, name) || import_symbols_.contains({module, name})) return;
  declaration.symbol = import_symbols_[{module, name}] = new_symbol(declaration.symbol);
  imports_.push_back(std::move(declaration));
}

// A library prints through its host's stdio, and has a heap of its own.
std::string CInterface::import_symbol(const std::string& module, const std::string& name) const {
  if (auto found = import_symbols_.find({module, name}); found != import_symbols_.end()) return found->second;
  if (module != core::runtime_library || !program_.is_library) return name;
  if (name == "xo_write") return "xo_write_to_stdio";
  if (name == "xo_exit") return "exit";
  return name == "xo_claim" ? "xo_claim_in_library" : name;
}

bool CInterface::is_runtime(const std::string& module) {
  return module == core::runtime_library;
}

std::vector<std::string> CInterface::libraries(const Sources& sources) const {
  std::vector<std::string> found;
  for (const core::HostImport& import : interface_.imports) {
    std::filesystem::path library = import.module;
    if (import.module.contains('/'))
      library = "." / std::filesystem::path(sources[import.location.file].path()).parent_path() / library;
    if (import.is_c && !library.empty() && !std::ranges::contains(found, library.string())) found.push_back(library);
  }
  for (const mir::Function& function : program_.functions) {
    const bool is_service =
        function.info.import && is_runtime(function.info.import->module) && library_of(function.info.import->name);
    if (is_service) found.push_back(function.info.import->name);
  }
  return found;
}

}  // namespace xo::c_abi
