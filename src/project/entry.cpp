#include "project/entry.hpp"

#include <algorithm>

namespace xo::project {

bool is_game_hook(std::string_view name) {
  return std::ranges::contains(game_hooks, name);
}

std::optional<size_t> find_main(const Symbols& symbols, const ast::Module& module) {
  auto found = std::ranges::find_if(module.functions, [&](const ast::Function& function) {
    return function.is_public && function.name.symbol && symbols[function.name.symbol] == "main";
  });
  if (module.dialect != ast::Dialect::Gleam || found == module.functions.end()) return std::nullopt;
  return found - module.functions.begin();
}

bool is_command(const Symbols& symbols, const ast::Module& module) {
  auto does_work = [&](ast::ExprId statement) {
    return !std::holds_alternative<ast::Let>(module.exprs[statement].node);
  };
  return find_main(symbols, module) || std::ranges::any_of(module.statements, does_work);
}

}  // namespace xo::project
