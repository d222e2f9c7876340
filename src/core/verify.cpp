// Checks monomorphic Core: operands have the types that their node needs, a variable is bound before it is read, and
// a jump goes to a handler around it.
#include <unordered_map>

#include "base/bug.hpp"
#include "base/text.hpp"
#include "core/passes.hpp"
#include "core/signatures.hpp"

namespace xo::core {
namespace {

class Verifier {
 public:
  Verifier(Program& program, const Function& function)
      : program_(program), function_(function), result_(function.result), bound_(function.variables.size()) {}

  void run() {
    for (VariableId parameter : function_.parameters) bound_[parameter] = true;
    check(function_.body);
    expect_type(function_.body, result_);
  }

 private:
  void expect(bool holds, std::string_view rule) const {
    if (!holds) bug(concat("invalid Core in ", function_.info.name, ": ", rule));
  }

  void expect_type(NodeId node, TypeId expected) const {
    TypeId found = function_.nodes[node].type;
    if (found != expected)
      expect(false, concat("expected ", program_.types.show(expected), ", found ", program_.types.show(found)));
  }

  void expect_types(std::span<const NodeId> nodes, std::span<const TypeId> expected) const {
    expect(nodes.size() == expected.size(), "wrong number of operands");
    for (size_t index = 0; index < nodes.size(); ++index) expect_type(nodes[index], expected[index]);
  }

  void check(NodeId id) {
    const Node& node = function_.nodes[id];
    expect(!program_.types[node.type].is_generic, "a type parameter is left");
    if (node.op == Op::Join) return check_join(node);
    if (node.op == Op::Handler) return check_handler(node);
    TypeId outer_result = result_;
    if (node.op == Op::Lambda) result_ = program_.types[node.type].arguments.back();
    for (NodeId child : node.children) check(child);
    if (node.op == Op::Lambda) expect_type(node.children[0], result_);
    result_ = outer_result;
    check_operands(id, node);
  }

  void check_join(const Node& node) {
    for (NodeId id : node.children.from(1)) {
      const Node& handler = function_.nodes[id];
      TypeList& parameters = labels_[handler.label()];
      for (NodeId child : handler.children) parameters.push_back(function_.nodes[child].type);
      parameters.truncate(parameters.size() - 1);
    }
    for (NodeId child : node.children) {
      check(child);
      expect_type(child, node.type);
    }
    for (NodeId handler : node.children.from(1)) labels_.erase(function_.nodes[handler].label());
  }

  void check_handler(const Node& node) {
    for (size_t index = 0; index + 1 < node.children.size(); ++index)
      bound_[function_.nodes[node.children[index]].variable()] = true;
    check(node.children.back());
  }

  void check_call(NodeId id, const Node& node) const {
    const Function& callee = program_.functions[node.function()];
    TypeList parameters;
    for (VariableId parameter : callee.parameters) parameters.push_back(callee.variables[parameter].type);
    expect_types(node.children, parameters);
    expect_type(id, callee.result);
  }

  void check_primitive(const Node& node) const {
    expect(info_of(node.primitive()).stage > Stage::Lowering, "a primitive has not been lowered");
    TypeList operands;
    for (const NodeId child : node.children) operands.push_back(function_.nodes[child].type);
    if (node.primitive() == Primitive::Widen) expect(node.type == widened(operands[0]), "wrong result of widen");
    if (node.primitive() == Primitive::Narrow) expect_type(node.children[0], widened(node.type));
    if (!fits_signature(program_.types, node.primitive(), operands, {&node.type, 1},
                        [](TypeId type) { return TypeList{type}; }))
      expect(false, concat("wrong types in ", name_of(node.primitive())));
  }

  void check_operands(NodeId id, const Node& node) {
    auto first_type = [&] { return function_.nodes[node.children[0]].type; };
    switch (node.op) {
      case Op::Variable: return expect(bound_[node.variable()], "a variable is read before it is bound");
      case Op::Let:
        bound_[node.variable()] = true;
        return expect_type(node.children[0], function_.variables[node.variable()].type);
      case Op::Assign:
        expect(function_.variables[node.variable()].is_mutable, "an immutable variable is assigned");
        return expect_type(node.children[0], function_.variables[node.variable()].type);
      case Op::Global: return expect_type(id, program_.globals[node.global()].type);
      case Op::Constant:
      case Op::Call: return check_call(id, node);
      case Op::Primitive: return check_primitive(node);
      case Op::Apply: {
        NodeList parts = node.children.from(1);
        parts.push_back(id);
        return expect_types(parts, program_.types[first_type()].arguments);
      }
      case Op::Construct:
        if (const Type& type = program_.types[node.type]; type.kind == TypeKind::Slots)
          return expect_types(node.children, std::vector(node.variant, type.arguments[0]));
        return expect_types(node.children, program_.types.variants(node.type).at(node.variant).fields);
      case Op::Field:
        return expect_type(id, program_.types.variants(first_type()).at(node.variant).fields[node.target]);
      case Op::Sequence: return expect_type(node.children.back(), node.type);
      case Op::Switch:
        for (NodeId outcome : node.children.from(1)) expect_type(outcome, node.type);
        return;
      case Op::Jump:
        expect(labels_.contains(node.label()), "a jump leaves its join");
        return expect_types(node.children, labels_[node.label()]);
      case Op::Return: return expect_type(node.children[0], result_);
      default: return;
    }
  }

  Program& program_;
  const Function& function_;
  TypeId result_;
  Table<VariableId, bool> bound_;
  std::unordered_map<Label, TypeList> labels_;
};

}  // namespace

void verify(Program& program) {
  for (const Function& function : program.functions) {
    if (function.body) Verifier(program, function).run();
  }
}

}  // namespace xo::core
