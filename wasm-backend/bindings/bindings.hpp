// Writes the JavaScript around a module: its bindings, their types, the files that FFI code imports, and a game's page.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/interface.hpp"
#include "project/scripts.hpp"
#include "wasm-backend/bindings/host_files.hpp"
#include "wasm-backend/outputs.hpp"

namespace xo::wasm {

// What is left of a program's interface after optimisation.
struct Linkage {
  bool is_library = false;
  // Each is a module and a name.
  std::set<std::pair<std::string, std::string>> imports;
  // Those whose exceptions the module unwinds for.
  std::set<std::pair<std::string, std::string>> checked_imports;
  std::set<std::string> exports;
  bool needs_gc = false;
  // Whether its modules have the section `xo.frames`.
  bool has_frames = false;
  // Of a split build, in the order of instantiation: the name and the file of each module.
  std::vector<std::pair<std::string, std::string>> parts;
};

Linkage linkage_of(const mir::Program& program);

struct Bindings {
  const core::Interface& interface;
  Linkage linkage;
  // Of the files, without an extension.
  std::string name;
  // Whether they are for a game's page, which a browser loads as it is.
  bool is_page = false;
  bool int_as_number = false;

  std::vector<const core::HostImport*> imports() const;
  std::vector<const core::HostExport*> exports() const;
  // The name of an export in what `load` gives.
  std::string property(const core::HostExport& exported) const;
};

inline constexpr std::string_view generated_notice = project::generated_script_notice;

class FfiDirectory;

std::vector<OutputFile> write_bindings(const driver::Compilation& compilation, const Bindings& bindings);
std::vector<OutputFile> write_page(const driver::Compilation& compilation, const Bindings& bindings,
                                   std::string_view title);

// The ES module, and its TypeScript declarations. `ffi` is null if there are no `javascript` imports.
std::string write_script(const Bindings& bindings, FfiDirectory* ffi);
std::string write_declarations(const Bindings& bindings);

}  // namespace xo::wasm
