// Finds the foreign functions that give back their argument. Only their source says so, never their names.
#pragma once

#include <string>
#include <string_view>

#include "base/file_system.hpp"
#include "project/workspace.hpp"
#include "syntax/ast.hpp"

namespace xo::project {

class ForeignCode {
 public:
  // `workspace` is null outside a project, where an Erlang file is looked for beside the module that names it.
  ForeignCode(const FileSystem& files, const Workspace* workspace) : files_(files), workspace_(workspace) {}

  // Sets `is_identity` and `has_own_source` throughout the module at `path`. Of a function's two externals, that of the
  // `official` target says what it does.
  void inspect(ast::Module& module, std::string_view path, ast::Target official) const;

 private:
  bool is_identity(const ast::External& external, std::string_view directory) const;
  bool has_own_source(const ast::External& external, std::string_view directory) const;
  // Empty if there is none.
  std::string erlang_source(const std::string& module, std::string_view directory) const;

  const FileSystem& files_;
  const Workspace* workspace_;
};

// Whether the function is an identity, and has no external that the program can call instead. `javascript` says whether
// it can call JavaScript.
bool is_cast(const ast::Function& function, bool javascript);

}  // namespace xo::project
