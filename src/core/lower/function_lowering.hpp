// Lowers one function from the typed AST to Core. Its parts are in function_lowering.cpp (variables, closures and
// failures), expressions.cpp, calls.cpp, statements.cpp and assertions.cpp. Patterns and bit arrays have classes of
// their own.
#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "core/builder.hpp"
#include "core/lower/program_lowering.hpp"

namespace xo::core {

class FunctionLowering : public Builder {
 public:
  FunctionLowering(ProgramLowering& whole, project::ModuleId module);

  // An object lowers one of these.
  Function lower_function(check::FunctionId id);
  Function lower_constant(check::ConstantId id);
  // Adds a function that runs the module's statements and gives the exit status; none if there is nothing to run.
  FunctionId lower_top_level();

  NodeId lower(ast::ExprId expr);
  TypeId convert(check::TypeId type);
  using Builder::type_of;
  TypeId type_of(ast::ExprId expr) { return convert(typed.expr_types[expr]); }
  TypeId type_of(ast::PatternId pattern) { return convert(typed.pattern_types[pattern]); }

  // Binds the name of a VariablePattern.
  NodeId bind_name(ast::PatternId pattern, NodeId value);
  // The variable of a VariablePattern that names a local.
  VariableId variable_of(ast::PatternId pattern);
  NodeId site(Span span);
  // Calls a hook that may be `@blame_caller`.
  NodeId call_at(Span span, Hook hook, NodeList arguments, TypeId type = {});

  ProgramLowering& whole;
  const project::ModuleId module;
  const ast::Module& syntax;
  const check::TypedModule& typed;

 private:
  // The last value of a pipeline or the callback of `use`, with its marker in an ArgumentOrder.
  struct Implicit {
    NodeId value;
    uint32_t marker = 0;
  };
  struct ClosureScope {
    // Variables from this one on belong to the closure.
    VariableId first_own;
    std::vector<VariableId> captures;
    std::unordered_set<VariableId> captured;
  };
  struct LoopScope {
    Label next;
    Label exit;
  };

  // function_lowering.cpp
  void describe(std::string_view name, Span span, TypeId result);
  bool is_static(ast::ExprId expr);
  bool set_initial_value(const ast::Let& let);
  VariableId variable_of(check::LocalId local);
  VariableId parameter_variable(ast::PatternId pattern, TypeId type);
  NodeId use_variable(VariableId variable);
  NodeId copy_generic_lambda(check::LocalId local, TypeId type);
  NodeId read_local(check::LocalId local);
  NodeId write_local(check::LocalId local, NodeId value);
  // `make_body` creates the parameters too.
  NodeId closure(TypeId type, const std::function<NodeId(std::vector<VariableId>& parameters)>& make_body);
  NodeId lambda(TypeId type, std::span<const ast::Parameter> parameters, const std::function<NodeId()>& make_body);
  NodeId failure(Span span, TypeId type, std::string_view kind, ast::ExprId message);

  // expressions.cpp
  NodeList lower_all(std::span<const ast::ExprId> exprs);
  NodeId lower_reference(ast::ExprId expr);
  NodeId lower_node(ast::ExprId expr, const ast::Invalid& node);
  NodeId lower_node(ast::ExprId expr, const ast::IntLiteral& node);
  NodeId lower_node(ast::ExprId expr, const ast::FloatLiteral& node);
  NodeId lower_node(ast::ExprId expr, const ast::StringLiteral& node);
  NodeId lower_node(ast::ExprId expr, const ast::Variable& node);
  NodeId lower_node(ast::ExprId expr, const ast::FieldAccess& node);
  NodeId lower_node(ast::ExprId expr, const ast::TupleIndex& node);
  NodeId lower_node(ast::ExprId expr, const ast::Tuple& node);
  NodeId lower_node(ast::ExprId expr, const ast::List& node);
  NodeId lower_node(ast::ExprId expr, const ast::BitArray& node);
  NodeId lower_node(ast::ExprId expr, const ast::Unary& node);
  NodeId lower_node(ast::ExprId expr, const ast::Operators& node);
  NodeId lower_node(ast::ExprId expr, const ast::RecordUpdate& node);
  NodeId lower_node(ast::ExprId expr, const ast::Lambda& node);
  NodeId lower_node(ast::ExprId expr, const ast::Case& node);
  NodeId lower_node(ast::ExprId expr, const ast::Panic& node);
  NodeId lower_node(ast::ExprId expr, const ast::Todo& node);
  NodeId lower_node(ast::ExprId expr, const ast::Echo& node);
  NodeId lower_node(ast::ExprId expr, const ast::Index& node);
  NodeId short_circuit(const ast::Operators& operators);
  NodeId binary(ast::BinaryOperator op, Span span, NodeId left, NodeId right);
  NodeId arithmetic(Primitive wrapping, Primitive checked, Span span, NodeId left, NodeId right);
  NodeId division(Primitive unchecked, Hook general, Span span, NodeId left, NodeId right);
  NodeId echo(ast::ExprId expr, NodeId value);
  bool is_bytes(TypeId type) const;

