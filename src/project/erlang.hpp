// Finds and reads Erlang's files.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "project/applications.hpp"
#include "project/project.hpp"
#include "project/workspace.hpp"

namespace xo::project {

struct ErlangFile {
  FileId id;
  // As for a Module.
  std::string relative_path;
  Origin origin = Origin::Runtime;
};

// Null if it has none.
const ast::External* erlang_external(const ast::Function& function);

class ErlangFiles {
 public:
  ErlangFiles(Context& context, const FileSystem& files, LoadRequest request)
      : context_(context), files_(files), request_(std::move(request)) {}

  // Looks in the project and its packages, beside the file that names it, and on the search path.
  std::optional<ErlangFile> own_module(const std::string& name, FileId user);
  // One of OTP's.
  std::optional<ErlangFile> bundled_module(std::string_view name);
  // What `-include` or `-include_lib` names.
  std::optional<ErlangFile> header(FileId user, const std::string& path);
  // Null outside a project.
  const Workspace* workspace();
  const std::vector<Application>& applications();
  // By their names in Erlang. Empty if there is no such package.
  std::vector<std::string> modules_of(std::string_view package);

 private:
  std::optional<ErlangFile> read(const std::string& path, Origin origin);
  std::optional<ErlangFile> bundled(const std::string& name);
  std::optional<ErlangFile> record_header(std::string_view file_name);

  Context& context_;
  const FileSystem& files_;
  LoadRequest request_;
  std::optional<Workspace> workspace_;
  std::optional<std::vector<Application>> applications_;
};

}  // namespace xo::project
