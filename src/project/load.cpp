// Walks the imports depth first from the entry, reading and parsing each module once, with its polyfills.
#include <algorithm>
#include <functional>
#include <span>
#include <unordered_map>
#include <utility>

#include "base/bug.hpp"
#include "base/text.hpp"
#include "project/advice.hpp"
#include "project/entry.hpp"
#include "project/foreign_code.hpp"
#include "project/locate.hpp"
#include "project/paths.hpp"
#include "project/project.hpp"
#include "project/script_finder.hpp"
#include "project/tests.hpp"
#include "syntax/parser.hpp"

namespace xo::project {
namespace {

// The modules that speak WASI preview 1 or to xo's own host, and what a component has in their place.
std::string_view for_component(std::string_view module) {
  if (module == "xo/internal/system/wasi") return "xo/internal/component/system";
  if (module == "xo/internal/os/wasi") return "xo/internal/component/os";
  if (module == "xo/internal/devices/http_exchange") return "xo/internal/component/http_exchange";
  return module;
}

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

// A value that is cast there has the shape that JavaScript gives it, and not Erlang's.
void leave_casts_to_javascript(ast::Module& module, bool are_all_there) {
  for (ast::Function& function : module.functions) {
    if (are_all_there ||
        std::ranges::contains(function.attributes.externals, ast::Target::JavaScript, &ast::External::target))
      function.attributes.is_identity = false;
  }
}

// The first import that has no entry in `module.imports` yet.
const ast::Import& next_import(const Module& module) {
  return module.syntax.imports[module.imports.size()];
}

Location next_import_location(const Module& module) {
  return {module.syntax.file, next_import(module).path.span};
}

// A module whose imports, and then polyfills, are still being loaded.
struct OpenModule : Module {
  const ListedFile* listed = nullptr;
  bool is_polyfill = false;
  // The next is last.
  std::vector<ModuleFile> waiting_polyfills;

  bool has_waiting_import() const { return imports.size() < syntax.imports.size(); }
};

class Loader {
 public:
  Loader(Context& context, const FileSystem& files, const LoadRequest& request, const Workspace* workspace)
      : context_(context),
        files_(files),
        request_(request),
        workspace_(workspace),
        locator_(context.diagnostics, files, request, workspace),
        foreign_code_(context, files, request, workspace),
        project_{.goal = request.goal, .directory = request.directory} {
    if (request.javascript) scripts_.emplace(context, files, locator_, ScriptFolders(request, workspace));
    project_.has_fixed_ints = request.has_fixed_ints;
    project_.is_component = request.is_component;
    project_.follows_javascript =
        request.javascript && workspace != nullptr && workspace->config().target == ast::Target::JavaScript;
    project_.is_script = request.is_script;
    project_.prefers_javascript = project_.follows_javascript || request.is_script;
  }

  std::optional<Project> run() {
    if (!(request_.entry_path.empty() && workspace_ ? load_own_modules() : load_entry())) return std::nullopt;
    if (project_.entry && request_.goal != Goal::Tests)
      project_.is_library = request_.library || !is_command(context_.symbols, project_.modules[project_.entry].syntax);
    if (request_.goal == Goal::Tests && !find_tests()) return std::nullopt;
    if (!request_.further_entries.empty() && !load_further_entries()) return std::nullopt;
    if (!load_for_scripts()) return std::nullopt;
    return std::move(project_);
  }

  ModuleId extend(Project& project, ModuleFile file) {
    project_ = std::move(project);
    const bool is_first = project_.modules.empty();
    note_loaded_modules();
    ModuleId entry;
    if ((!is_first || load_polyfilled()) && load_with_imports(std::move(file))) {
      entry = ModuleId(project_.modules.size() - 1);
      project_.modules[entry].is_entry = true;
    }
    project = std::move(project_);
    return entry;
  }

  void add_runtime_module(Project& project, std::string_view name) {
    project_ = std::move(project);
    applies_polyfills_ = false;
    for (const ModuleId id : project_.modules.ids()) {
      // The one that serves gleam_http's types imports that package.
      const Module& module = project_.modules[id];
      if (module.origin == Origin::Runtime || project_.is_component) ids_[module.name] = id;
    }
    load_runtime(name);
    project = std::move(project_);
  }

