// Variables that are never read, never assigned, or only handed on to the same parameter of their own function.
#include <unordered_map>

#include "base/text.hpp"
#include "check/warnings/warnings.hpp"
#include "syntax/places.hpp"

namespace xo::check {
namespace {

struct Uses {
  // Its first pattern.
  ast::PatternId pattern;
  // Set if the pattern is `label:`.
  bool is_shorthand = false;
  uint32_t mentions = 0;
  uint32_t assignments = 0;
  uint32_t handed_on = 0;
};

class VariableSurvey {
 public:
  explicit VariableSurvey(ModuleState& state) : state_(state), typed_(state.typed), locals_(typed_.locals.size()) {}

  void run() {
    for (const ast::PatternId pattern : state_.syntax.patterns.ids()) survey(pattern);
    for (const ast::ExprId expr : state_.syntax.exprs.ids()) survey(expr);
    for (const LocalId local : locals_.ids()) {
      if (typed_.locals[local].function) {
        report_function(locals_[local], typed_.locals[local].name);
        continue;
      }
      report(locals_[local], typed_.locals[local].name, typed_.locals[local].is_mutable);
    }
    for (const auto& [global, uses] : globals_) {
      report(uses, state_.program.globals[global].name, state_.program.globals[global].is_mutable);
    }
  }

 private:
  Uses* uses_of(const Reference& reference) {
    if (const auto* local = std::get_if<LocalId>(&reference)) return &locals_[*local];
    const auto* global = std::get_if<GlobalId>(&reference);
    return global == nullptr ? nullptr : &globals_[*global];
  }

  void survey(ast::PatternId pattern) {
    Uses* uses = uses_of(typed_.pattern_references[pattern]);
    if (uses != nullptr && !uses->pattern) uses->pattern = pattern;
    const auto* constructor = state_.as<ast::ConstructorPattern>(pattern);
    if (constructor == nullptr) return;
    for (const auto& [label, field] : constructor->arguments) {
      uses = uses_of(typed_.pattern_references[field]);
      if (uses != nullptr && label && label.span.begin == state_.span(field).begin) uses->is_shorthand = true;
    }
  }

  void survey(ast::ExprId expr) {
    if (Uses* uses = uses_of(typed_.references[expr])) ++uses->mentions;
    if (const auto* assign = state_.as<ast::Assign>(expr)) {
      if (Uses* uses = uses_of(typed_.references[ast::root_of(state_.syntax, assign->target)])) ++uses->assignments;
    } else if (const auto* call = state_.as<ast::Call>(expr)) {
      survey_recursion(*call, typed_.argument_orders[expr]);
    }
  }

  // Only a function's own body can name its parameters, so this finds the calls that are recursive.
  void survey_recursion(const ast::Call& call, const ArgumentOrder& order) {
    const auto* id = std::get_if<FunctionId>(&typed_.references[call.callee]);
    if (id == nullptr || state_.program.functions[*id].module != state_.id) return;
    const ast::Function& callee = state_.syntax.functions[state_.program.functions[*id].index];
    for (size_t index = 0; index < order.size(); ++index) {
      if (order[index] >= call.arguments.size()) continue;
      Uses* argument = uses_of(typed_.references[call.arguments[order[index]].value]);
      if (argument != nullptr && argument->pattern == callee.parameters[index].pattern) ++argument->handed_on;
    }
  }

  void report_function(const Uses& uses, Symbol name) {
    if (!uses.pattern || uses.mentions > 0) return;
    state_
        .report(Code::UnusedFunction, state_.span(uses.pattern),
                concat("the function ", state_.quote(name), " is never used"))
        .hint = "remove it";
  }

  void report(const Uses& uses, Symbol symbol, bool is_mutable) {
    if (!uses.pattern) return;
    const Span span = state_.span(uses.pattern);
    const std::string_view name = state_.text(symbol);
    if (uses.mentions == uses.assignments) {
      state_.report(Code::UnusedVariable, span, concat("the variable `", name, "` is never used")).hint =
          uses.is_shorthand ? concat("write `", name, ": _`, or leave the field to `..`")
                            : concat("write `_", name, "` if that is intended");
    } else if (uses.mentions == uses.handed_on) {
      state_
          .report(Code::UnusedRecursiveParameter, span,
                  concat("the parameter `", name, "` is only passed on to the recursive call"))
          .hint = "remove it";
    } else if (is_mutable && uses.assignments == 0) {
      state_.report(Code::NeverAssigned, span, concat("the variable `", name, "` is never assigned")).hint =
          "remove `mut`";
    }
  }

  ModuleState& state_;
  const TypedModule& typed_;
  Table<LocalId, Uses> locals_;
  // The order does not matter: each has a place of its own, and diagnostics are sorted by place.
  std::unordered_map<GlobalId, Uses> globals_;
};

}  // namespace

void warn_of_unused_variables(ModuleState& state) {
  VariableSurvey(state).run();
}

}  // namespace xo::check
