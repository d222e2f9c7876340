#include <array>
#include <charconv>
#include <utility>

#include "base/text.hpp"
#include "syntax/attribute_names.hpp"
#include "syntax/literals.hpp"
#include "syntax/operators.hpp"
#include "syntax/print.hpp"
#include "syntax/segment_options.hpp"

namespace xo::syntax {
namespace {

// Patterns, types and other small parts, each as one line of source.
class Phrases {
 public:
  Phrases(const Context& context, const ast::Module& module) : context_(context), module_(module) {}

  std::string show(Symbol symbol) const { return std::string(context_.symbols[symbol]); }
  std::string show(ast::Name name) const { return show(name.symbol); }
  std::string show(ast::PatternId id) const {
    return std::visit([&](const auto& node) { return show(node); }, module_.patterns[id].node);
  }
  std::string show(ast::AnnotationId id) const {
    return std::visit([&](const auto& node) { return show(node); }, module_.annotations[id].node);
  }
  std::string list(const auto& items) const {
    return join(items, ", ", [&](const auto& item) { return show(item); });
  }
  // Nothing for no items.
  std::string bracketed(const auto& items) const { return items.empty() ? "" : concat('(', list(items), ')'); }
  // Nothing for an absent part.
  std::string optional(std::string_view before, auto part, std::string_view after = "") const {
    return part ? concat(before, show(part), after) : "";
  }

  static std::string show(ast::Invalid /*invalid*/) { return "invalid"; }
  static std::string show(ast::IntLiteral literal) { return literal.too_large ? "too-large" : concat(literal.value); }
  static std::string show(const ast::StringLiteral& literal) { return quote(literal.value); }
  static std::string show(ast::FloatLiteral literal) {
    std::array<char, 32> digits{};
    std::string text(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), literal.value).ptr);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
  }

  std::string show(const ast::NamedType& type) const {
    return concat(optional("", type.module, "."), show(type.name), bracketed(type.arguments));
  }
  std::string show(ast::TypeVariable type) const { return show(type.name); }
  static std::string show(ast::TypeHole /*hole*/) { return "_"; }
  std::string show(const ast::TupleType& type) const { return concat("#(", list(type.elements), ')'); }
  std::string show(const ast::FunctionType& type) const {
    return concat("fn(", list(type.parameters), ") -> ", show(type.result));
  }

  std::string show(ast::VariablePattern pattern) const { return show(pattern.name); }
  std::string show(ast::DiscardPattern pattern) const { return show(pattern.name); }
  std::string show(ast::AliasPattern alias) const { return concat(show(alias.pattern), " as ", show(alias.name)); }
  std::string show(const ast::TuplePattern& tuple) const { return concat("#(", list(tuple.elements), ')'); }
  std::string show(const ast::ListPattern& pattern) const {
    return concat('[', list(pattern.elements), optional(pattern.elements.empty() ? ".." : ", ..", pattern.tail), ']');
  }
  std::string show(const ast::PatternArgument& argument) const {
    return optional("", argument.label, ": ") + show(argument.pattern);
  }
  std::string show(const ast::ConstructorPattern& pattern) const {
    std::string arguments = list(pattern.arguments);
    if (pattern.spread) arguments += arguments.empty() ? ".." : ", ..";
    return concat(optional("", pattern.module, "."), show(pattern.name),
                  arguments.empty() ? "" : concat('(', arguments, ')'));
  }
  std::string show(const ast::StringPrefixPattern& pattern) const {
    return concat(quote(pattern.prefix), optional(" as ", pattern.alias), " <> ", show(pattern.rest));
  }
  std::string show(const ast::BitArray& pattern) const { return concat("<<", list(pattern.segments), ">>"); }
  std::string show(ast::SegmentId id) const {
    const ast::Segment& segment = module_.segments[id];
    std::string options = join(segment.options, "-", [this](const ast::SegmentOption& option) {
      if (!option.argument) return std::string(spelling(option.kind));
      return concat(spelling(option.kind), '(', size(option.argument), ')');
    });
    return concat(show(segment.pattern), options.empty() ? "" : ":", options);
  }
  std::string size(ast::ExprId id) const {
    const ast::Expr& expr = module_.exprs[id];
    if (const auto* literal = std::get_if<ast::IntLiteral>(&expr.node)) return show(*literal);
    if (const auto* block = std::get_if<ast::Block>(&expr.node))
      return concat("{ ", join(block->statements, " ", [this](ast::ExprId each) { return size(each); }), " }");
    const auto* run = std::get_if<ast::Operators>(&expr.node);
    if (run == nullptr) return std::string(context_.sources[module_.file].slice(expr.span));
    return size(run->first) + join(run->rest, "", [this](const ast::Operation& next) {
             return concat(' ', spelling(next.op), ' ', size(next.operand));
           });
  }

