// What an editor asks about a program. The program may have errors, and usually does while it is typed.
#pragma once

#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/diagnostics.hpp"
#include "base/source.hpp"

namespace xo::query {

class LiveProject;

struct Request {
  LiveProject& project;
  // The file that is asked about: any of the user's or a package's, or one of the standard library.
  std::string path;
  Position position;
};

struct Range {
  std::string path;
  Position begin;
  // Exclusive.
  Position end;

  auto operator<=>(const Range&) const = default;
};

struct Problem {
  // Its locations mean nothing any more.
  Diagnostic diagnostic;
  Range range;
  // Parallel to the diagnostic's.
  std::vector<Range> related;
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

struct Signature {
  std::string text;
  std::string documentation;
  // Parts of the text.
  std::vector<Span> parameters;
  // The one that is being given, or their number.
  size_t active = 0;
};

struct Edit {
  Range range;
  std::string text;
};

struct Fix {
  std::string title;
  // The first may be for a file that does not exist yet.
  std::vector<Edit> edits;
  // The one that it mends, if any.
  const Problem* problem = nullptr;
};

struct Outline {
  std::string name;
  Kind kind;
  Range whole;
  Range name_range;
  std::vector<Outline> parts;
};

std::optional<Hover> hover(const Request& request);
std::optional<Definition> definition(const Request& request);
// After `import` it offers the modules of the project, and `modules`, which are those outside any.
Completions completions(const Request& request, const std::vector<std::string>& modules);
// That of the innermost call around the position.
std::optional<Signature> signature(const Request& request);
// In the user's own modules.
std::vector<Range> references(const Request& request, bool includes_declaration);
// The same, in only the file that is asked about.
std::vector<Range> references_here(const Request& request);
// Each of these two gives the reason if it refuses.
std::expected<Range, std::string> name_to_rename(const Request& request);
std::expected<std::vector<Edit>, std::string> rename(const Request& request, const std::string& name);
// For what lies from the position to `end`. `modules` is as for completions.
std::vector<Fix> fixes(const Request& request, Position end, const std::vector<std::string>& modules);
// The declarations of a file, in order.
std::vector<Outline> outline(const std::string& path, std::string text);

}  // namespace xo::query
