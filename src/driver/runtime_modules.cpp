#include "driver/runtime_modules.hpp"

#include <algorithm>

#include "project/locate.hpp"

namespace xo::driver {
namespace {

template <typename Form>
bool has_form(const auto& nodes) {
  return std::ranges::any_of(nodes, [](const auto& item) { return std::holds_alternative<Form>(item.node); });
}

bool imports_from(const ast::Module& module, ast::Target target) {
  return std::ranges::any_of(module.functions, [&](const ast::Function& function) {
    return std::ranges::contains(function.attributes.externals, target, &ast::External::target);
  });
}

std::vector<std::string> implied_imports(const Symbols& symbols, const Options& options,
                                         const project::Project& project, project::ModuleId id) {
  const ast::Module& module = project.modules[id].syntax;
  const std::string_view name = symbols[project.modules[id].name];
  std::vector<std::string> modules;
  if (has_form<ast::BitArray>(module.exprs) || has_form<ast::BitArray>(module.patterns))
    modules.emplace_back("xo/internal/bits");
  if (has_form<ast::Echo>(module.exprs)) modules.emplace_back("xo/internal/inspect");
  if (has_form<ast::Index>(module.exprs)) modules.emplace_back("xo/internal/list_index");

  const bool has_ffi = options.javascript && imports_from(module, ast::Target::JavaScript);
  const bool has_imports = !project::is_internal_module(name) && imports_from(module, options.target);
  const bool has_exports = project.is_library && id == project.entry;
  if (has_ffi || has_imports || has_exports)
    modules.insert(modules.end(), {"xo/internal/message", "xo/internal/transfer"});
  // FFI files may import these, whether or not Gleam does.
  if (has_ffi) modules.insert(modules.end(), {"gleam/option", "gleam/order"});
  if (options.javascript && name == "gleam/dynamic") modules.emplace_back("xo/internal/foreign");
  return modules;
}

}  // namespace

project::LoadRequest load_request(const Symbols& symbols, const Options& options) {
  std::vector<std::string> modules{"xo/internal/arithmetic", "xo/internal/heap", "xo/internal/text"};
  if (options.check_leaks) modules.emplace_back("xo/internal/leaks");
  auto implied = [&](const project::Project& project, project::ModuleId id) {
    return implied_imports(symbols, options, project, id);
  };
  return {options.entry_path, options.search_path, modules, implied, options.target, options.library};
}

}  // namespace xo::driver
