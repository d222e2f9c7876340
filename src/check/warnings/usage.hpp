// Which declarations and imports of a module mention which, to find those that nothing public leads to.
#pragma once

#include <cstdint>
#include <vector>

#include "check/environment.hpp"

namespace xo::check {

struct ModuleState;

// The imports come last.
enum class EntityKind : uint8_t {
  Root,
  Function,
  Constant,
  Type,
  Trait,
  Effect,
  Constructor,
  ImportedName,
  Module,
  ModuleAlias
};

class Usage {
 public:
  // Stands for whatever uses the module: it mentions the public declarations, and owns the top-level statements.
  static constexpr EntityId root{0};

  Usage();
  EntityId add(EntityKind kind, Symbol name, Span span, bool is_public = false);
  // Says whose mentions follow.
  void enter(EntityId entity) { current_ = entity; }
  // Ignores none, which a name of the prelude has.
  void mention(EntityId entity);
  // Says that using the name is a use of its module too.
  void set_module(EntityId imported_name, EntityId module);
  void report_unused(ModuleState& state) const;

 private:
  struct Entity {
    EntityKind kind;
    Symbol name;
    Span span;
    std::vector<EntityId> mentions;
    EntityId last_mentioned_by;
    EntityId module;
  };

  Table<EntityId, uint8_t> reachable() const;

  Table<EntityId, Entity> entities_;
  EntityId current_ = root;
};

}  // namespace xo::check
