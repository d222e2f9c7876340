// Defines the codec of each type that bindings convert, out of the functions in runtime/host/bindings/.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/interface.hpp"

namespace xo::wasm {

class Codecs {
 public:
  Codecs(const core::Interface& interface, bool int_as_number)
      : interface_(interface), types_(interface.types), names_(types_.size()), int_as_number_(int_as_number) {}

  // The variable that holds a type's codec.
  std::string name(core::HostTypeId id);
  // An array of them.
  std::string names(std::span<const core::HostTypeId> types);
  // The statements that define all that have been named.
  std::string definitions();
  // The variable that a Gleam module must be imported as, and all that have been asked for.
  std::string module_variable(const std::string& module);
  const std::map<std::string, std::string>& modules() const { return modules_; }

 private:
  std::string define(const core::HostType& type);
  std::string define_natural_record(const core::HostType& type);
  std::string define_official_type(const core::HostType& type);
  std::string define_official_dynamic();
  std::string fields(const core::HostVariant& variant);

  const core::Interface& interface_;
  const Table<core::HostTypeId, core::HostType>& types_;
  Table<core::HostTypeId, std::string> names_;
  bool int_as_number_;
  // Those that refer to their parts lazily, and so can be defined first, with the parts still to be named.
  std::vector<core::HostTypeId> pending_;
  std::string lazy_definitions_;
  std::string other_definitions_;
  std::map<std::string, std::string> modules_;
};

// Whether `Some(x)` is `{ value: x }`, because `x` itself could be taken for `None`.
bool wraps_some(const core::HostType& content);
// As in the name of a typed array, such as `Uint16`.
std::string element_name(const NumberFormat& format);

}  // namespace xo::wasm
