// Reads WIT. Each of these reports the first fault that it finds, and then gives nothing.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/context.hpp"
#include "base/file_system.hpp"
#include "wit/model.hpp"

namespace xo::wit {

// `path` is one file, or a directory of files with their dependencies in `deps/`.
std::optional<Model> read(Context& context, const FileSystem& files, const std::string& path);
// Each file is a package, and the first is the root.
std::optional<Model> read(Context& context, std::span<const FileId> files);

// `name` is that of a world of the root package, or a full one. It may be empty if the root package has only one.
WorldId select_world(Context& context, const Model& model, std::string_view name);

}  // namespace xo::wit
