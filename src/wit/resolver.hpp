// Gives the names of parsed WIT their meaning. Each function throws `Fault`.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/components.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"
#include "wit/lexer.hpp"
#include "wit/syntax.hpp"

namespace xo::wit {

// The blocks of one package, of which at least one names it.
using PackageBlocks = std::vector<syntax::Block>;

// The names of one scope, which must differ in more than case.
class UniqueNames {
 public:
  void add(std::string_view name, Location location);
  void add(const Model& model, const Function& function);

 private:
  std::map<std::string, Location> seen_;
};

// The nodes, each after those that it leads to.
std::vector<uint32_t> in_order(const Graph& graph, std::span<const syntax::Name* const> names, Code cycle);

// Suggests the key of `known` that is nearest to the name.
[[noreturn]] void fail_unknown(Code code, const syntax::Name& name, std::string message, const auto& known) {
  std::vector<std::string_view> candidates;
  candidates.reserve(known.size());
  for (const auto& entry : known) candidates.push_back(entry.first);
  const auto nearest = closest(name.text, candidates);
  fail(code, name.location, std::move(message), nearest ? concat("Did you mean `", *nearest, "`?") : "");
}

class Resolver {
 public:
  // The first package is the root.
  Model resolve(const std::vector<PackageBlocks>& packages);

 private:
  // An interface or a world with a name.
  struct Item {
    const syntax::Interface* interface = nullptr;
    const syntax::World* world = nullptr;
    uint32_t place = 0;
    // Once it is resolved.
    InterfaceId interface_id;
    WorldId world_id;
  };
  using Items = std::map<std::string, uint32_t, std::less<>>;

  // What a path means depends on its block.
  struct Place {
    PackageId package;
    const syntax::Block* block;
    Items used;
  };

  // The named types of an interface or a world.
  struct Scope {
    InterfaceId interface;
    WorldId world;
    std::map<std::string, TypeId, std::less<>> named;
    std::vector<TypeId> types;
    std::vector<Function> functions;
  };

  // Of a type with all that it names written out.
  struct Measure {
    uint32_t depth = 1;
    uint64_t parts = 1;
    bool borrows = false;
  };

  // packages.cpp
  void declare(const PackageBlocks& blocks);
  void declare_uses(Place& place);
  uint32_t find(const Place& place, const syntax::Path& path) const;
  uint32_t find(const Place& place, const syntax::Path& path, bool wants_world) const;
  std::vector<uint32_t> needs_of(const Item& item) const;

  // types.cpp
  InterfaceId resolve_interface(const Place& place, const syntax::Interface& written, bool has_name);
  void resolve_body(const Place& place, const syntax::Body& body, Scope& scope);
  void resolve_use(const Place& place, const syntax::Use& use, Scope& scope);
  void define(const syntax::Definition& definition, Scope& scope);
  void add_named(Type type, Scope& scope);
  TypeId add_type(Type type);
  static TypeId look_up(const syntax::Type& written, const Scope& scope);
  TypeId resolve_type(const syntax::Type& written, const Scope& scope);
  std::vector<Member> resolve_members(const std::vector<syntax::Member>& written, const Scope& scope,
                                      UniqueNames names);
  Function resolve_function(const syntax::Function& written, const Scope& scope, TypeId resource = {});
  void refuse_borrow(TypeId type, Location location, std::string_view where) const;

  // worlds.cpp
  WorldId resolve_world(const Place& place, const syntax::World& written);
  WorldItem resolve_extern(const Place& place, const syntax::Extern& written, const Scope& scope);
  void include(const Place& place, const syntax::Use& written, World& into);
  void complete(World& world);
  void spend(size_t amount, Location location);

  Model model_;
  std::map<std::string, PackageId, std::less<>> packages_;
  Table<PackageId, Items> items_of_;
  std::vector<Item> items_;
  std::vector<Place> places_;
  Table<InterfaceId, std::map<std::string, TypeId, std::less<>>> types_of_;
  // The interfaces whose types each one uses.
  Table<InterfaceId, std::vector<InterfaceId>> needs_;
  Table<TypeId, Measure> measures_;
  size_t spent_ = 0;
};

}  // namespace xo::wit
