// Whether an entry module is a command or a library.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "base/symbols.hpp"
#include "syntax/ast.hpp"

namespace xo::project {

// A library exports the functions of these names, public or not.
inline constexpr std::array<std::string_view, 3> game_hooks{"init", "update", "draw"};

bool is_game_hook(std::string_view name);

// The index of a `.gleam` module's `pub fn main`.
std::optional<size_t> find_main(const Symbols& symbols, const ast::Module& module);

// Whether the module has a `main`, or statements other than `let`.
bool is_command(const Symbols& symbols, const ast::Module& module);

}  // namespace xo::project
