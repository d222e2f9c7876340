// Code that is unfinished or of no use. Each warning looks at one node, so the nodes are taken as they lie.
#include <algorithm>

#include "base/text.hpp"
#include "check/children.hpp"
#include "check/infer/segments.hpp"
#include "check/warnings/purity.hpp"
#include "check/warnings/warnings.hpp"

namespace xo::check {
namespace {

class Inspector {
 public:
  explicit Inspector(ModuleState& state) : state_(state), typed_(state.typed) {}

  void run() {
    const Table<ast::ExprId, uint8_t> in_guard = find_guards();
    for (const ast::ExprId expr : state_.syntax.exprs.ids()) {
      // Code for another target has no types.
      if (typed_.expr_types[expr] && in_guard[expr] == 0)
        std::visit([&](const auto& node) { inspect(expr, node); }, state_.syntax.exprs[expr].node);
    }
    for (const ast::PatternId pattern : state_.syntax.patterns.ids()) {
      const auto* alias = state_.as<ast::AliasPattern>(pattern);
      if (alias == nullptr || !typed_.pattern_types[pattern] ||
          state_.as<ast::DiscardPattern>(alias->pattern) == nullptr)
        continue;
      state_.report(Code::RedundantAlias, state_.span(pattern), "this names a pattern that matches anything").hint =
          "write only the name";
    }
    inspect_statements(state_.syntax.statements, false);
  }

 private:
  // The official compiler finds no fault with a guard.
  Table<ast::ExprId, uint8_t> find_guards() const {
    std::vector<ast::ExprId> pending;
    for (const ast::Expr& expr : state_.syntax.exprs) {
      const auto* match = std::get_if<ast::Case>(&expr.node);
      if (match == nullptr || state_.is_xo()) continue;
      for (const ast::Clause& clause : match->clauses) {
        if (clause.guard) pending.push_back(clause.guard);
      }
    }
    Table<ast::ExprId, uint8_t> in_guard(state_.syntax.exprs.size(), 0);
    while (!pending.empty()) {
      const ast::ExprId expr = pending.back();
      pending.pop_back();
      in_guard[expr] = 1;
      add_children(state_.syntax, expr, pending);
    }
    return in_guard;
  }

  void inspect(ast::ExprId /*id*/, const auto& /*node*/) {}

  // Unfinished code

  void report_unfinished(Span span, std::string message, TypeId type) {
    Diagnostic& warning = state_.report(Code::Todo, span, std::move(message));
    warning.label = "the program fails if it gets here";
    if (type && state_.types.kind(state_.types.resolve(type)) != TypeKind::Variable && !state_.types.is_error(type)) {
      warning.hint = concat("a value of type ", state_.quote(type), " belongs here");
    }
  }

  void inspect(ast::ExprId id, const ast::Todo& /*todo*/) {
    report_unfinished(state_.span(id), "this code is unfinished", typed_.expr_types[id]);
  }

  // Statements

  // Only the body of an `if` or a loop is Nil by being empty.
  void inspect(ast::ExprId id, const ast::Block& block) {
    if (!block.statements.empty()) {
      inspect_statements(block.statements, true);
    } else if (typed_.expr_types[id] != state_.environment.simple_type(prelude::nil_type)) {
      report_unfinished(state_.span(id), "this block is empty", typed_.expr_types[id]);
    }
  }

  void inspect_statements(std::vector<ast::ExprId> statements, bool has_value) {
    std::erase_if(statements, [&](ast::ExprId each) { return state_.as<ast::LocalFunction>(each) != nullptr; });
    if (statements.empty()) return;
    for (const ast::ExprId statement : std::span(statements).first(statements.size() - (has_value ? 1 : 0)))
      inspect_dropped(statement);
    if (state_.as<ast::Use>(statements.back()) != nullptr) {
      report_unfinished(state_.span(statements.back()), "nothing follows this `use`", {});
    }
  }

