#include "check/warnings/purity.hpp"

#include <algorithm>

#include "base/overloaded.hpp"
#include "check/children.hpp"

namespace xo::check {
namespace {

template <typename Node, typename... Forms>
constexpr bool is_one_of = (std::is_same_v<Node, Forms> || ...);

std::vector<ast::ExprId> children_of(const ModuleState& state, ast::ExprId expr) {
  std::vector<ast::ExprId> children;
  add_children(state.syntax, expr, children);
  return children;
}

// Whether calling the function that the expression gives has no effect.
bool is_pure_function(const ModuleState& state, ast::ExprId expr) {
  if (const auto* lambda = state.as<ast::Lambda>(expr)) return is_pure(state, lambda->body);
  if (const auto* capture = state.as<ast::Capture>(expr)) return is_pure(state, capture->call);
  const Reference& reference = state.typed.references[expr];
  if (const auto* function = std::get_if<FunctionId>(&reference)) return state.environment.functions[*function].is_pure;
  return std::holds_alternative<Constructor>(reference) || std::holds_alternative<Conversion>(reference);
}

// A function that is passed along may be called.
bool is_pure_argument(const ModuleState& state, ast::ExprId expr) {
  const TypeId type = state.typed.expr_types[expr];
  const bool is_function = type && state.types.kind(state.types.resolve(type)) == TypeKind::Function;
  return is_function ? is_pure_function(state, expr) : is_pure(state, expr);
}

// A call, a step of a pipeline, or the right side of `use`.
bool is_pure_application(const ModuleState& state, ast::ExprId expr) {
  const auto* call = state.as<ast::Call>(expr);
  if (call == nullptr) return is_pure_function(state, expr);
  return is_pure_function(state, call->callee) && std::ranges::all_of(call->arguments, [&](const ast::Argument& each) {
           return is_pure_argument(state, each.value);
         });
}

}  // namespace

bool is_pure(const ModuleState& state, ast::ExprId expr) {
  const auto has_pure_parts = [&] {
    return std::ranges::all_of(children_of(state, expr), [&](ast::ExprId part) { return is_pure(state, part); });
  };
  return std::visit(
      Overloaded{
          [&](const ast::Call&) { return is_pure_application(state, expr); },
          [&](const ast::Use& use) { return is_pure_application(state, use.call); },
          [&](const ast::Pipeline& pipeline) {
            return is_pure_argument(state, pipeline.first) &&
                   std::ranges::all_of(pipeline.steps,
                                       [&](ast::ExprId step) { return is_pure_application(state, step); });
          },
          [&](const ast::Let& let) { return let.kind != ast::LetKind::Assert && has_pure_parts(); },
          [&]<typename Node>(const Node&) {
            if (is_one_of<Node, ast::Lambda, ast::Capture>) return true;
            return !is_one_of<Node, ast::Invalid, ast::Panic, ast::Todo, ast::Echo, ast::Assert, ast::Assign, ast::Loop,
                              ast::Break, ast::Continue, ast::Return, ast::Index, ast::Try> &&
                   has_pure_parts();
          },
      },
      state.syntax.exprs[expr].node);
}

void find_pure_functions(ModuleState& state, std::span<const Group> groups) {
  for (const Group& group : groups) {
    for (const uint32_t index : group.functions) {
      bool& verdict = state.environment.functions[state.typed.functions[index]].is_pure;
      const ast::Function& function = state.syntax.functions[index];
      if (state.module.origin == project::Origin::Runtime) {
        verdict = state.syntax.attributes.pure;
      } else if (function.body && function.attributes.externals.empty() && group.functions.size() == 1) {
        // Calling itself does not make it impure.
        verdict = true;
        verdict = is_pure(state, function.body);
      }
    }
  }
}

}  // namespace xo::check
