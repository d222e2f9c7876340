// Lowers one Erlang function to Core. Each value is the runtime's `Term`, but a test gives a Bool until it is stored.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/builder.hpp"
#include "core/erlang/linker.hpp"

namespace xo::core {

class ErlangLowering : public Builder {
 public:
  using Expr = erlang::Expr;

  // The function has its parameters. `home` is null for one that only forwards.
  ErlangLowering(ErlangLinker& linker, const ErlangModule* home, Function declared);

  void define(const Expr& source);
  void load_first(const erlang::Signature& on_load);
  // Makes the body a call, with each value converted as it must be.
  void forward(const std::string& module, const std::string& name);
  // Lets calls by name find the function.
  NodeId offer(const std::string& module, const erlang::Signature& signature, FunctionId target);
  NodeId offer(const std::string& module);

 private:
  using Names = std::map<std::string, VariableId>;
  using Make = std::function<NodeId()>;

  // A value that is being matched, and its outermost level once that is known.
  struct Subject {
    VariableId whole;
    VariableId opened;
  };
  // Code that jumps to `failure`, unless its tests all pass.
  struct Trial {
    Label failure;
    NodeList steps;
  };
  struct Branch {
    Trial trial;
    NodeId body;
    Names names;
  };
  struct Closure {
    VariableId first_own;
    std::set<VariableId> captures;
  };
  struct Layout;

  // expressions.cpp
  // A Term or a Bool. With `is_last`, nothing afterwards sees the variables that it binds.
  NodeId natural(const Expr& expr, bool is_last = false);
  NodeId value(const Expr& expr, bool is_last = false) { return as_term(natural(expr, is_last)); }
  NodeId as_term(NodeId node);
  NodeId as_bool(NodeId node);
  NodeList values(std::span<const Expr> exprs);
  NodeId lower_kind(const Expr& expr, bool is_last);
  NodeId read(VariableId variable);
  NodeId term(std::string_view variant, NodeList fields = {});
  uint32_t variant_of(std::string_view name);
  NodeId atom(std::string_view name);
  NodeId number(const Expr& expr);
  bool is_constant(NodeId id) const;
  NodeId tuple(const NodeList& elements);
  NodeId list_of(const Expr& expr);
  NodeId listed_modules(const Expr& call);
  NodeId map_of(const Expr& expr);
  NodeId operation(const Expr& expr, bool is_last);
  NodeId short_circuit(const Expr& expr, bool is_last);
  NodeId block(const Expr& group, bool is_last);
  NodeId refuse(Location place, std::string message);

  // records.cpp
  const std::vector<Expr>* fields_of(const Expr& expr);
  size_t index_of(const Expr& record, const std::vector<Expr>& fields, const Expr& field);
  std::vector<const Expr*> arrange(const Expr& record, const std::vector<Expr>& fields);
  NodeId record(const Expr& expr);
  NodeId access(const Expr& expr);
  NodeId record_call(const Expr& call);

  // calls.cpp
  NodeId site();
  NodeId use(Support home, std::string_view name, NodeList arguments, TypeId type = {});
  NodeId use(check::FunctionId helper, NodeList arguments, TypeId type = {});
  // Takes a `Result` whose error is a term. In a guard, that fails the guard, and elsewhere it is raised.
  NodeId checked(NodeId result);
  NodeId unwrap(NodeId result, Label otherwise);
  NodeId raise(std::string_view reason, NodeId detail = {});
  NodeId convert(NodeId node, TypeId type);
  NodeId call_of(const Expr& expr);
  std::string home_of(const erlang::Signature& signature) const;
  NodeId call_named(const std::string& module, const std::string& name, NodeList arguments);
  bool fits(check::FunctionId callee, const NodeList& arguments, Substitution& substitution);
  NodeId call_gleam(check::FunctionId callee, NodeList arguments);
  NodeId apply(NodeId fun, const NodeList& arguments);
  NodeId fun_value(FunctionId target, size_t arity);
  NodeId named(const Expr& expr);
  NodeId find_by_name(const Expr& module, const Expr& name, NodeId arity, std::optional<size_t> known_arity);
  NodeId closure(size_t arity, const std::function<NodeId(std::span<const VariableId>)>& make_body);
  NodeId thunk(const Make& make_body);
  NodeId fun(const Expr& expr);