  // It is too late to follow its FFI files. A function that has nothing else is left to Erlang, where it is undefined.
  void drop_javascript(Module& module) const {
    for (ast::Function& function : module.syntax.functions) {
      std::vector<ast::External>& externals = function.attributes.externals;
      if (!function.body && externals.size() == 1 && externals[0].target == ast::Target::JavaScript) {
        externals[0].target = ast::Target::Erlang;
        externals[0].module = context_.symbols[module.name];
        std::ranges::replace(externals[0].module, '/', '@');
        externals[0].name = context_.symbols[function.name.symbol];
      }
      std::erase_if(externals, [](const ast::External& each) { return each.target == ast::Target::JavaScript; });
    }
  }

  ModuleId add_late_module(Project& project, std::string_view name) {
    project_ = std::move(project);
    const size_t known = project_.modules.size();
    note_loaded_modules();
    const Symbol symbol = context_.symbols.intern(name);
    if (auto file = ids_.contains(symbol) ? std::nullopt : locator_.find(name, std::nullopt))
      load_with_imports(*std::move(file));
    for (const ModuleId id : project_.modules.ids_from(known)) drop_javascript(project_.modules[id]);
    refuse_statements_from(known, Code::InvalidErlang, "only Erlang code calls");
    project = std::move(project_);
    return ids_.contains(symbol) ? ids_[symbol] : ModuleId();
  }

  void add_named_modules(Project& project, std::span<const std::string> names) {
    project_ = std::move(project);
    cuts_cycles_ = true;
    note_loaded_modules();
    for (const std::string& name : names) {
      if (ids_.contains(context_.symbols.intern(name))) continue;
      auto file = is_internal_module(name) ? find_runtime_module(name) : locator_.find(name, std::nullopt);
      if (file) load_with_imports(*std::move(file));
    }
    project = std::move(project_);
  }

 private:
  void note_loaded_modules() {
    for (const ModuleId id : project_.modules.ids()) {
      const Module& module = project_.modules[id];
      if (!module.is_withdrawn && !module.is_entry) ids_[module.name] = id;
    }
  }

  // An entry may import a standard module after the compiler has loaded it for itself, without polyfills.
  bool load_polyfilled() {
    return std::ranges::all_of(standard_modules(), [this](std::string_view name) {
      return locator_.polyfills(name).empty() || load_runtime(name);
    });
  }

  // The modules that FFI files import, which may have FFI files of their own.
  bool load_for_scripts() {
    for (size_t known = 0; scripts_ && known < project_.modules.size();) {
      known = project_.modules.size();
      if (!follow_scripts()) return false;
    }
    return true;
  }

  bool follow_scripts() {
    const size_t first = project_.modules.size();
    for (ModuleFile& file : scripts_->follow(project_)) {
      if (!ids_.contains(context_.symbols.intern(file.name)) && !load_with_imports(std::move(file))) return false;
    }
    refuse_statements_from(first, Code::InvalidFfi, "only an FFI file imports");
    return true;
  }

  void refuse_statements_from(size_t first, Code code, std::string_view reason) {
    for (const ModuleId id : project_.modules.ids_from(first)) {
      const ast::Module& syntax = project_.modules[id].syntax;
      if (project_.modules[id].origin == Origin::Runtime || syntax.statements.empty()) continue;
      context_.diagnostics
          .report(code, {syntax.file, syntax.exprs[syntax.statements.front()].span},
                  concat(reason, " this module, so nothing would run its statements"))
          .hint = "import it from a module of the program too";
    }
  }

  bool load_entry() {
    auto entry = locator_.entry();
    if (!entry) return false;
    // A polyfill of the standard library may have imported it.
    const auto known = ids_.find(context_.symbols.intern(entry->name));
    const bool is_loaded = known != ids_.end() && project_.modules[known->second].origin != Origin::Runtime;
    project_.entry = is_loaded ? known->second : ModuleId();
    if (!is_loaded) {
      if (!load_with_imports(std::move(*entry))) return false;
      project_.entry = ModuleId(project_.modules.size() - 1);
    }
    roots_.push_back(project_.entry);
    return true;
  }

  // One that is imported keeps the name that it has there, so that its types are the same for all.
  [[gnu::noinline]] bool load_further_entries() {
    for (const auto& [name, path] : request_.further_entries) {
      ModuleId found;
      for (const ModuleId id : project_.modules.ids()) {
        const Module& module = project_.modules[id];
        if (module.origin != Origin::Runtime && is_same_path(context_.sources[module.syntax.file].path(), path))
          found = id;
      }
      if (!found) {
        auto file = locator_.at(path);
        if (!file || !load_with_imports(*std::move(file))) return false;
        found = ModuleId(project_.modules.size() - 1);
      }
      project_.further_entries.emplace_back(name, found);
    }
    return true;
  }