  // calls.cpp
  NodeId lower_node(ast::ExprId expr, const ast::Call& node);
  NodeId lower_node(ast::ExprId expr, const ast::Pipeline& node);
  NodeId lower_node(ast::ExprId expr, const ast::Capture& node);
  NodeId lower_node(ast::ExprId expr, const ast::Hole& node);
  NodeId lower_call(ast::ExprId expr, Implicit implicit);
  NodeId pass_implicitly(ast::ExprId target, Implicit implicit);
  bool has_place_for(ast::ExprId target, uint32_t marker) const;
  NodeId invoke(ast::ExprId callee, Span span, NodeList arguments);
  NodeId call_function(check::FunctionId callee, Span span, TypeId type, NodeList arguments);
  NodeId call_primitive(std::string_view name, Span span, TypeId type, NodeList arguments);
  NodeId eta_expand(ast::ExprId callee);

  // statements.cpp
  NodeId lower_statements(std::span<const ast::ExprId> statements);
  NodeId lower_use(const ast::Use& use, std::span<const ast::ExprId> rest, Span span);
  NodeId lower_let(ast::ExprId expr, const ast::Let& let, bool gives_value);
  NodeId lower_node(ast::ExprId expr, const ast::Block& node);
  NodeId lower_node(ast::ExprId expr, const ast::Let& node);
  NodeId lower_node(ast::ExprId expr, const ast::Use& node);
  NodeId lower_node(ast::ExprId expr, const ast::Assign& node);
  NodeId lower_node(ast::ExprId expr, const ast::If& node);
  NodeId lower_node(ast::ExprId expr, const ast::Loop& node);
  NodeId lower_node(ast::ExprId expr, const ast::For& node);
  NodeId lower_node(ast::ExprId expr, const ast::Break& node);
  NodeId lower_node(ast::ExprId expr, const ast::Continue& node);
  NodeId lower_node(ast::ExprId expr, const ast::Return& node);
  NodeId loop_body(ast::ExprId body, LoopScope scope);
  NodeId lower_for_effect(ast::ExprId block);
  NodeId for_loop(const ast::For& loop, LoopScope scope, VariableId cursor, NodeId first, NodeId element,
                  NodeId advance);
  NodeId for_range(const ast::For& loop);
  NodeId for_list(const ast::For& loop);
  NodeId for_array(const ast::For& loop, Span span);
  NodeId destructure(ast::PatternId pattern, NodeId value);

  // assertions.cpp
  struct Evidence {
    std::string label;
    VariableId value;
  };
  NodeId lower_node(ast::ExprId expr, const ast::Assert& node);
  NodeId lower_condition(ast::ExprId condition, NodeList& steps, std::vector<Evidence>& evidence);
  NodeId failed_assertion(Span span, std::string_view kind, ast::ExprId message, std::span<const Evidence> evidence);

  bool wraps_overflow_;
  std::unordered_map<check::LocalId, VariableId> locals_;
  std::unordered_map<ast::ExprId, VariableId> holes_;
  // The lambdas of generic locals, and what their type variables stand for in the copies being made.
  std::unordered_map<check::LocalId, ast::ExprId> generic_lambdas_;
  Substitution type_arguments_;
  // The hidden last parameter of a `@blame_caller` function.
  VariableId caller_site_;
  std::vector<ClosureScope> closures_;
  std::vector<LoopScope> loops_;
};

}  // namespace xo::core