  // patterns.cpp
  void match(const Expr& pattern, Subject& subject, Trial& trial);
  void match_value(const Expr& pattern, NodeId node, Trial& trial);
  void match_name(const Expr& pattern, Subject& subject, Trial& trial);
  void match_operation(const Expr& pattern, Subject& subject, Trial& trial);
  void match_list(std::span<const Expr> parts, Subject subject, Trial& trial);
  void match_tuple(std::span<const Expr* const> patterns, Subject& subject, Trial& trial);
  void match_record(const Expr& pattern, Subject& subject, Trial& trial);
  void match_map(const Expr& pattern, Subject& subject, Trial& trial);
  VariableId opened(Subject& subject, NodeList& steps);
  VariableId require_variant(Subject& subject, std::string_view variant, Trial& trial);
  void demand(NodeId condition, Trial& trial);
  void shadow(const Expr& pattern);
  bool is_guard(const Expr& expr);
  NodeId guarded(const Expr& expr, Label failure);
  void test(const Expr& expr, Trial& trial);
  void test_guards(const Expr& guards, Trial& trial);
  NodeId match_or(const Expr& expr, const std::function<NodeId(NodeId)>& otherwise);

  // bits.cpp
  Layout layout_of(const Expr& segment);
  static bool add_literal(const Expr& segment, const Layout& layout, std::string& literal);
  NodeId size_of(const Expr& segment, const Layout& layout, const std::function<NodeId(const Expr&)>& compute);
  void match_bits(const Expr& pattern, Subject& subject, Trial& trial);
  NodeId bits_of(const Expr& expr);
  NodeId add_segment(NodeId bits, const Expr& segment, const Layout& layout, NodeId content);
  // Gives what is left.
  VariableId match_segments(std::span<const Expr> segments, VariableId rest, Trial& trial, bool skips_values = false);
  VariableId match_segment(const Expr& segment, const Expr& pattern, VariableId rest, Trial& trial);

  // comprehensions.cpp
  NodeId comprehension(const Expr& expr);
  NodeId qualify(std::span<const Expr> qualifiers, const Make& collect);
  NodeId source_of(const Expr& generator);
  NodeId generate(const Expr& pattern, NodeId source, bool is_strict, const Make& inner);
  NodeId generate_bits(const Expr& generator, const Make& inner);

  // control.cpp
  std::vector<Branch> branches(std::span<const Expr> clauses, std::span<const VariableId> subjects, NodeList& steps,
                               const std::function<NodeId(const Expr& body)>& make_body, bool shadows = false);
  NodeId choose(std::vector<Branch> all, NodeId otherwise, bool exports);
  Names common_names(std::span<const Branch> all);
  // Adds to `steps` the mutable variables that the node needs.
  NodeId declaring(NodeList& steps, const Make& make);
  NodeId choose_clause(std::span<const Expr> clauses, std::span<const VariableId> subjects, const Make& otherwise,
                       bool is_last, bool shadows = false);
  NodeId attempt(Trial trial, NodeId success, NodeId otherwise);
  NodeId case_of(const Expr& expr, bool is_last);
  NodeId receive(const Expr& expr, bool is_last);
  NodeId try_of(const Expr& expr, bool is_last);
  NodeId catch_of(const Expr& expr, bool is_last);
  NodeId maybe(const Expr& expr, bool is_last);

  ErlangLinker& linker_;
  ProgramLowering& whole_;
  Types& types_;
  const ErlangModule* home_;
  // None in a function that only forwards, until it needs terms.
  TypeId term_type_;
  Location place_;
  Names names_;
  // An Erlang variable outlives the match or the branch that binds it, so in Core it is a mutable one of the statement.
  std::vector<VariableId> undeclared_;
  std::vector<Closure> closures_;
  // Set while a guard is being lowered.
  Label guard_failure_;
  // The records whose defaults are being lowered.
  std::set<std::string> open_records_;
};

}  // namespace xo::core
