#include "core/instances/uniform.hpp"

#include <set>
#include <utility>
#include <vector>

#include "core/builder.hpp"
#include "core/derive/boxes.hpp"

namespace xo::core {
namespace {

// The parameters of lists and of the runtime's types are everywhere, so those are rebuilt instead.
bool may_be_uniform(const Types& types, TypeId type) {
  if (types[type].kind != TypeKind::Data) return false;
  const Definition& definition = types.definition(type);
  return !definition.is_built_in && definition.module != "gleam" && !definition.variants.empty();
}

// Calls `visit` with each parameter of a definition and what stands for it, in all parts of the type.
void for_each_argument(const Types& types, TypeId type, std::set<TypeId>& seen, const auto& visit) {
  if (!seen.insert(type).second) return;
  for (size_t index = 0; index < types[type].arguments.size(); ++index) {
    if (may_be_uniform(types, type)) visit(types.definition(type).parameters[index], types[type].arguments[index]);
    for_each_argument(types, types[type].arguments[index], seen, visit);
  }
}

void add_variables(const Types& types, TypeId type, std::set<TypeId>& found) {
  if (types[type].kind == TypeKind::Parameter) found.insert(type);
  if (!types[type].is_generic) return;
  for (const TypeId argument : types[type].arguments) add_variables(types, argument, found);
}

// A value that comes from another kind of type may have had any arguments before.
void compare_cast(const Types& types, TypeId from, TypeId to, std::set<TypeId>& uniform) {
  if (from == to) return;
  const bool is_alike = types[from].constructor() == types[to].constructor();
  for (size_t index = 0; index < types[to].arguments.size(); ++index) {
    const TypeId argument = types[to].arguments[index];
    const TypeId earlier = is_alike ? types[from].arguments[index] : from;
    if (may_be_uniform(types, to) && (is_alike ? argument != earlier : types[argument].is_generic))
      uniform.insert(types.definition(to).parameters[index]);
    compare_cast(types, earlier, argument, uniform);
  }
}

// A type and the types of its fields agree on which parameters are uniform, so none is rebuilt to go into another.
void spread(const Types& types, std::set<TypeId>& uniform) {
  for (size_t known = 0; std::exchange(known, uniform.size()) < uniform.size();) {
    std::set<TypeId> seen;
    const auto join = [&](TypeId parameter, TypeId argument) {
      if (uniform.contains(parameter)) add_variables(types, argument, uniform);
      if (uniform.contains(argument)) uniform.insert(parameter);
    };
    for (const Definition& definition : types.definitions()) {
      for (const Variant& variant : definition.variants) {
        for (const TypeId field : variant.fields) for_each_argument(types, field, seen, join);
      }
    }
  }
}

NodeId cast_to(Builder& builder, TypeId type, NodeId value) {
  return builder.type_of(value) == type ? value : builder.call(Hook::Cast, {value, builder.word(0)}, type);
}

}  // namespace

void choose_uniform_parameters(Program& program) {
  if (!program.runtime->has_module_of(Hook::Cast)) return;
  const FunctionId cast = program.runtime->function_of(Hook::Cast);
  std::set<TypeId> uniform;
  for (const Function& function : program.functions) {
    for (const Node& node : function.nodes) {
      if (node.op == Op::Call && node.function() == cast)
        compare_cast(program.types, function.nodes[node.children[0]].type, node.type, uniform);
    }
  }
  spread(program.types, uniform);
  if (!uniform.empty()) program.types.make_uniform(std::move(uniform), reflected_type(program));
}

void fix_uniform_parameters(Program& program, const Function& function, Substitution& substitution) {
  std::set<TypeId> seen;
  std::set<TypeId> variables;
  const auto note = [&](TypeId parameter, TypeId argument) {
    if (program.types.is_uniform(parameter)) add_variables(program.types, argument, variables);
  };
  for_each_argument(program.types, signature_of(program.types, function), seen, note);
  for (const Node& node : function.nodes) {
    if (program.types[node.type].is_generic) for_each_argument(program.types, node.type, seen, note);
  }
  // It also remembers whole types, which may have these inside.
  std::erase_if(substitution,
                [&](const auto& entry) { return program.types[entry.first].kind != TypeKind::Parameter; });
  for (const TypeId variable : variables) substitution[variable] = reflected_type(program);
}

void cast_uniform_fields(Program& program, Symbols& symbols, Function& function) {
  Builder builder(program, symbols);
  builder.function = std::move(function);
  Table<NodeId, Node>& nodes = builder.function.nodes;
  const size_t known = nodes.size();
  for (const NodeId id : nodes.ids()) {
    Node node = nodes[id];
    builder.offset = node.offset;
    if (node.op == Op::Construct && may_be_uniform(program.types, node.type)) {
      const TypeList fields = program.types.variants(node.type)[node.variant].fields;
      for (size_t index = 0; index < fields.size(); ++index)
        node.children[index] = cast_to(builder, fields[index], node.children[index]);
      nodes[id] = std::move(node);
    } else if (node.op == Op::Field && may_be_uniform(program.types, nodes[node.children[0]].type)) {
      const TypeId wanted = std::exchange(
          node.type, program.types.variants(nodes[node.children[0]].type)[node.variant].fields[node.target]);
      if (wanted == node.type) continue;
      const NodeId value = cast_to(builder, wanted, builder.add(std::move(node)));
      nodes[id] = {.op = Op::Sequence, .type = wanted, .children = {value}};
    }
  }
  builder.function.may_compute |= builder.function.is_constant && nodes.size() > known;
  function = std::move(builder.function);
}

Function cast_around(Program& program, Symbols& symbols, FunctionId generic, TypeId wanted, TypeId actual) {
  const TypeList outer = program.types[wanted].arguments;
  const TypeList inner = program.types[actual].arguments;
  Builder builder(program, symbols);
  NodeList arguments;
  for (size_t index = 0; index + 1 < outer.size(); ++index)
    arguments.push_back(cast_to(builder, inner[index], builder.get(builder.parameter(outer[index]))));
  const Function& source = program.functions[generic];
  const NodeId call = builder.add({.op = source.is_constant ? Op::Constant : Op::Call,
                                   .type = inner.back(),
                                   .target = generic.index,
                                   .children = std::move(arguments)});
  builder.function.info = {source.info.name + "/cast", source.info.location};
  builder.function.info.is_hidden = true;
  builder.function.is_constant = builder.function.may_compute = source.is_constant;
  builder.function.result = outer.back();
  builder.function.body = cast_to(builder, outer.back(), call);
  return std::move(builder.function);
}

}  // namespace xo::core
