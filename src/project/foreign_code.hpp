// Reads the foreign files that a module's externals name, for what can be told without compiling them.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "project/foreign_source.hpp"
#include "project/script_folders.hpp"

namespace xo::project {

class ForeignCode {
 public:
  // `workspace` is null outside a project, where an Erlang file is looked for beside the module that names it.
  ForeignCode(const Context& context, const FileSystem& files, const LoadRequest& request, const Workspace* workspace)
      : context_(context), files_(files), request_(request), workspace_(workspace) {}

  // Sets `is_identity` throughout the module. Of a function's two externals, that of the
  // `official` target says what it does.
  void inspect(Module& module, ast::Target official);

 private:
  bool is_identity(const ast::External& external, const Module& module);
  // Where the external's file may be, in the order of preference.
  std::vector<std::string> paths_of(const ast::External& external, const Module& module);
  // Null if the external has no file. Each file is read once.
  const Identities* identities_in_file(const ast::External& external, const Module& module);

  const Context& context_;
  const FileSystem& files_;
  const LoadRequest& request_;
  const Workspace* workspace_;
  // Made when it is first needed.
  std::optional<ScriptFolders> folders_;
  // By path.
  std::map<std::string, std::optional<Identities>> identities_;
};

}  // namespace xo::project
