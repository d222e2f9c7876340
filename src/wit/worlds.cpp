// Resolves a world: its own items, those of the worlds that it includes, and the interfaces that they need.
#include <algorithm>
#include <set>
#include <utility>

#include "base/overloaded.hpp"
#include "wit/resolver.hpp"

namespace xo::wit {
namespace {

// Each `include` is a copy, so a short text can ask for very many.
constexpr size_t world_bytes_limit = size_t{64} << 20;

size_t bytes_of(const WorldItem& item) {
  size_t bytes = sizeof item + item.name.size() + item.docs.size();
  if (!item.function) return bytes;
  for (const Member& each : item.function->parameters) bytes += sizeof each + each.name.size() + each.docs.size();
  return bytes + item.function->name.size() + item.function->docs.size();
}

// Adds the interfaces that `first` needs and that `is_wanted`, and then `first`, unless they have been `seen`.
void add_needed(InterfaceId first, const Table<InterfaceId, std::vector<InterfaceId>>& needs, const auto& is_wanted,
                std::set<InterfaceId>& seen, std::vector<InterfaceId>& order) {
  std::vector<std::pair<InterfaceId, size_t>> path;
  if (seen.insert(first).second) path.emplace_back(first, 0);
  while (!path.empty()) {
    auto& [interface, next] = path.back();
    if (next == needs[interface].size()) {
      order.push_back(interface);
      path.pop_back();
    } else if (const InterfaceId need = needs[interface][next++]; is_wanted(need) && seen.insert(need).second) {
      path.emplace_back(need, 0);
    }
  }
}

// The interfaces in their order, the types, and then the functions.
std::vector<WorldItem> arranged(const Model& model, std::vector<WorldItem> items,
                                const std::vector<InterfaceId>& order) {
  std::map<InterfaceId, const WorldItem*> written;
  for (const WorldItem& item : items) written.emplace(item.interface, &item);
  std::vector<WorldItem> all;
  for (const InterfaceId interface : order) {
    const auto found = written.find(interface);
    all.push_back(found == written.end() ? WorldItem{.interface = interface, .location = model[interface].location}
                                         : *found->second);
  }
  // An interface that is written in place may be included twice, under two names.
  for (const WorldItem& item : items) {
    if (item.interface && !item.name.empty() && written[item.interface] != &item) all.push_back(item);
  }
  for (const WorldItem& item : items) {
    if (item.type) all.push_back(item);
  }
  for (WorldItem& item : items) {
    if (item.function) all.push_back(std::move(item));
  }
  return all;
}

void require_unique(const Model& model, const std::vector<WorldItem>& items) {
  UniqueNames names;
  for (const WorldItem& item : items) {
    if (item.function) {
      names.add(model, *item.function);
    } else {
      names.add(model.extern_name(item), item.location);
    }
  }
}

}  // namespace

void Resolver::spend(size_t amount, Location location) {
  spent_ += amount;
  if (spent_ > world_bytes_limit) {
    fail(Code::FileTooLarge, location,
         concat("with all that they include, these worlds take more than ", world_bytes_limit >> 20, " MiB"));
  }
}

WorldItem Resolver::resolve_extern(const Place& place, const syntax::Extern& written, const Scope& scope) {
  WorldItem item{.docs = written.docs};
  std::visit(Overloaded{[&](const syntax::Path& path) {
                          item.interface = items_[find(place, path, false)].interface_id;
                          item.location = path.name.location;
                        },
                        [&](const syntax::Function& function) {
                          item.function = resolve_function(function, scope);
                          item.location = function.name.location;
                        },
                        [&](const syntax::Interface& interface) {
                          item.name = interface.name.text;
                          item.interface = resolve_interface(place, interface, false);
                          item.location = interface.name.location;
                        }},
             written.item);
  return item;
}

void Resolver::include(const Place& place, const syntax::Use& written, World& into) {
  const World& other = model_[items_[find(place, written.path, true)].world_id];
  const Location location = written.path.name.location;
  std::map<std::string_view, std::string_view> new_names;
  for (const auto& [from, to] : written.names) {
    if (!new_names.emplace(from.text, to.text).second)
      fail(Code::DuplicateName, from.location, concat('`', from.text, "` is renamed twice"));
  }
  std::set<std::string_view> renamed;
  const auto copy = [&](const std::vector<WorldItem>& items, std::vector<WorldItem>& all) {
    for (WorldItem item : items) {
      spend(bytes_of(item), location);
      item.location = location;
      if (item.function) item.function->location = location;
      std::string& name = item.function && item.function->role == Role::Free ? item.function->name : item.name;
      if (const auto found = new_names.find(name); found != new_names.end()) {
        renamed.insert(found->first);
        name = found->second;
      }
      all.push_back(std::move(item));
    }
  };
  copy(other.imports, into.imports);
  copy(other.exports, into.exports);
  for (const auto& [from, to] : written.names) {
    if (renamed.contains(from.text)) continue;
    fail(Code::UnknownModuleMember, from.location,
         concat('`', other.name, "` has no function or inline interface `", from.text, "` to rename"));
  }
}

void Resolver::complete(World& world) {
  std::set<InterfaceId> exported;
  for (const WorldItem& item : world.exports) exported.insert(item.interface);
  std::set<InterfaceId> seen;
  std::vector<InterfaceId> exports;
  for (const WorldItem& item : world.exports) {
    if (item.interface)
      add_needed(item.interface, needs_, [&](InterfaceId need) { return exported.contains(need); }, seen, exports);
  }

  // An export would see two copies of an exported interface, if it also reached that through an import.
  std::vector<InterfaceId> for_exports;
  seen.clear();
  const auto is_imported = [&](InterfaceId need) {
    if (!exported.contains(need)) return true;
    fail(Code::TypeMismatch, world.location,
         concat("this world exports `", model_.full_name(need), "`, but an export also needs it through an import"));
  };
  for (const InterfaceId interface : exports) {
    for (const InterfaceId need : needs_[interface]) {
      if (!exported.contains(need)) add_needed(need, needs_, is_imported, seen, for_exports);
    }
  }

  std::vector<InterfaceId> imports;
  seen.clear();
  const auto import = [&](InterfaceId interface) {
    add_needed(interface, needs_, [](InterfaceId) { return true; }, seen, imports);
  };
  for (const WorldItem& item : world.imports) {
    if (item.interface) import(item.interface);
    if (item.type && model_.is_use(item.type)) import(model_[model_[item.type].members[0].type].interface);
  }
  for (const InterfaceId interface : for_exports) import(interface);
  for (const InterfaceId interface : imports) spend(sizeof(WorldItem) + needs_[interface].size(), world.location);

  world.imports = arranged(model_, std::move(world.imports), imports);
  world.exports = arranged(model_, std::move(world.exports), exports);
}

WorldId Resolver::resolve_world(const Place& place, const syntax::World& written) {
  World world{
      .name = written.name.text, .package = place.package, .docs = written.docs, .location = written.name.location};
  Scope scope{.world = WorldId(model_.worlds.size())};
  resolve_body(place, written.body, scope);
  for (const TypeId type : scope.types) world.imports.push_back({.type = type, .location = model_[type].location});
  for (const Function& function : scope.functions)
    world.imports.push_back({.function = function, .location = function.location});
  for (const syntax::Extern& each : written.externs)
    (each.is_export ? world.exports : world.imports).push_back(resolve_extern(place, each, scope));
  // Only what is included may repeat an interface.
  require_unique(model_, world.imports);
  require_unique(model_, world.exports);
  for (const syntax::Use& each : written.includes) include(place, each, world);
  complete(world);
  require_unique(model_, world.imports);
  require_unique(model_, world.exports);
  return model_.worlds.add(std::move(world));
}

}  // namespace xo::wit
