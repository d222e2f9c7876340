// Where a program's FFI files and modules lie in its output: as the official compiler would have them, so that their
// own imports resolve.
#pragma once

#include <map>
#include <set>
#include <string>

#include "project/scripts.hpp"

namespace xo::ffi {

class Layout {
 public:
  Layout(const project::Scripts& scripts, const std::set<project::ScriptId>& reached);

  std::string place_of(project::ScriptId id) const;
  std::string place_of_module(const std::string& module) const;
  bool has_file_at(const std::string& place) const { return taken_.contains(place); }
  // The texts of the files that are neither modules nor xo's own, by place.
  std::map<std::string, std::string> copies() const;

 private:
  std::string text_of(project::ScriptId id) const;
  std::string package_json() const;

  const project::Scripts& scripts_;
  const std::set<project::ScriptId>& reached_;
  std::set<std::string> taken_;
};

}  // namespace xo::ffi
