// Infers the types of one module's functions, constants and statements, a recursive group at a time.
//
// The order in which parts are inferred is the official compiler's, because a field access needs the type of its
// record to be known by then. Each section below is in the file that it names.
#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "check/declare/annotations.hpp"
#include "check/declare/declarations.hpp"
#include "check/infer/constraints.hpp"
#include "check/infer/dependencies.hpp"
#include "check/infer/scope.hpp"
#include "check/infer/segments.hpp"
#include "check/module_state.hpp"

namespace xo::check {

class Inference {
 public:
  Inference(ModuleState& state, ValueEntities entities);

  void infer_group(const Group& group);
  // Ends the scope of the variables that its statements bound.
  void forget_last_group() { top_level_scope_.truncate(earlier_top_level_bindings_); }
  // Settles what any group could have fixed.
  void finish_module(std::span<const Group> groups);

 private:
  using ExprId = ast::ExprId;
  using PatternId = ast::PatternId;
  using Statements = std::span<const ExprId>;

  enum class FrameKind : uint8_t { Function, Capture, UseCallback, Constant, TopLevel };
  // A function or a closure that is being inferred.
  struct Frame {
    FrameKind kind = FrameKind::Function;
    // None until an annotation or a `return` gives it.
    TypeId result;
    bool has_return = false;
    bool is_in_loop = false;
    // Of the innermost loop.
    bool has_break = false;
  };
  struct ScopeMark {
    size_t bindings;
    size_t type_variables;
  };

  // infer_groups.cpp

  // A use of a function of the current group, whose type may still change.
  struct EarlyUse {
    FunctionId function;
    ExprId expr;
  };
  // A use of a local whose type has released variables.
  struct GenericUse {
    LocalId local;
    ExprId expr;
    std::vector<Instance> instances;
  };

  void begin_item(Reference item, EntityId entity, FrameKind kind, std::span<const TypeId> type_variables = {});
  void infer_function(uint32_t index);
  void infer_constant(uint32_t index);
  void infer_top_level(Statements statements);
  void generalise(const Group& group);
  void settle_early_uses();
  void settle_generic_uses();

  // infer_names.cpp

  ScopeMark open_scope() const;
  void close_scope(ScopeMark mark);
  TypeId infer_node(ExprId id, const ast::Variable& variable);
  TypeId use_binding(ExprId id, const Binding& binding);
  TypeId use_declared(ExprId id, const DeclaredValue* value);
  bool check_global_use(ExprId id, GlobalId global);
  TypeId declared_type(const Reference& reference) const;
  bool is_mutable(const Reference& reference) const;
  bool is_module_access(const ast::FieldAccess& access);

  // infer_expressions.cpp

  TypeId infer(ExprId expr);
  TypeId infer_scoped(ExprId expr);
  Diagnostic* expect(ExprId expr, DefinitionId type);
  bool require_annotated(TypeId annotated, TypeId found, Span span, ast::AnnotationId annotation);
  void infer_message(ExprId message);
  TypeId simple(DefinitionId type) const { return state_.environment.simple_type(type); }
  static TypeId infer_node(ExprId id, const ast::Invalid& invalid);
  TypeId infer_node(ExprId id, const ast::IntLiteral& literal);
  TypeId infer_node(ExprId id, const ast::FloatLiteral& literal);
  TypeId infer_node(ExprId id, const ast::StringLiteral& literal);
  TypeId infer_node(ExprId id, const ast::Tuple& tuple);
  TypeId infer_node(ExprId id, const ast::TupleIndex& index);
  TypeId infer_node(ExprId id, const ast::List& list);
  TypeId infer_node(ExprId id, const ast::BitArray& bits);
  TypeId infer_node(ExprId id, const ast::Unary& unary);
  TypeId infer_node(ExprId id, const ast::Operators& run);
  TypeId infer_node(ExprId id, const ast::Panic& panic);
  TypeId infer_node(ExprId id, const ast::Todo& todo);
  TypeId infer_node(ExprId id, const ast::Echo& echo);
  TypeId infer_segment_options(ast::SegmentId id, SegmentPlace place);

  // infer_numbers.cpp

  // Outside `.xo`, the type is Int or Float itself.
  TypeId number(Numeric numeric);
  TypeId infer_conversion(Conversion conversion);
  void settle_numbers();
  void settle_module_numbers();

