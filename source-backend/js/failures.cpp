#include "ffi/literals.hpp"
#include "source-backend/js/program.hpp"

namespace xo::source::js {
namespace {

std::string fields_of(const core::Explanation& explanation, const std::vector<std::string>& values) {
  using enum core::Explanation::Kind;
  if (explanation.kind == Panic || explanation.kind == Todo) return "";
  const auto range = [](Span span) { return concat("start: ", span.begin, ", end: ", span.end); };
  const std::string whole = range(explanation.span);
  std::vector<std::string> operands;
  for (size_t index = 0; index < values.size(); ++index) {
    const auto [span, is_literal] = explanation.operands[index];
    std::string kind = is_literal ? R"("literal")" : R"("expression")";
    if (index == 1 && explanation.operator_text == "&&") kind = concat(values[0], " ? ", kind, R"( : "unevaluated")");
    operands.push_back(concat("{ kind: ", kind, ", value: ", values[index], ", ", range(span), " }"));
  }
  if (explanation.kind == Call)
    return concat(whole, ", expression_start: ", explanation.callee_start, R"(, kind: "function_call", arguments: [)",
                  comma_separated(operands), ']');
  const auto [first, is_literal] = explanation.operands[0];
  if (explanation.kind == LetAssert)
    return concat(whole, ", pattern_start: ", first.begin, ", pattern_end: ", first.end, ", value: ", values[0]);
  const std::string start = concat(whole, ", expression_start: ", first.begin);
  if (explanation.kind == Expression) return concat(start, R"(, kind: "expression", expression: )", operands[0]);
  return concat(start, R"(, kind: "binary_operator", operator: )", ffi::quote(explanation.operator_text),
                ", left: ", operands[0], ", right: ", operands[1]);
}

}  // namespace

std::string official_details(const core::Explanation& explanation, const std::vector<std::string>& values) {
  const size_t dot = explanation.function.find('.');
  const std::string fields = fields_of(explanation, values);
  return concat(ffi::quote(explanation.function.substr(0, dot)), ", ", ffi::quote(explanation.function.substr(dot + 1)),
                fields.empty() ? ", {}" : concat(", { ", fields, " }"));
}

}  // namespace xo::source::js
