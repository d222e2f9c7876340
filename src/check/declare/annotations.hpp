// Turns annotations into types.
#pragma once

#include <span>
#include <vector>

#include "check/module_state.hpp"

namespace xo::check {

// Where annotations stand decides what they may leave open.
enum class AnnotationSite : uint8_t {
  // Only the declared type parameters, and no holes.
  TypeDeclaration,
  // New variables, and no holes.
  ExternalSignature,
  // New variables and holes.
  Signature,
  // Likewise, but a new variable is rigid at once.
  Body,
  // Likewise, but a new variable is a hole with a name: these signatures are not generic by themselves.
  InnerSignature,
};

class Annotations {
 public:
  Annotations(ModuleState& state, AnnotationSite site, std::span<const TypeId> variables = {});

  // Replaces the variables in scope.
  void restart(std::span<const TypeId> variables) { variables_.assign(variables.begin(), variables.end()); }
  // A fresh variable if there is no annotation.
  TypeId resolve(ast::AnnotationId annotation);

  // The named variables in scope, oldest first.
  const std::vector<TypeId>& variables() const { return variables_; }
  bool is_mentioned(Symbol variable) const;
  // Ends the scope of all but the first `count` variables, and tells whether there were more.
  bool release_after(size_t count);

 private:
  std::vector<TypeId> resolve_all(std::span<const ast::AnnotationId> annotations);
  TypeId resolve_named(const ast::NamedType& named, Span span);
  TypeId resolve_variable(Symbol name, Span span);
  TypeId resolve_hole(Span span);

  ModuleState& state_;
  AnnotationSite site_;
  std::vector<TypeId> variables_;
  std::vector<Symbol> mentioned_;
};

// Unifies the types, and tells whether they fit. If not, it points at the annotation, if there is one.
bool require_annotated(ModuleState& state, TypeId annotated, TypeId found, Span span, ast::AnnotationId annotation);

}  // namespace xo::check
