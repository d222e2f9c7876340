// A nested function is ready once each variable that it captures is bound, and each function that it mentions is ready.
//
// The home of a name is the innermost nested function around its binding. A mention from deeper inside counts as a
// capture by the function directly in that home, and is checked where that function is used.
#include <algorithm>

#include "base/components.hpp"
#include "base/text.hpp"
#include "check/children.hpp"
#include "check/rules/rules.hpp"

namespace xo::check {
namespace {

class EarlyCallFinder {
 public:
  explicit EarlyCallFinder(ModuleState& state) : state_(state), typed_(state.typed), bindings_(typed_.locals.size()) {}

  void run() {
    find_bindings();
    std::ranges::sort(functions_, {}, [](const Nested& each) { return each.span.begin; });
    for (uint32_t index = 0; index < functions_.size(); ++index) {
      functions_[index].home = home_among(index, functions_[index].span.begin);
      bindings_[functions_[index].local].function = index;
    }
    calls_.resize(functions_.size());
    for (const ast::ExprId expr : state_.syntax.exprs.ids()) {
      if (const auto* local = std::get_if<LocalId>(&typed_.references[expr])) note_mention(expr, *local);
    }
    for (const Component& cycle : components(calls_)) settle(cycle);
    for (const auto [expr, function] : uses_) check_use(expr, functions_[function]);
  }

 private:
  static constexpr uint32_t none = UINT32_MAX;

  struct Bound {
    Span name;
    // The offset from which it has a value.
    uint32_t from = 0;
    uint32_t function = none;
  };
  struct Nested {
    LocalId local;
    Span span;
    uint32_t home = none;
    // Of the variables in its home that it needs, the one that is bound last.
    LocalId latest;
  };

  void find_bindings() {
    for (const ast::PatternId pattern : state_.syntax.patterns.ids()) {
      const auto* local = std::get_if<LocalId>(&typed_.pattern_references[pattern]);
      if (local == nullptr) continue;
      bindings_[*local] = {state_.span(pattern), state_.span(pattern).end};
      if (const ast::ExprId lambda = typed_.locals[*local].function)
        functions_.push_back({*local, state_.span(lambda)});
    }
    for (const ast::Expr& expr : state_.syntax.exprs) {
      if (const auto* let = std::get_if<ast::Let>(&expr.node)) bind_after(let->pattern, expr.span.end);
      if (const auto* use = std::get_if<ast::Use>(&expr.node)) {
        for (const ast::Parameter& parameter : use->parameters) bind_after(parameter.pattern, expr.span.end);
      }
    }
  }

  void bind_after(ast::PatternId whole, uint32_t offset) {
    std::vector<ast::PatternId> patterns{whole};
    for (size_t next = 0; next < patterns.size(); ++next) {
      const ast::PatternId pattern = patterns[next];
      if (const auto* local = std::get_if<LocalId>(&typed_.pattern_references[pattern]))
        bindings_[*local].from = offset;
      add_children(state_.syntax, pattern, patterns);
    }
  }

  // The innermost function around an offset, given how many functions start before it.
  uint32_t home_among(size_t count, uint32_t offset) const {
    uint32_t home = count == 0 ? none : static_cast<uint32_t>(count - 1);
    while (home != none && functions_[home].span.end <= offset) home = functions_[home].home;
    return home;
  }

  uint32_t home_of(uint32_t offset) const {
    const auto after =
        std::ranges::upper_bound(functions_, offset, {}, [](const Nested& each) { return each.span.begin; });
    return home_among(static_cast<size_t>(after - functions_.begin()), offset);
  }

  void note_mention(ast::ExprId expr, LocalId local) {
    const Bound& bound = bindings_[local];
    const uint32_t home = home_of(bound.name.begin);
    uint32_t user = home_of(state_.span(expr).begin);
    if (user == home) {
      if (bound.function != none) uses_.emplace_back(expr, bound.function);
      return;
    }
    while (user != none && functions_[user].home != home) user = functions_[user].home;
    if (user == none) return;
    if (bound.function != none) {
      calls_[user].push_back(bound.function);
    } else {
      functions_[user].latest = later(functions_[user].latest, local);
    }
  }

  LocalId later(LocalId one, LocalId other) const {
    return !one || (other && bindings_[other].from > bindings_[one].from) ? other : one;
  }

  void settle(const Component& cycle) {
    LocalId latest;
    for (const uint32_t member : cycle) {
      latest = later(latest, functions_[member].latest);
      for (const uint32_t callee : calls_[member]) latest = later(latest, functions_[callee].latest);
    }
    for (const uint32_t member : cycle) functions_[member].latest = latest;
  }

  void check_use(ast::ExprId expr, const Nested& function) {
    if (!function.latest || bindings_[function.latest].from <= state_.span(expr).begin) return;
    const std::string variable = state_.quote(typed_.locals[function.latest].name);
    Diagnostic& error = state_.report(
        Code::UsedBeforeBound, state_.span(expr),
        concat(state_.quote(typed_.locals[function.local].name), " needs ", variable, ", which is not bound yet"));
    state_.relate(error, bindings_[function.latest].name, "bound here");
    error.hint = concat("bind ", variable, " before this");
  }

  ModuleState& state_;
  const TypedModule& typed_;
  Table<LocalId, Bound> bindings_;
  // In the order of the source.
  std::vector<Nested> functions_;
  Graph calls_;
  std::vector<std::pair<ast::ExprId, uint32_t>> uses_;
};

}  // namespace

void check_early_calls(ModuleState& state) {
  if (std::ranges::any_of(state.typed.locals, [](const Local& local) { return static_cast<bool>(local.function); }))
    EarlyCallFinder(state).run();
}

}  // namespace xo::check
