// The listings of `ir --stage interface` and `ir --stage typed`, for a program without errors.
#pragma once

#include <string>

#include "check/program.hpp"

namespace xo::check {

// The module's public declarations in Gleam syntax, with every type written out and without bodies.
std::string print_interface(const Context& context, const project::Project& project, const Program& program,
                            ModuleId module);

// The outline of the syntax tree, with the type of each expression.
std::string print_typed(const Context& context, const project::Project& project, const Program& program,
                        ModuleId module);

enum class Detail : uint8_t { Interface, Everything };

// Either of those as one line of JSON, which docs/typed-ast.md describes.
std::string print_json(const Context& context, const project::Project& project, const Program& program, ModuleId module,
                       Detail detail);

}  // namespace xo::check
