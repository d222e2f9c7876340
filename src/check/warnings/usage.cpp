#include "check/warnings/usage.hpp"

#include <utility>

#include "base/text.hpp"
#include "check/module_state.hpp"

namespace xo::check {
namespace {

struct UnusedWording {
  Code code;
  std::string_view what;
  std::string_view hint;
};

UnusedWording wording(EntityKind kind) {
  constexpr std::string_view remove_or_export = "remove it, or make it `pub`";
  switch (kind) {
    case EntityKind::Function: return {Code::UnusedFunction, "the private function", remove_or_export};
    case EntityKind::Constant: return {Code::UnusedConstant, "the private constant", remove_or_export};
    case EntityKind::Type: return {Code::UnusedType, "the private type", remove_or_export};
    case EntityKind::Trait: return {Code::UnusedType, "the private trait", remove_or_export};
    case EntityKind::Effect: return {Code::UnusedType, "the private effect", remove_or_export};
    case EntityKind::Constructor: return {Code::UnusedConstructor, "the private constructor", "remove it"};
    case EntityKind::ImportedName: return {Code::UnusedImportedName, "the imported name", "remove it from the import"};
    case EntityKind::ModuleAlias: return {Code::UnusedImport, "the module alias", "write `as _` instead"};
    case EntityKind::Module:
    case EntityKind::Root: break;
  }
  return {Code::UnusedImport, "the module", "remove the import"};
}

}  // namespace

Usage::Usage() {
  add(EntityKind::Root, {}, {});
}

EntityId Usage::add(EntityKind kind, Symbol name, Span span, bool is_public) {
  const EntityId entity = entities_.add({.kind = kind, .name = name, .span = span});
  if (is_public) entities_[root].mentions.push_back(entity);
  return entity;
}

void Usage::mention(EntityId entity) {
  if (!entity) return;
  Entity& mentioned = entities_[entity];
  // As in the official compiler, a module's name counts even in unused code.
  if (mentioned.kind >= EntityKind::Module) return entities_[root].mentions.push_back(entity);
  if (std::exchange(mentioned.last_mentioned_by, current_) == current_) return;
  entities_[current_].mentions.push_back(entity);
  if (mentioned.module) entities_[mentioned.module].last_mentioned_by = current_;
}

void Usage::set_module(EntityId imported_name, EntityId module) {
  entities_[imported_name].module = module;
  if (module) entities_[imported_name].mentions.push_back(module);
}

Table<EntityId, uint8_t> Usage::reachable() const {
  Table<EntityId, uint8_t> reached(entities_.size(), 0);
  std::vector<EntityId> pending{root};
  while (!pending.empty()) {
    const EntityId entity = pending.back();
    pending.pop_back();
    if (std::exchange(reached[entity], 1) != 0) continue;
    pending.insert(pending.end(), entities_[entity].mentions.begin(), entities_[entity].mentions.end());
  }
  return reached;
}

void Usage::report_unused(ModuleState& state) const {
  const Table<EntityId, uint8_t> reached = reachable();
  for (const EntityId id : entities_.ids()) {
    if (reached[id] != 0) continue;
    const Entity& entity = entities_[id];
    // An unused module stands for its names.
    if (entity.module && reached[entity.module] == 0) continue;
    const auto [code, what, hint] = wording(entity.kind);
    const bool has_dead_user = entity.last_mentioned_by && entity.last_mentioned_by != id;
    Diagnostic& warning =
        state.report(code, entity.span, concat(what, ' ', state.quote(entity.name), " is never used"));
    if (has_dead_user) warning.label = "only unused code refers to it";
    warning.hint = hint;
  }
}

}  // namespace xo::check