  bool load_own_modules() {
    for (const auto& [name, places] : workspace_->files()) {
      const ListedFile& place = places.back();
      if (!place.is_own() || place.folder == Folder::Polyfills || name.ends_with(polyfill_suffix)) continue;
      if (request_.goal == Goal::Tests && place.folder != Folder::Test) continue;
      const Symbol symbol = context_.symbols.intern(name);
      if (!ids_.contains(symbol)) {
        auto file = locator_.find(name, Location());
        if (!file) continue;
        if (!load_with_imports(std::move(*file))) return false;
      }
      roots_.push_back(ids_[symbol]);
    }
    return true;
  }

  // The project's `main` sets up for its tests, even if only those of another module are to run.
  bool find_tests() {
    TestSearch search{roots_, project_.entry, workspace_, request_.test_filter};
    if (workspace_ != nullptr && (!project_.entry || locator_.has_listed_entry())) {
      const std::string name = workspace_->config().name + "_test";
      const Symbol symbol = context_.symbols.intern(name);
      if (!ids_.contains(symbol) && !workspace_->find(name).empty()) {
        auto file = locator_.find(name, Location());
        if (file && !load_with_imports(std::move(*file))) return false;
      }
      search.runner = ids_.contains(symbol) ? ids_[symbol] : ModuleId();
    } else {
      search.workspace = nullptr;
    }
    select_tests(context_, files_, project_, search);
    return true;
  }

  bool load_runtime(std::string_view name) {
    if (ids_.contains(context_.symbols.intern(name))) return true;
    auto file = find_runtime_module(name);
    if (!file) bug(concat("the runtime has no module ", name));
    return load_with_imports(std::move(*file));
  }

  // Fails only on a cycle.
  bool load_with_imports(ModuleFile root) {
    open(std::move(root), false);
    while (!open_.empty()) {
      OpenModule& module = open_.back();
      if (module.has_waiting_import()) {
        if (!follow_import(module)) return false;
      } else if (!module.waiting_polyfills.empty()) {
        ModuleFile polyfill = std::move(module.waiting_polyfills.back());
        module.waiting_polyfills.pop_back();
        polyfill.name = concat(context_.symbols[module.name], polyfill_suffix);
        open(std::move(polyfill), true);
      } else {
        close();
      }
    }
    return true;
  }

  void open(ModuleFile file, bool is_polyfill) {
    const bool is_runtime = file.origin == Origin::Runtime;
    const ast::Dialect dialect = dialect_of(file.path).value_or(ast::Dialect::Gleam);
    const FileId id = context_.sources.add(std::move(file.path), std::move(file.text));
    const size_t earlier_diagnostics = context_.diagnostics.all().size();
    OpenModule module{{.name = context_.symbols.intern(file.name),
                       .relative_path = std::move(file.relative_path),
                       .origin = file.origin,
                       .syntax = syntax::parse(context_, id, {dialect, is_runtime})},
                      file.listed,
                      is_polyfill};
    if (file.origin == Origin::Dependency) context_.diagnostics.drop_warnings_after(earlier_diagnostics);
    if (applies_polyfills_ && !is_polyfill && !is_internal_module(file.name)) {
      module.waiting_polyfills = locator_.polyfills(file.name);
      std::ranges::reverse(module.waiting_polyfills);
      if (is_from_bundled_package(file.name, module.syntax, file.provenance) && !request_.is_script &&
          !(project_.follows_javascript && needs_own_javascript(file.name))) {
        if (auto bundled = find_runtime_module(concat(polyfill_folder, file.name, polyfill_suffix)))
          module.waiting_polyfills.push_back(std::move(*bundled));
      }
    }
    ast::Target official = ast::Target::Erlang;
    if (workspace_) official = request_.is_script ? ast::Target::JavaScript : workspace_->config().target;
    keep_only_target(module.syntax, is_runtime ? request_.target : official);
    foreign_code_.inspect(module, official);
    if (project_.prefers_javascript) leave_casts_to_javascript(module.syntax, project_.is_script);
    if (!is_polyfill) ids_[module.name] = ModuleId();
    open_.push_back(std::move(module));
  }

  void close() {
    const bool is_polyfill = open_.back().is_polyfill;
    const ModuleId id = project_.modules.add(std::move(static_cast<Module&>(open_.back())));
    open_.pop_back();
    for (const ModuleId polyfill : project_.modules[id].polyfills) project_.modules[polyfill].subject = id;
    if (is_polyfill) {
      open_.back().polyfills.push_back(id);
    } else {
      ids_[project_.modules[id].name] = id;
    }
  }

