#include <cmath>

#include "base/text.hpp"
#include "check/rules/rules.hpp"

namespace xo::check {
namespace {

bool fits(const ast::IntLiteral& literal, const NumberFormat& format) {
  if (literal.too_large) return literal.fits_unsigned && format.highest() == UINT64_MAX;
  return literal.value < 0 ? literal.value >= format.lowest()
                           : static_cast<uint64_t>(literal.value) <= format.highest();
}

// `item` is an expression or a pattern.
void check_range(ModuleState& state, const auto& item, TypeId type) {
  const auto* integer = std::get_if<ast::IntLiteral>(&item.node);
  const auto* real = std::get_if<ast::FloatLiteral>(&item.node);
  if (!type || (integer == nullptr && real == nullptr)) return;
  const std::optional<uint32_t> place = prelude::number_format(state.types.definition(state.types.resolve(type)));
  if (!place || number_formats[*place].is_float != (real != nullptr)) return;
  const NumberFormat& format = number_formats[*place];
  if (real != nullptr ? format.bits == 64 || std::isfinite(static_cast<float>(real->value)) : fits(*integer, format))
    return;

  if (*place < first_sized_format) {
    if (state.environment.project.has_fixed_ints) {
      state.report(Code::IntTooLarge, item.span, "this number does not fit in 64 bits").hint =
          "with this `--overflow`, an `Int` goes from -9223372036854775808 to 9223372036854775807";
    }
    return;
  }
  Diagnostic& error =
      state.report(Code::LiteralOutOfRange, item.span, concat("this number does not fit in `", format.name, '`'));
  if (real != nullptr) {
    error.label = "the largest is about 3.4e38";
  } else {
    error.label = concat("the type goes from ", format.lowest(), " to ", format.highest());
    error.hint = concat("use a wider type, or keep the low bits with `", format.name, "(...)`");
  }
}

}  // namespace

void check_literal_ranges(ModuleState& state) {
  if (!state.is_xo() && !state.environment.project.has_fixed_ints) return;
  for (const ast::ExprId expr : state.syntax.exprs.ids())
    check_range(state, state.syntax.exprs[expr], state.typed.expr_types[expr]);
  for (const ast::PatternId pattern : state.syntax.patterns.ids())
    check_range(state, state.syntax.patterns[pattern], state.typed.pattern_types[pattern]);
}

}  // namespace xo::check