  void inspect_dropped(ast::ExprId statement) {
    const TypeId type = typed_.expr_types[statement];
    if (state_.as<ast::Let>(statement) != nullptr || state_.as<ast::Use>(statement) != nullptr ||
        state_.types.is_error(type)) {
      return;
    }
    if (state_.types.is(type, prelude::result_type)) {
      state_.report(Code::UnusedResult, state_.span(statement), "this result is not used, so an error would go unseen")
          .hint = "write `let _ =` before it if that is intended";
    } else if (is_pure(state_, statement)) {
      state_.report(Code::UnusedValue, state_.span(statement), "this value is not used, and computing it has no effect")
          .hint = "values do not change in place: bind the new one with `let`, or remove this";
    } else if (only_combines_its_parts(statement)) {
      state_.report(Code::UnusedValue, state_.span(statement), "this value is not used").hint =
          "write `let _ =` before it if only the effects of its parts are wanted";
    }
  }

  bool only_combines_its_parts(ast::ExprId expr) const {
    // In `.xo`, `done || return` is a way to write a condition.
    if (const auto* run = state_.as<ast::Operators>(expr))
      return !state_.is_xo() || run->rest.front().op > ast::BinaryOperator::And;
    return state_.as<ast::Tuple>(expr) != nullptr || state_.as<ast::List>(expr) != nullptr ||
           state_.as<ast::BitArray>(expr) != nullptr || state_.as<ast::RecordUpdate>(expr) != nullptr ||
           state_.as<ast::FieldAccess>(expr) != nullptr || state_.as<ast::TupleIndex>(expr) != nullptr;
  }

  // Operators

  bool is_negated(ast::ExprId expr) const {
    const auto* number = state_.as<ast::IntLiteral>(expr);
    return state_.as<ast::Unary>(expr) != nullptr || (number != nullptr && number->value < 0 && !number->too_large);
  }

  // Of a longer run, only the innermost two.
  void inspect(ast::ExprId id, const ast::Unary& unary) {
    const auto* inner = state_.as<ast::Unary>(unary.operand);
    if (is_negated(unary.operand) && (inner == nullptr || !is_negated(inner->operand))) {
      state_.report(Code::DoubleNegation, state_.span(id), "these two negations cancel out").hint = "remove both";
    }
  }

  // The constructor that an expression is, or is a call of.
  const Constructor* constructor_of(ast::ExprId expr) const {
    const auto* call = state_.as<ast::Call>(expr);
    return std::get_if<Constructor>(&typed_.references[call != nullptr ? call->callee : expr]);
  }

  // Whether it is written out, and has no parts.
  bool is_literal(ast::ExprId expr) const {
    if (const auto* tuple = state_.as<ast::Tuple>(expr)) return tuple->elements.empty();
    if (const auto* list = state_.as<ast::List>(expr)) return list->elements.empty() && !list->tail;
    if (const auto* bits = state_.as<ast::BitArray>(expr)) return bits->segments.empty();
    const Constructor* constructor = constructor_of(expr);
    return state_.as<ast::IntLiteral>(expr) != nullptr || state_.as<ast::FloatLiteral>(expr) != nullptr ||
           state_.as<ast::StringLiteral>(expr) != nullptr ||
           (constructor != nullptr && state_.environment.details(*constructor).labels.empty());
  }

  bool is_known_bool(ast::ExprId expr) const {
    if (const auto* unary = state_.as<ast::Unary>(expr)) return is_known_bool(unary->operand);
    const auto* run = state_.as<ast::Operators>(expr);
    if (run == nullptr) return is_literal(expr);
    return run->rest.front().op <= ast::BinaryOperator::And && is_known_bool(run->first) &&
           std::ranges::all_of(run->rest, [&](const ast::Operation& each) { return is_known_bool(each.operand); });
  }

  void inspect(ast::ExprId /*id*/, const ast::Operators& run) {
    if (state_.error_count == 0) warn_of_needless_comparison(state_, run);
  }

