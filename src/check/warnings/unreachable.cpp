// Follows each function in the order in which it runs, and reports the first thing after a `panic` or a jump.
//
//   f(panic, 1)         f(1, panic)         panic |> f         a || panic
//            ^          ^                            ^         (what follows may run)
//
// As in the official compiler, a `todo` stops nothing, since it stands for code that is still to come, and a function
// has at most one warning about a `panic`.
#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include "check/children.hpp"
#include "check/warnings/warnings.hpp"

namespace xo::check {
namespace {

class Flow {
 public:
  explicit Flow(ModuleState& state) : state_(state) {}

  void follow_function(std::span<const ast::ExprId> statements) {
    const std::optional<Stop> outer = std::exchange(stop_, std::nullopt);
    const bool had_reported = std::exchange(has_reported_panic_, false);
    follow_statements(statements);
    stop_ = outer;
    has_reported_panic_ = had_reported;
  }

 private:
  struct Stop {
    ast::ExprId cause;
    bool is_reported = false;
  };

  void arrive(Span span, std::string_view message = "this code is never run") {
    if (!stop_ || std::exchange(stop_->is_reported, true)) return;
    if (state_.as<ast::Panic>(stop_->cause) != nullptr && std::exchange(has_reported_panic_, true)) return;
    Diagnostic& warning = state_.report(Code::UnreachableCode, span, std::string(message));
    state_.relate(warning, state_.span(stop_->cause), "nothing runs after this");
  }

  void follow(ast::ExprId expr) {
    if (!expr) return;
    // A nested function is declared for its whole block, wherever it stands.
    if (const auto* function = state_.as<ast::LocalFunction>(expr))
      return follow_function({&state_.as<ast::Lambda>(function->lambda)->body, 1});
    arrive(state_.span(expr));
    std::visit([&](const auto& node) { follow(expr, node); }, state_.syntax.exprs[expr].node);
  }

  // Follows code that may be skipped, and tells how it stops.
  std::optional<Stop> follow_branch(ast::ExprId expr) {
    const std::optional<Stop> outer = std::exchange(stop_, std::nullopt);
    follow(expr);
    return std::exchange(stop_, outer);
  }

  // Exactly one of the branches runs.
  void follow_choice(const std::vector<ast::ExprId>& branches) {
    std::optional<Stop> last;
    bool all_stop = true;
    for (const ast::ExprId branch : branches) {
      last = follow_branch(branch);
      all_stop = all_stop && last;
    }
    if (all_stop && !stop_) stop_ = last;
  }

  // What follows a `use` is a function of its own.
  void follow_statements(std::span<const ast::ExprId> statements) {
    std::optional<std::pair<std::optional<Stop>, bool>> at_first_use;
    for (const ast::ExprId statement : statements) {
      follow(statement);
      if (state_.as<ast::Use>(statement) == nullptr) continue;
      if (!at_first_use) at_first_use.emplace(stop_, has_reported_panic_);
      stop_.reset();
      has_reported_panic_ = false;
    }
    if (at_first_use) std::tie(stop_, has_reported_panic_) = *at_first_use;
  }

  void follow_parts(ast::ExprId id) {
    std::vector<ast::ExprId> parts;
    add_children(state_.syntax, id, parts);
    for (const ast::ExprId part : parts) follow(part);
  }

  template <typename Node>
  void follow(ast::ExprId id, const Node& /*node*/) {
    follow_parts(id);
    constexpr bool stops = std::is_same_v<Node, ast::Panic> || std::is_same_v<Node, ast::Return> ||
                           std::is_same_v<Node, ast::Break> || std::is_same_v<Node, ast::Continue>;
    if (stops && !stop_) stop_ = {id};
  }

  void follow(ast::ExprId /*id*/, const ast::Block& block) { follow_statements(block.statements); }
  void follow(ast::ExprId /*id*/, const ast::Lambda& lambda) { follow_function({&lambda.body, 1}); }
  void follow(ast::ExprId /*id*/, const ast::Capture& capture) { follow_function({&capture.call, 1}); }

  // Arguments are evaluated in the order of the parameters.
  void follow(ast::ExprId id, const ast::Call& call) {
    follow(call.callee);
    // `panic("why")` has a warning of its own.
    if (state_.as<ast::Panic>(call.callee) != nullptr) {
      for (const ast::Argument& argument : call.arguments) follow_branch(argument.value);
      return;
    }
    for (const uint32_t index : state_.typed.argument_orders[id]) {
      if (index < call.arguments.size()) follow(call.arguments[index].value);
    }
    arrive(state_.span(call.callee), "this function is never called");
  }

  void follow(ast::ExprId id, const ast::Echo& echo) {
    follow(echo.value);
    arrive(state_.span(id), "this prints nothing");
    follow(echo.message);
  }

  void follow(ast::ExprId id, const ast::Operators& run) {
    if (run.rest.front().op > ast::BinaryOperator::And) return follow_parts(id);
    follow(run.first);
    const std::optional<Stop> after_first = stop_;
    for (const ast::Operation& operation : run.rest) follow(operation.operand);
    if (!after_first) stop_.reset();
  }

  void follow(ast::ExprId /*id*/, const ast::Let& let) {
    follow(let.value);
    follow_branch(let.message);
  }

  void follow(ast::ExprId /*id*/, const ast::Assert& assertion) {
    follow(assertion.condition);
    follow_branch(assertion.message);
  }

  void follow(ast::ExprId /*id*/, const ast::Case& match) {
    for (const ast::ExprId subject : match.subjects) follow(subject);
    std::vector<ast::ExprId> bodies(match.clauses.size());
    std::ranges::transform(match.clauses, bodies.begin(), &ast::Clause::body);
    follow_choice(bodies);
  }

  void follow(ast::ExprId /*id*/, const ast::If& choice) {
    follow(choice.branches.front().condition);
    std::vector<ast::ExprId> bodies;
    for (const ast::IfBranch& branch : choice.branches) {
      if (!bodies.empty()) follow_branch(branch.condition);
      bodies.push_back(branch.body);
    }
    bodies.push_back(choice.otherwise);
    follow_choice(bodies);
  }

  void follow(ast::ExprId /*id*/, const ast::Loop& loop) {
    follow_branch(loop.condition);
    follow_branch(loop.body);
  }

  void follow(ast::ExprId /*id*/, const ast::For& loop) {
    follow(loop.subject);
    follow(loop.last);
    follow_branch(loop.body);
  }

  ModuleState& state_;
  // Set where the code is never run.
  std::optional<Stop> stop_;
  bool has_reported_panic_ = false;
};

}  // namespace

void warn_of_unreachable_code(ModuleState& state) {
  Flow flow(state);
  for (const ast::Function& function : state.syntax.functions) {
    if (function.body) flow.follow_function({&function.body, 1});
  }
  flow.follow_function(state.syntax.statements);
}

}  // namespace xo::check
