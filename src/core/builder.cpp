#include "core/builder.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace xo::core {
namespace {

// A longer list is built by statements, so that its length does not become depth.
constexpr size_t longest_nested_list = 8;
// A longer list of computed values is built backwards and then reversed, so that they are not all live at once.
constexpr size_t longest_held_list = 64;

}  // namespace

NodeId Builder::add(Node node) {
  node.offset = offset;
  return function.nodes.add(std::move(node));
}

VariableId Builder::variable(TypeId type, Symbol name, bool is_mutable) {
  return function.variables.add({name, type, is_mutable, scope_end});
}

VariableId Builder::parameter(TypeId type, Symbol name) {
  return function.parameters.emplace_back(variable(type, name));
}

NodeId Builder::integer(int64_t value, TypeId type) {
  return add({.op = Op::Number, .type = type, .value = value});
}

NodeId Builder::real(double value) {
  return integer(std::bit_cast<int64_t>(value), float_type);
}

NodeId Builder::boolean(bool value) {
  return construct(bool_type, value ? true_variant : false_variant, {});
}

NodeId Builder::nil() {
  return construct(nil_type, 0, {});
}

NodeId Builder::bytes(std::string_view content) {
  return add({.op = Op::Bytes, .type = buffer_type, .target = symbols_.intern(content).index});
}

NodeId Builder::string(std::string_view text) {
  return construct(string_type, 0, {bytes(text), integer(0, u32_type), integer(std::ssize(text), u32_type)});
}

NodeId Builder::bit_array(std::string_view content, int64_t bit_size) {
  return construct(bit_array_type, 0, {bytes(content), word(0), word(bit_size)});
}

NodeId Builder::get(VariableId variable) {
  return add({.op = Op::Variable, .type = type_of(variable), .target = variable.index});
}

NodeId Builder::let(VariableId variable, NodeId value) {
  return add({.op = Op::Let, .type = nil_type, .target = variable.index, .children = {value}});
}

NodeId Builder::assign(VariableId variable, NodeId value) {
  return add({.op = Op::Assign, .type = nil_type, .target = variable.index, .children = {value}});
}

VariableId Builder::bind(NodeList& steps, NodeId value) {
  VariableId temporary = variable(type_of(value));
  steps.push_back(let(temporary, value));
  return temporary;
}

NodeId Builder::call(FunctionId callee, TypeId type, NodeList arguments) {
  return add({.op = Op::Call, .type = type, .target = callee.index, .children = std::move(arguments)});
}

NodeId Builder::call(Hook hook, NodeList arguments, TypeId type) {
  const FunctionId callee = program_.runtime->function_of(hook);
  return call(callee, type ? type : program_.functions[callee].result, std::move(arguments));
}

NodeId Builder::primitive(Primitive primitive, TypeId type, NodeList operands) {
  return add(
      {.op = Op::Primitive, .type = type, .target = std::to_underlying(primitive), .children = std::move(operands)});
}

NodeId Builder::widen(NodeId number) {
  const Node& node = function.nodes[number];
  if (node.type == widened(node.type)) return number;
  TypeId wide = widened(node.type);
  return node.op == Op::Number ? integer(node.value, wide) : primitive(Primitive::Widen, wide, {number});
}

NodeId Builder::narrow(NodeId number, TypeId type) {
  const Node& node = function.nodes[number];
  if (type == node.type) return number;
  return node.op == Op::Number ? integer(narrowed(node.value, type), type)
                               : primitive(Primitive::Narrow, type, {number});
}

NodeId Builder::construct(TypeId type, uint32_t variant, NodeList fields) {
  return add({.op = Op::Construct, .type = type, .variant = variant, .children = std::move(fields)});
}

NodeId Builder::field(NodeId record, uint32_t variant, uint32_t index, TypeId type) {
  return add({.op = Op::Field, .type = type, .target = index, .variant = variant, .children = {record}});
}

NodeId Builder::cell(NodeId content) {
  NodeList steps;
  VariableId held = bind(steps, content);
  TypeId type = program_.types.intern(TypeKind::Slots, {type_of(held)}, cell_identity);
  VariableId made = bind(steps, primitive(Primitive::SlotsNew, type, {word(1)}));
  steps.push_back(primitive(Primitive::SlotsFill, nil_type, {get(made), word(0), get(held)}));
  return sequence(std::move(steps), get(made));
}

