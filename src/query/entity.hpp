// The things that a name can stand for, and what there is to say about each.
#pragma once

#include <string>
#include <variant>

#include "query/analysis.hpp"

namespace xo::query {

// A local variable of the module that is asked about, or one of any module's top level.
struct VariableEntity {
  ModuleId module;
  // The VariablePattern that binds it.
  ast::PatternId pattern;
};
struct FieldEntity {
  check::Constructor constructor;
  uint32_t index = 0;
};
// A custom type, an alias, a trait or an effect. One of the prelude has no module.
struct TypeEntity {
  ModuleId module;
  Symbol name;
};

using Entity = std::variant<std::monostate, VariableEntity, check::FunctionId, check::ConstantId, check::Constructor,
                            check::Conversion, FieldEntity, TypeEntity, ModuleId>;

// The lines that start with `marker`, without it and the space that usually follows it.
std::string comment_text(std::string_view lines, std::string_view marker = "");

// A RecordField gives nothing, because it does not say of which type.
Entity entity_of(const Analysis& analysis, const check::Reference& reference);
// Those in which the module that is asked about finds a name, in order.
std::vector<const check::Namespace*> visible_namespaces(const Analysis& analysis);
// The type that a name stands for at the top level of the module that is asked about.
Entity type_named(const Analysis& analysis, Symbol name);

struct Description {
  Kind kind = Kind::Variable;
  // Empty if there is nothing to describe.
  std::string signature;
  std::string documentation;
  // Where it is declared: no module for what the prelude provides.
  ModuleId module;
  Span span;
};

// `type` is that of one use of a variable or a field, which may say more than its declaration does.
Description describe(const Analysis& analysis, const Entity& entity, check::TypeId type = {});

// As the module that is asked about would write it.
std::string show_type(const Analysis& analysis, check::TypeId type);

}  // namespace xo::query
