// Cuts a program into modules. A function or global with a home is defined there, and others import it by that home's
// name. One without a home, such as an instance of a generic function, is copied into each part that reaches it.
//
//   main:   fn main() { list.map(xs, shapes.area) }        main.wasm:   (import "shapes" "area"), main, list.map
//   shapes: pub fn area(shape) { ... }               =>    shapes.wasm: area
//
// The runtime's part has the memory, the table and the data.
#include <algorithm>
#include <set>

#include "base/bug.hpp"
#include "base/text.hpp"
#include "core/ir.hpp"
#include "wasm-backend/module.hpp"

namespace xo::wasm {
namespace {

using Kind = Entity::Kind;

class Splitter {
 public:
  Splitter(const Module& module, const std::vector<std::string>& source_modules) : module_(module) {
    add_part(std::string(core::runtime_home));
    for (const std::string& name : source_modules) add_part(name);
    for (const Module::Function& function : module.functions) {
      if (function.import) taken_names_.insert(*function.import);
    }
    if (module.table) is_placed_.resize(module.table->size());
  }

  std::vector<Part> run() && {
    const size_t last = parts_.size() - 1;
    parts_[last].exports = module_.exports;
    parts_[0].start = module_.prepare;
    parts_[last].start = module_.start;
    for (const Export& exported : module_.exports) need(last, exported.entity);
    for (size_t part = 0; part < parts_.size(); ++part) {
      need(part, {Kind::Memory});
      if (module_.table) need(part, {Kind::Table});
      if (parts_[part].start) need(part, Entity::of(parts_[part].start));
    }
    follow_references();
    // These are made only by static data.
    for (uint32_t place = 0; place < is_placed_.size(); ++place) place_closure(last, place);
    follow_references();
    for (Part& part : parts_) {
      std::ranges::sort(part.definitions);
      std::ranges::sort(part.closures);
    }
    return std::move(parts_);
  }

 private:
  void add_part(std::string name) {
    places_[name] = parts_.size();
    parts_.push_back({std::move(name)});
  }

  std::optional<size_t> home_of(Entity entity) const {
    if (entity.kind == Kind::Memory || entity.kind == Kind::Table) return 0;
    const std::string& home = entity.kind == Kind::Function ? module_.functions[FunctionRef(entity.id)].home
                                                            : module_.globals[GlobalRef(entity.id)].home;
    return home.empty() ? std::nullopt : std::optional(places_.at(home));
  }

  std::string name_of(Entity entity) const {
    switch (entity.kind) {
      case Kind::Function: return module_.functions[FunctionRef(entity.id)].name;
      case Kind::Global: return module_.globals[GlobalRef(entity.id)].name;
      default: return entity.kind == Kind::Table ? "table" : "memory";
    }
  }

  void need(size_t part, Entity entity) {
    if (!needs_.emplace(part, entity).second) return;
    if (entity.kind == Kind::Function) {
      if (const std::optional<ImportName>& import = module_.functions[FunctionRef(entity.id)].import) {
        parts_[part].imports.emplace_back(entity, *import);
        return;
      }
    }
    const size_t home = home_of(entity).value_or(part);
    if (home == part) {
      parts_[part].definitions.push_back(entity);
      pending_.emplace_back(part, entity);
      return;
    }
    if (home > part) bug(concat(parts_[part].name, " needs ", name_of(entity), " before that is instantiated"));
    need(home, entity);
    parts_[part].imports.emplace_back(entity, export_from(home, entity));
  }

  // A module may have the name of one of the host's, and a value may take several globals.
  const ImportName& export_from(size_t home, Entity entity) {
    auto [entry, is_new] = exported_.try_emplace(entity);
    if (!is_new) return entry->second;
    Part& part = parts_[home];
    std::string name = name_of(entity);
    if (name.starts_with(part.name + '.')) name.erase(0, part.name.size() + 1);
    ImportName unique{part.name, name};
    for (int copy = 2; !taken_names_.insert(unique).second; ++copy) unique.name = concat(name, '#', copy);
    part.exports.push_back({unique.name, entity});
    return entry->second = unique;
  }

  void place_closure(size_t user, uint32_t place) {
    if (!module_.table || is_placed_[place]) return;
    is_placed_[place] = true;
    const Entity entry = Entity::of((*module_.table)[place]);
    const size_t part = home_of(entry).value_or(user);
    parts_[part].closures.push_back(place);
    need(part, entry);
  }

  void follow_references() {
    while (!pending_.empty()) {
      const auto [part, entity] = pending_.back();
      pending_.pop_back();
      auto follow = [&](const Code& code) {
        for (const Code::Reference& reference : code.references()) need(part, reference.entity);
      };
      if (entity.kind == Kind::Global) follow(module_.globals[GlobalRef(entity.id)].initial);
      if (entity.kind != Kind::Function) continue;
      const Module::Function& function = module_.functions[FunctionRef(entity.id)];
      follow(function.body);
      for (uint32_t place : function.closures) place_closure(part, place);
    }
  }

  const Module& module_;
  std::vector<Part> parts_;
  std::map<std::string, size_t> places_;
  std::set<std::pair<size_t, Entity>> needs_;
  std::vector<std::pair<size_t, Entity>> pending_;
  std::map<Entity, ImportName> exported_;
  std::set<ImportName> taken_names_;
  std::vector<bool> is_placed_;
};

}  // namespace

Part whole(Module& module) {
  // A module has only one start function.
  if (module.prepare && module.start) module.functions[module.prepare].body.call(module.start);
  Part part{.exports = module.exports, .start = module.prepare ? module.prepare : module.start};
  for (FunctionRef id : module.functions.ids()) {
    if (const std::optional<ImportName>& import = module.functions[id].import) {
      part.imports.emplace_back(Entity::of(id), *import);
    } else {
      part.definitions.push_back(Entity::of(id));
    }
  }
  if (module.table) part.definitions.push_back({Kind::Table});
  for (uint32_t place = 0; module.table && place < module.table->size(); ++place) part.closures.push_back(place);
  part.definitions.push_back({Kind::Memory});
  for (GlobalRef id : module.globals.ids()) part.definitions.push_back(Entity::of(id));
  return part;
}

std::vector<Part> split(const Module& module, const std::vector<std::string>& source_modules) {
  return Splitter(module, source_modules).run();
}

}  // namespace xo::wasm
