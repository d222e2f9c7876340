// Lowers one function from the typed AST to Core. Its parts are in function_lowering.cpp (variables and
// closures), expressions.cpp, numbers.cpp, calls.cpp, local_functions.cpp, statements.cpp, assignments.cpp,
// failures.cpp and wide_ints.cpp. Patterns and bit arrays have classes of their own.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "core/builder.hpp"
#include "core/lower/hoist.hpp"
#include "core/lower/program_lowering.hpp"

namespace xo::core {

// Where a bit array has an integer that may not fit in an Int.
struct WideInt {
  Span span;
  VariableId subject;
  VariableId offset;
  VariableId size;
  bool is_signed = false;
  bool little_endian = false;
};

class FunctionLowering : public Builder {
 public:
  FunctionLowering(ProgramLowering& whole, project::ModuleId module);

  // An object lowers one of these.
  Function lower_function(check::FunctionId id);
  Function lower_constant(check::ConstantId id);
  // Calls a function, and leaves the operations that it needs to the host.
  Function lower_entry(check::FunctionId id);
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
  // A Float or an F32.
  bool grows(TypeId type) const { return type == int_type && overflow_ == Overflow::Grow; }
  // Of one that is too large for the type, the low bits.
  NodeId number(const ast::IntLiteral& literal, TypeId type);
  NodeId number(const ast::FloatLiteral& literal, TypeId type) { return narrow(real(literal.value), type); }
  // Calls a hook that may be `@blame_caller`.
  NodeId call_at(Span span, Hook hook, NodeList arguments, TypeId type = {});

  // Has the name stand for the segment until `read_now` gives its value. Says whether it could: a global's cannot.
  bool put_off_reading(ast::PatternId name, const WideInt& wide);
  NodeId read_now(ast::PatternId name);
  // Gives a Word. A size that is beyond those is the largest or the smallest one, and no failure.
  NodeId lower_pattern_size(ast::ExprId size);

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
    TypeId result;
    std::vector<VariableId> captures;
    std::unordered_set<VariableId> captured;
  };
  // The variable that holds the handler of each operation. One that is missing is the host's.
  using Handlers = std::map<check::FunctionId, VariableId>;
  struct GenericLambda {
    ast::ExprId expr;
    Handlers handlers;
  };
  struct LoopScope {
    Label next;
    Label exit;
  };

  // function_lowering.cpp
  void describe(std::string_view name, Span span, TypeId result);
  void document(const ast::Declaration& source);
  Function finish(NodeId body);
  void answer(NodeList& steps);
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
  // Closures with the same source, and equal captures, are equal.
  enum class Source : uint8_t { Expression = 1, Function, NestedFunction, Constructor, Conversion };
  NodeId identify(NodeId closure, Source source, uint32_t index);

  // expressions.cpp
  NodeList lower_all(std::span<const ast::ExprId> exprs);
  NodeId lower_reference(ast::ExprId expr);
  NodeId lower_node(ast::ExprId expr, const ast::Invalid& node);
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
  NodeId part_of(NodeId container, ast::ExprId part);
  NodeId short_circuit(const ast::Operators& operators);
  NodeId binary(ast::BinaryOperator op, Span span, NodeId left, NodeId right);
  NodeId echo(ast::ExprId expr, NodeId value);
  bool is_bytes(TypeId type) const;

  // numbers.cpp
  NodeId lower_node(ast::ExprId expr, const ast::IntLiteral& node);
  NodeId lower_node(ast::ExprId expr, const ast::FloatLiteral& node);
  // As it is computed with: an Int, a Word or a Float.
  NodeId nearest_word(NodeId number);
  NodeId computable(NodeId number) { return type_of(number) == int_type ? number : widen(number); }
  NodeId numeric(ast::BinaryOperator op, Span span, NodeId left, NodeId right);
  NodeId compare_unsigned(ast::BinaryOperator op, NodeId left, NodeId right);
  NodeId division(ast::BinaryOperator op, TypeId type, Span span, NodeId left, NodeId right);
  NodeId convert_number(NodeId value, TypeId target, Span span);

  // local_functions.cpp: nested functions and handlers
  void declare_local_functions(NodeList& steps, std::span<const ast::ExprId> statements);
  NodeId lower_node(ast::ExprId expr, const ast::LocalFunction& node);
  NodeId lower_node(ast::ExprId expr, const ast::Handle& node);
  NodeId handler_for(check::FunctionId operation, check::FunctionId user, Span span);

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
  NodeId call_primitive(Primitive called, Span span, TypeId type, NodeList arguments);
  NodeId eta_expand(ast::ExprId callee, Source source, uint32_t identity);

