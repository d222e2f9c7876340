#include "core/derive/dispatch.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "core/builder.hpp"
#include "core/derive/boxes.hpp"

namespace xo::core {
namespace {

constexpr uint32_t some_variant = 0, none_variant = 1;

std::vector<TypeId> dispatched_types(const Program& program, Derivable operation, TypeId type) {
  const Types& types = program.types;
  const auto has_case = [&](TypeId boxed) {
    if (operation == Derivable::Held) return boxed == types[type].arguments[0];
    if (operation == Derivable::Split) return types.is_list(boxed);
    return types[boxed].kind == TypeKind::Function &&
           (operation != Derivable::Call || types[boxed].arguments.size() == types[type].arguments.size() + 1);
  };
  std::vector<TypeId> found;
  std::ranges::copy_if(program.boxed_types, std::back_inserter(found), has_case);
  return found;
}

class Dispatcher : Builder {
 public:
  Dispatcher(Program& program, Symbols& symbols, Derivable operation, TypeId type)
      : Builder(program, symbols),
        program_(program),
        type_(type),
        reflected_(reflected_type(program)),
        value_(parameter(reflected_)),
        held_types_(dispatched_types(program, operation, type)) {}

  Function held() {
    return finish("held", construct(type_, none_variant, {}),
                  [&](NodeId content) { return construct(type_, some_variant, {content}); });
  }

  Function split() {
    return finish("split", construct(type_, none_variant, {}),
                  [&](NodeId list) { return call(Hook::SplitList, {list}); });
  }

  Function same_function() {
    const VariableId other = parameter(reflected_);
    return finish("same_function", boolean(false),
                  [&](NodeId closure) { return call(Hook::HoldsValue, {get(other), closure}); });
  }

  // A lambda of the source has one number at all its types.
  Function code_of() {
    return finish("code_of", word(0), [&](NodeId closure) {
      const TypeId type = type_of(closure);
      NodeList outcomes;
      for (const Variant& each : program_.types.variants(type)) {
        const auto variant = static_cast<uint32_t>(outcomes.size());
        outcomes.push_back(
            when(variant, word(each.identity != 0 ? each.identity : ~((int64_t{type.index} << 32) + variant))));
      }
      outcomes.push_back(word(0));
      return switch_on(closure, word_type, outcomes);
    });
  }

  Function apply() {
    const VariableId site = parameter(word_type);
    const VariableId arguments = parameter(type_);
    const size_t arity = program_.types[type_].arguments.size();
    const NodeId refusal =
        call(Hook::RefuseCast, {get(value_), get(site), string(concat("a function of ", arity, " arguments"))});
    return finish("call", sequence({refusal}, unreachable(reflected_)), [&](NodeId closure) {
      const TypeList signature = program_.types[type_of(closure)].arguments;
      NodeList children{closure};
      for (uint32_t index = 0; index < arity; ++index)
        children.push_back(
            primitive(Primitive::Restore, signature[index], {field(get(arguments), 0, index, reflected_), get(site)}));
      return primitive(Primitive::Reflect, reflected_,
                       {add({.op = Op::Apply, .type = signature.back(), .children = std::move(children)})});
    });
  }

 private:
  Function finish(std::string_view name, NodeId otherwise, const std::function<NodeId(NodeId content)>& outcome_of) {
    NodeList steps;
    const VariableId box = bind(steps, field(get(value_), 0, 0, box_type(program_)));
    NodeList outcomes;
    for (const TypeId held : held_types_)
      outcomes.push_back(when(type_id(program_, held), outcome_of(primitive(Primitive::Unbox, held, {get(box)}))));
    outcomes.push_back(otherwise);
    function.info.name = concat(name, '<', program_.types.show(type_), '>');
    function.info.is_hidden = true;
    function.info.favours_size = held_types_.size() > 1;
    function.result = type_of(otherwise);
    function.body =
        held_types_.empty() ? otherwise : sequence(std::move(steps), switch_on(get(box), function.result, outcomes));
    return std::move(function);
  }

  Program& program_;
  TypeId type_;
  TypeId reflected_;
  VariableId value_;
  std::vector<TypeId> held_types_;
};

}  // namespace

size_t dispatched_cases(Program& program, Derivable operation, TypeId type) {
  size_t count = 0;
  for (const TypeId boxed : dispatched_types(program, operation, type))
    count += 1 + (operation == Derivable::CodeOf ? program.types.variants(boxed).size() : 0);
  return count;
}

Function derive_dispatch(Program& program, Symbols& symbols, Derivable operation, TypeId type) {
  Dispatcher dispatcher(program, symbols, operation, type);
  if (operation == Derivable::Held) return dispatcher.held();
  if (operation == Derivable::Split) return dispatcher.split();
  if (operation == Derivable::CodeOf) return dispatcher.code_of();
  return operation == Derivable::Call ? dispatcher.apply() : dispatcher.same_function();
}

}  // namespace xo::core
