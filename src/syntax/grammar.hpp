// The recursive-descent parser of `.gleam` and `.xo`. Each group of its functions is in the file named above it.
//
// A function starts at the first token of its form. After a syntax error it throws Abandoned, which is caught at the
// enclosing declaration.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "syntax/ast.hpp"
#include "syntax/cursor.hpp"
#include "syntax/operators.hpp"
#include "syntax/parser.hpp"

namespace xo::syntax {

// The attributes before a declaration, which is yet to be seen.
struct WrittenAttributes {
  ast::Attributes values;
  // Of all of them; none if there are none.
  std::optional<Span> span;
  Span internal_span;
  bool has_runtime_attribute = false;
  bool has_errors = false;
};

class Parser : private Cursor {
 public:
  Parser(Context& context, FileId file, ParseOptions options);
  ast::Module parse_module();

 private:
  using ExprNode = decltype(ast::Expr::node);
  using PatternNode = decltype(ast::Pattern::node);
  using AnnotationNode = decltype(ast::Annotation::node);

  // One level of nesting, for as long as it lives.
  class Nested {
   public:
    explicit Nested(Parser& parser);
    ~Nested();
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;

   private:
    Parser& parser_;
    uint32_t outer_deepest_;
  };

  // Items with commas between them and perhaps after them, and then the closing bracket.
  void parse_items(const Token& opening, TokenKind closing, const auto& parse_item) {
    while (!at(closing)) {
      parse_item();
      if (!accept(TokenKind::Comma)) break;
    }
    close(opening, closing, "`,`");
  }

  // The same, up to a `..` or the closing bracket, which it leaves.
  void parse_items_before_spread(TokenKind closing, const auto& parse_item) {
    while (!at(closing) && !at(TokenKind::DotDot)) {
      parse_item();
      if (!accept(TokenKind::Comma)) break;
    }
  }

  // parser.cpp. A new node's span goes from `first` to the previous token.
  ast::ExprId add_expr(Span first, ExprNode&& node);
  ast::PatternId add_pattern(Span first, PatternNode&& node);
  ast::AnnotationId add_annotation(Span first, AnnotationNode&& node);
  Span span_of(ast::ExprId expr) const { return module_.exprs[expr].span; }
  void reach_depth(uint32_t depth);
  void look_for_endless_nesting();
  bool at_declaration() const;
  bool at_next_declaration() const;
  bool continues_declaration() const;
  void recover(size_t failed_start);
  ast::Name take_name();
  ast::Name expect_name(TokenKind kind, std::string_view role);
  ast::Name declare_name(TokenKind kind, std::string_view role);
  void check_case(ast::Name name, std::string_view role);
  std::string expect_string();
  std::string documentation(size_t first, size_t last);

  // parse_declarations.cpp
  void parse_top_level();
  void parse_declaration(size_t start, WrittenAttributes attributes);
  [[noreturn]] void fail_declaration();
  void parse_import(std::optional<ast::Target> target);
  ast::Name parse_module_path(ast::Name& last_part);
  ast::ImportedName parse_imported_name();
  ast::ExprId parse_body(const auto& parse);
  void parse_constant(ast::Declaration head);
  ast::Function parse_signature(ast::Declaration head);
  void parse_function(ast::Declaration head, bool attributes_failed);
  std::vector<ast::Parameter> parse_parameters(bool allow_labels);
  ast::Parameter parse_parameter(bool allow_labels);
  ast::AnnotationId parse_result_annotation();

  // parse_traits.cpp: traits, impls and effects
  bool at_extension() const;
  void parse_extension(ast::Declaration head);
  std::vector<uint32_t> parse_members(ast::Owner owner, const ast::Declaration& head);
  ast::Function parse_member(ast::Owner owner);
  std::vector<ast::Constraint> parse_where();
  ast::Constraint parse_constraint();
  ast::Name parse_qualifier();
  ast::ExprId parse_handle();
  ast::Handler parse_handler();

  // parse_attributes.cpp
  bool accept_module_attribute();
  WrittenAttributes parse_attributes();
  void parse_attribute(WrittenAttributes& attributes);
  bool parse_runtime_attribute(std::string_view name, ast::Attributes& attributes);
  void parse_external(Span start, ast::Attributes& attributes);
  ast::Target parse_target();
  size_t parse_choice(std::string_view role, std::span<const std::string_view> choices);
  void check_placement(const WrittenAttributes& attributes, TokenKind keyword, bool is_public);

