// The modules of one compilation, parsed and in dependency order.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/context.hpp"
#include "base/file_system.hpp"
#include "project/goal.hpp"
#include "syntax/ast.hpp"

namespace xo::project {

using ModuleId = Id<struct ModuleTag>;

enum class Origin : uint8_t { User, Dependency, Runtime };

class Workspace;
struct Scripts;

struct Module {
  // As it is imported, such as `gleam/list`.
  Symbol name;
  // The file's path below its project or other root. It is the same on every host, so output may hold it.
  std::string relative_path;
  Origin origin = Origin::User;
  // Without the declarations that are for another `@target`.
  ast::Module syntax;
  // The module of each of `syntax.imports`. None for the prelude, `gleam`, and for an import that was reported.
  std::vector<ModuleId> imports;
  // The weakest first. They come before the module.
  std::vector<ModuleId> polyfills;
  // For a polyfill, the module whose declarations it replaces.
  ModuleId subject;
  // The REPL makes each entry a module. It sees the names of the accepted entries before it.
  bool is_entry = false;
  // The next import of its name loads the file again: it has changed, or in the REPL its statements did not finish.
  bool is_withdrawn = false;
};

struct Test {
  enum class Kind : uint8_t {
    Function,
    // EUnit's `_test_`, which gives tests.
    Generator,
    // The `main` that `gleam test` would run.
    Program,
    // A function or a generator in an Erlang file, whose `name` says which.
    Erlang,
  };
  Kind kind = Kind::Function;
  // `module.function`, and `path:line`.
  std::string name;
  std::string place;
  ModuleId module;
  // In the module's `syntax.functions`.
  uint32_t index = 0;
};

struct Project {
  // A module comes after those that it imports.
  StableTable<ModuleId, Module> modules;
  ModuleId entry;
  // Each with the name that its exports start with.
  std::vector<std::pair<std::string, ModuleId>> further_entries;
  bool is_library = false;
  bool is_component = false;
  Goal goal = Goal::Entry;
  std::vector<Test> tests;
  // Where a framework may look for more.
  std::vector<ModuleId> test_modules;
  // The `main` that runs them, by calling `gleeunit.main`.
  std::optional<Test> test_main;
  // As in the request.
  std::optional<std::string> directory;
  // Whether the program has bindings, and its project's target is JavaScript.
  bool follows_javascript = false;
  // Whether a `javascript` external wins over a body. It does then, and in a program that is emitted as JavaScript.
  bool prefers_javascript = false;
  bool is_script = false;
  // Whether an Int has only 64 bits.
  bool has_fixed_ints = false;
  // Null if no `javascript` external applies.
  std::shared_ptr<const Scripts> scripts;
};

struct LoadRequest {
  std::string entry_path;
  std::vector<FurtherEntry> further_entries;
  // Searched for imports after the entry file's directory.
  std::vector<std::string> search_path;
  // The back end's, which the runtime's `@target`s name.
  ast::Target target = ast::Target::Wasm;
  // Whether the program has bindings, so that `javascript` externals apply.
  bool javascript = false;
  // Makes the entry a library even if it could be a command.
  bool library = false;
  // Where `gleam.toml` is, if anywhere: empty, or with a slash at its end. An entry in that project starts with it.
  std::optional<std::string> directory;
  Goal goal = Goal::Entry;
  // Keeps only the tests whose `module.function` contains it.
  std::string test_filter;
  bool has_fixed_ints = false;
  bool is_component = false;
  // Whether the program is emitted as JavaScript, so that each package runs its own.
  bool is_script = false;
};

// Gives nothing if the entry or the project cannot be read, or imports form a cycle. After other errors, checking can
// go on.
std::optional<Project> load(Context& context, const FileSystem& files, const LoadRequest& request);

// Adds a module of the runtime that the program has not imported, with what it needs. No polyfill applies to those,
// because no code of the user's calls them.
void load_runtime_module(Context& context, const FileSystem& files, ast::Target target, Project& project,
                         std::string_view name);

// Adds a module that only Erlang code names, with what it needs. Gives none if there is no such module.
ModuleId load_late_module(Context& context, const FileSystem& files, LoadRequest request, const Workspace* workspace,
                          Project& project, std::string_view name);

// Adds modules for an editor, with what they need. A cycle of imports is reported, and then cut.
void load_named_modules(Context& context, const FileSystem& files, const LoadRequest& request,
                        const Workspace* workspace, Project& project, std::span<const std::string> names);

// Adds an entry of the REPL to a project, which may be empty, with what it needs. Gives none as `load` does.
ModuleId load_entry(Context& context, const FileSystem& files, const LoadRequest& request, const Workspace* workspace,
                    Project& project, const std::string& path, std::string text);

}  // namespace xo::project