  // infer_records.cpp

  std::optional<RecordField> find_field(TypeId record, Symbol label) const;
  void report_missing_field(const ast::FieldAccess& access, TypeId record);
  TypeId infer_node(ExprId id, const ast::FieldAccess& access);
  TypeId infer_node(ExprId id, const ast::RecordUpdate& update);
  std::optional<Constructor> updated_constructor(ExprId expr);
  bool check_updated_record(ExprId record, Constructor constructor);
  void check_kept_field(ExprId record, const Field& field, TypeId wanted);

  // infer_calls.cpp

  struct Callback {
    ExprId use;
    Statements body;
  };
  // A call with its implicit argument, if it has one.
  struct Application {
    // None if the implicit argument is the only one, and no call is written.
    ExprId call;
    ExprId callee;
    Span span;
    std::span<const ast::Argument> arguments;
    TypeId piped;
    // Where the piped value is blamed for having the wrong type.
    Span piped_span;
    std::optional<Callback> callback;

    size_t arity() const { return arguments.size() + (piped || callback ? 1 : 0); }
  };

  Application application_of(ExprId expr) const;
  TypeId infer_node(ExprId id, const ast::Call& call);
  TypeId infer_node(ExprId id, const ast::Pipeline& pipeline);
  TypeId infer_step(ExprId step, TypeId piped, Span piped_span);
  TypeId infer_callee(const Application& application);
  TypeId guess_argument(ExprId argument);
  TypeId apply(const Application& application, TypeId callee);
  std::span<const TypeId> signature_of(const Application& application, TypeId callee);
  std::optional<ArgumentOrder> order_arguments(const Application& application, size_t arity);
  void pass(const Application& application, uint32_t argument, TypeId parameter);
  void pass_piped(const Application& application, TypeId parameter);
  void pass_callback(const Callback& callback, TypeId parameter);

  // infer_functions.cpp

  std::optional<size_t> closure_arity(ExprId expr) const;
  TypeId infer_node(ExprId id, const ast::Lambda& lambda);
  TypeId infer_node(ExprId id, const ast::Capture& capture);
  TypeId infer_node(ExprId id, const ast::Hole& hole);
  TypeId infer_argument(ExprId argument, TypeId parameter);
  TypeId infer_closure(ExprId closure, std::span<const TypeId> expected);
  TypeId infer_lambda(const ast::Lambda& lambda, std::span<const TypeId> expected);
  TypeId infer_capture(const ast::Capture& capture, std::span<const TypeId> expected);
  TypeId infer_callback(const Callback& callback, std::span<const TypeId> expected);
  std::vector<TypeId> expected_parameters(TypeId function, size_t count);
  std::vector<TypeId> parameter_types(std::span<const ast::Parameter> parameters, std::span<const TypeId> expected);
  void bind_parameters(std::span<const ast::Parameter> parameters, std::span<const TypeId> types);
  TypeId infer_body(ExprId body, ast::AnnotationId result_annotation);

  // infer_statements.cpp

  TypeId infer_statements(Statements statements);
  TypeId infer_use(ExprId id, Statements rest);
  TypeId infer_node(ExprId id, const ast::Use& use);
  TypeId infer_node(ExprId id, const ast::Block& block);
  TypeId infer_node(ExprId id, const ast::Let& let);
  TypeId infer_node(ExprId id, const ast::Assert& assertion);
  TypeId infer_node(ExprId id, const ast::Case& match);
  bool infer_clause_patterns(const ast::Clause& clause, Statements subjects);
  void check_guard_variables(ExprId guard);
  void join_branch(TypeId result, ExprId body, Span branch, ExprId first_body);

  // infer_patterns.cpp

  struct PatternVariable {
    Binding binding;
    Span span;
    // The last alternative to bind it.
    size_t alternative = 0;
  };