  std::string show(const ast::Parameter& parameter) const {
    return concat(optional("", parameter.label, " "), show(parameter.pattern), optional(": ", parameter.annotation));
  }
  std::string show(const ast::Constraint& constraint) const {
    return concat(optional("", constraint.module, "."), show(constraint.trait), '(', show(constraint.type), ')');
  }
  std::string where(const std::vector<ast::Constraint>& constraints) const {
    return constraints.empty() ? "" : " where " + list(constraints);
  }
  std::string show(const ast::Field& field) const { return optional("", field.label, ": ") + show(field.annotation); }
  std::string show(const ast::ImportedName& imported) const {
    return concat(imported.is_type ? "type " : "", show(imported.name), optional(" as ", imported.alias));
  }

 private:
  const Context& context_;
  const ast::Module& module_;
};

class Outline : private Phrases {
 public:
  Outline(const Context& context, const ast::Module& module, const std::function<std::string(ast::ExprId)>& annotate)
      : Phrases(context, module), module_(module), annotate_(annotate) {}

  std::string print() {
    for (const ModuleFlag& flag : module_flags) {
      if (module_.attributes.*flag.member) line('@', flag.name);
    }
    for (const ast::Import& import : module_.imports) print(import);
    for (const ast::CustomType& type : module_.types) print(type);
    for (const ast::TypeAlias& alias : module_.aliases) {
      print_head(alias, "type", concat(bracketed(alias.parameters), " = ", show(alias.annotation)));
    }
    for (const ast::Constant& constant : module_.constants) {
      print_head(constant, "const", optional(": ", constant.annotation));
      part(constant.value);
    }
    for (const ast::Trait& trait : module_.traits) {
      print_head(trait, "trait", concat('(', show(trait.parameter), ')'));
      print_members(trait.functions);
    }
    for (const ast::Impl& impl : module_.impls) {
      line("impl ", show(impl.head), where(impl.constraints));
      print_members(impl.functions);
    }
    for (const ast::Effect& effect : module_.effects) {
      print_head(effect, "effect", "");
      print_members(effect.functions);
    }
    for (const ast::Function& function : module_.functions) {
      if (function.owner == ast::Owner::Module) print(function);
    }
    for (ast::ExprId statement : module_.statements) print_expr(statement, "");
    return std::move(out_);
  }

 private:
  void line(const auto&... pieces) {
    out_.append(2 * depth_, ' ');
    append(out_, pieces..., '\n');
  }

  // Declarations

  void print_target(std::optional<ast::Target> target) {
    if (target) line("@target(", spelling(*target), ')');
  }

  void print_deprecation(const std::optional<std::string>& message) {
    if (message) line("@deprecated(", quote(*message), ')');
  }

  void print(const ast::Import& import) {
    print_target(import.target);
    std::string alias = import.local_name ? concat(" as ", show(import.local_name)) : " as _";
    line("import ", show(import.path), import.names.empty() ? "" : concat(".{", list(import.names), '}'),
         import.has_alias ? alias : "");
  }

