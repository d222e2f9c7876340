// WIT as it is written. Items behind an `@unstable` gate are left out.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "wit/model.hpp"

namespace xo::wit::syntax {

// How deep a type may be, counting the types that it names.
inline constexpr uint32_t type_depth_limit = 100;

struct Name {
  std::string text;
  Location location;
};

// Of an interface or a world.
struct Path {
  // Its full name, or empty for the package that the path is in.
  std::string package;
  Name name;
};

struct Type {
  // None for `_`, or for a type that is left out. `Alias` is a reference to `name`.
  std::optional<Kind> kind;
  std::string name;
  std::vector<Type> arguments;
  uint32_t length = 0;
  Location location;
};

struct Member {
  Name name;
  Type type;
  std::string docs;
};

struct Function {
  Name name;
  Role role = Role::Free;
  std::vector<Member> parameters;
  Type result;
  bool is_async = false;
  std::string docs;
};

struct Definition {
  Kind kind;
  Name name;
  std::vector<Member> members;
  // Of a resource.
  std::vector<Function> functions;
  std::string docs;
};

struct Rename {
  Name from;
  Name to;
};

// A `use` of types, or an `include`.
struct Use {
  Path path;
  std::vector<Rename> names;
};

struct Body {
  std::vector<Use> uses;
  std::vector<Definition> definitions;
  std::vector<Function> functions;
};

struct Interface {
  Name name;
  Body body;
  std::string docs;
};

struct Extern {
  bool is_export = false;
  std::variant<Path, Function, Interface> item;
  std::string docs;
};

struct World {
  Name name;
  Body body;
  std::vector<Extern> externs;
  std::vector<Use> includes;
  std::string docs;
};

struct TopLevelUse {
  Path path;
  Name name;
};

// A file's top level, or the braces of a package inside it.
struct Block {
  // Only its name, docs and location. A file need not have one.
  std::optional<Package> package;
  std::vector<TopLevelUse> uses;
  std::vector<Interface> interfaces;
  std::vector<World> worlds;
  // The tokens of each item, by which two copies of a package are compared.
  std::vector<std::string> spellings;
};

// The file's own block, and then the others. Throws `Fault`.
std::vector<Block> parse(FileId file, std::string_view text);

}  // namespace xo::wit::syntax
