// One module while it is being checked: its tables, its top-level names and its diagnostics.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "check/environment.hpp"
#include "check/print/type_printer.hpp"
#include "check/warnings/usage.hpp"

namespace xo::check {

struct ImportedModule {
  // Null if the import was reported.
  const Namespace* names = nullptr;
  Span span;
  EntityId entity;
};

struct ModuleState {
  ModuleState(Environment& environment, ModuleId id);

  std::string_view text(Symbol symbol) const { return environment.context.symbols[symbol]; }
  bool is_xo() const { return syntax.dialect == ast::Dialect::Xo; }
  bool is_bundled_polyfill() const { return module.subject && module.origin == project::Origin::Runtime; }
  TypeId simple(DefinitionId type) const { return environment.simple_type(type); }
  // A name in backticks.
  std::string quote(Symbol symbol) const;
  std::string quote(TypeId type) const;
  TypePrinter printer() const;
  // For a message that shows both types, and must tell them apart.
  TypePrinter printer(TypeId expected, TypeId found) const;
  Span span(ast::ExprId expr) const { return syntax.exprs[expr].span; }
  Span span(ast::PatternId pattern) const { return syntax.patterns[pattern].span; }
  // The node of an expression if it has that form, or else null.
  template <typename Node>
  const Node* as(ast::ExprId expr) const {
    return std::get_if<Node>(&syntax.exprs[expr].node);
  }
  template <typename Node>
  const Node* as(ast::PatternId pattern) const {
    return std::get_if<Node>(&syntax.patterns[pattern].node);
  }
  // The last statement of a block, where `use` stands for all that follow it and a nested function does not count. Any
  // other expression is its own.
  ast::ExprId last_statement(ast::ExprId expr) const;
  ast::ExprId last_statement(std::span<const ast::ExprId> statements) const;

  // Whether the module can use the type's constructors and fields.
  bool sees_inside(DefinitionId definition) const;
  bool is_mutable(const Reference& reference) const;
  // A type from a declaration, as this module may use it. To a polyfill, an external type is its representation.
  TypeId as_seen(TypeId declared) const { return module.subject ? environment.revealed(declared) : declared; }
  // The type of a field, in a value of the given type.
  TypeId field_type(TypeId record, const Field& field) const;

  // The caller may fill in the rest through the result.
  Diagnostic& report(Code code, Span span, std::string message);
  void relate(Diagnostic& diagnostic, Span span, std::string label) const;
  void report_duplicate(Code code, Symbol name, std::string_view what, Span first, Span second);
  // Gives the diagnostic a "did you mean" hint if a candidate is close, and tells whether one was.
  bool suggest(Diagnostic& diagnostic, Symbol name, std::span<const Symbol> candidates) const;
  // Unifies the types. If they differ, gives the error that it reported.
  Diagnostic* require(TypeId expected, TypeId found, Span span);
  // In print/mismatches.cpp.
  Diagnostic& report_mismatch(Unified failure, TypeId expected, TypeId found, Span span);
  // For a value whose type must be known by now, in order to `action` it.
  void report_unknown_subject(Span span, std::string_view action);
  // Hands the diagnostics to the context, in source order.
  void flush();

  Environment& environment;
  Program& program;
  Types& types;
  const ModuleId id;
  const project::Module& module;
  const ast::Module& syntax;
  TypedModule& typed;
  // Warnings are for the user's own modules.
  const bool wants_warnings;

  Namespace& names;
  // Where a name that is not among those is looked for.
  const Namespace& outer;
  SymbolMap<ImportedModule> imports;
  // The imported values whose names a declaration took. In `const x = x`, the value is still the import.
  SymbolMap<DeclaredValue> hidden_imports;
  Usage usage;
  StableVector<Diagnostic> diagnostics;
  size_t error_count = 0;
  // Set if some code has no types, so that what seems unused may not be.
  bool has_unchecked_code;
  bool has_misfits = false;
};

// "1 argument", "2 arguments".
std::string count_of(size_t count, std::string_view noun);
// The span from the start of one to the end of the other.
inline Span cover(Span first, Span last) {
  return {first.begin, last.end};
}

}  // namespace xo::check