  void print(const ast::Attributes& attributes) {
    print_target(attributes.target);
    for (const ast::External& external : attributes.externals) {
      line("@external(", spelling(external.target), ", ", quote(external.module), ", ", quote(external.name), ')');
    }
    print_deprecation(attributes.deprecated);
    if (attributes.internal) line("@internal");
    for (const RuntimeFlag& flag : runtime_flags) {
      if (attributes.*flag.member) line('@', flag.name);
    }
    if (attributes.boxed) line("@boxed");
    if (attributes.built_in) line("@built_in(", built_in_names[std::to_underlying(*attributes.built_in)], ')');
    if (attributes.instance) line("@instance(", derivable_names[std::to_underlying(*attributes.instance)], ')');
  }

  void print_head(const ast::Declaration& declaration, std::string_view keyword, const std::string& rest) {
    print(declaration.attributes);
    line(declaration.is_public ? "pub " : "", keyword, ' ', show(declaration.name), rest);
  }

  void print(const ast::Function& function) {
    print_head(
        function, "fn",
        concat('(', list(function.parameters), ')', optional(" -> ", function.result), where(function.constraints)));
    part(function.body);
  }

  void print_members(const std::vector<uint32_t>& functions) {
    ++depth_;
    for (uint32_t index : functions) print(module_.functions[index]);
    --depth_;
  }

  void print(const ast::CustomType& type) {
    print_head(type, type.is_opaque ? "opaque type" : "type", bracketed(type.parameters));
    ++depth_;
    for (const ast::Variant& variant : type.variants) {
      print_deprecation(variant.deprecated);
      line(show(variant.name), bracketed(variant.fields));
    }
    --depth_;
  }

  // Expressions

  // `role` tells what the expression is to its parent, where its place does not.
  void print_expr(ast::ExprId id, std::string_view role) {
    role_ = role;
    annotation_ = annotate_ ? annotate_(id) : "";
    std::visit([&](const auto& node) { print_node(node); }, module_.exprs[id].node);
  }

  // The line of the expression being printed. It comes before any part.
  void head(const auto&... pieces) {
    line(role_, role_.empty() ? "" : " ", pieces..., annotation_.empty() ? "" : " : ", annotation_);
  }

  void part(ast::ExprId id, std::string_view role = "") {
    if (!id) return;
    ++depth_;
    print_expr(id, role);
    --depth_;
  }

  void parts(const std::vector<ast::ExprId>& ids, std::string_view role = "") {
    for (ast::ExprId id : ids) part(id, role);
  }

  void parts(const std::vector<ast::Argument>& arguments) {
    for (const ast::Argument& argument : arguments) part(argument.value, optional("", argument.label, ":"));
  }

  struct Part {
    ast::ExprId id;
    std::string_view role;
  };
  void node(std::string_view title, std::initializer_list<Part> children) {
    head(title);
    for (const Part& child : children) part(child.id, child.role);
  }

