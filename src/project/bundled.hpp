// The packages whose code xo has its own version of, and how a module is known to be theirs. Its name is not enough:
// any project may have a module `argv`.
#pragma once

#include <cstdint>
#include <string_view>

#include "syntax/ast.hpp"

namespace xo::project {

// Where a module was found.
struct Provenance {
  enum class Kind : uint8_t { BesideEntry, SearchPath, OtherPackage, HexPackage };
  Kind kind = Kind::BesideEntry;
  std::string_view package;
};

// Whether the module is that of the package which xo's polyfill or built-in module of its name stands in for. Names
// are unique only among the packages of Hex, so any other module must also name the package's foreign code.
bool is_from_bundled_package(std::string_view name, const ast::Module& module, Provenance provenance);

// Whether the module's polyfill gives way to its own FFI file, in a project for JavaScript. Other FFI files count on
// its values being JavaScript's own, or it catches their exceptions.
bool needs_own_javascript(std::string_view module);

// Whether the module names the foreign code of the package that has a module of this name.
bool is_copy_of_bundled_module(std::string_view name, const ast::Module& module);

// Whether the package is the one that the built-in module of this name stands in for.
bool is_built_in_package(std::string_view module, std::string_view package);

}  // namespace xo::project
