// Lays out the files of `javascript` imports as the official compiler would, so that their own imports resolve.
//
//   NAME.ffi/index.mjs                       all that the bindings import
//   NAME.ffi/prelude.mjs                     the built-in types
//   NAME.ffi/app/ffi.mjs                     a copy of the file of the package `app`
//   NAME.ffi/gleam_http/gleam/http.mjs       a module's constructors, and a variable for each function that is imported
//   NAME.ffi/late.mjs                        the files that import such functions
//
// A file may call a Gleam function while it is being loaded. So the bindings instantiate the module and set those
// variables before they load a *late* file.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "ffi/layout.hpp"
#include "wasm-backend/bindings/bindings.hpp"

namespace xo::wasm {

bool has_ffi(const Bindings& bindings);

class FfiDirectory {
 public:
  explicit FfiDirectory(const Bindings& bindings);

  // These add to what the bindings import. The first gives an expression for the function.
  std::string import_function(const core::HostImport& import);
  void import_module(const std::string& variable, const std::string& module);
  void import_place(const std::string& variable, const std::string& place);

  // The statement that imports it all, which belongs inside `load` if it is deferred. A page then shows what goes
  // wrong.
  std::string import_statement() const;
  bool is_deferred() const { return bindings_.is_page || !late_.empty(); }
  // The statement that loads the late files, if there are any.
  std::string late_statement() const;

  // Reports each fault that would keep a file from loading.
  std::vector<OutputFile> write(Context& context);

 private:
  void find_late_files();
  bool is_late(const project::ScriptLink& link) const;
  void report_faults(Context& context, const std::map<std::string, std::string>& files) const;
  std::string export_statement(const core::HostImport& import) const;
  void add_indexes(std::map<std::string, std::string>& files) const;

  const Bindings& bindings_;
  const project::Scripts& scripts_;
  ffi::Layout layout_;
  std::set<project::ScriptId> late_;
  // What the bindings import, and the statements that export it.
  std::vector<std::string> variables_;
  std::string index_;
  std::set<std::string> modules_;
};

}  // namespace xo::wasm