  void print_node(ast::Invalid invalid) { head(show(invalid)); }
  void print_node(ast::IntLiteral literal) { head(show(literal)); }
  void print_node(ast::FloatLiteral literal) { head(show(literal)); }
  void print_node(const ast::StringLiteral& literal) { head(show(literal)); }
  void print_node(ast::Variable variable) { head(show(variable.name)); }
  void print_node(ast::Hole /*hole*/) { head("_"); }
  void print_node(ast::Break /*jump*/) { head("break"); }
  void print_node(ast::Continue /*jump*/) { head("continue"); }
  void print_node(ast::FieldAccess access) { node(concat("field ", show(access.field)), {{access.subject}}); }
  void print_node(ast::TupleIndex index) { node(concat("element ", index.index), {{index.tuple}}); }
  void print_node(ast::Unary unary) { node(unary.op == ast::UnaryOperator::Not ? "not" : "negate", {{unary.operand}}); }
  void print_node(ast::Capture capture) { node("capture", {{capture.call}}); }
  void print_node(ast::Panic panic) { node("panic", {{panic.message, "as"}}); }
  void print_node(ast::Todo todo) { node("todo", {{todo.message, "as"}}); }
  void print_node(ast::Echo echo) { node("echo", {{echo.value}, {echo.message, "as"}}); }
  void print_node(ast::Assert check) { node("assert", {{check.condition}, {check.message, "as"}}); }
  void print_node(ast::Assign assign) {
    const std::string sign = concat(assign.op ? spelling(*assign.op) : "", '=');
    node("assign", {{assign.target}, {assign.value, sign}});
  }
  void print_node(ast::Loop loop) { node("loop", {{loop.condition, "while"}, {loop.body}}); }
  void print_node(ast::Return jump) { node("return", {{jump.value}}); }
  void print_node(ast::Index index) { node("index", {{index.subject}, {index.index}}); }
  void print_node(ast::Try attempt) { node("try", {{attempt.subject}}); }
  void print_node(ast::LocalFunction function) { node(concat("define ", show(function.name)), {{function.lambda}}); }
  void print_node(const ast::Handle& handle) {
    node("handle", {{handle.body}});
    ++depth_;
    for (const ast::Handler& handler : handle.handlers) {
      line("with ", optional("", handler.module, "."), show(handler.effect));
      parts(handler.functions);
    }
    --depth_;
  }
  void print_node(const ast::Use& use) {
    node(concat("use", use.parameters.empty() ? "" : " ", list(use.parameters)), {{use.call, "<-"}});
  }
  void print_node(ast::For loop) {
    node(concat("for ", show(loop.pattern)), {{loop.subject, "in"}, {loop.last, ".."}, {loop.body}});
  }
  void print_node(const ast::Lambda& lambda) {
    node(concat("fn(", list(lambda.parameters), ')', optional(" -> ", lambda.result)), {{lambda.body}});
  }
  void print_node(ast::Let let) {
    constexpr std::array<std::string_view, 3> keywords{"let ", "let assert ", "let mut "};
    node(concat(keywords[std::to_underlying(let.kind)], show(let.pattern), optional(": ", let.annotation)),
         {{let.value}, {let.message, "as"}});
  }
  void print_node(const ast::Tuple& tuple) {
    head("tuple");
    parts(tuple.elements);
  }
  void print_node(const ast::List& items) {
    head("list");
    parts(items.elements);
    part(items.tail, "..");
  }
  void print_node(const ast::Block& block) {
    head("block");
    parts(block.statements);
  }
  void print_node(const ast::Operators& run) {
    node("operators", {{run.first}});
    for (const ast::Operation& operation : run.rest) part(operation.operand, spelling(operation.op));
  }
  void print_node(const ast::Pipeline& pipeline) {
    node("pipeline", {{pipeline.first}});
    parts(pipeline.steps, "|>");
  }
  void print_node(const ast::Call& call) {
    node("call", {{call.callee}});
    parts(call.arguments);
  }
  void print_node(const ast::RecordUpdate& update) {
    node("update", {{update.constructor}, {update.record, ".."}});
    parts(update.arguments);
  }
  void print_node(const ast::If& choice) {
    head("if");
    for (ast::IfBranch branch : choice.branches) {
      part(branch.condition);
      part(branch.body, "then");
    }
    part(choice.otherwise, "else");
  }
  void print_node(const ast::BitArray& bits) {
    head("bits");
    for (ast::SegmentId id : bits.segments) {
      part(module_.segments[id].value);
      for (const ast::SegmentOption& option : module_.segments[id].options) {
        ++depth_;
        line(':', spelling(option.kind));
        part(option.argument);
        --depth_;
      }
    }
  }
  void print_node(const ast::Case& match) {
    head("case");
    parts(match.subjects);
    ++depth_;
    for (const ast::Clause& clause : match.clauses) {
      line("clause ", join(clause.alternatives, " | ", [&](const auto& patterns) { return list(patterns); }));
      part(clause.guard, "if");
      part(clause.body, "->");
    }
    --depth_;
  }

  const ast::Module& module_;
  const std::function<std::string(ast::ExprId)>& annotate_;
  std::string out_;
  size_t depth_ = 0;
  std::string_view role_;
  std::string annotation_;
};

}  // namespace

std::string print_ast(const Context& context, const ast::Module& module,
                      const std::function<std::string(ast::ExprId)>& annotate) {
  return Outline(context, module, annotate).print();
}

}  // namespace xo::syntax
