// Lays out the files of `javascript` imports as the official compiler would, so that their own imports resolve.
//
//   NAME.ffi/prelude.mjs                     the built-in types
//   NAME.ffi/app/ffi.mjs                     a copy of the program's file
//   NAME.ffi/app/gleam.mjs, shapes.mjs       the built-in types again, and a module's constructors
//   NAME.ffi/gleam_stdlib/gleam/option.mjs
#pragma once

#include <string>
#include <vector>

#include "wasm-backend/bindings/bindings.hpp"

namespace xo::wasm {

bool has_ffi(const Bindings& bindings);

// Where a Gleam module's constructors are, within the directory. The prelude is `gleam`.
std::string module_file(const std::string& module);

// From the bindings to a file within the directory.
std::string ffi_path(const Bindings& bindings, const std::string& file);

// The literal with which the bindings import a function.
std::string ffi_specifier(const Bindings& bindings, const core::HostImport& import);

// The properties of a constructor's fields. One that has no label has its position.
std::vector<std::string> official_labels(const core::HostVariant& variant);

std::vector<OutputFile> write_ffi_files(const driver::Compilation& compilation, const Bindings& bindings);

}  // namespace xo::wasm
