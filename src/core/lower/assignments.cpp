// Lowers assignments. Records are values, so assigning to a field stores a new record:
//
//   rocks[i].y += e   =>   let y = rocks[i].y + e; rocks[i] = Rock(..rocks[i], y:)
//
// `rocks` and `i` are evaluated once. The record is read again after `e`, which may have changed its other fields.
#include <utility>

#include "core/lower/function_lowering.hpp"
#include "syntax/places.hpp"

namespace xo::core {

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::Assign& node) {
  Place place{ast::root_of(syntax, node.target), syntax.exprs[expr].span};
  NodeList steps;
  if (const auto* element = std::get_if<ast::Index>(&syntax.exprs[place.root].node)) {
    place.subject = bind(steps, lower(element->subject));
    place.index = bind(steps, lower(element->index));
  }
  const NodeId current = node.op ? load(place, node.target) : NodeId();
  NodeId value = lower(node.value);
  if (node.op) value = binary(*node.op, node.op_span, current, value);
  for (ast::ExprId part = node.target; part != place.root; part = ast::container_of(syntax, part)) {
    const VariableId replacement = bind(steps, value);
    value = with_part(load(place, ast::container_of(syntax, part)), part, replacement);
  }
  return sequence(std::move(steps), store(place, value));
}

// `target` is the place's root, or a part of it.
NodeId FunctionLowering::load(const Place& place, ast::ExprId target) {
  if (target != place.root) return part_of(load(place, ast::container_of(syntax, target)), target);
  if (!place.subject) return lower(target);
  const Hook hook = is_bytes(type_of(place.subject)) ? Hook::BytesGet : Hook::ArrayGet;
  return call_at(place.span, hook, {get(place.subject), get(place.index)}, type_of(target));
}

NodeId FunctionLowering::store(const Place& place, NodeId value) {
  if (place.subject) {
    const Hook hook = is_bytes(type_of(place.subject)) ? Hook::BytesSet : Hook::ArraySet;
    return call_at(place.span, hook, {get(place.subject), get(place.index), value});
  }
  const check::Reference& target = typed.references[place.root];
  if (const auto* local = std::get_if<check::LocalId>(&target)) return write_local(*local, value);
  return add({.op = Op::SetGlobal,
              .type = nil_type,
              .target = whole.id_of(std::get<check::GlobalId>(target)).index,
              .children = {value}});
}

// A copy of a record or a tuple, with another value for the FieldAccess or the TupleIndex.
NodeId FunctionLowering::with_part(NodeId container, ast::ExprId part, VariableId value) {
  const auto* access = std::get_if<check::RecordField>(&typed.references[part]);
  const uint32_t changed = access ? access->index : std::get<ast::TupleIndex>(syntax.exprs[part].node).index;
  const TypeId type = type_of(container);
  NodeList steps;
  const VariableId old = bind(steps, container);
  const auto rebuild = [&](uint32_t variant) {
    NodeList fields;
    for (const TypeId field_type : whole.program.types.variants(type)[variant].fields) {
      const auto index = static_cast<uint32_t>(fields.size());
      fields.push_back(index == changed ? get(value) : field(get(old), variant, index, field_type));
    }
    return construct(type, variant, std::move(fields));
  };
  const auto last = static_cast<uint32_t>(whole.program.types.variants(type).size() - 1);
  if (last == 0) return sequence(std::move(steps), rebuild(0));
  NodeList outcomes;
  for (uint32_t variant = 0; variant < last; ++variant) outcomes.push_back(when(variant, rebuild(variant)));
  outcomes.push_back(rebuild(last));
  return sequence(std::move(steps), switch_on(get(old), type, outcomes));
}

}  // namespace xo::core
