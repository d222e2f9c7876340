#include "query/live_project.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "base/text.hpp"
#include "check/checker.hpp"
#include "project/locate.hpp"
#include "project/paths.hpp"
#include "query/fingerprint.hpp"

namespace xo::query {
namespace {

using project::normalised;

// So that a small project is not loaded afresh after every few edits.
constexpr size_t tolerated_garbage = size_t{1} << 20;

std::string directory_of(const std::string& path) {
  return path.substr(0, path.rfind('/') + 1);
}

}  // namespace

// The same files, but for one.
class LiveProject::DraftFiles final : public FileSystem {
 public:
  DraftFiles(const FileSystem& files, const std::string& path, const std::string& text)
      : files_(files), path_(path), text_(text) {}

  std::expected<std::string, ReadError> read(const std::string& path) const override {
    return path == path_ ? text_ : files_.read(path);
  }
  std::expected<std::vector<std::string>, ReadError> list(const std::string& directory) const override {
    return files_.list(directory);
  }

 private:
  const FileSystem& files_;
  const std::string& path_;
  const std::string& text_;
};

struct LiveProject::State {
  struct Draft {
    ModuleId of;
    ModuleId module;
    ModuleId first_module;
    FileId first_file;
  };

  State(const FileSystem& files, const project::LoadRequest& request)
      : recorded(files, [this](const Input& input, size_t digest) { inputs[input] = digest; }),
        project{.goal = project::Goal::Package, .directory = request.directory} {
    if (request.directory) workspace = project::Workspace::open(context, recorded, *request.directory);
  }

  const project::Workspace* packages() const { return workspace ? &*workspace : nullptr; }
  const SourceFile& source_of(ModuleId id) const { return context.sources[project.modules[id].syntax.file]; }

  ModuleId find(const std::string& path) const {
    const auto found = modules.find(normalised(path));
    return found == modules.end() ? ModuleId() : found->second;
  }

