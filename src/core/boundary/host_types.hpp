// Decides the form in which each type crosses to the host.
#pragma once

#include <map>
#include <string>
#include <utility>

#include "core/interface.hpp"
#include "core/ir.hpp"

namespace xo::core {

// The runtime's functions that turn a Converted type into its part, and back.
struct Conversion {
  std::string_view module;
  std::string_view name;
  Hook to_part;
  Hook from_part;
};

class HostTypes {
 public:
  HostTypes(Program& program, Table<HostTypeId, HostType>& table) : program_(program), table_(table) {}

  // Describes a concrete type, and all those in it. That invalidates references to descriptions.
  HostTypeId describe(TypeId type, Style style);
  HostType& operator[](HostTypeId id) { return table_[id]; }
  TypeId source(HostTypeId id) const { return sources_[id]; }
  const Conversion& conversion(HostTypeId id) const;

  // A type within this one that cannot cross; none if all can.
  HostTypeId obstacle(HostTypeId root) const;
  bool holds_mutable(HostTypeId root) const;
  // Whether an Int within it crosses as 64 bits, whatever its size.
  bool holds_fixed_int(HostTypeId root) const;
  // Changes with `names`, and with the names and the order of the types, constructors and fields within this one.
  uint64_t fingerprint(HostTypeId root, std::string_view names) const;

 private:
  HostTypeId intern(TypeId type, Style style);
  void classify(HostType& made, TypeId type);
  Form classify_named(HostType& made, TypeId type);
  Form classify_custom(HostType& made, TypeId type);
  void add_variants(HostType& made, TypeId type);
  void find_deep_types(size_t first);
  std::vector<HostTypeId> within(HostTypeId root) const;

  Program& program_;
  Table<HostTypeId, HostType>& table_;
  Table<HostTypeId, TypeId> sources_;
  std::map<std::pair<TypeId, Style>, HostTypeId> known_;
};

}  // namespace xo::core
