#include "driver/runtime_modules.hpp"

#include <algorithm>

#include "project/casts.hpp"
#include "project/erlang.hpp"
#include "project/locate.hpp"

namespace xo::driver {
namespace {

template <typename Form>
bool has_form(const auto& nodes) {
  return std::ranges::any_of(nodes, [](const auto& item) { return std::holds_alternative<Form>(item.node); });
}

// Whether the module may refer to another module's value of this name.
bool may_use(const Symbols& symbols, const ast::Module& module, std::string_view name) {
  const Symbol symbol = symbols.find(name);
  if (!symbol) return false;
  const auto is_it = [&](ast::Name each) { return each.symbol == symbol; };
  const auto is_access = [&](const ast::Expr& expr) {
    const auto* access = std::get_if<ast::FieldAccess>(&expr.node);
    return access && is_it(access->field);
  };
  const auto imports_it = [&](const ast::Import& import) {
    return std::ranges::any_of(import.names, is_it, &ast::ImportedName::name);
  };
  return std::ranges::any_of(module.exprs, is_access) || std::ranges::any_of(module.imports, imports_it);
}

bool imports_from(const ast::Module& module, ast::Target target) {
  return std::ranges::any_of(module.functions, [&](const ast::Function& function) {
    return std::ranges::contains(function.attributes.externals, target, &ast::External::target);
  });
}

// What values need to cross between the module and its host.
std::vector<std::string> imports_for_host(const Symbols& symbols, const Options& options,
                                          const project::Project& project, project::ModuleId id) {
  const ast::Module& module = project.modules[id].syntax;
  const std::string_view name = symbols[project.modules[id].name];
  std::vector<std::string> modules;
  const bool has_ffi = options.javascript && imports_from(module, ast::Target::JavaScript);
  const bool has_imports =
      !project::is_internal_module(name) && (imports_from(module, options.target) || !module.effects.empty());
  const bool has_exports = project.is_library && id == project.entry;
  if (!options.vm && (has_ffi || has_imports || has_exports))
    modules.insert(modules.end(), {"xo/internal/boundary/message", "xo/internal/boundary/transfer"});
  if (!options.vm && has_exports) modules.emplace_back("xo/internal/boundary/sharing");
  if (has_ffi || (options.javascript && name == "gleam/dynamic")) modules.emplace_back("xo/internal/boundary/foreign");
  return modules;
}

std::vector<std::string> implied_imports(const Symbols& symbols, const Options& options,
                                         const project::Project& project, project::ModuleId id) {
  const ast::Module& module = project.modules[id].syntax;
  const std::string_view name = symbols[project.modules[id].name];
  std::vector<std::string> modules;
  if (has_form<ast::BitArray>(module.exprs) || has_form<ast::BitArray>(module.patterns))
    modules.emplace_back("xo/internal/bits");
  if (has_form<ast::BitArray>(module.patterns)) modules.emplace_back("xo/internal/bits/bit_guards");
  if (std::ranges::any_of(project.tests, [&](const project::Test& test) {
        return test.module == id && test.kind == project::Test::Kind::Generator;
      }))
    modules.emplace_back("xo/internal/testing/eunit");
  if (has_form<ast::Echo>(module.exprs) || may_use(symbols, module, "debug"))
    modules.emplace_back("xo/internal/dynamic/inspect");
  const bool is_users_xo = module.dialect == ast::Dialect::Xo && project.modules[id].origin != project::Origin::Runtime;
  if (!options.gc && (is_users_xo || name == "xo/array")) modules.emplace_back("xo/internal/heap/cycles");
  if (has_form<ast::Index>(module.exprs)) modules.emplace_back("xo/internal/collection/list_index");
  if (std::ranges::any_of(module.functions,
                          [&](const auto& each) { return project::is_cast(each, options.javascript); }))
    modules.emplace_back("xo/internal/dynamic/cast");
  for (const ast::Function& function : module.functions) {
    const ast::External* external = project::erlang_external(function);
    if (const auto stand_in = external != nullptr ? project::stand_in_module(*external) : std::nullopt)
      modules.insert(modules.end(), {*stand_in, "xo/internal/dynamic/cast"});
  }
  modules.append_range(imports_for_host(symbols, options, project, id));
  return modules;
}

}  // namespace

project::LoadRequest load_request(const Symbols& symbols, const Options& options) {
  std::vector<std::string> modules{"xo/internal/number/arithmetic", "xo/internal/number/sized", "xo/internal/text"};
  if (!options.vm) modules.insert(modules.begin() + 1, "xo/internal/heap/cells");
  if (options.check_leaks) modules.emplace_back("xo/internal/heap/leaks");
  if (options.goal == project::Goal::Tests) modules.emplace_back("xo/internal/testing");
  auto implied = [&](const project::Project& project, project::ModuleId id) {
    return implied_imports(symbols, options, project, id);
  };
  return {.entry_path = options.entry_path,
          .search_path = options.search_path,
          .runtime_modules = modules,
          .implied_imports = implied,
          .target = options.target,
          .javascript = options.javascript,
          .library = options.library,
          .directory = options.project_directory,
          .goal = options.goal,
          .test_filter = options.test_filter};
}

core::LowerOptions lower_options(const Options& options) {
  return {.wrap_overflow = options.overflow == Overflow::Wrap,
          .check_leaks = options.check_leaks,
          .target = options.target,
          .javascript = options.javascript,
          .gc = options.gc,
          .split = options.split,
          .stands_alone = options.stands_alone || options.vm,
          .vm = options.vm};
}

}  // namespace xo::driver
