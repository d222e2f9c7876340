#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/ir.hpp"

namespace xo::core {

// Makes the nodes of one function. Each node is used once, so that the body is a tree.
class Builder {
 public:
  Builder(Program& program, Symbols& symbols) : program_(program), symbols_(symbols) {}

  Function function;
  // What new nodes and variables get as their `offset` and `scope_end`.
  uint32_t offset = no_offset;
  uint32_t scope_end = no_offset;

  TypeId type_of(NodeId node) const { return function.nodes[node].type; }
  TypeId type_of(VariableId variable) const { return function.variables[variable].type; }
  NodeId add(Node node);
  VariableId variable(TypeId type, Symbol name = {}, bool is_mutable = false);
  VariableId parameter(TypeId type, Symbol name = {});
  Label label() { return Label(label_count_++); }

  NodeId integer(int64_t value, TypeId type = int_type);
  NodeId word(int64_t value) { return integer(value, word_type); }
  NodeId real(double value);
  NodeId boolean(bool value);
  NodeId nil();
  NodeId bytes(std::string_view content);
  NodeId string(std::string_view text);
  NodeId bit_array(std::string_view content, int64_t bit_size);

  NodeId get(VariableId variable);
  NodeId let(VariableId variable, NodeId value);
  NodeId assign(VariableId variable, NodeId value);
  // Appends to `steps` a binding of the value to a new temporary.
  VariableId bind(NodeList& steps, NodeId value);

  NodeId call(FunctionId callee, TypeId type, NodeList arguments);
  // The type may be left out for a hook that is not generic in its result.
  NodeId call(Hook hook, NodeList arguments, TypeId type = {});
  NodeId primitive(Primitive primitive, TypeId type, NodeList operands);
  // These leave a Word or a Float as it is.
  NodeId widen(NodeId number);
  NodeId narrow(NodeId number, TypeId type);
  NodeId construct(TypeId type, uint32_t variant, NodeList fields);
  NodeId field(NodeId record, uint32_t variant, uint32_t index, TypeId type);
  NodeId cell(NodeId content);
  NodeId list(TypeId type, std::span<const NodeId> elements, NodeId tail = {});

  NodeId sequence(NodeList steps, NodeId last);
  // `outcomes` are Cases, then the outcome for all other values.
  NodeId switch_on(NodeId subject, TypeId type, std::span<const NodeId> outcomes);
  NodeId when(int64_t value, NodeId outcome);
  NodeId branch(NodeId condition, NodeId if_true, NodeId if_false);
  // Nil if the condition holds; otherwise jumps.
  NodeId require(NodeId condition, Label otherwise);
  NodeId join(NodeId body, TypeId type, std::span<const NodeId> handlers);
  NodeId handler(Label label, std::span<const VariableId> parameters, NodeId body);
  NodeId jump(Label label, TypeId type, NodeList arguments = {});
  NodeId unreachable(TypeId type);

 private:
  bool is_static(NodeId id) const;
  NodeId reversed_twice(TypeId type, std::span<const NodeId> elements, NodeId tail);

  Program& program_;
  Symbols& symbols_;
  uint32_t label_count_ = 0;
};

}  // namespace xo::core
