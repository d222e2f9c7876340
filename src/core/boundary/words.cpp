// The values that cross as one word: the index of a variant, a code point, a handle, or the bits of a number.
//
// The module's own values wait for the host in a table of `Held`, a type that gains a variant for each type put in it.
// The host's values are `HostValue`s: an external type gains one variant that holds one, and a function of the host's
// is a closure that has captured one.
#include <utility>

#include "base/text.hpp"
#include "core/boundary/boundary.hpp"

namespace xo::core {

uint32_t Boundary::held_variant(TypeId type) {
  std::vector<Variant>& variants = program_.types.variants(held_type());
  auto [entry, is_new] = held_variants_.try_emplace(type, variants.size());
  if (is_new) variants.push_back({concat("Held", entry->second), {type}});
  return entry->second;
}

NodeId Boundary::hold(Glue& glue, NodeId value) {
  return glue.construct(held_type(), held_variant(glue.type_of(value)), {value});
}

NodeId Boundary::unhold(Glue& glue, NodeId held, TypeId type) {
  VariableId kept = glue.keep(held);
  uint32_t variant = held_variant(type);
  NodeId found = glue.when(variant, glue.field(glue.get(kept), variant, 0, type));
  return glue.switch_on(glue.get(kept), type, NodeList{found, glue.call(Hook::BadHandle, {}, type)});
}

void Boundary::make_inhabited(TypeId external) {
  TypeId host_value = program_.result_of(Hook::Adopt);
  std::vector<Variant>& variants = program_.types.variants(external);
  if (variants.empty()) variants.push_back({program_.types.definition(external).name, {host_value}});
}

NodeId Boundary::adopt(Glue& glue, VariableId word) {
  has_host_values_ = true;
  return glue.call(Hook::Adopt, {glue.get(word)});
}

std::string Boundary::unique_name(const std::string& name) {
  uint32_t count = ++name_counts_[name];
  return count == 1 ? name : concat(name, '#', count);
}

NodeId Boundary::to_word(Glue& glue, VariableId value, HostTypeId type) {
  TypeId source = types_.source(type);
  if (source == f32_type) return glue.call(Hook::SingleToBits, {glue.widen(glue.get(value))});
  switch (types_[type].form) {
    case Form::Int:
    case Form::Sized: return glue.widen(glue.get(value));
    case Form::Float: return glue.primitive(Primitive::FloatToBits, int_type, {glue.get(value)});
    case Form::Bool:
    case Form::Enumeration:
      return glue.choose(glue.get(value), int_type, program_.types.variants(source).size(),
                         [&](uint32_t variant) { return glue.integer(variant); });
    case Form::Codepoint: return glue.field(glue.get(value), 0, 0, int_type);
    case Form::External:
      make_inhabited(source);
      return glue.call(Hook::LendValue,
                       {glue.field(glue.get(value), 0, 0, program_.types.variants(source)[0].fields[0])});
    default:
      if (types_[type].form == Form::Function) export_caller(type);
      offer_support(release_export,
                    [](Glue& made) { return made.call(Hook::DropHeld, {made.get(made.parameter(u32_type))}); });
      return glue.call(Hook::AddHeld, {hold(glue, glue.get(value))});
  }
}

NodeId Boundary::from_word(Glue& glue, VariableId word, HostTypeId type) {
  TypeId source = types_.source(type);
  if (source == f32_type) return glue.narrow(glue.call(Hook::SingleFromBits, {glue.get(word)}), source);
  switch (types_[type].form) {
    case Form::Int:
    case Form::Sized: return glue.narrow(glue.get(word), source);
    case Form::Float: return glue.primitive(Primitive::FloatFromBits, source, {glue.get(word)});
    case Form::Bool: return glue.call(Hook::WordToBool, {glue.get(word)});
    case Form::Enumeration:
      return glue.choose(
          glue.get(word), source, types_[type].variants.size(),
          [&](uint32_t variant) { return glue.construct(source, variant, {}); },
          glue.call(Hook::BadVariant, {}, source));
    case Form::Codepoint: return glue.call(Hook::WordToCodepoint, {glue.get(word)});
    case Form::External: make_inhabited(source); return glue.construct(source, 0, {adopt(glue, word)});
    case Form::Function: return host_closure(glue, word, type);
    default: return unhold(glue, glue.call(Hook::GetHeld, {glue.get(word)}), source);
  }
}

NodeId Boundary::host_closure(Glue& glue, VariableId word, HostTypeId type) {
  std::string name = types_[type].caller_import = unique_name(concat("call ", types_[type].text));
  std::span<const HostTypeId> parts = types_[type].parts;
  VariableId captured = glue.keep(adopt(glue, word));
  std::vector<VariableId> parameters;
  for (HostTypeId part : parts.first(parts.size() - 1)) parameters.push_back(glue.variable(types_.source(part)));
  NodeId body = glue.block([&] {
    NodeId handle = glue.primitive(Primitive::Narrow, u32_type, {glue.call(Hook::LendValue, {glue.get(captured)})});
    FunctionInfo info{.name = name, .import = Import{std::string(support_module), name, Import::Kind::Wasm}};
    return call_host(glue, std::move(info), {handle}, parameters, parts, parts.back());
  });
  return glue.add({.op = Op::Lambda,
                   .type = types_.source(type),
                   .children = {glue.handler(glue.label(), parameters, body), glue.get(captured)}});
}

void Boundary::export_caller(HostTypeId type) {
  std::string name = types_[type].caller_export = unique_name(concat("xoCall ", types_[type].text));
  std::span<const HostTypeId> parts = types_[type].parts;
  Glue glue = start(name);
  NodeId handle = glue.primitive(Primitive::Widen, int_type, {glue.get(glue.parameter(u32_type))});
  VariableId closure = glue.keep(unhold(glue, glue.call(Hook::GetHeld, {handle}), types_.source(type)));
  add_export(name, serve(glue, parts.first(parts.size() - 1), parts.back(), [&](const NodeList& arguments) {
               NodeList children{glue.get(closure)};
               children.append(arguments);
               return glue.add({.op = Op::Apply, .type = types_.source(parts.back()), .children = children});
             }));
}

}  // namespace xo::core