  // statements.cpp
  NodeId lower_statements(std::span<const ast::ExprId> statements);
  NodeId lower_use(const ast::Use& use, std::span<const ast::ExprId> rest, Span span);
  NodeId lower_let(ast::ExprId expr, const ast::Let& let, bool gives_value);
  NodeId lower_node(ast::ExprId expr, const ast::Block& node);
  NodeId lower_node(ast::ExprId expr, const ast::Let& node);
  NodeId lower_node(ast::ExprId expr, const ast::Use& node);
  NodeId lower_node(ast::ExprId expr, const ast::If& node);
  NodeId lower_node(ast::ExprId expr, const ast::Loop& node);
  NodeId lower_node(ast::ExprId expr, const ast::For& node);
  NodeId lower_node(ast::ExprId expr, const ast::Break& node);
  NodeId lower_node(ast::ExprId expr, const ast::Continue& node);
  NodeId lower_node(ast::ExprId expr, const ast::Return& node);
  NodeId lower_node(ast::ExprId expr, const ast::Try& node);
  NodeId loop_body(ast::ExprId body, LoopScope scope);
  NodeId lower_for_effect(ast::ExprId block);
  NodeId for_loop(const ast::For& loop, LoopScope scope, VariableId cursor, NodeId first, NodeId element,
                  NodeId advance);
  NodeId for_range(const ast::For& loop);
  NodeId for_list(const ast::For& loop);
  NodeId for_array(const ast::For& loop, Span span);
  NodeId destructure(ast::PatternId pattern, NodeId value);

  // assignments.cpp
  // An Index whose operands have been evaluated, or a Variable, which has none.
  struct Place {
    ast::ExprId root;
    Span span;
    VariableId subject;
    VariableId index;
  };
  NodeId lower_node(ast::ExprId expr, const ast::Assign& node);
  NodeId load(const Place& place, ast::ExprId target);
  NodeId store(const Place& place, NodeId value);
  NodeId with_part(NodeId container, ast::ExprId part, VariableId value);

  // failures.cpp
  struct Evidence {
    Explanation explanation;
    // One for each of its operands.
    NodeList values;
    // What a failing test prints, with labels.
    std::vector<std::pair<std::string, VariableId>> shown;
  };
  NodeId failure(Span span, TypeId type, Explanation::Kind kind, ast::ExprId message);
  NodeId failure(Span span, TypeId type, Evidence evidence, ast::ExprId message);
  NodeId failed_match(Span span, const ast::Let& let, VariableId subject);
  NodeId lower_node(ast::ExprId expr, const ast::Assert& node);
  NodeId lower_condition(ast::ExprId condition, NodeList& steps, Evidence& evidence);
  NodeId lower_asserted(ast::ExprId condition, const ast::Operators& run, NodeList& steps, Evidence& evidence);
  NodeId lower_asserted(ast::ExprId condition, const ast::Call& source, NodeList& steps, Evidence& evidence);
  bool is_literal(ast::ExprId expr) const;

  // wide_ints.cpp
  NodeList place_of(const WideInt& wide);
  // Null unless the expression names one.
  const WideInt* unread_int(ast::ExprId expr) const;
  // None unless the run is a comparison of one.
  NodeId compare_unread(const ast::Operators& run);
  void excuse_unused_reads();

  Overflow overflow_;
  std::unordered_map<check::LocalId, WideInt> unread_ints_;
  // What `read_now` gave, for the names that nothing has used since.
  std::unordered_map<check::LocalId, std::vector<NodeId>> unused_reads_;
  std::unordered_map<check::LocalId, VariableId> locals_;
  std::unordered_map<ast::ExprId, VariableId> holes_;
  // The lambdas of generic locals, and what their type variables stand for in the copies being made.
  std::unordered_map<check::LocalId, GenericLambda> generic_lambdas_;
  Substitution type_arguments_;
  // The hidden last parameter of a `@blame_caller` function.
  VariableId caller_site_;
  std::vector<ClosureScope> closures_;
  // For top-level statements whose caller would go on to code that needs their variables.
  bool exits_on_return_ = false;
  std::vector<LoopScope> loops_;
  Handlers handlers_;
  std::unordered_map<check::LocalId, FunctionId> nested_ids_;
  std::vector<NestedFunction> nested_;
  // The function's type variables that choose impls, and a variable whose type shows each to nested functions.
  std::span<const check::Constraint> constraints_;
  std::vector<VariableId> witnesses_;
};

}  // namespace xo::core
