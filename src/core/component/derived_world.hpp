// Writes the WIT for a library's own exports and imports.
//
//   pub opaque type Cart                           resource cart;
//   pub type Item { Item(name: String) }     =>    record item { name: string }
//   pub fn add(to: Cart, item: Item) -> Cart       add: func(to: borrow<cart>, item: item) -> cart;
//
// Each interface has its own copy of the value types that it needs. The external types are resources of one interface,
// which the others use.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/context.hpp"
#include "core/boundary/host_types.hpp"
#include "wit/selection.hpp"

namespace xo::core {

class DerivedWorld {
 public:
  DerivedWorld(Context& context, Program& program, HostTypes& types);

  const wit::ChosenWorld& world() const { return result_; }
  // Each of these reports why it gives nothing. The exports keep their order, and are derived before any import.
  bool add_exports(const std::vector<Export>& exports);
  std::optional<wit::Declared> add_import(const Function& import);

 private:
  // A type that WIT cannot express.
  struct Obstacle {
    TypeId type;
    std::string reason;
  };

  wit::Model& model() { return result_.model; }
  wit::InterfaceId add_interface(wit::Side side, wit::PackageId package, std::string name);
  wit::InterfaceId imported_interface(const std::string& module);
  std::optional<wit::Function> derive(const Function& function, std::string name);
  std::string unique_name(const std::string& wanted);
  std::string documentation(TypeId type, std::string_view variant = {}) const;
  std::string name_of(TypeId type);

  wit::TypeId refuse(TypeId type, std::string reason);
  void report(const Obstacle& obstacle, const Function& function);
  wit::TypeId unless_nil(TypeId type) { return type == nil_type ? wit::TypeId() : derive(type); }
  wit::TypeId derive(TypeId type);
  wit::TypeId derive_new(TypeId type);
  wit::TypeId derive_custom(TypeId type);
  wit::TypeId derive_payload(TypeId type, const Variant& variant);
  std::vector<wit::Member> derive_fields(const Variant& variant);
  wit::TypeId resource_of(TypeId type, bool is_external);
  wit::TypeId define(wit::Type type);

  Context& context_;
  Program& program_;
  HostTypes& types_;
  wit::ChosenWorld result_;
  wit::InterfaceId exported_;
  wit::InterfaceId external_types_;
  std::map<std::string, wit::InterfaceId> imported_;
  std::map<wit::InterfaceId, std::set<std::string>> names_;
  std::map<std::pair<wit::InterfaceId, TypeId>, wit::TypeId> named_;

  // Of what is being derived: its interface, the types that it is within, and whether a resource there is borrowed.
  wit::InterfaceId current_;
  std::vector<TypeId> enclosing_;
  bool borrows_ = false;
  // Once there is one, what is derived means nothing.
  std::optional<Obstacle> obstacle_;
};

}  // namespace xo::core
