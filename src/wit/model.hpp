// WIT, the component model's language of interfaces, with every name resolved.
//
// Names are kebab-case, without the `%` that escapes a keyword. `docs` are the lines of doc comments, joined by line
// feeds, without their slashes. A `location` has no file if the item was not read from one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/id.hpp"
#include "base/source.hpp"

namespace xo::wit {

using PackageId = Id<struct PackageTag>;
using InterfaceId = Id<struct InterfaceTag>;
using WorldId = Id<struct WorldTag>;
using TypeId = Id<struct WitTypeTag>;

// Each kind says what a type's `members` are.
enum class Kind : uint8_t {
  // None.
  Bool,
  S8,
  U8,
  S16,
  U16,
  S32,
  U32,
  S64,
  U64,
  F32,
  F64,
  Char,
  String,
  ErrorContext,
  // One, the element.
  List,
  FixedList,
  Option,
  // One, which is a `Resource` or an `Alias` of one. A resource's name, used as a type, is read as `Own`.
  Own,
  Borrow,
  // One, whose type may be none.
  Future,
  Stream,
  // One for each element.
  Tuple,
  // The key and the value.
  Map,
  // The value and the error. The type of either may be none.
  Result,

  // Only the kinds below have names, and they always do.

  // The fields.
  Record,
  // The cases. One without a payload has no type.
  Variant,
  // Names without types.
  Enum,
  Flags,
  // None. Its functions are among those of its owner.
  Resource,
  // One: the right side of `type a = b`, or what a `use` brings in, which is a named type with another owner.
  Alias,
};

// A field, a case, a flag, a parameter or an argument of a type.
struct Member {
  std::string name;
  TypeId type;
  std::string docs;
  Location location;
};

struct Type {
  Kind kind;
  std::vector<Member> members;
  // Of a `FixedList`.
  uint32_t length = 0;
  std::string name;
  // One of these owns a type that has a name.
  InterfaceId interface;
  WorldId world;
  std::string docs;
  Location location;
};

enum class Role : uint8_t { Free, Constructor, Method, Static };

struct Function {
  // Empty for a constructor.
  std::string name;
  Role role = Role::Free;
  // None for a `Free` function.
  TypeId resource;
  // The first of a method is its `self`, a `Borrow`.
  std::vector<Member> parameters;
  // None if there is no result. That of a constructor is always there: an `Own`, or a `Result` of one.
  TypeId result;
  bool is_async = false;
  std::string docs;
  Location location;
};

struct Interface {
  // Empty if it is written inside a world.
  std::string name;
  PackageId package;
  // Its named types, including those that it `use`s, each after those that it refers to.
  std::vector<TypeId> types;
  std::vector<Function> functions;
  std::string docs;
  Location location;
};

// An import or an export: one of an interface, a function and a type. Only imports are types.
struct WorldItem {
  // The plain name. It is empty for an interface that goes by its own, and for a function or a type, which have theirs.
  std::string name;
  InterfaceId interface;
  std::optional<Function> function;
  TypeId type;
  std::string docs;
  Location location;
};

// What it includes is copied into it, and it imports each interface that its items need and that it does not export for
// them. An item comes after those that it refers to.
struct World {
  std::string name;
  PackageId package;
  std::vector<WorldItem> imports;
  std::vector<WorldItem> exports;
  std::string docs;
  Location location;
};

// `wasi:io@0.2.0` has the namespace `wasi`, the name `io` and the version `0.2.0`, which may be empty.
struct Package {
  std::string name_space;
  std::string name;
  std::string version;
  // Those with names, each after those that it uses.
  std::vector<InterfaceId> interfaces;
  std::vector<WorldId> worlds;
  std::string docs;
  Location location;
};

// A type's id is greater than those of its members' types. Types without names may be equal and have different ids.
struct Model {
  Table<PackageId, Package> packages;
  Table<InterfaceId, Interface> interfaces;
  Table<WorldId, World> worlds;
  Table<TypeId, Type> types;
  // The package that was asked for. The others are its dependencies.
  PackageId root;

  const Package& operator[](PackageId id) const { return packages[id]; }
  const Interface& operator[](InterfaceId id) const { return interfaces[id]; }
  const World& operator[](WorldId id) const { return worlds[id]; }
  const Type& operator[](TypeId id) const { return types[id]; }

  // Adds a type without a name, such as `add(Kind::List, {element})`.
  TypeId add(Kind kind, const std::vector<TypeId>& arguments = {});
  // The first type that is no `Alias`, from this one on.
  TypeId unaliased(TypeId type) const;
  // Whether it is an `Alias` that stands for a `use`.
  bool is_use(TypeId type) const;

  // `wasi:io@0.2.0`, and `wasi:io/poll@0.2.0`.
  std::string full_name(PackageId package) const;
  std::string full_name(InterfaceId interface) const;
  std::string full_name(WorldId world) const;
  // The name under which a component imports or exports it, such as `greet` or `[method]pollable.ready`.
  std::string extern_name(const Function& function) const;
  std::string extern_name(const WorldItem& item) const;
};

// The word that WIT has for a kind, such as `u8`, `list` or `record`.
std::string_view keyword_of(Kind kind);

// Whether it is words of one case each, joined by hyphens, of which the first starts with a letter.
bool is_label(std::string_view name);
// Of Semantic Versioning 2.0: `1.2.3-release+build`.
bool is_version(std::string_view text);

}  // namespace xo::wit
