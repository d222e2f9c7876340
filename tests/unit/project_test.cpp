#include "project/project.hpp"

#include <catch2/catch_test_macros.hpp>
#include <map>

#include "base/text.hpp"
#include "project/locate.hpp"
#include "project/paths.hpp"
#include "project/runtime_files.hpp"

using namespace xo;

namespace {

using Files = std::map<std::string, std::string>;

// A file with this text cannot be read.
constexpr const char* forbidden = "<forbidden>";

struct Loaded : FileSystem {
  explicit Loaded(Files given, const project::LoadRequest& request = {"app/main.gleam"})
      : files(std::move(given)), project(project::load(context, *this, request)) {}

  std::expected<std::string, ReadError> read(const std::string& path) const override {
    auto found = files.find(path);
    if (found == files.end()) return std::unexpected(ReadError{true, "No such file"});
    if (found->second == forbidden) return std::unexpected(ReadError{false, "Permission denied"});
    return found->second;
  }

  // Each of the user's modules as `name:relative_path:shown_path`, in order.
  std::string user_modules() const {
    std::string out;
    for (const project::Module& module : project.value().modules) {
      if (module.origin != project::Origin::User) continue;
      append(out, out.empty() ? "" : " ", context.symbols[module.name], ':', module.relative_path, ':',
             context.sources[module.syntax.file].path());
    }
    return out;
  }
  std::string codes() const {
    return join(context.diagnostics.all(), " ", [](const Diagnostic& diagnostic) { return name_of(diagnostic.code); });
  }
  const Diagnostic& first() const { return context.diagnostics.all().at(0); }
  const project::Module& entry() const { return project.value().modules[project->entry]; }
  const project::Module& imported(size_t index) const { return project.value().modules[entry().imports.at(index)]; }

  Files files;
  Context context;
  std::optional<project::Project> project;
};

}  // namespace

TEST_CASE("only imported modules are loaded, once each, before their importers", "[project]") {
  Loaded loaded({{"app/main.gleam", "import a import lib/b"},
                 {"app/a.gleam", "import lib/b"},
                 {"app/lib/b.xo", "let mut count = 0"},
                 {"app/unused.gleam", "("}});
  CHECK(loaded.codes().empty());
  CHECK(loaded.user_modules() == "lib/b:lib/b.xo:app/lib/b.xo a:a.gleam:app/a.gleam main:main.gleam:app/main.gleam");
  CHECK(loaded.imported(0).imports.at(0) == loaded.entry().imports.at(1));
}

TEST_CASE("the runtime comes first, then the entry's directory, then the search path", "[project]") {
  Loaded loaded({{"main.gleam", "import gleam/order import gleam/json import a import b"},
                 {"gleam/order.gleam", "("},
                 {"gleam/json.gleam", ""},
                 {"a.gleam", ""},
                 {"one/a.gleam", "("},
                 {"one/b.gleam", ""},
                 {"two/b.gleam", "("}},
                {.entry_path = "main.gleam", .search_path = {"one", "two/"}});
  CHECK(loaded.codes().empty());
  CHECK(loaded.imported(0).origin == project::Origin::Runtime);
  CHECK(loaded.user_modules() ==
        "gleam/json:gleam/json.gleam:gleam/json.gleam a:a.gleam:a.gleam b:b.gleam:one/b.gleam "
        "main:main.gleam:main.gleam");
}

TEST_CASE("every module of the runtime loads cleanly on request", "[project]") {
  Loaded loaded({{"main.xo", ""}}, {"main.xo"});
  size_t count = 0;
  for (const project::RuntimeFile& file : project::runtime_files()) {
    // That one imports a package, with which tests/components loads it.
    if (!project::dialect_of(file.path) || file.path == "xo/internal/component/serve_gleam.xo") continue;
    ++count;
    project::load_runtime_module(loaded.context, loaded, ast::Target::Wasm, loaded.project.value(),
                                 file.path.substr(0, file.path.rfind('.')));
  }
  CHECK(loaded.codes().empty());
  CHECK(loaded.project.value().modules.size() == count + 1);
}

TEST_CASE("the entry may have any name", "[project]") {
  CHECK(Loaded({{"my dir/é v1.2.xo", ""}}, {"my dir/é v1.2.xo"}).user_modules() == "é v1.2:é v1.2.xo:my dir/é v1.2.xo");
  Loaded prelude({{"gleam.gleam", "import gleam"}}, {"gleam.gleam"});
  CHECK(prelude.codes().empty());
  CHECK(!prelude.entry().imports.at(0));
  Loaded order({{"gleam/order.gleam", "import gleam/order"}}, {"gleam/order.gleam"});
  CHECK(order.codes().empty());
  CHECK(order.imported(0).origin == project::Origin::Runtime);
}

