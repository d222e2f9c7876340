// The names of modules, and of their files.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "syntax/ast.hpp"

namespace xo::project {

struct FileType {
  std::string_view extension;
  ast::Dialect dialect;
};

inline constexpr std::array file_types{FileType{".gleam", ast::Dialect::Gleam}, FileType{".xo", ast::Dialect::Xo}};

// A polyfill of the module `x` is named `x.polyfill`, which no import can spell.
inline constexpr std::string_view polyfill_suffix = ".polyfill";
// Where a package, or the runtime, keeps polyfills apart from its sources.
inline constexpr std::string_view polyfill_folder = "polyfills/";

inline std::optional<ast::Dialect> dialect_of(std::string_view path) {
  for (const FileType& type : file_types) {
    if (path.ends_with(type.extension)) return type.dialect;
  }
  return std::nullopt;
}

inline std::string_view without_extension(std::string_view path) {
  return path.substr(0, path.rfind('.'));
}

inline std::string_view last_part(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

// Whether it can stand between the slashes of a module's name.
inline bool is_module_part(std::string_view name) {
  return !name.empty() && name.front() >= 'a' &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string_view::npos;
}

// A directory in the form that a name can be appended to.
inline std::string as_prefix(const std::string& directory) {
  return directory.empty() || directory.ends_with('/') ? directory : directory + '/';
}

// `path` as seen from outside the directory `prefix`.
inline std::string below(const std::string& prefix, const std::string& path) {
  return path.starts_with('/') ? path : prefix + path;
}

}  // namespace xo::project
