#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "repl/growing_program.hpp"

namespace xo::repl {

// Of `name`, `module.name` or `module`. The module need not have been imported: then an entry at `path` loads it.
std::optional<std::string> documentation_of(GrowingProgram& program, std::string_view name, const std::string& path);

}  // namespace xo::repl
