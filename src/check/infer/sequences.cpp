#include "check/infer/sequences.hpp"

#include "base/text.hpp"

namespace xo::check {

TypeId element_type(ModuleState& state, ast::ExprId subject, TypeId type, Access access) {
  const bool is_indexed = access == Access::Index;
  type = state.types.resolve(type);
  if (state.types.is(type, prelude::list_type) || state.environment.is(type, Known::Array)) {
    return state.types.arguments(type).front();
  }
  if (is_indexed && state.environment.is(type, Known::Bytes)) return state.simple(prelude::int_type);
  if (state.types.is_unknown(type)) {
    state.report_unknown_subject(state.span(subject), is_indexed ? "index" : "loop over");
  } else if (type != Types::error) {
    state
        .report(Code::NotASequence, state.span(subject),
                concat(is_indexed ? "cannot index " : "cannot loop over ", state.quote(type)))
        .hint = is_indexed ? "`[ ]` takes an `Array`, `Bytes` or a `List`"
                           : "`for` takes a `List`, an `Array` or a range such as `1..10`";
  }
  return Types::error;
}

}  // namespace xo::check
