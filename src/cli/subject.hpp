// What a command works on: a lone file, a file in a Gleam project, or a whole project.
#pragma once

#include <optional>
#include <string>

#include "base/context.hpp"
#include "base/file_system.hpp"
#include "cli/arguments.hpp"

namespace xo::cli {

// The nearest directory with a `gleam.toml`, from `path` upwards: empty, or with a slash at its end. It is relative if
// `path` is.
std::optional<std::string> find_project(const std::string& path);

// Turns FILE|DIR and `--module` into a project, a goal and an entry, and names the output after the entry. When it
// gives false, it has reported why.
bool settle_subject(Context& context, const FileSystem& files, const Tool& tool, Arguments& arguments);

}  // namespace xo::cli
