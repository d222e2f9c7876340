// The modules of the runtime that generated code calls. Each costs time to check, so it is loaded only if needed.
#pragma once

#include <string>
#include <vector>

#include "driver/options.hpp"
#include "syntax/ast.hpp"

namespace xo::driver {

// Those that every program needs.
std::vector<std::string> runtime_modules(const Options& options);

// Those that a module needs for the forms that it uses.
std::vector<std::string> implied_imports(const ast::Module& module);

}  // namespace xo::driver
