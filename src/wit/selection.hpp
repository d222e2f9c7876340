// Makes one world out of parts of others. It has only the functions that were asked for, and the types that those need.
// Interfaces, and their types, are the same if their names are.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include "wit/chosen_world.hpp"

namespace xo::wit {

// Stands for the world itself, where the name of an interface is wanted.
inline constexpr std::string_view root_name = "$root";

// The name under which a world imports or exports an interface. No interface is `root_name`.
std::string name_in(const ChosenWorld& source, InterfaceId interface);

// Whether the world exports the type's interface, and so defines it.
bool is_exported(const ChosenWorld& source, TypeId type);

struct Declared {
  // None for a function of the world itself.
  InterfaceId interface;
  Function function;
};

// What a world imports under these names.
class Imports {
 public:
  explicit Imports(const ChosenWorld& source) : source_(source) {}

  bool has_interface(std::string_view name) const;
  std::optional<Declared> function(std::string_view interface, std::string_view name) const;
  TypeId resource(std::string_view interface, std::string_view name) const;

 private:
  InterfaceId interface_named(std::string_view name) const;

  const ChosenWorld& source_;
};

class Selection {
 public:
  // The world will have the package, the name and the documentation of this one.
  explicit Selection(const ChosenWorld& pattern);

  // These give the copy.
  Function import(const ChosenWorld& source, const Declared& declared);
  TypeId import(const ChosenWorld& source, TypeId type) { return copy(source, Side::Import, type); }
  // With all of its interface.
  void add_export(const ChosenWorld& source, WorldItem item);

  // Its items are in no order before `finish`.
  const ChosenWorld& selected() const { return result_; }
  ChosenWorld finish() &&;

 private:
  World& world() { return result_.model.worlds[result_.id]; }
  PackageId copy(const Model& model, PackageId package);
  InterfaceId copy(const ChosenWorld& source, Side side, InterfaceId interface);
  TypeId copy(const ChosenWorld& source, Side side, TypeId type);
  Function copy(const ChosenWorld& source, Side side, Function function);
  std::vector<WorldItem> in_order(const std::vector<WorldItem>& items) const;

  ChosenWorld result_;
  std::map<std::string, PackageId> packages_;
  std::map<std::pair<Side, std::string>, InterfaceId> interfaces_;
  std::map<std::pair<InterfaceId, std::string>, TypeId> named_types_;
};

}  // namespace xo::wit
