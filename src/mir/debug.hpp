// Where code came from, for debuggers and stack traces. Without `-g` the tables are empty and every id is none.
#pragma once

#include <cstdint>
#include <string>

#include "base/id.hpp"
#include "base/source.hpp"
#include "core/types.hpp"

namespace xo::mir {

using ScopeId = Id<struct ScopeTag>;
using PlaceId = Id<struct PlaceTag>;

enum class DebugLevel : uint8_t {
  None,
  Lines,
  // Also variables, for as long as the program needs them anyway.
  LiveVariables,
  // Also variables, kept until their scope ends.
  AllVariables,
};

// A function, or the part of one in which a variable can be seen.
struct Scope {
  // None for a function.
  ScopeId parent;
  std::string name;
  // Generated functions have no file.
  Location location;
  core::TypeId type;
  // Counts from 1. It is 0 for other variables.
  uint32_t parameter = 0;
  // Of a function that stack traces leave out.
  bool is_hidden = false;
};

struct Place {
  ScopeId scope;
  Location location;
  // The call whose inlining brought the code here, if any.
  PlaceId inlined_at;
};

struct DebugTables {
  Table<ScopeId, Scope> scopes;
  Table<PlaceId, Place> places;
  // Relative to the project.
  Table<FileId, std::string> paths;
};

}  // namespace xo::mir