  std::map<Input, size_t> inputs;
  RecordedFiles recorded;
  Context context;
  std::optional<project::Workspace> workspace;
  project::Project project;
  check::Checker checker{context, project};
  // By normalised path. None is withdrawn, or a draft.
  std::map<std::string, ModuleId> modules;
  // The present texts of those that have moved on.
  std::unordered_map<ModuleId, std::string> edited;
  std::optional<Draft> draft;
  // In bytes of source.
  size_t loaded = 0;
  size_t withdrawn = 0;
};

LiveProject::LiveProject(const FileSystem& files, project::LoadRequest request)
    : files_(files), request_(std::move(request)) {
  reload();
}

LiveProject::~LiveProject() = default;

void LiveProject::reload() {
  for (const auto& [path, problems] : std::exchange(problems_, {})) checked_files_.insert(path);
  state_.reset();
  state_ = std::make_unique<State>(files_, request_);
  collect_problems(request_.directory.value_or("") + "gleam.toml");
  if (has_own_modules_) add_own_modules();
  for (const std::string& path : std::exchange(added_, {})) add(path);
}

void LiveProject::add_own_modules() {
  has_own_modules_ = true;
  if (!state_->workspace) return;
  std::vector<std::string> names;
  for (const auto& [name, places] : state_->workspace->files()) {
    const bool is_polyfill = name.ends_with(project::polyfill_suffix);
    if (places.back().is_own()) names.emplace_back(is_polyfill ? project::without_extension(name) : name);
  }
  load(names);
}

// A file that no import could find gets its directory onto the search path.
std::optional<std::string> LiveProject::name_of(const std::string& path) {
  if (!project::dialect_of(path)) return std::nullopt;
  std::string_view stem = project::without_extension(path);
  if (project::has_runtime_module(stem) && !files_.read(path)) return std::string(stem);
  const auto subject_of = [](std::string_view name) {
    return std::string(name.ends_with(project::polyfill_suffix) ? project::without_extension(name) : name);
  };
  if (state_->workspace) {
    for (const auto& [name, places] : state_->workspace->files()) {
      const auto is_it = [&](const project::ListedFile& file) {
        return project::last_part(file.path) == project::last_part(path) &&
               project::is_same_path(state_->workspace->path_of(file), path);
      };
      if (std::ranges::any_of(places, is_it)) return subject_of(name);
    }
  }
  std::vector<std::string> roots = request_.search_path;
  if (!request_.directory && !request_.entry_path.empty())
    roots.insert(roots.begin(), directory_of(request_.entry_path));
  for (const std::string& root : roots) {
    const std::string prefix = project::as_prefix(root);
    if (stem.starts_with(prefix) && stem[prefix.size()] != '/') return subject_of(stem.substr(prefix.size()));
  }
  request_.search_path.push_back(directory_of(path));
  return subject_of(project::last_part(stem));
}

bool LiveProject::add(const std::string& path) {
  added_.insert(path);
  if (has(path)) return true;
  if (const std::optional<std::string> name = name_of(path)) load({*name});
  return has(path);
}

bool LiveProject::has(const std::string& path) const {
  return static_cast<bool>(state_->find(path));
}

bool LiveProject::is_own(const std::string& path) const {
  const ModuleId id = state_->find(path);
  return id && state_->project.modules[id].origin == project::Origin::User;
}

bool LiveProject::has_moved_on(const std::string& path) const {
  return state_->edited.contains(state_->find(path));
}

void LiveProject::load(const std::vector<std::string>& names) {
  State& state = *state_;
  close_draft();
  const size_t known = state.project.modules.size();
  project::load_named_modules(state.context, state.recorded, request_, state.packages(), state.project, names);
  state.checker.check_new_modules();
  for (const ModuleId id : state.project.modules.ids_from(known)) {
    const std::string path = normalised(state.source_of(id).path());
    state.modules[path] = id;
    state.loaded += state.source_of(id).text().size();
    if (problems_.erase(path) > 0) checked_files_.insert(path);
  }
  collect_problems(request_.directory ? *request_.directory + "gleam.toml" : request_.entry_path);
}

// One that has no place is put at the start of `fallback`.
void LiveProject::collect_problems(const std::string& fallback, const std::string& only) {
  const auto range_of = [&](Location location) {
    return location.file ? range_in(state_->context.sources[location.file], location.span) : Range{fallback};
  };
  const Diagnostics found = std::exchange(state_->context.diagnostics, {});
  for (const Diagnostic& diagnostic : found.all()) {
    Problem problem{diagnostic, range_of(diagnostic.location)};
    const std::string path = normalised(problem.range.path);
    if (!only.empty() && path != only) continue;
    for (const Related& related : diagnostic.related) problem.related.push_back(range_of(related.location));
    const auto is_same = [&](const Problem& other) { return other.diagnostic.message == diagnostic.message; };
    if (!diagnostic.location.file && std::ranges::any_of(problems_[path], is_same)) continue;
    problems_[path].push_back(std::move(problem));
    checked_files_.insert(path);
  }
}

const std::vector<Problem>& LiveProject::problems_of(const std::string& path) const {
  static const std::vector<Problem> none;
  const auto found = problems_.find(normalised(path));
  return found == problems_.end() ? none : found->second;
}

// Its diagnostics are left in the context. Gives none if the file can no longer be loaded.
ModuleId LiveProject::open_draft(const std::string& path, const std::string& text) {
  State& state = *state_;
  close_draft();
  const ModuleId original = state.find(path);
  const std::string shown = state.source_of(original).path();
  const ModuleId subject = state.project.modules[original].subject ? state.project.modules[original].subject : original;
  State::Draft draft{original, {}, ModuleId(state.project.modules.size()), FileId(state.context.sources.size())};
  const std::string name(state.context.symbols[state.project.modules[subject].name]);
  state.project.modules[subject].is_withdrawn = true;
  project::load_named_modules(state.context, DraftFiles(files_, shown, text), request_, state.packages(), state.project,
                              {&name, 1});
  state.project.modules[subject].is_withdrawn = false;
  state.checker.begin_trial();
  state.checker.check_new_modules();
  for (const ModuleId id : state.project.modules.ids_from(draft.first_module.index)) {
    if (state.source_of(id).path() == shown) draft.module = id;
  }
  state.draft = draft;
  return draft.module;
}

void LiveProject::close_draft() {
  State& state = *state_;
  if (!state.draft) return;
  state.context.diagnostics = {};
  state.checker.end_trial(false);
  state.project.modules.resize(state.draft->first_module.index);
  state.context.sources.forget_from(state.draft->first_file);
  state.draft.reset();
}

void LiveProject::update(const std::string& path) {
  State& state = *state_;
  const ModuleId id = state.find(path);
  const Input input{id ? state.source_of(id).path() : path};
  const auto known = state.inputs.find(input);
  if (known == state.inputs.end()) return;
  const size_t earlier_digest = known->second;
  const auto text = state.recorded.read(input.path);
  if (known->second == earlier_digest) return;
  const ModuleId draft = id && text ? open_draft(path, *text) : ModuleId();
  if (!draft) return reload();

  // While a module is half typed, its importers keep what they had.
  const check::Environment& environment = state.checker.environment();
  const bool is_in_cycle =
      std::ranges::any_of(problems_ | std::views::values | std::views::join,
                          [](const Problem& each) { return each.diagnostic.code == Code::ImportCycle; });
  const bool is_polyfill = state.project.modules[id].subject || !state.project.modules[id].polyfills.empty();
  if (!state.project.modules[draft].syntax.has_syntax_errors &&
      (is_in_cycle || is_polyfill || fingerprint_of({environment, draft}) != fingerprint_of({environment, id})))
    return replace(id);
  state.edited[id] = state.source_of(draft).text();
  const std::string key = normalised(path);
  problems_.erase(key);
  checked_files_.insert(key);
  collect_problems(path, key);
}

void LiveProject::replace(ModuleId module) {
  State& state = *state_;
  close_draft();
  const auto subject_of = [&](ModuleId id) {
    return state.project.modules[id].subject ? state.project.modules[id].subject : id;
  };
  // By name, because an import that closed a cycle leads to no module.
  std::unordered_map<Symbol, std::vector<ModuleId>> importers;
  for (const auto& [path, id] : state.modules) {
    for (const ast::Import& import : state.project.modules[id].syntax.imports)
      importers[import.path.symbol].push_back(subject_of(id));
  }
  std::vector<std::string> names;
  for (std::vector pending{subject_of(module)}; !pending.empty();) {
    project::Module& next = state.project.modules[pending.back()];
    const ModuleId id = pending.back();
    pending.pop_back();
    if (std::exchange(next.is_withdrawn, true)) continue;
    names.emplace_back(state.context.symbols[next.name]);
    pending.append_range(importers[next.name]);
    for (const ModuleId polyfill : next.polyfills) state.project.modules[polyfill].is_withdrawn = true;
    state.withdrawn += state.source_of(id).text().size();
  }
  if (2 * state.withdrawn > state.loaded + tolerated_garbage) return reload();
  const auto is_withdrawn = [&](ModuleId id) { return state.project.modules[id].is_withdrawn; };
  std::erase_if(state.modules, [&](const auto& entry) { return is_withdrawn(entry.second); });
  std::erase_if(state.edited, [&](const auto& entry) { return is_withdrawn(entry.first); });
  load(names);
}

void LiveProject::refresh() {
  std::vector<std::string> edited;
  for (const auto& [input, digest] : state_->inputs) {
    if (digest_of(files_, input) == digest) continue;
    if (input.is_directory || !has(input.path)) return reload();
    edited.push_back(input.path);
  }
  for (const std::string& path : edited) update(path);
}

std::optional<Analysis> LiveProject::view(const std::string& path) {
  if (!has(path) && !add(path)) return std::nullopt;
  const ModuleId id = state_->find(path);
  const auto edited = state_->edited.find(id);
  return view(path, edited == state_->edited.end() ? state_->source_of(id).text() : edited->second);
}

std::optional<Analysis> LiveProject::view(const std::string& path, const std::string& text) {
  if (!has(path) && !add(path)) return std::nullopt;
  const State& state = *state_;
  ModuleId id = state.find(path);
  if (state.source_of(id).text() != text) {
    const bool is_open = state.draft && state.draft->of == id && state.draft->module &&
                         state.source_of(state.draft->module).text() == text;
    id = is_open ? state.draft->module : open_draft(path, text);
  }
  return id ? std::optional(Analysis(state.checker.environment(), id)) : std::nullopt;
}

std::vector<std::string> LiveProject::own_files_with(std::string_view word) {
  if (!request_.directory) {
    const std::string directory = directory_of(request_.entry_path);
    for (const std::string& name : files_.list(directory).value_or(std::vector<std::string>())) {
      const std::string path = directory + name;
      if (project::dialect_of(name) && !has(path) && files_.read(path).value_or("").contains(word)) add(path);
    }
  }
  std::vector<std::string> paths;
  for (const auto& [path, id] : state_->modules) {
    const auto edited = state_->edited.find(id);
    const std::string& text = edited == state_->edited.end() ? state_->source_of(id).text() : edited->second;
    if (state_->project.modules[id].origin == project::Origin::User && text.contains(word)) paths.push_back(path);
  }
  return paths;
}

std::vector<std::string> LiveProject::importable_modules(const std::string& importer,
                                                         const std::vector<std::string>& others) const {
  std::vector<std::string> names;
  std::unordered_set<std::string_view> seen;
  const auto offer = [&](std::string_view name) {
    if (seen.insert(name).second) names.emplace_back(name);
  };
  if (const project::Workspace* workspace = state_->packages()) {
    for (const auto& [name, places] : workspace->files()) {
      const project::ListedFile& file = places.back();
      if (name.ends_with(project::polyfill_suffix) || workspace->path_of(file) == importer) continue;
      if (file.is_own() || !workspace->is_internal(name, file)) offer(name);
    }
  }
  std::ranges::for_each(others, offer);
  std::ranges::for_each(project::standard_modules(), offer);
  return names;
}

}  // namespace xo::query
