// Turns a syntax tree into a document. Each group of its functions is in the file named above it.
//
// Printing a node takes the comments before it, so the parts of a node are printed in the order of the source, each in
// a statement of its own: C++ does not order the operands of `+`.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "format/document.hpp"
#include "format/format.hpp"
#include "format/trivia.hpp"
#include "syntax/ast.hpp"

namespace xo::format {

class Printer {
 public:
  Printer(const SourceFile& source, const ast::Module& module, Release release)
      : source_(source),
        module_(module),
        release_(is_xo() ? Release::Newest : release),
        trivia_(source, module.dialect) {}

  std::string print();

 private:
  using Docs = std::vector<Doc>;
  // Constants and guards have simpler layouts than other expressions.
  enum class Form : uint8_t { Expression, Constant };
  // Whether the lines that continue a run of operators or a pipeline are indented.
  enum class Steps : uint8_t { Flush, Indented };
  enum class Packing : uint8_t { AsNeeded, Filled, OnePerLine };

  bool is_xo() const { return module_.dialect == ast::Dialect::Xo; }
  Span span(ast::ExprId id) const { return module_.exprs[id].span; }
  Span span(ast::PatternId id) const { return module_.patterns[id].span; }
  Span span(ast::AnnotationId id) const { return module_.annotations[id].span; }
  Doc text(std::string_view text) { return docs_.text(text); }
  Doc text(Span span) { return text(source_.slice(span)); }
  template <typename Node>
  const Node* as(ast::ExprId id) const {
    return std::get_if<Node>(&module_.exprs[id].node);
  }
  template <typename... Nodes>
  bool is(ast::ExprId id) const {
    return ((as<Nodes>(id) != nullptr) || ...);
  }
  template <typename... Nodes>
  bool is(ast::PatternId id) const {
    return (std::holds_alternative<Nodes>(module_.patterns[id].node) || ...);
  }
  static Docs each(auto&& items, const auto& print) {
    Docs docs;
    for (const auto& item : items) docs.push_back(print(item));
    return docs;
  }

  // comments.cpp
  Doc comment_lines(std::span<const Comment> comments);
  Doc comments_above(const Comments& comments);
  Doc commented(const Comments& comments, Doc doc);
  // Takes those before the offset, and then calls `print`.
  Doc commented(uint32_t offset, const std::function<Doc()>& print);
  std::optional<Doc> last_comments(uint32_t end);
  Doc documentation(uint32_t offset);
  Doc comments_of_declaration(uint32_t offset);

  // module.cpp
  struct Item;
  std::vector<Item> items();
  Doc imports(std::span<const Item> run);
  Doc declaration(const Item& item);

  // declarations.cpp
  struct Attributes {
    Doc target;
    Doc others;
  };
  Attributes attributes_before(uint32_t offset);
  Doc visibility(const ast::Declaration& declaration) { return text(declaration.is_public ? "pub " : ""); }
  Doc import(const ast::Import& import);
  Doc constant(const ast::Constant& constant);
  Doc function(const ast::Function& function);
  Doc signature(Doc head, std::span<const ast::Parameter> parameters, ast::AnnotationId result, uint32_t end);
  Doc with_body(Doc signature, ast::ExprId body);
  Doc parameter(const ast::Parameter& parameter);
  Doc type_head(std::string_view keyword, const ast::Declaration& declaration, std::span<const ast::Name> parameters);
  Doc alias(const ast::TypeAlias& alias);
  Doc custom_type(const ast::CustomType& type);
  Doc variant(const ast::Variant& variant);
  Doc constraint(const ast::Constraint& constraint);
  Doc where(std::span<const ast::Constraint> constraints);
  Doc members(Doc head, uint32_t head_end, std::span<const uint32_t> functions);
  Doc closed_by_brace(Doc head, Doc inside, uint32_t end);

  // patterns.cpp, with annotations
  Doc qualified(ast::Name module, ast::Name name);
  Doc annotation(ast::AnnotationId id);
  Doc annotated(Doc doc, ast::AnnotationId id);
  Doc pattern(ast::PatternId id);
  Doc bare_pattern(ast::PatternId id);
  Doc list_pattern(const ast::ListPattern& list);
  Doc constructor_pattern(const ast::ConstructorPattern& constructor, uint32_t end);
  Doc prefix_pattern(const ast::StringPrefixPattern& prefix, Span whole);
  Doc pattern_size(ast::ExprId id);
  Doc clause_patterns(const ast::Clause& clause);