NodeId Builder::list(TypeId type, std::span<const NodeId> elements, NodeId tail) {
  auto is_known = [&](NodeId element) { return is_static(element); };
  if (elements.size() > longest_held_list && !function.is_constant && !std::ranges::all_of(elements, is_known)) {
    return reversed_twice(type, elements, tail);
  }
  bool is_long = elements.size() > longest_nested_list;
  NodeList steps;
  NodeList heads;
  for (NodeId element : elements) heads.push_back(is_long ? get(bind(steps, element)) : element);
  NodeId rest = tail ? tail : construct(type, empty_variant, {});
  for (size_t index = heads.size(); index-- > 0;) {
    if (is_long) rest = get(bind(steps, rest));
    rest = construct(type, cons_variant, {heads[index], rest});
  }
  return sequence(std::move(steps), rest);
}

bool Builder::is_static(NodeId id) const {
  const Node& node = function.nodes[id];
  if (node.op == Op::Construct || node.is(Primitive::Pack))
    return std::ranges::all_of(node.children, [&](NodeId child) { return is_static(child); });
  return node.op == Op::Number || node.op == Op::Bytes || node.op == Op::FunctionValue;
}

NodeId Builder::reversed_twice(TypeId type, std::span<const NodeId> elements, NodeId tail) {
  NodeList steps;
  VariableId backwards = bind(steps, construct(type, empty_variant, {}));
  for (NodeId element : elements) backwards = bind(steps, construct(type, cons_variant, {element, get(backwards)}));

  Label round = label();
  VariableId rest = variable(type);
  VariableId done = variable(type);
  NodeId head = field(get(rest), cons_variant, 0, type_of(elements[0]));
  NodeId step =
      jump(round, type, {field(get(rest), cons_variant, 1, type), construct(type, cons_variant, {head, get(done)})});
  NodeId body = switch_on(get(rest), type, NodeList{when(cons_variant, step), get(done)});
  NodeId start = jump(round, type, {get(backwards), tail ? tail : construct(type, empty_variant, {})});
  return sequence(std::move(steps), join(start, type, NodeList{handler(round, std::array{rest, done}, body)}));
}

NodeId Builder::sequence(NodeList steps, NodeId last) {
  if (steps.empty()) return last;
  steps.push_back(last);
  return add({.op = Op::Sequence, .type = type_of(last), .children = std::move(steps)});
}

NodeId Builder::switch_on(NodeId subject, TypeId type, std::span<const NodeId> outcomes) {
  NodeList children{subject};
  children.append(outcomes);
  return add({.op = Op::Switch, .type = type, .children = std::move(children)});
}

NodeId Builder::when(int64_t value, NodeId outcome) {
  return add({.op = Op::Case, .type = type_of(outcome), .value = value, .children = {outcome}});
}

NodeId Builder::branch(NodeId condition, NodeId if_true, NodeId if_false) {
  return switch_on(condition, type_of(if_true), NodeList{when(true_variant, if_true), if_false});
}

NodeId Builder::require(NodeId condition, Label otherwise) {
  NodeId proceed = nil();
  return branch(condition, proceed, jump(otherwise, nil_type));
}

NodeId Builder::join(NodeId body, TypeId type, std::span<const NodeId> handlers) {
  if (handlers.empty()) return body;
  NodeList children{body};
  children.append(handlers);
  return add({.op = Op::Join, .type = type, .children = std::move(children)});
}

NodeId Builder::handler(Label label, std::span<const VariableId> parameters, NodeId body) {
  NodeList children;
  for (VariableId parameter : parameters) children.push_back(get(parameter));
  children.push_back(body);
  return add({.op = Op::Handler, .type = type_of(body), .target = label.index, .children = std::move(children)});
}

NodeId Builder::jump(Label label, TypeId type, NodeList arguments) {
  return add({.op = Op::Jump, .type = type, .target = label.index, .children = std::move(arguments)});
}

NodeId Builder::unreachable(TypeId type) {
  return add({.op = Op::Unreachable, .type = type});
}

}  // namespace xo::core