  // Resolves the next import, or opens its module, in which case the import comes up again once that is finished.
  bool follow_import(OpenModule& importer) {
    const std::string_view written = context_.symbols[next_import(importer).path.symbol];
    const Location location = next_import_location(importer);
    const bool is_runtime = importer.origin == Origin::Runtime;
    const bool is_old = !is_runtime && written == "gleam/dynamic" && workspace_ && workspace_->has_old_dynamic();
    const std::string_view usual = is_old ? old_dynamic_module : written;
    const std::string name(project_.is_component ? for_component(usual) : usual);
    const Symbol symbol = context_.symbols.intern(name);
    ModuleId imported;
    if (name == "gleam") {
      // The prelude has no file.
    } else if (!is_runtime && is_internal_module(written)) {
      context_.diagnostics.report(Code::InternalModule, location, concat("only xo's runtime can import `", name, '`'));
    } else if (auto known = ids_.find(symbol); known != ids_.end()) {
      if (!known->second) {
        report_cycle(symbol);
        if (!cuts_cycles_) return false;
      }
      if (!importer.listed || locator_.allows(*importer.listed, name, location)) imported = known->second;
    } else if (auto file = find_import(importer, name, location)) {
      open(std::move(*file), false);
      return true;
    } else if (is_runtime && importer.is_polyfill) {
      // This version of the package lacks the module. Checking leaves out whatever needed it.
      importer.syntax.imports.erase(importer.syntax.imports.begin() + std::ssize(importer.imports));
      return true;
    }
    importer.imports.push_back(imported);
    return true;
  }

  std::optional<ModuleFile> find_import(const OpenModule& importer, const std::string& name, Location location) {
    if (importer.origin != Origin::Runtime && name != old_dynamic_module) return locator_.find(name, location);
    if (auto file = find_runtime_module(name)) return file;
    return locator_.find(name, importer.is_polyfill ? std::nullopt : std::optional(location));
  }

  // Each module imports the next, and the last imports the first.
  void report_cycle(Symbol start) {
    constexpr size_t most_places_shown = 8;
    // A polyfill stands for its module.
    std::vector<std::reference_wrapper<const Module>> members;
    for (auto each = std::ranges::find(open_, start, &Module::name); each != open_.end(); ++each) {
      if (each->has_waiting_import()) members.emplace_back(*each);
    }
    const std::span cycle(members);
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
  const FileSystem& files_;
  const LoadRequest& request_;
  const Workspace* workspace_;
  Locator locator_;
  ForeignCode foreign_code_;
  std::optional<ScriptFinder> scripts_;
  Project project_;
  bool applies_polyfills_ = true;
  bool cuts_cycles_ = false;
  // The modules that were asked for.
  std::vector<ModuleId> roots_;
  // The chain of modules from the root whose imports are still being loaded.
  std::vector<OpenModule> open_;
  // An open module is here with no id.
  std::unordered_map<Symbol, ModuleId> ids_;
};

}  // namespace

std::optional<Project> load(Context& context, const FileSystem& files, const LoadRequest& request) {
  const std::optional<Workspace> opened =
      request.directory ? Workspace::open(context, files, *request.directory) : std::nullopt;
  if (request.directory && !opened) return std::nullopt;
  const Workspace* workspace = opened ? &*opened : nullptr;
  std::optional<Project> project = Loader(context, files, request, workspace).run();
  if (project) advise(context, files, request, workspace, *project);
  return project;
}

void load_runtime_module(Context& context, const FileSystem& files, ast::Target target, Project& project,
                         std::string_view name) {
  Loader(context, files, {.target = target}, nullptr).add_runtime_module(project, name);
}

ModuleId load_late_module(Context& context, const FileSystem& files, LoadRequest request, const Workspace* workspace,
                          Project& project, std::string_view name) {
  request.javascript = false;
  return Loader(context, files, request, workspace).add_late_module(project, name);
}

void load_named_modules(Context& context, const FileSystem& files, const LoadRequest& request,
                        const Workspace* workspace, Project& project, std::span<const std::string> names) {
  const size_t known = project.modules.size();
  Loader(context, files, request, workspace).add_named_modules(project, names);
  if (workspace == nullptr) return;
  for (const ModuleId id : project.modules.ids_from(known))
    advise_on(context, *workspace, project, project.modules[id]);
}

ModuleId load_entry(Context& context, const FileSystem& files, const LoadRequest& request, const Workspace* workspace,
                    Project& project, const std::string& path, std::string text) {
  return Loader(context, files, request, workspace).extend(project, {"<repl>", path, path, std::move(text)});
}

}  // namespace xo::project
