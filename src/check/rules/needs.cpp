// A function needs each operation that it mentions, or that a function which it mentions needs, outside any `handle`
// for it. Handlers are lexical, so a closure is just a part of the function that it is written in.
#include <algorithm>
#include <unordered_map>

#include "base/text.hpp"
#include "check/children.hpp"
#include "check/limits.hpp"
#include "check/rules/rules.hpp"

namespace xo::check {
namespace {

class NeedFinder {
 public:
  explicit NeedFinder(ModuleState& state) : state_(state), program_(state.program) {}

  void run() {
    for (size_t index = 0; index < state_.syntax.functions.size(); ++index) {
      const ast::Function& function = state_.syntax.functions[index];
      const bool has_caller = function.owner == ast::Owner::Module;
      search(function.body,
             {.user = has_caller ? state_.typed.functions[index] : FunctionId(), .place = "a method of an `impl`"});
    }
    for (const ast::Constant& constant : state_.syntax.constants) search(constant.value, {.place = "a constant"});

    for (const FunctionId callee : callees_) {
      if (state_.environment.syntax_of(callee).owner == ast::Owner::Effect) pending_.emplace_back(callee, callee);
      for (const Need& need : program_.functions[callee].needs) pending_.emplace_back(callee, need.operation);
    }
    // Breadth first, so that each cause starts a shortest chain of calls to the operation.
    for (size_t next = 0; next < pending_.size();) {
      const auto [callee, operation] = pending_[next++];
      for (const Mention& mention : mentions_[callee]) pass_on(mention, operation);
    }
  }

 private:
  using HandledId = Id<struct HandledTag>;
  // A list of operations, which shares its tail with that of the `handle` around it.
  struct Handled {
    FunctionId operation;
    HandledId outer;
  };
  struct Mention {
    ast::ExprId expr;
    // None if the place has no caller to leave an operation to.
    FunctionId user;
    std::string_view place;
    HandledId handled;
  };

  void search(ast::ExprId expr, Mention around) {
    if (!expr) return;
    if (const auto* callee = std::get_if<FunctionId>(&state_.typed.references[expr])) {
      around.expr = expr;
      if (mentions_[*callee].empty()) callees_.push_back(*callee);
      mentions_[*callee].push_back(around);
    }
    const auto* handle = state_.as<ast::Handle>(expr);
    std::vector<ast::ExprId> children;
    add_children(state_.syntax, expr, children);
    for (const ast::ExprId child : children)
      search(child, handle != nullptr && child == handle->body ? inside(*handle, around) : around);
  }

  Mention inside(const ast::Handle& handle, Mention around) {
    for (const ast::Handler& handler : handle.handlers) {
      for (const ast::ExprId function : handler.functions) {
        const Reference& name = state_.typed.pattern_references[state_.as<ast::LocalFunction>(function)->name];
        if (const auto* operation = std::get_if<FunctionId>(&name))
          around.handled = handled_.add({*operation, around.handled});
      }
    }
    return around;
  }

  void pass_on(const Mention& mention, FunctionId operation) {
    for (HandledId each = mention.handled; each; each = handled_[each].outer) {
      if (handled_[each].operation == operation) return;
    }
    if (!mention.user) return report(mention, operation);
    std::vector<Need>& needs = program_.functions[mention.user].needs;
    if (std::ranges::contains(needs, operation, &Need::operation)) return;
    needs.push_back({operation, mention.expr});
    pending_.emplace_back(mention.user, operation);
  }

  void report(const Mention& mention, FunctionId operation) {
    if (state_.has_unchecked_code) return;
    Diagnostic& error = state_.report(Code::UnhandledEffect, state_.span(mention.expr), {});
    explain_need(error, state_.environment.context, state_.environment.project, program_,
                 std::get<FunctionId>(state_.typed.references[mention.expr]), operation);
    error.hint = concat(mention.place, " has no caller to leave an effect to; put a `handle` inside it");
  }

  ModuleState& state_;
  Program& program_;
  Table<HandledId, Handled> handled_;
  std::unordered_map<FunctionId, std::vector<Mention>> mentions_;
  // The keys of `mentions_`, in a fixed order.
  std::vector<FunctionId> callees_;
  // A function, and an operation that it has been found to need.
  std::vector<std::pair<FunctionId, FunctionId>> pending_;
};

}  // namespace

void infer_needs(ModuleState& state) {
  if (!state.program.effects.empty()) NeedFinder(state).run();
}

void explain_need(Diagnostic& error, const Context& context, const project::Project& project, const Program& program,
                  FunctionId function, FunctionId operation) {
  const auto name_of = [&](FunctionId id) {
    const Function& named = program.functions[id];
    return concat('`', context.symbols[project.modules[named.module].syntax.functions[named.index].name.symbol], '`');
  };
  for (const Effect& effect : program.effects) {
    if (std::ranges::contains(effect.operations, operation))
      error.message = concat("nothing handles the effect `", context.symbols[effect.name], "` here");
  }
  error.label = function == operation ? "this is one of its operations" : concat("this needs ", name_of(operation));
  while (function != operation && error.related.size() < related_limit) {
    const Function& caller = program.functions[function];
    const ast::Module& syntax = project.modules[caller.module].syntax;
    const ast::ExprId cause = std::ranges::find(caller.needs, operation, &Need::operation)->cause;
    const auto callee = std::get<FunctionId>(program.modules[caller.module].references[cause]);
    error.related.push_back(
        {{syntax.file, syntax.exprs[cause].span}, concat(name_of(function), " uses ", name_of(callee))});
    function = callee;
  }
}

}  // namespace xo::check
