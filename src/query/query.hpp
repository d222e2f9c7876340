// What an editor asks about a place in a program. The program may have errors, and usually does while it is typed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/file_system.hpp"
#include "base/source.hpp"
#include "project/project.hpp"

namespace xo::query {

struct Request {
  const FileSystem& files;
  // As for a build.
  project::LoadRequest program;
  // The file that is asked about: any of the user's, or one of the standard library that the entry reaches.
  std::string path;
  Position position;
};

struct Range {
  std::string path;
  Position begin;
  // Exclusive.
  Position end;
};

struct Hover {
  Range range;
  // A declaration in Gleam syntax, or the type of an expression that has no name.
  std::string signature;
  // Markdown.
  std::string documentation;
};

struct Definition {
  Range range;
  // The text of the file, if it is part of the standard library and so not among the caller's.
  std::optional<std::string> library_source;
};

enum class Kind : uint8_t { Variable, Function, Constant, Constructor, Field, Label, Type, Module, Keyword };

struct Completion {
  std::string name;
  Kind kind;
  std::string signature;
  std::string documentation;
};

struct Completions {
  // Where the text that they replace begins. It ends at the position asked about.
  Position begin;
  // All that could stand there, the nearest scope first. Matching them against what is typed is the editor's job.
  std::vector<Completion> items;
};

std::optional<Hover> hover(const Request& request);
std::optional<Definition> definition(const Request& request);
// After `import` it offers the modules of the project, and `modules`, which are those outside any.
Completions completions(const Request& request, const std::vector<std::string>& modules);

}  // namespace xo::query
