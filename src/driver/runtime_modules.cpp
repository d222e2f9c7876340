#include "driver/runtime_modules.hpp"

#include <algorithm>

namespace xo::driver {
namespace {

template <typename Form>
bool has_form(const auto& nodes) {
  return std::ranges::any_of(nodes, [](const auto& item) { return std::holds_alternative<Form>(item.node); });
}

}  // namespace

std::vector<std::string> runtime_modules(const Options& options) {
  std::vector<std::string> modules{"xo/internal/arithmetic", "xo/internal/heap", "xo/internal/text"};
  if (options.check_leaks) modules.emplace_back("xo/internal/leaks");
  return modules;
}

std::vector<std::string> implied_imports(const ast::Module& module) {
  std::vector<std::string> modules;
  if (has_form<ast::BitArray>(module.exprs) || has_form<ast::BitArray>(module.patterns))
    modules.emplace_back("xo/internal/bits");
  if (has_form<ast::Echo>(module.exprs)) modules.emplace_back("xo/internal/inspect");
  if (has_form<ast::Index>(module.exprs)) modules.emplace_back("xo/internal/list_index");
  return modules;
}

}  // namespace xo::driver
