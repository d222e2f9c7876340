// Checks patterns against the types of their subjects, and brings their variables into scope.
#pragma once

#include <optional>
#include <span>

#include "check/infer/numbers.hpp"
#include "check/infer/pattern_variables.hpp"

namespace xo::check {

class Expressions;

class Patterns {
 public:
  Patterns(ModuleState& state, Scope& scope, Numbers& numbers, Expressions& expressions)
      : state_(state), scope_(scope), numbers_(numbers), expressions_(expressions) {}

  // Each tells whether the patterns are free of errors.
  bool bind(ast::PatternId pattern, TypeId type, ast::ExprId subject = {});
  bool bind_clause(const ast::Clause& clause, std::span<const ast::ExprId> subjects);
  void bind_parameters(std::span<const ast::Parameter> parameters, std::span<const TypeId> types);

 private:
  void check_pattern(ast::PatternId pattern, TypeId type);
  void check_node(ast::PatternId id, const ast::VariablePattern& variable, TypeId type);
  void check_node(ast::PatternId id, const ast::DiscardPattern& discard, TypeId type);
  void check_node(ast::PatternId id, const ast::AliasPattern& alias, TypeId type);
  void check_node(ast::PatternId id, const ast::ListPattern& list, TypeId type);
  void check_node(ast::PatternId id, const ast::TuplePattern& tuple, TypeId type);
  void check_node(ast::PatternId id, const ast::ConstructorPattern& pattern, TypeId type);
  void check_node(ast::PatternId id, const ast::StringPrefixPattern& prefix, TypeId type);
  void check_node(ast::PatternId id, const ast::BitArray& bits, TypeId type);
  void match_shape(ast::PatternId pattern, TypeId type, TypeId shape);
  bool match_definition(ast::PatternId pattern, TypeId type, DefinitionId definition);
  std::optional<ArgumentOrder> order_fields(ast::PatternId id, const ast::ConstructorPattern& pattern,
                                            Constructor constructor);
  bool check_segment_pattern(const ast::Segment& segment, SegmentKind kind);

  ModuleState& state_;
  Scope& scope_;
  Numbers& numbers_;
  Expressions& expressions_;
  PatternVariables variables_{state_, scope_};
};

}  // namespace xo::check
