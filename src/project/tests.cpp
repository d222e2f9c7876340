#include "project/tests.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "project/entry.hpp"

namespace xo::project {
namespace {

bool is_test(const Symbols& symbols, const ast::Function& function) {
  return function.is_public && function.parameters.empty() && function.name &&
         symbols[function.name.symbol].ends_with("_test");
}

// `gleam test` only runs a `main`. It counts as a test if it does more than call gleeunit, or if it has a framework of
// its own and there are no other tests.
bool main_is_test(const Symbols& symbols, const ast::Module& module, const ast::Function& main, bool has_tests) {
  const auto is_gleeunit = [&](const ast::Import& import) { return symbols[import.path.symbol] == "gleeunit"; };
  if (!main.body || !main.parameters.empty()) return false;
  if (std::ranges::none_of(module.imports, is_gleeunit)) return !has_tests;
  const auto* body = std::get_if<ast::Block>(&module.exprs[main.body].node);
  return body && body->statements.size() > 1;
}

}  // namespace

std::string name_of(const Symbols& symbols, const Project& project, Test test) {
  const Module& module = project.modules[test.module];
  return concat(symbols[module.name], '.', symbols[module.syntax.functions[test.index].name.symbol]);
}

void select_tests(Context& context, Project& project, std::span<const ModuleId> modules, ModuleId runner,
                  std::string_view filter) {
  const Symbols& symbols = context.symbols;
  std::vector<Test>& tests = project.tests;
  for (const ModuleId id : modules) {
    const std::vector<ast::Function>& functions = project.modules[id].syntax.functions;
    for (uint32_t index = 0; index < functions.size(); ++index) {
      if (is_test(symbols, functions[index])) tests.push_back({id, index});
    }
  }
  const bool has_tests = !tests.empty();
  std::erase_if(tests, [&](Test test) { return !name_of(symbols, project, test).contains(filter); });
  if (tests.empty() && !filter.empty() && !context.diagnostics.has_errors()) {
    context.diagnostics.report(Code::NoTests, {}, concat("no test's name contains `", filter, '`')).hint =
        "a test is a public function whose name ends in `_test`, and goes by `module.function`";
  }
  if (!runner) return;
  const ast::Module& syntax = project.modules[runner].syntax;
  // It may prepare for the others, so it comes first whatever the filter.
  if (const auto main = find_main(symbols, syntax);
      main && main_is_test(symbols, syntax, syntax.functions[*main], has_tests))
    tests.insert(tests.begin(), {runner, static_cast<uint32_t>(*main)});
}

}  // namespace xo::project
