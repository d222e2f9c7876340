#include "wit/selection.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace xo::wit {
namespace {

const WorldItem* item_of(const std::vector<WorldItem>& items, InterfaceId interface) {
  const auto found = std::ranges::find(items, interface, &WorldItem::interface);
  return interface && found != items.end() ? &*found : nullptr;
}

}  // namespace

std::string name_in(const ChosenWorld& source, InterfaceId interface) {
  if (!interface) return std::string(root_name);
  const WorldItem* item = item_of(source.world().imports, interface);
  if (!item) item = item_of(source.world().exports, interface);
  return item ? source.model.extern_name(*item) : source.model.full_name(interface);
}

bool is_exported(const ChosenWorld& source, TypeId type) {
  return item_of(source.world().exports, source.model[type].interface) != nullptr;
}

InterfaceId Imports::interface_named(std::string_view name) const {
  for (const WorldItem& item : source_.world().imports) {
    if (item.interface && source_.model.extern_name(item) == name) return item.interface;
  }
  return {};
}

bool Imports::has_interface(std::string_view name) const {
  return static_cast<bool>(interface_named(name));
}

std::optional<Declared> Imports::function(std::string_view interface, std::string_view name) const {
  if (const InterfaceId id = interface_named(interface)) {
    for (const Function& function : source_.model[id].functions) {
      if (source_.model.extern_name(function) == name) return Declared{id, function};
    }
  }
  for (const WorldItem& item : source_.world().imports) {
    if (interface == root_name && item.function && source_.model.extern_name(*item.function) == name)
      return Declared{{}, *item.function};
  }
  return std::nullopt;
}

TypeId Imports::resource(std::string_view interface, std::string_view name) const {
  std::vector<TypeId> types;
  if (const InterfaceId id = interface_named(interface)) types = source_.model[id].types;
  for (const WorldItem& item : source_.world().imports) {
    if (interface == root_name && item.type) types.push_back(item.type);
  }
  for (const TypeId type : types) {
    const TypeId meant = source_.model.unaliased(type);
    if (source_.model[type].name == name && source_.model[meant].kind == Kind::Resource) return meant;
  }
  return {};
}

Selection::Selection(const ChosenWorld& pattern) {
  const World& source = pattern.world();
  Model& model = result_.model;
  model.root = copy(pattern.model, source.package);
  result_.id = model.worlds.add({.name = source.name, .package = model.root, .docs = source.docs});
  model.packages[model.root].worlds.push_back(result_.id);
}

PackageId Selection::copy(const Model& model, PackageId package) {
  PackageId& known = packages_[model.full_name(package)];
  const Package& source = model[package];
  if (!known) {
    known = result_.model.packages.add(
        {.name_space = source.name_space, .name = source.name, .version = source.version, .docs = source.docs});
  }
  return known;
}

InterfaceId Selection::copy(const ChosenWorld& source, Side side, InterfaceId interface) {
  if (!interface) return {};
  const WorldItem* exported = side == Side::Export ? item_of(source.world().exports, interface) : nullptr;
  const WorldItem* item = exported ? exported : item_of(source.world().imports, interface);
  const std::string name = item ? source.model.extern_name(*item) : source.model.full_name(interface);
  InterfaceId& known = interfaces_[{exported ? Side::Export : Side::Import, name}];
  if (known) return known;
  const Interface& original = source.model[interface];
  const PackageId package = original.name.empty() ? result_.model.root : copy(source.model, original.package);
  known = result_.model.interfaces.add({.name = original.name, .package = package, .docs = original.docs});
  WorldItem copied = item ? *item : WorldItem();
  copied.interface = known;
  (exported ? world().exports : world().imports).push_back(std::move(copied));
  return known;
}

// An exported interface uses the exported ones' types, and everything else the imported ones'.
TypeId Selection::copy(const ChosenWorld& source, Side side, TypeId type) {
  if (!type) return {};
  Type made = source.model[type];
  if (!made.name.empty()) {
    if (!is_exported(source, type)) side = Side::Import;
    made.interface = copy(source, side, made.interface);
    made.world = made.interface ? WorldId() : result_.id;
    if (const auto known = named_types_.find({made.interface, made.name}); known != named_types_.end())
      return known->second;
  }
  for (Member& member : made.members) member.type = copy(source, side, member.type);
  const TypeId id = result_.model.types.add(made);
  if (made.name.empty()) return id;
  if (made.interface) {
    result_.model.interfaces[made.interface].types.push_back(id);
  } else {
    world().imports.push_back({.type = id});
  }
  return named_types_[{made.interface, made.name}] = id;
}

Function Selection::copy(const ChosenWorld& source, Side side, Function function) {
  function.resource = copy(source, side, function.resource);
  for (Member& parameter : function.parameters) parameter.type = copy(source, side, parameter.type);
  function.result = copy(source, side, function.result);
  return function;
}

Function Selection::import(const ChosenWorld& source, const Declared& declared) {
  const InterfaceId interface = copy(source, Side::Import, declared.interface);
  if (auto known = Imports(result_).function(name_in(result_, interface), source.model.extern_name(declared.function)))
    return std::move(known->function);
  Function function = copy(source, Side::Import, declared.function);
  if (interface) {
    result_.model.interfaces[interface].functions.push_back(function);
  } else {
    world().imports.push_back({.function = function});
  }
  return function;
}

void Selection::add_export(const ChosenWorld& source, WorldItem item) {
  if (item.function) {
    item.function = copy(source, Side::Import, *item.function);
    return world().exports.push_back(std::move(item));
  }
  const InterfaceId interface = copy(source, Side::Export, item.interface);
  for (const TypeId type : source.model[item.interface].types) copy(source, Side::Export, type);
  for (const Function& function : source.model[item.interface].functions) {
    Function copied = copy(source, Side::Export, function);
    result_.model.interfaces[interface].functions.push_back(std::move(copied));
  }
}

// An interface may have gained a `use` after a later one was added.
std::vector<WorldItem> Selection::in_order(const std::vector<WorldItem>& items) const {
  const Model& model = result_.model;
  std::vector<WorldItem> ordered;
  std::set<InterfaceId> seen;
  const auto visit = [&](this const auto& again, InterfaceId interface) -> void {
    const WorldItem* item = item_of(items, interface);
    if (!item || !seen.insert(interface).second) return;
    for (const TypeId type : model[interface].types) {
      if (model.is_use(type)) again(model[model[type].members[0].type].interface);
    }
    ordered.push_back(*item);
  };
  for (const WorldItem& item : items) visit(item.interface);
  std::ranges::copy_if(items, std::back_inserter(ordered), [](const WorldItem& item) { return !item.interface; });
  return ordered;
}

ChosenWorld Selection::finish() && {
  Model& model = result_.model;
  world().imports = in_order(world().imports);
  world().exports = in_order(world().exports);
  // Of an interface that is on both sides, only the export is whole.
  for (const auto* items : {&world().imports, &world().exports}) {
    for (const WorldItem& item : *items) {
      if (!item.interface || model[item.interface].name.empty()) continue;
      std::vector<InterfaceId>& listed = model.packages[model[item.interface].package].interfaces;
      const auto name_of = [&](InterfaceId each) { return model[each].name; };
      const auto namesake = std::ranges::find(listed, name_of(item.interface), name_of);
      if (namesake == listed.end()) {
        listed.push_back(item.interface);
      } else {
        *namesake = item.interface;
      }
    }
  }
  return std::move(result_);
}

}  // namespace xo::wit
