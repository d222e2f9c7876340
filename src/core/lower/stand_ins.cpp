// Gives a function whose only implementation is one of Erlang's own the runtime's stand-in for that.
//
//   @external(erlang, "maps", "from_list")
//   fn object(pairs: List(#(String, Int))) -> Dynamic   =>   cast(maps.from_list(cast(pairs)))
//
// Erlang has no types, so any signature may be declared. Where it is not an instance of the stand-in's, the values are
// cast, and the stand-in's type variables stand for reflected values.
#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "core/lower/function_lowering.hpp"
#include "project/erlang.hpp"

namespace xo::core {
namespace {

// One of several arities is named `name_2`.
check::FunctionId find_stand_in(ProgramLowering& whole, const ast::Function& source) {
  const ast::External* external = project::erlang_external(source);
  const std::optional<std::string> module = external != nullptr ? project::stand_in_module(*external) : std::nullopt;
  if (!module) return {};
  const Symbols& symbols = whole.context.symbols;
  const std::string numbered = concat(external->name, '_', source.parameters.size());
  for (const check::FunctionId id : whole.checked.modules[whole.runtime_module(*module)].functions) {
    const ast::Function& candidate = whole.syntax_of(id);
    const std::string_view name = symbols[candidate.name.symbol];
    if (candidate.is_public && candidate.parameters.size() == source.parameters.size() &&
        (name == external->name || name == numbered))
      return id;
  }
  return {};
}

bool is_instance_of(const Types& types, TypeId type, TypeId generic, Substitution& substitution) {
  if (types[generic].kind == TypeKind::Parameter) return substitution.try_emplace(generic, type).first->second == type;
  return types[type].constructor() == types[generic].constructor() &&
         std::ranges::equal(types[type].arguments, types[generic].arguments, [&](TypeId part, TypeId pattern) {
           return is_instance_of(types, part, pattern, substitution);
         });
}

}  // namespace

NodeId FunctionLowering::call_stand_in(check::FunctionId id) {
  const ast::Function& source = whole.syntax_of(id);
  const check::FunctionId stand_in = find_stand_in(whole, source);
  if (!stand_in) return {};
  Types& types = whole.program.types;
  TypeId called = convert(whole.checked.functions[id].type);
  const TypeId generic = convert(whole.checked.functions[stand_in].type);
  if (Substitution fixed; !is_instance_of(types, called, generic, fixed)) {
    fixed.clear();
    called = types.substitute(generic, fixed, whole.program.result_of(Hook::FromView));
  }
  const auto cast_to = [&](TypeId type, NodeId value) {
    return type_of(value) == type ? value : call(Hook::Cast, {value, site(source.span)}, type);
  };
  const TypeList& signature = types[called].arguments;
  NodeList arguments;
  for (size_t index = 0; index < source.parameters.size(); ++index)
    arguments.push_back(cast_to(signature[index], get(function.parameters[index])));
  return cast_to(function.result, call_function(stand_in, source.span, signature.back(), std::move(arguments)));
}

}  // namespace xo::core
