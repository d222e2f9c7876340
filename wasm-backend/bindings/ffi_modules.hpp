// Writes what an FFI file finds when it imports a Gleam module.
#pragma once

#include <string>
#include <vector>

#include "core/interface.hpp"

namespace xo::wasm {

// The properties of a constructor's fields. One that has no label has its position.
std::vector<std::string> official_labels(const core::HostVariant& variant);

// The module's constructors, and a variable for each of its exports to scripts. Its `$link` sets those, from an array
// in the order of their names. `place` is where the text will be.
std::string write_module_script(const core::Interface& interface, const std::string& module, const std::string& place);

}  // namespace xo::wasm