TEST_CASE("what is for another target is dropped", "[project]") {
  Loaded loaded({{"app/main.gleam",
                  "@target(javascript) import missing\n"
                  "@target(javascript) type A @target(javascript) type B = A @target(javascript) const c = 1\n"
                  "@target(javascript) fn f() {} @target(erlang) pub fn f() {}"}});
  CHECK(loaded.codes().empty());
  const ast::Module& syntax = loaded.entry().syntax;
  CHECK(syntax.imports.size() + syntax.types.size() + syntax.aliases.size() + syntax.constants.size() == 0);
  REQUIRE(syntax.functions.size() == 1);
  CHECK(syntax.functions.front().is_public);
}

TEST_CASE("an entry that cannot be used gives no project", "[project]") {
  Loaded missing({});
  CHECK(!missing.project);
  CHECK(missing.codes() == "unreadable-file");
  CHECK(missing.first().message == "cannot read `app/main.gleam`: No such file");
  CHECK(Loaded({{"notes.txt", ""}}, {"notes.txt"}).codes() == "not-a-source-file");
}

TEST_CASE("a file's size is limited", "[project]") {
  CHECK(Loaded({{"app/main.gleam", std::string(project::file_size_limit, ' ')}}).codes().empty());
  CHECK(Loaded({{"app/main.gleam", std::string(project::file_size_limit + 1, ' ')}}).codes() == "file-too-large");
}

TEST_CASE("loading goes on after a faulty import", "[project]") {
  Loaded loaded({{"app/main.gleam",
                  "import gleam/io import missing import locked import both import xo/internal/primitive import good"},
                 {"app/locked.gleam", forbidden},
                 {"app/both.gleam", ""},
                 {"app/both.xo", ""},
                 {"app/good.gleam", ""}},
                {.entry_path = "app/main.gleam", .search_path = {"lib"}});
  CHECK(loaded.codes() == "module-not-found unreadable-file ambiguous-module internal-module");
  CHECK(loaded.first().notes.at(0).ends_with(
      "app/missing.gleam\n  app/missing.xo\n  lib/missing.gleam\n  lib/missing.xo"));
  CHECK(join(loaded.entry().imports, "", [](project::ModuleId id) { return id ? 'y' : 'n'; }) == "ynnnny");
}

TEST_CASE("a missing module suggests a standard one", "[project]") {
  auto hint = [](std::string_view name) { return Loaded({{"app/main.gleam", concat("import ", name)}}).first().hint; };
  CHECK(hint("gleam/lsit") == "did you mean `gleam/list`?");
  CHECK(hint("glem/list") == "did you mean `gleam/list`?");
  CHECK(hint("list") == "did you mean `gleam/list`?");
  CHECK(hint("gleam/decode") == "did you mean `gleam/dynamic/decode`?");
  CHECK(!hint("gleam/http").contains("did you mean"));
  CHECK(!hint("primitive").contains("did you mean"));
}

TEST_CASE("a cycle is one error that shows it", "[project]") {
  Loaded loaded({{"app/main.gleam", "import a"},
                 {"app/a.gleam", "import b"},
                 {"app/b.gleam", "import c"},
                 {"app/c.gleam", "import a import b"}});
  CHECK(!loaded.project);
  REQUIRE(loaded.codes() == "import-cycle");
  CHECK(loaded.context.sources[loaded.first().location.file].path() == "app/a.gleam");
  CHECK(loaded.first().related.size() == 2);
  CHECK(loaded.first().notes.at(0) == "the cycle is a -> b -> c -> a");
  CHECK(Loaded({{"app/main.gleam", "import main"}}).first().message == "the module `main` imports itself");
}

TEST_CASE("a long chain of imports needs no stack", "[project]") {
  constexpr size_t length = 50000;
  Files files{{concat('m', length, ".gleam"), ""}};
  for (size_t index = 0; index < length; ++index) files[concat('m', index, ".gleam")] = concat("import m", index + 1);
  Loaded loaded(std::move(files), {"m0.gleam"});
  CHECK(loaded.project.value().modules.size() == length + 1);
}
