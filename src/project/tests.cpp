#include "project/tests.hpp"

#include <algorithm>
#include <functional>
#include <unordered_set>
#include <utility>

#include "base/text.hpp"
#include "project/entry.hpp"
#include "project/erlang.hpp"
#include "project/foreign_source.hpp"

namespace xo::project {
namespace {

class TestFinder {
 public:
  TestFinder(Context& context, const FileSystem& files, Project& project, const TestSearch& search)
      : context_(context),
        files_(files),
        project_(project),
        search_(search),
        uses_gleeunit_(runner_imports("gleeunit") || runner_calls_eunit()),
        finds_own_tests_(runner_imports("startest") || runner_imports("unitest")),
        is_for_erlang_(search.workspace == nullptr || search.workspace->config().target == ast::Target::Erlang) {}

  void run() {
    if (search_.runner) add_main();
    project_.test_modules.assign_range(search_.modules);
    if (!finds_own_tests_ || project_.tests.empty()) {
      for (const ModuleId id : search_.modules) add_functions(id);
    }
    if (uses_gleeunit_ && is_for_erlang_ && search_.workspace != nullptr && !project_.entry) add_erlang_tests();
    std::erase_if(project_.tests, [&](const Test& test) { return !test.name.contains(search_.filter); });
    if (!project_.tests.empty() || context_.diagnostics.has_errors()) return;
    const std::string message =
        search_.filter.empty() ? "there are no tests" : concat("no test's name contains `", search_.filter, '`');
    context_.diagnostics.report(Code::NoTests, {}, message).hint =
        "a test is a public function in `test/` whose name ends in `_test`, and goes by `module.function`";
  }

 private:
  // Whether directly or not.
  bool runner_imports(std::string_view name) const {
    return runner_leads_to(
        [&](const Module& module) { return context_.symbols[module.name] == name && module.origin != Origin::User; });
  }

  // As a runner does that is built on gleeunit's Erlang.
  bool runner_calls_eunit() const {
    const auto calls = [](const ast::Function& function) {
      const ast::External* external = erlang_external(function);
      return external != nullptr && (external->module == "eunit" || external->module == "gleeunit_ffi");
    };
    return runner_leads_to([&](const Module& module) { return std::ranges::any_of(module.syntax.functions, calls); });
  }

  bool runner_leads_to(const std::function<bool(const Module&)>& is_wanted) const {
    std::unordered_set<ModuleId> seen{ModuleId()};
    for (std::vector<ModuleId> pending{search_.runner}; !pending.empty();) {
      const ModuleId id = pending.back();
      pending.pop_back();
      if (!seen.insert(id).second) continue;
      const Module& module = project_.modules[id];
      if (is_wanted(module)) return true;
      pending.append_range(module.imports);
    }
    return false;
  }

  Test describe(Test::Kind kind, ModuleId id, size_t index) const {
    const Module& module = project_.modules[id];
    const ast::Function& function = module.syntax.functions[index];
    return {kind, concat(context_.symbols[module.name], '.', context_.symbols[function.name.symbol]),
            concat(module.relative_path, ':', context_.sources[module.syntax.file].line_of(function.span.begin)), id,
            static_cast<uint32_t>(index)};
  }

  void add_main() {
    const ast::Module& syntax = project_.modules[search_.runner].syntax;
    const std::optional<size_t> index = find_main(context_.symbols, syntax);
    if (!index || !syntax.functions[*index].parameters.empty()) return;
    Test main = describe(Test::Kind::Program, search_.runner, *index);
    if (uses_gleeunit_) {
      project_.test_main = std::move(main);
    } else if (search_.workspace != nullptr && std::ranges::contains(search_.modules, search_.runner)) {
      project_.tests.push_back(std::move(main));
    }
  }

  void add_functions(ModuleId id) {
    const std::vector<ast::Function>& functions = project_.modules[id].syntax.functions;
    for (size_t index = 0; index < functions.size(); ++index) {
      const ast::Function& function = functions[index];
      if (!function.is_public || !function.parameters.empty() || !function.name) continue;
      const std::string_view name = context_.symbols[function.name.symbol];
      if (name.ends_with("_test")) {
        project_.tests.push_back(describe(Test::Kind::Function, id, index));
      } else if (name.ends_with("_test_") && is_for_erlang_) {
        project_.tests.push_back(describe(Test::Kind::Generator, id, index));
      }
    }
  }

  void add_erlang_tests() {
    for (const auto& [module, file] : search_.workspace->erlang_files()) {
      if (file.folder != Folder::Test) continue;
      const std::string source = files_.read(search_.workspace->path_of(file)).value_or("");
      for (const std::string_view name : erlang_functions_without_parameters(source)) {
        if (!name.ends_with("_test") && !name.ends_with("_test_")) continue;
        const auto line = std::count(std::string_view(source).begin(), name.begin(), '\n') + 1;
        project_.tests.push_back({Test::Kind::Erlang, concat(module, '.', name), concat(file.path, ':', line)});
      }
    }
  }

  Context& context_;
  const FileSystem& files_;
  Project& project_;
  const TestSearch& search_;
  bool uses_gleeunit_;
  // Whether the runner's framework runs the `_test` functions itself.
  bool finds_own_tests_;
  // EUnit is Erlang's.
  bool is_for_erlang_;
};

}  // namespace

void select_tests(Context& context, const FileSystem& files, Project& project, const TestSearch& search) {
  TestFinder(context, files, project, search).run();
}

}  // namespace xo::project
