// Walks the imports depth first from the entry, reading and parsing each module once.
#include <algorithm>
#include <span>
#include <unordered_map>
#include <utility>

#include "base/bug.hpp"
#include "base/text.hpp"
#include "project/entry.hpp"
#include "project/locate.hpp"
#include "project/project.hpp"
#include "syntax/parser.hpp"

namespace xo::project {
namespace {

void keep_only_target(ast::Module& module, ast::Target target) {
  auto is_for_other = [target](const ast::Declaration& declaration) {
    return declaration.attributes.target.value_or(target) != target;
  };
  std::erase_if(module.imports,
                [target](const ast::Import& import) { return import.target.value_or(target) != target; });
  std::erase_if(module.types, is_for_other);
  std::erase_if(module.aliases, is_for_other);
  std::erase_if(module.constants, is_for_other);
  std::erase_if(module.functions, is_for_other);
}

// The first import that has no entry in `module.imports` yet.
const ast::Import& next_import(const Module& module) {
  return module.syntax.imports[module.imports.size()];
}

Location next_import_location(const Module& module) {
  return {module.syntax.file, next_import(module).path.span};
}

class Loader {
 public:
  Loader(Context& context, const FileSystem& files, const LoadRequest& request)
      : context_(context), request_(request), locator_(context.diagnostics, files, request) {}

  std::optional<Project> run() {
    auto entry = locator_.entry();
    if (!entry) return std::nullopt;
    if (!load_runtime(request_.runtime_modules) || !load_with_imports(std::move(*entry))) return std::nullopt;
    project_.entry = ModuleId(project_.modules.size() - 1);
    project_.is_library = request_.library || !is_command(context_.symbols, project_.modules[project_.entry].syntax);
    for (ModuleId id(0); request_.implied_imports && id.index < project_.modules.size(); ++id.index) {
      if (!load_runtime(request_.implied_imports(project_, id))) return std::nullopt;
    }
    return std::move(project_);
  }

 private:
  bool load_runtime(const std::vector<std::string>& names) {
    return std::ranges::all_of(names, [this](const std::string& name) {
      if (ids_.contains(context_.symbols.intern(name))) return true;
      auto file = find_runtime_module(name);
      if (!file) bug(concat("the runtime has no module ", name));
      return load_with_imports(std::move(*file));
    });
  }

  // Fails only on a cycle.
  bool load_with_imports(ModuleFile root) {
    open(std::move(root));
    while (!open_.empty()) {
      Module& module = open_.back();
      if (module.imports.size() < module.syntax.imports.size()) {
        if (!follow_import(module)) return false;
        continue;
      }
      ModuleId& id = ids_[module.name];
      id = project_.modules.add(std::move(module));
      open_.pop_back();
    }
    return true;
  }

  void open(ModuleFile file) {
    FileId id = context_.sources.add(std::move(file.path), std::move(file.text));
    ast::Module syntax = syntax::parse(context_, id, {file.dialect, file.origin == Origin::Runtime});
    keep_only_target(syntax, file.origin == Origin::Runtime ? request_.target : ast::Target::Erlang);
    Symbol name = context_.symbols.intern(file.name);
    ids_[name] = ModuleId();
    open_.push_back({name, std::move(file.relative_path), file.origin, std::move(syntax)});
  }

  // Resolves the next import, or opens its module, in which case the import comes up again once that is finished.
  bool follow_import(Module& importer) {
    Symbol symbol = next_import(importer).path.symbol;
    std::string_view name = context_.symbols[symbol];
    Location location = next_import_location(importer);
    ModuleId imported;
    if (name == "gleam") {
      // The prelude has no file.
    } else if (importer.origin == Origin::User && is_internal_module(name)) {
      context_.diagnostics.report(Code::InternalModule, location, concat("only xo's runtime can import `", name, '`'));
    } else if (auto known = ids_.find(symbol); known != ids_.end()) {
      imported = known->second;
      if (!imported) {
        report_cycle({std::ranges::find(open_, symbol, &Module::name), open_.end()});
        return false;
      }
    } else if (auto file = locator_.imported(name, location, importer.origin)) {
      open(std::move(*file));
      return true;
    }
    importer.imports.push_back(imported);
    return true;
  }

  // Each module imports the next, and the last imports the first.
  void report_cycle(std::span<const Module> cycle) {
    constexpr size_t most_places_shown = 8;
    auto name_of = [this](const Module& module) { return context_.symbols[module.name]; };
    std::string_view first = name_of(cycle.front());
    Diagnostic& error = context_.diagnostics.report(Code::ImportCycle, next_import_location(cycle.front()),
                                                    concat("the module `", first, "` imports itself"));
    if (cycle.size() == 1) {
      error.hint = "remove this import: a module's own names are always in scope";
      return;
    }
    append(error.message, " through `", name_of(cycle[1]), '`');
    for (const Module& module : cycle.subspan(1, std::min(cycle.size() - 1, most_places_shown))) {
      std::string_view next = context_.symbols[next_import(module).path.symbol];
      error.related.push_back({next_import_location(module), concat('`', name_of(module), "` imports `", next, '`')});
    }
    error.notes.push_back(concat("the cycle is ", join(cycle, " -> ", name_of), " -> ", first));
    error.hint = "move what these modules share into one that imports none of them";
  }

  Context& context_;
  const LoadRequest& request_;
  Locator locator_;
  Project project_;
  // The chain of modules from the root whose imports are still being loaded.
  std::vector<Module> open_;
  // An open module is here with no id.
  std::unordered_map<Symbol, ModuleId> ids_;
};

}  // namespace

std::optional<Project> load(Context& context, const FileSystem& files, const LoadRequest& request) {
  return Loader(context, files, request).run();
}

}  // namespace xo::project