  void begin_patterns();
  void report_unbound_variable(Span clause);
  void bind_pattern_variables();
  bool bind_pattern(PatternId pattern, TypeId type, ExprId subject = {});
  std::optional<uint32_t> matched_variant(std::span<const PatternId> patterns, size_t index) const;
  void narrow(ExprId subject, std::optional<uint32_t> variant);
  TypeId refined_type(PatternId pattern);
  PatternVariable* find_pattern_variable(Symbol name);
  void check_pattern(PatternId pattern, TypeId type);
  void match_shape(PatternId pattern, TypeId type, TypeId shape);
  static void check_node(PatternId id, const ast::Invalid& invalid, TypeId type);
  void check_node(PatternId id, const ast::IntLiteral& literal, TypeId type);
  void check_node(PatternId id, const ast::FloatLiteral& literal, TypeId type);
  void check_node(PatternId id, const ast::StringLiteral& literal, TypeId type);
  void check_node(PatternId id, const ast::VariablePattern& variable, TypeId type);
  void check_node(PatternId id, const ast::DiscardPattern& discard, TypeId type);
  void check_node(PatternId id, const ast::AliasPattern& alias, TypeId type);
  void check_node(PatternId id, const ast::ListPattern& list, TypeId type);
  void check_node(PatternId id, const ast::TuplePattern& tuple, TypeId type);
  void check_node(PatternId id, const ast::ConstructorPattern& pattern, TypeId type);
  void check_node(PatternId id, const ast::StringPrefixPattern& prefix, TypeId type);
  void check_node(PatternId id, const ast::BitArray& bits, TypeId type);
  void bind_variable(PatternId id, Symbol name, TypeId type);
  void rebind_variable(PatternId id, PatternVariable& variable, TypeId type);
  bool match_definition(PatternId pattern, TypeId type, DefinitionId definition);
  std::optional<ArgumentOrder> order_fields(PatternId id, const ast::ConstructorPattern& pattern,
                                            Constructor constructor);
  bool check_segment_pattern(const ast::Segment& segment, SegmentKind kind);

  // infer_control.cpp: the forms that only `.xo` has

  TypeId infer_node(ExprId id, const ast::Assign& assign);
  TypeId infer_node(ExprId id, const ast::If& choice);
  TypeId infer_node(ExprId id, const ast::Loop& loop);
  TypeId infer_node(ExprId id, const ast::For& loop);
  TypeId infer_node(ExprId id, const ast::Break& exit);
  TypeId infer_node(ExprId id, const ast::Continue& exit);
  TypeId infer_node(ExprId id, const ast::Return& exit);
  TypeId infer_node(ExprId id, const ast::Try& attempt);
  TypeId infer_node(ExprId id, const ast::Index& index);
  TypeId infer_branch(ExprId body);
  Diagnostic* leave_function(ExprId id, std::string_view form, TypeId value, Span span);
  bool infer_loop_body(ExprId body);
  void check_in_loop(ExprId id, std::string_view keyword);
  TypeId element_type(ExprId subject, bool is_indexed);

  // infer_local_functions.cpp: nested functions and handlers

  void declare_local_functions(Statements statements);
  TypeId infer_node(ExprId id, const ast::LocalFunction& function);
  TypeId infer_node(ExprId id, const ast::Handle& handle);
  void infer_handler(const ast::Handler& handler, EffectId effect);

  ModuleState& state_;
  Types& types_;
  TypedModule& typed_;
  const ValueEntities entities_;

  // The scope of the top-level statements lasts while functions are inferred between them.
  Scope top_level_scope_;
  size_t earlier_top_level_bindings_ = 0;
  Scope scope_;
  Annotations annotations_;
  std::vector<Frame> frames_;
  // Set while an argument is inferred only to learn its type.
  bool is_guessing_ = false;

  ConstraintSolver solver_;
  // The numeric variables in the types of module variables, which any function may yet fix.
  std::vector<TypeId> module_numbers_;
  // The variables that the signature of each nested function names.
  std::unordered_map<ExprId, std::vector<TypeId>> local_variables_;

  // For the current group.
  const Group* group_ = nullptr;
  // The function or the constant that is being inferred.
  Reference item_;
  std::vector<TypeId> numbers_;
  std::vector<EarlyUse> early_uses_;
  std::vector<GenericUse> generic_uses_;
  std::vector<LocalId> named_lambdas_;
  bool has_released_variables_ = false;

  // For the current patterns, which never enclose others that are bound separately.
  std::vector<PatternVariable> pattern_variables_;
  SymbolMap<uint32_t> pattern_variable_positions_;
  size_t alternative_ = 0;
};

}  // namespace xo::check