  // parse_types.cpp
  void parse_type_declaration(ast::Declaration head, bool is_opaque);
  std::vector<ast::Name> parse_type_parameters();
  std::vector<ast::Variant> parse_variants(ast::Name type);
  ast::Variant parse_variant();
  ast::Field parse_field();
  void reject_angle_brackets();
  ast::AnnotationId parse_optional_annotation(TokenKind introducer);
  ast::AnnotationId parse_annotation_after();
  ast::AnnotationId parse_annotation();
  ast::AnnotationId parse_named_type();
  std::vector<ast::AnnotationId> parse_annotation_list();

  // parse_statements.cpp
  ast::ExprId parse_block();
  ast::ExprId parse_statement();
  bool at_inner_function() const;
  ast::ExprId parse_local_function();
  ast::ExprId parse_let();
  ast::LetKind parse_let_kind();
  ast::ExprId parse_use();
  ast::ExprId parse_assert();
  ast::ExprId parse_assignment_or_expression();

  // parse_expressions.cpp
  bool at_expression() const;
  void require_expression();
  bool at_updating_assignment() const;
  Precedence next_precedence() const;
  ast::ExprId parse_expression(Precedence looser = Precedence::None);
  ast::ExprId parse_expression_after(Precedence looser = Precedence::None);
  ast::ExprId parse_operators(ast::ExprId first, Precedence precedence);
  ast::ExprId parse_pipeline(ast::ExprId first);
  ast::ExprId parse_operand();
  ast::ExprId parse_primary();
  [[noreturn]] void fail_primary();
  ast::ExprId parse_literal();
  ast::ExprId parse_variable();
  ast::ExprId parse_unary(ast::UnaryOperator op);
  ast::ExprId parse_tuple();
  const Token& open_tuple();
  ast::ExprId parse_list();
  void close_list(const Token& opening, std::optional<Span> tail);
  ast::ExprId parse_lambda();
  ast::ExprId parse_message();

  // parse_postfix.cpp
  bool at_postfix() const;
  ast::ExprId parse_postfix(ast::ExprId subject);
  ast::ExprId parse_access(ast::ExprId subject);
  ast::ExprId parse_call(ast::ExprId callee);
  ast::Argument parse_argument();
  ast::ExprId parse_labelled_value(ast::Name label);
  ast::ExprId parse_record_update(ast::ExprId constructor, const Token& opening);

  // parse_control.cpp
  ast::ExprId parse_case();
  ast::Clause parse_clause();
  std::vector<ast::PatternId> parse_clause_patterns();
  ast::ExprId parse_guard();
  ast::ExprId parse_stop();
  ast::ExprId parse_echo();
  ast::ExprId parse_xo_word();
  ast::ExprId parse_if();
  ast::ExprId parse_for();
  ast::ExprId parse_return();

  // parse_patterns.cpp
  bool at_pattern() const;
  ast::PatternId parse_pattern();
  ast::PatternId parse_plain_pattern();
  ast::PatternId parse_binding(std::string_view role);
  ast::PatternId parse_variable_pattern(std::string_view role);
  ast::PatternId parse_string_pattern();
  ast::PatternId parse_tuple_pattern();
  ast::PatternId parse_list_pattern();
  ast::PatternId parse_list_tail_pattern(bool is_alone);
  ast::PatternId parse_constructor_pattern();
  ast::PatternArgument parse_pattern_argument();
  void check_comma_before_spread();

  // parse_bit_arrays.cpp
  ast::BitArray parse_bit_array(bool is_pattern);
  ast::SegmentId parse_segment(bool is_pattern);
  ast::SegmentOption parse_segment_option(bool is_pattern);
  ast::SegmentOptionKind parse_segment_option_name();
  ast::ExprId parse_segment_unit();

  Context& context_;
  ParseOptions options_;
  ast::Module module_;
  // The functions of traits, impls and effects.
  std::vector<ast::Function> members_;
  // The first token of the declaration or top-level statement being parsed.
  size_t declaration_start_ = 0;
  bool in_constant_ = false;
  // How many nodes enclose the next one, and the most that enclose anything in the innermost of them so far.
  uint32_t depth_ = 0;
  size_t nesting_checked_until_ = 0;
  uint32_t deepest_ = 0;
};

}  // namespace xo::syntax
