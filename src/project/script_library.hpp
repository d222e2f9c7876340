// Stands in for `gleam_stdlib.mjs`, the official standard library's own FFI file, which other FFI files import too.
#pragma once

#include <string>
#include <string_view>

#include "project/script_outline.hpp"

namespace xo::project {

inline constexpr std::string_view library_place = "gleam_stdlib/gleam_stdlib.mjs";

// A file for that place, with those of its exports that the import takes and that xo has.
std::string library_script(const ScriptImport& import);

}  // namespace xo::project
