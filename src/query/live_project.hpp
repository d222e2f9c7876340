// A checked project that follows edits, and checks again only what each can affect.
//
// An edited module is checked as a *draft*: one more module, which is taken back before the next. If the draft's
// fingerprint is the module's, that is all, and its importers go on seeing the earlier text. Otherwise the module and
// those that depend on it are withdrawn and loaded anew. Once the withdrawn outweigh the rest, all is loaded afresh.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/recorded_files.hpp"
#include "project/project.hpp"
#include "query/analysis.hpp"

namespace xo::query {

class LiveProject {
 public:
  // The request's entry only says where imports are looked for. Nothing is loaded yet.
  LiveProject(const FileSystem& files, project::LoadRequest request);
  LiveProject(const LiveProject&) = delete;
  LiveProject& operator=(const LiveProject&) = delete;
  ~LiveProject();

  const FileSystem& files() const { return files_; }
  // Those of the project, which it goes on adding as they appear.
  void add_own_modules();
  // Says whether the file is a module.
  bool add(const std::string& path);
  bool has(const std::string& path) const;
  // Whether the file is the user's, and not a package's or the library's.
  bool is_own(const std::string& path) const;

  // Catches up with a file that may have changed.
  void update(const std::string& path);
  // The same for all that it has read or looked for.
  void refresh();

  // A view lasts until the next call that is not const.
  std::optional<Analysis> view(const std::string& path);
  // As if the file had this text.
  std::optional<Analysis> view(const std::string& path, const std::string& text);
  // Whether other modules see an earlier text of the file.
  bool has_moved_on(const std::string& path) const;

  // Of the user's files, those whose text has the word. Outside a project, it adds such files from the entry's
  // directory.
  std::vector<std::string> own_files_with(std::string_view word);
  // The project's modules, then `others`, then the library's.
  std::vector<std::string> importable_modules(const std::string& importer,
                                              const std::vector<std::string>& others) const;

  const std::vector<Problem>& problems_of(const std::string& path) const;
  // The files whose problems may have changed since the last call.
  std::set<std::string> take_checked_files() { return std::exchange(checked_files_, {}); }

 private:
  struct State;
  class DraftFiles;

  void reload();
  std::optional<std::string> name_of(const std::string& path);
  void load(const std::vector<std::string>& names);
  void collect_problems(const std::string& fallback, const std::string& only = {});
  ModuleId open_draft(const std::string& path, const std::string& text);
  void close_draft();
  void replace(ModuleId module);

  const FileSystem& files_;
  project::LoadRequest request_;
  bool has_own_modules_ = false;
  // What has been asked for.
  std::set<std::string> added_;
  std::unique_ptr<State> state_;
  std::map<std::string, std::vector<Problem>> problems_;
  std::set<std::string> checked_files_;
};

}  // namespace xo::query
