// Finds what each path names, and resolves each interface and world after those that it needs.
#include <algorithm>

#include "wit/resolver.hpp"

namespace xo::wit {
namespace {

std::vector<std::string_view> sorted_spellings(const PackageBlocks& blocks) {
  std::vector<std::string_view> all;
  for (const syntax::Block& block : blocks) all.insert(all.end(), block.spellings.begin(), block.spellings.end());
  std::ranges::sort(all);
  return all;
}

[[noreturn]] void fail_twice(Code code, Location location, std::string message, Location first) {
  throw Fault{{.code = code, .location = location, .message = std::move(message), .related = {{first, "the other"}}}};
}

Package declared_package(const PackageBlocks& blocks) {
  std::optional<Package> found;
  for (const syntax::Block& block : blocks) {
    if (!block.package) continue;
    const Package& next = *block.package;
    if (!found) found = next;
    if (next.name_space != found->name_space || next.name != found->name || next.version != found->version) {
      fail_twice(Code::AmbiguousModule, next.location, "the files of one directory must name the same package",
                 found->location);
    }
    if (found->docs.empty()) found->docs = next.docs;
  }
  return found.value_or(Package());
}

}  // namespace

void UniqueNames::add(std::string_view name, Location location) {
  std::string lower(name);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  const auto [first, is_new] = seen_.emplace(std::move(lower), location);
  if (!is_new) fail_twice(Code::DuplicateName, location, concat("the name `", name, "` is used twice"), first->second);
}

void UniqueNames::add(const Model& model, const Function& function) {
  if (function.role == Role::Free || function.role == Role::Constructor) {
    add(model.extern_name(function), function.location);
    return;
  }
  // Many languages keep the name of a class for its constructor.
  const std::string& resource = model[function.resource].name;
  add(function.name == resource ? resource : concat(resource, '.', function.name), function.location);
}

std::vector<uint32_t> in_order(const Graph& graph, std::span<const syntax::Name* const> names, Code cycle) {
  std::vector<uint32_t> order;
  for (const Component& component : components(graph)) {
    if (is_cycle(graph, component)) {
      const syntax::Name& name = *names[std::ranges::min(component)];
      fail(cycle, name.location, concat('`', name.text, "` refers to itself, which WIT does not allow"));
    }
    order.push_back(component.front());
  }
  return order;
}

void Resolver::declare(const PackageBlocks& blocks) {
  const PackageId package = items_of_.add({});
  UniqueNames names;
  for (const syntax::Block& block : blocks) {
    const auto add = [&](const syntax::Name& name, Item item) {
      names.add(name.text, name.location);
      item.place = static_cast<uint32_t>(places_.size());
      items_of_[package][name.text] = static_cast<uint32_t>(items_.size());
      items_.push_back(item);
    };
    for (const syntax::Interface& interface : block.interfaces) add(interface.name, {.interface = &interface});
    for (const syntax::World& world : block.worlds) add(world.name, {.world = &world});
    places_.push_back({package, &block});
  }
}

void Resolver::declare_uses(Place& place) {
  UniqueNames names;
  Items used;
  for (const auto& [path, name] : place.block->uses) {
    names.add(name.text, name.location);
    used[name.text] = find(place, path);
    const auto own = items_of_[place.package].find(name.text);
    if (own != items_of_[place.package].end() && own->second != used[name.text])
      fail(Code::DuplicateName, name.location, concat("this package has a `", name.text, "` of its own"));
  }
  place.used = std::move(used);
}

uint32_t Resolver::find(const Place& place, const syntax::Path& path) const {
  PackageId package = place.package;
  if (path.package.empty()) {
    if (const auto used = place.used.find(path.name.text); used != place.used.end()) return used->second;
  } else if (const auto known = packages_.find(path.package); known != packages_.end()) {
    package = known->second;
  } else {
    const auto unversioned = [](std::string_view name) { return name.substr(0, name.find('@')); };
    const auto other = std::ranges::find(packages_, unversioned(path.package),
                                         [&](const auto& entry) { return unversioned(entry.first); });
    fail(Code::MissingPackage, path.name.location, concat("there is no package `", path.package, '`'),
         other == packages_.end() ? "Put its WIT in the directory `deps`, beside the files of the root package."
                                  : concat("There is `", other->first, "`. The version must be the same."));
  }
  const auto found = items_of_[package].find(path.name.text);
  if (found == items_of_[package].end()) {
    fail_unknown(Code::UnknownModuleMember, path.name,
                 concat('`', model_.full_name(package), "` has no interface or world `", path.name.text, '`'),
                 items_of_[package]);
  }
  return found->second;
}

uint32_t Resolver::find(const Place& place, const syntax::Path& path, bool wants_world) const {
  const uint32_t item = find(place, path);
  if ((items_[item].world != nullptr) != wants_world) {
    fail(
        Code::UnknownModuleMember, path.name.location,
        concat('`', path.name.text, wants_world ? "` is an interface, not a world" : "` is a world, not an interface"));
  }
  return item;
}

std::vector<uint32_t> Resolver::needs_of(const Item& item) const {
  const Place& place = places_[item.place];
  std::vector<uint32_t> needs;
  const auto add_uses = [&](const syntax::Body& body) {
    for (const syntax::Use& use : body.uses) needs.push_back(find(place, use.path, false));
  };
  if (item.interface) {
    add_uses(item.interface->body);
    return needs;
  }
  add_uses(item.world->body);
  for (const syntax::Use& include : item.world->includes) needs.push_back(find(place, include.path, true));
  for (const syntax::Extern& each : item.world->externs) {
    if (const auto* path = std::get_if<syntax::Path>(&each.item)) needs.push_back(find(place, *path, false));
    if (const auto* interface = std::get_if<syntax::Interface>(&each.item)) add_uses(interface->body);
  }
  return needs;
}

Model Resolver::resolve(const std::vector<PackageBlocks>& packages) {
  Table<PackageId, std::vector<std::string_view>> spellings;
  for (const PackageBlocks& blocks : packages) {
    Package package = declared_package(blocks);
    const std::string name =
        concat(package.name_space, ':', package.name, package.version.empty() ? "" : "@", package.version);
    const auto [known, is_new] = packages_.emplace(name, PackageId(model_.packages.size()));
    if (is_new) {
      model_.packages.add(std::move(package));
      spellings.add(sorted_spellings(blocks));
      declare(blocks);
    } else if (spellings[known->second] != sorted_spellings(blocks)) {
      fail_twice(Code::AmbiguousModule, package.location, concat("there are two different packages `", name, '`'),
                 model_[known->second].location);
    }
  }
  model_.root = PackageId(0);
  for (Place& place : places_) declare_uses(place);

  Graph graph;
  std::vector<const syntax::Name*> names;
  for (const Item& item : items_) {
    graph.push_back(needs_of(item));
    names.push_back(item.interface ? &item.interface->name : &item.world->name);
  }
  for (const uint32_t index : in_order(graph, names, Code::ImportCycle)) {
    Item& item = items_[index];
    const Place& place = places_[item.place];
    if (item.interface) {
      item.interface_id = resolve_interface(place, *item.interface, true);
      model_.packages[place.package].interfaces.push_back(item.interface_id);
    } else {
      item.world_id = resolve_world(place, *item.world);
      model_.packages[place.package].worlds.push_back(item.world_id);
    }
  }
  return std::move(model_);
}

}  // namespace xo::wit
