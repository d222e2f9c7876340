// The values that cross as one word: the index of a variant, a code point, a handle, or the bits of a number.
//
// The module's own values wait for the host in a table of `Held`, a type that gains a variant for each type put in it.
// The host's values are `HostValue`s: an external type gains one variant that holds one, and a function of the host's
// is a closure that has captured one.
//
// To an FFI file a function always goes as a value of the host's, which is the same each time. One comes back as twice
// the handle of such a value, or as one more than twice a handle of the module's.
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
      if (!grows(type)) return glue.widen(glue.get(value));
      return glue.call(program_.target.has_bindings() ? Hook::IntToScript : Hook::FitPart, {glue.get(value)});
    case Form::Sized: return glue.widen(glue.get(value));
    case Form::Float: return glue.primitive(Primitive::FloatToBits, word_type, {glue.get(value)});
    case Form::Bool:
    case Form::Enumeration:
      return glue.choose(glue.get(value), word_type, program_.types.variants(source).size(),
                         [&](uint32_t variant) { return glue.word(variant); });
    case Form::Codepoint: return glue.field(glue.get(value), 0, 0, word_type);
    case Form::External:
      make_inhabited(source);
      return glue.call(Hook::LendValue,
                       {glue.field(glue.get(value), 0, 0, program_.types.variants(source)[0].fields[0])});
    case Form::Function:
      export_caller(type);
      if (types_[type].style == Style::Official) return function_to_script(glue, value, type);
      return keep_for_host(glue, value);
    default: return keep_for_host(glue, value);
  }
}

NodeId Boundary::keep_for_host(Glue& glue, VariableId value) {
  offer_support(release_export,
                [](Glue& made) { return made.call(Hook::DropHeld, {made.get(made.parameter(u32_type))}); });
  return glue.call(Hook::AddHeld, {hold(glue, glue.get(value))});
}

NodeId Boundary::function_to_script(Glue& glue, VariableId value, HostTypeId type) {
  program_.host_function = program_.result_of(Hook::AsHostFunction);
  const std::string name = types_[type].wrapper_import = unique_name(concat("wrap ", types_[type].text));
  Glue import = start(name);
  import.function.info.import = Import{std::string(support_module), name};
  import.parameter(u32_type);
  import.parameter(float_type);
  import.function.result = u32_type;

  const VariableId identity = glue.keep(glue.primitive(Primitive::ClosureIdentity, word_type, {glue.get(value)}));
  const NodeId hosted = glue.primitive(Primitive::ClosureHost, program_.host_function, {glue.get(value)});
  const NodeId original = glue.call(Hook::LendValue, {glue.field(hosted, 0, 0, program_.result_of(Hook::Adopt))});
  const NodeId wrapper = glue.call(program_.functions.add(std::move(import.function)), u32_type,
                                   {glue.narrow(keep_for_host(glue, value), u32_type),
                                    glue.primitive(Primitive::IntToFloat, float_type, {glue.get(identity)})});
  return glue.switch_on(glue.get(identity), word_type, NodeList{glue.when(0, original), glue.widen(wrapper)});
}

NodeId Boundary::function_from_script(Glue& glue, VariableId word, HostTypeId type) {
  program_.host_function = program_.result_of(Hook::AsHostFunction);
  const TypeId source = types_.source(type);
  const auto with_one = [&](Primitive operation) {
    return glue.primitive(operation, word_type, {glue.get(word), glue.word(1)});
  };
  const VariableId handle = glue.keep(with_one(Primitive::ShiftRight));
  return glue.choose(with_one(Primitive::And), source, 2, [&](uint32_t is_own) {
    return is_own ? unhold(glue, glue.call(Hook::GetHeld, {glue.get(handle)}), source)
                  : host_closure(glue, handle, type);
  });
}

NodeId Boundary::from_word(Glue& glue, VariableId word, HostTypeId type) {
  TypeId source = types_.source(type);
  if (source == f32_type) return glue.narrow(glue.call(Hook::SingleFromBits, {glue.get(word)}), source);
  switch (types_[type].form) {
    case Form::Int:
      if (grows(type) && program_.target.has_bindings()) return glue.call(Hook::IntFromScript, {glue.get(word)});
      [[fallthrough]];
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
    case Form::Function:
      return types_[type].style == Style::Official ? function_from_script(glue, word, type)
                                                   : host_closure(glue, word, type);
    default: return unhold(glue, glue.call(Hook::GetHeld, {glue.get(word)}), source);
  }
}

NodeId Boundary::host_closure(Glue& glue, VariableId word, HostTypeId type) {
  std::string name = types_[type].caller_import = unique_name(concat("call ", types_[type].text));
  std::span<const HostTypeId> parts = types_[type].parts;
  const bool is_marked = types_[type].style == Style::Official;
  const NodeId adopted = adopt(glue, word);
  VariableId captured = glue.keep(is_marked ? glue.construct(program_.host_function, 0, {adopted}) : adopted);
  std::vector<VariableId> parameters;
  for (HostTypeId part : parts.first(parts.size() - 1)) parameters.push_back(glue.variable(types_.source(part)));
  NodeId body = glue.block([&] {
    const NodeId function =
        is_marked ? glue.field(glue.get(captured), 0, 0, glue.type_of(adopted)) : glue.get(captured);
    NodeId handle = glue.primitive(Primitive::Narrow, u32_type, {glue.call(Hook::LendValue, {function})});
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
  NodeId handle = glue.primitive(Primitive::Widen, word_type, {glue.get(glue.parameter(u32_type))});
  VariableId closure = glue.keep(unhold(glue, glue.call(Hook::GetHeld, {handle}), types_.source(type)));
  add_export(name, serve(glue, parts.first(parts.size() - 1), parts.back(), [&](const NodeList& arguments) {
               NodeList children{glue.get(closure)};
               children.append(arguments);
               return glue.add({.op = Op::Apply, .type = types_.source(parts.back()), .children = children});
             }));
}

}  // namespace xo::core