  // sequences.cpp
  Doc parenthesised(std::span<const Doc> items, uint32_t end);
  Doc bracketed(Doc items, Doc last_break, std::string_view closing, uint32_t end, bool indents_comments);
  Doc empty_brackets(std::string_view opening, std::string_view closing, uint32_t end);
  Packing packing_of(std::span<const Span> items, bool are_small, bool has_tail, Span whole) const;
  bool is_small(ast::ExprId id, Form form) const;
  Doc list(const ast::List& list, Span whole, Form form);
  Doc tuple(const ast::Tuple& tuple, Span whole, Form form);
  Doc bit_array(const ast::BitArray& bits, Span whole, Form form);
  Doc segment(const ast::Segment& segment, Form form);
  Doc item(ast::ExprId id, size_t siblings);
  Doc labelled(ast::Name label, Span value, const std::function<Doc()>& print);
  bool can_hug(ast::ExprId id, size_t siblings) const;
  bool may_hug(Span last, uint32_t end) const;
  Doc applied(Doc callee, Docs arguments, bool hugs, uint32_t end);
  Doc call(ast::ExprId callee, std::span<const ast::Argument> arguments, uint32_t end);
  Doc capture(const ast::Capture& capture, bool is_step);
  Doc record_update(const ast::RecordUpdate& update, uint32_t end, Form form);

  // expressions.cpp
  Doc expression(ast::ExprId id);
  Doc bare_expression(ast::ExprId id);
  Doc value(ast::ExprId id, Form form) { return form == Form::Constant ? constant_value(id) : expression(id); }
  Doc constant_value(ast::ExprId id);
  Doc guard(ast::ExprId id);
  Doc string(Span literal);
  Doc unary(const ast::Unary& unary);
  Doc field_access(const ast::FieldAccess& access);
  Doc tuple_index(const ast::TupleIndex& index);
  Doc operators(const ast::Operators& run, Steps steps);
  Doc operand(ast::ExprId id, ast::BinaryOperator op, Steps steps);
  Doc pipeline(const ast::Pipeline& pipeline, Span whole, Steps steps);
  Doc with_message(Doc doc, ast::ExprId message, bool follows_keyword);
  Doc after_keyword(std::string_view keyword, ast::ExprId id, ast::ExprId message);

  // statements.cpp
  Doc statements(std::span<const ast::ExprId> statements);
  Doc statements_of(ast::ExprId block);
  Doc braced(Doc inside);
  Doc block(ast::ExprId id);
  Doc lambda(const ast::Lambda& lambda, Span whole);
  Doc after_arrow(ast::ExprId id);
  Doc assigned(ast::ExprId id);
  Doc let(const ast::Let& let);
  Doc use(const ast::Use& use);
  Doc opening(std::string_view keyword, Doc subject);
  Doc match(const ast::Case& node, uint32_t end);
  Doc clause(const ast::Clause& clause);

  // extensions.cpp: the statements of `.xo`
  Doc extension(ast::ExprId id);
  Doc controlled(ast::ExprId block);
  Doc as_written(Doc doc, Span whole);
  Doc conditional(const ast::If& node);
  Doc loop(const ast::For& loop);
  Doc handle(const ast::Handle& handle);
  Doc local_function(const ast::LocalFunction& function);

  const SourceFile& source_;
  const ast::Module& module_;
  Release release_;
  Trivia trivia_;
  Documents docs_;
  const Doc nothing_ = docs_.nothing();
  const Doc line_ = docs_.lines(1);
  const Doc blank_line_ = docs_.lines(2);
  // Each may be a line's end.
  const Doc seam_ = docs_.choice("", "");
  const Doc space_ = docs_.choice("", " ");
  const Doc comma_ = docs_.choice(",", ", ");
  const Doc last_comma_ = docs_.choice(",", "");
  const Doc filling_comma_ = docs_.fill(",", ", ");
};

}  // namespace xo::format
