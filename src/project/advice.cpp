#include "project/advice.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "project/entry.hpp"
#include "project/paths.hpp"
#include "project/workspace.hpp"

namespace xo::project {
namespace {

// The module that `run` would start. For a whole package, a module that another imports may be meant as a library.
const Module* module_to_run(const Context& context, const Workspace* workspace, const Project& project) {
  if (project.goal == Goal::Entry && project.entry) return &project.modules[project.entry];
  if (project.goal != Goal::Package || workspace == nullptr) return nullptr;
  for (const ModuleId id : project.modules.ids()) {
    if (context.symbols[project.modules[id].name] != workspace->config().name) continue;
    const auto imports_it = [&](const Module& module) { return std::ranges::contains(module.imports, id); };
    return std::ranges::any_of(project.modules, imports_it) ? nullptr : &project.modules[id];
  }
  return nullptr;
}

void warn_of_uncalled_main(Context& context, const ast::Module& module) {
  if (module.has_syntax_errors || module.dialect != ast::Dialect::Xo || is_command(context.symbols, module)) return;
  for (const ast::Function& function : module.functions) {
    if (function.owner != ast::Owner::Module || context.symbols[function.name.symbol] != "main") continue;
    Diagnostic& warning = context.diagnostics.report(
        Code::UncalledMain, {module.file, function.span},
        "the top-level statements of an `.xo` file are the program, and `main` is not special");
    warning.label = "nothing runs this, so the file is a library";
    warning.hint = "add the line `main()` at the end of the file, or pass `--lib` if a library is meant";
  }
}

void warn_if_empty(Context& context, const Module& module) {
  const ast::Module& syntax = module.syntax;
  if (syntax.has_syntax_errors || !syntax.types.empty() || !syntax.aliases.empty() || !syntax.constants.empty() ||
      !syntax.functions.empty() || !syntax.traits.empty() || !syntax.impls.empty() || !syntax.effects.empty() ||
      !syntax.statements.empty())
    return;
  context.diagnostics
      .report(Code::EmptyModule, {syntax.file, {}},
              concat("the module `", context.symbols[module.name], "` declares nothing"))
      .hint = "remove the file, unless it is for another target";
}

void warn_of_transitive_imports(Context& context, const Workspace& workspace, const Project& project,
                                const Module& module) {
  const Config& own = workspace.config();
  for (size_t index = 0; index < module.imports.size(); ++index) {
    const ModuleId imported = module.imports[index];
    if (!imported || project.modules[imported].origin != Origin::Dependency) continue;
    const std::string_view name = context.symbols[project.modules[imported].name];
    const std::span<const ListedFile> places = workspace.find(name);
    if (places.empty()) continue;
    const std::string& package = workspace.package_of(places.front()).config.name;
    if (std::ranges::contains(own.dependencies, package, &Requirement::name) ||
        std::ranges::contains(own.dev_dependencies, package, &Requirement::name))
      continue;
    Diagnostic& warning = context.diagnostics.report(
        Code::TransitiveImport, {module.syntax.file, module.syntax.imports[index].path.span},
        concat('`', name, "` is in the package `", package, "`, which this project does not list"));
    warning.notes.emplace_back("It is here only for as long as another package needs it.");
    warning.hint = concat("add `", package, "` to the dependencies in `gleam.toml`");
  }
}

// Hidden files are not meant as modules: editors keep their locks and copies in them.
void warn_of_misnamed_files(Diagnostics& diagnostics, const FileSystem& files, const std::string& directory,
                            bool is_valid_so_far) {
  const auto names = files.list(directory);
  if (!names) return;
  for (const std::string_view name : *names) {
    const std::string_view stem = without_extension(name);
    if (name.starts_with('.')) continue;
    if (name.ends_with('/')) {
      warn_of_misnamed_files(diagnostics, files, concat(directory, name),
                             is_valid_so_far && is_module_part(name.substr(0, name.size() - 1)));
    } else if (name.ends_with(".gleam") && !stem.ends_with(polyfill_suffix) &&
               !(is_valid_so_far && is_module_part(stem))) {
      diagnostics.report(Code::InvalidModuleName, {}, concat('`', directory, name, "` is not a module of the project"))
          .hint =
          "rename it: each part of a module's path starts with a letter, and has only `a` to `z`, digits and `_`";
    }
  }
}

}  // namespace

void advise_on(Context& context, const Workspace& workspace, const Project& project, const Module& module) {
  if (module.origin != Origin::User || module.subject || workspace.find(context.symbols[module.name]).empty()) return;
  warn_if_empty(context, module);
  warn_of_transitive_imports(context, workspace, project, module);
}

void advise(Context& context, const FileSystem& files, const LoadRequest& request, const Workspace* workspace,
            const Project& project) {
  if (const Module* entry = module_to_run(context, workspace, project); entry != nullptr && !request.library)
    warn_of_uncalled_main(context, entry->syntax);
  if (workspace == nullptr) return;
  for (const std::string_view folder : {"src/", "dev/", "test/"})
    warn_of_misnamed_files(context.diagnostics, files, concat(*request.directory, folder), true);
  for (const Module& module : project.modules) advise_on(context, *workspace, project, module);
}

}  // namespace xo::project