  void inspect(ast::ExprId /*id*/, const ast::Assert& assertion) {
    if (!is_known_bool(assertion.condition) || state_.error_count > 0) return;
    state_.report(Code::RedundantAssert, state_.span(assertion.condition), "this assertion always has the same outcome")
        .hint = "remove it, or use `panic` to fail";
  }

  // Calls, records, `case` and bit arrays

  void inspect(ast::ExprId id, const ast::Call& call) {
    if (state_.as<ast::Panic>(call.callee) == nullptr && state_.as<ast::Todo>(call.callee) == nullptr) return;
    state_
        .report(Code::CalledPanic, state_.span(id), "`panic` and `todo` are not functions, and ignore these arguments")
        .hint = "a message follows `as`, as in `panic as \"why\"`";
  }

  void inspect(ast::ExprId /*id*/, const ast::Pipeline& pipeline) {
    for (const ast::ExprId step : pipeline.steps) {
      const auto* capture = state_.as<ast::Capture>(step);
      const auto* call = capture == nullptr ? nullptr : state_.as<ast::Call>(capture->call);
      if (call == nullptr || call->arguments.front().label || call->arguments.front().value != capture->hole) continue;
      state_.report(Code::RedundantCapture, state_.span(capture->hole), "a piped value is the first argument anyway")
          .hint = "remove the `_`";
    }
  }

  void inspect(ast::ExprId id, const ast::RecordUpdate& update) {
    const ArgumentOrder& order = typed_.argument_orders[id];
    if (update.arguments.empty()) {
      state_.report(Code::RedundantRecordUpdate, state_.span(id), "this update changes no field").hint =
          "use the record itself";
    } else if (!order.empty() && !std::ranges::contains(order, omitted_argument)) {
      state_.report(Code::RedundantRecordUpdate, state_.span(update.record), "this update replaces every field").hint =
          "remove the `..` and the record";
    }
  }

  void inspect(ast::ExprId /*id*/, const ast::Case& match) {
    // `case Nil { _ if .. }` is the usual way to write a chain of conditions.
    const auto has_guard = [](const ast::Clause& clause) { return static_cast<bool>(clause.guard); };
    const auto discards_all = [&](const ast::Clause& clause) {
      return std::ranges::all_of(clause.alternatives.front(),
                                 [&](ast::PatternId each) { return state_.as<ast::DiscardPattern>(each) != nullptr; });
    };
    const bool is_chain =
        std::ranges::any_of(match.clauses, has_guard) && std::ranges::all_of(match.clauses, discards_all);
    for (const ast::ExprId subject : match.subjects) {
      if (is_literal(subject)) {
        if (!is_chain)
          state_.report(Code::LiteralSubject, state_.span(subject), "matching a literal always takes the same clause");
      } else if (state_.as<ast::Tuple>(subject) != nullptr || state_.as<ast::List>(subject) != nullptr ||
                 constructor_of(subject) != nullptr) {
        state_.report(Code::LiteralSubject, state_.span(subject), "this value is built only to be taken apart").hint =
            "match on its parts, as in `case a, b`";
      }
    }
  }

  void inspect(ast::ExprId /*id*/, const ast::BitArray& bits) {
    for (const ast::SegmentId id : bits.segments) {
      const ast::Segment& segment = state_.syntax.segments[id];
      const auto* number = state_.as<ast::IntLiteral>(segment.value);
      if (number == nullptr || number->too_large || state_.error_count > 0) continue;
      const std::optional<int64_t> width = constant_width(state_, typed_.segments[id]);
      if (!width || *width == 0 || fits_in(number->value, *width, number->value < 0)) continue;
      state_
          .report(Code::TruncatedSegment, segment.span,
                  concat(number->value, " does not fit in ", count_of(static_cast<size_t>(*width), "bit")))
          .label = "only its low bits are kept";
    }
  }

  ModuleState& state_;
  const TypedModule& typed_;
};

}  // namespace

void warn_of_suspect_code(ModuleState& state) {
  Inspector(state).run();
}

}  // namespace xo::check
