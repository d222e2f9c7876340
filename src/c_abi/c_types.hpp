// The C types of a library's header: enumerations, and a struct for each type that crosses in a message.
#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/interface.hpp"
#include "project/runtime_files.hpp"

namespace xo::c_abi {

// The files of runtime/host/c/, embedded by the build.
std::span<const project::RuntimeFile> c_files();

// Each run of other characters becomes one underscore, except at the end.
std::string c_identifier(std::string_view text);
std::string c_number_type(const NumberFormat& format);
std::string c_array_type(const NumberFormat& format);
// The type of a parameter or a result, for which a message is only bytes.
std::string c_passed_type(const core::HostType& type);

class CTypes {
 public:
  // `passed` are the types of parameters and results. No name will be among those `taken`.
  CTypes(const core::Interface& interface, std::string prefix, std::set<std::string> taken,
         std::span<const core::HostTypeId> passed);

  // The type of a field or an element. It is `void` if a value takes no bytes.
  std::string name_of(core::HostTypeId type) const;
  // Of a type that is passed as a message, and is not `void`.
  const std::string& encoder_of(core::HostTypeId type) const { return entries_[plain(type)].encoder; }
  const std::string& decoder_of(core::HostTypeId type) const { return entries_[plain(type)].decoder; }
  std::string new_name(const std::string& wanted);

  // What every header with messages has, if this one has any.
  std::string support() const;
  std::string declarations() const;

 private:
  struct Entry {
    bool is_reached = false;
    bool takes_bytes = true;
    // Records in one group hold each other, so they do that through pointers.
    uint32_t group = 0;
    std::string name;
    std::string encoder;
    std::string decoder;
    // Its row of the table of parts.
    uint32_t row = 0;
  };

  struct Field {
    // From the start of the struct, such as `as.line.width`.
    std::string path;
    core::HostTypeId type;
    bool is_pointer = false;
  };

  // A Dict or a Set is the list that it crosses as.
  core::HostTypeId plain(core::HostTypeId type) const;
  void name_constants();
  void reach(std::span<const core::HostTypeId> roots);
  void order_records();
  std::vector<Field> fields_of(core::HostTypeId id, const core::HostVariant& variant) const;
  std::string declare_field(const Field& field) const;
  std::string define(core::HostTypeId id) const;
  std::string table() const;
  std::string converters(core::HostTypeId id) const;

  const Table<core::HostTypeId, core::HostType>& types_;
  std::string prefix_;
  std::set<std::string> taken_;
  Table<core::HostTypeId, Entry> entries_;
  std::string constants_;
  std::string table_name_;
  std::vector<core::HostTypeId> roots_;
  // In the order of their rows.
  std::vector<core::HostTypeId> reached_;
  // The lists, and then each record after those that it holds.
  std::vector<core::HostTypeId> structs_;
};

}  // namespace xo::c_abi
