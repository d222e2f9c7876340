// Follows `javascript` externals to FFI files, and their imports to more of those and to Gleam modules.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "project/locate.hpp"
#include "project/script_folders.hpp"
#include "project/scripts.hpp"

namespace xo::project {

class ScriptFinder {
 public:
  ScriptFinder(Context& context, const FileSystem& files, Locator& locator, ScriptFolders folders)
      : context_(context), files_(files), locator_(locator), folders_(std::move(folders)) {}

  // Takes in the modules that the project has gained since the last call, and sets its `scripts` if it has any. Gives
  // the modules that those have begun to import.
  std::vector<ModuleFile> follow(Project& project);

 private:
  // What a specifier is relative to.
  struct Importer {
    std::string place;
    std::string path;
  };

  void add_externals(const Module& module, bool prefers_externals);
  void link_imports(ScriptId id);
  ScriptLink link(const Importer& importer, ScriptImport import);
  void resolve(ScriptLink& link, const Importer& importer, const std::string& relative);
  bool find_supplied(ScriptLink& link, const std::string& place);
  bool find_file(ScriptLink& link, const std::vector<std::string>& paths, const std::string& place);
  bool find_module(ScriptLink& link, const Importer& importer, const std::string& place);
  std::vector<ScriptLink> candidates(const Importer& importer, const ScriptImport& computed);
  bool may_be_imported_unseen(const std::string& module);
  void list_places(const std::string& directory, const std::string& place, bool is_deep,
                   std::vector<std::string>& found) const;
  ScriptId add(Script script);
  ScriptId add_generated(const std::string& place, const std::string& text);

  Context& context_;
  const FileSystem& files_;
  Locator& locator_;
  ScriptFolders folders_;
  std::shared_ptr<Scripts> scripts_ = std::make_shared<Scripts>();
  // By their places, and modules by their names.
  std::map<std::string, ScriptId> known_;
  std::map<std::string, ScriptId> known_modules_;
  // The versions of `library_place`, by their text.
  std::map<std::string, ScriptId> libraries_;
  std::vector<ModuleFile> imported_;
  // Its values are then what that file expects.
  bool uses_downloaded_library_ = false;
  size_t modules_followed_ = 0;
  size_t scripts_linked_ = 0;
};

}  // namespace xo::project
