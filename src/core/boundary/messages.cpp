// Writes and reads the messages in which composite values cross.
//
// The routines of a type that cannot nest for ever simply call those of its parts. Those of a deep type leave its parts
// on the agenda of xo/internal/boundary/message instead, so that no value can overflow the stack.
#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "base/text.hpp"
#include "core/boundary/boundary.hpp"

namespace xo::core {

// The parameter, if there is one, and then the result.
TypeList Boundary::signature_of(Routine routine, HostTypeId type) const {
  TypeId source = types_.source(type);
  switch (routine) {
    case Routine::ToWord:
    case Routine::ToElement: return {source, word_type};
    case Routine::FromWord:
    case Routine::FromElement: return {word_type, source};
    case Routine::Write:
    case Routine::WriteContents:
    case Routine::Push: return {source, nil_type};
    case Routine::Read:
    case Routine::ReadContents:
    case Routine::Pop: return {source};
    case Routine::Plan:
    case Routine::PlanContents:
    case Routine::Build: return {nil_type};
    case Routine::Encode: return {source, string_type};
    case Routine::Decode: return {string_type, source};
  }
  std::unreachable();
}

FunctionId Boundary::routine(Routine routine, HostTypeId type, uint32_t variant) {
  FunctionId& known = routines_[{routine, type, variant}];
  if (known) return known;
  pending_.emplace_back(routine, type, variant);
  return known = program_.functions.add({});
}

NodeId Boundary::call(Glue& glue, Routine routine, HostTypeId type, NodeList arguments) {
  return glue.call(this->routine(routine, type), signature_of(routine, type).back(), std::move(arguments));
}

NodeId Boundary::closure(Glue& glue, Routine routine, HostTypeId type, uint32_t variant) {
  TypeId signature = program_.types.intern(TypeKind::Function, signature_of(routine, type));
  return glue.add({Op::FunctionValue, signature, this->routine(routine, type, variant).index});
}

void Boundary::finish_routines() {
  constexpr auto names = std::to_array<std::string_view>({"to_word", "from_word", "to_element", "from_element", "write",
                                                          "read", "plan", "build", "push", "pop", "write_contents",
                                                          "read_contents", "plan_contents", "encode", "decode"});
  while (!pending_.empty()) {
    RoutineKey key = pending_.back();
    pending_.pop_back();
    auto [routine, type, variant] = key;
    Glue glue = start(concat(names[std::to_underlying(routine)], '<', types_[type].text, '>'));
    Function made = glue.finish(body_of(glue, key));
    program_.functions[routines_[key]] = std::move(made);
  }
}

NodeId Boundary::body_of(Glue& glue, RoutineKey key) {
  auto [routine, type, variant] = key;
  TypeList signature = signature_of(routine, type);
  VariableId given = signature.size() > 1 ? glue.parameter(signature[0]) : VariableId();
  if (types_[type].style == Style::Snapshot && types_[type].is_mutable()) {
    if (NodeId shared = share(glue, routine, given, type)) return shared;
  }
  switch (routine) {
    case Routine::ToWord: return to_word(glue, given, type);
    case Routine::FromWord: return from_word(glue, given, type);
    case Routine::ToElement:
      return grows(type) ? glue.call(Hook::FitPart, {glue.get(given)}) : to_word(glue, given, type);
    case Routine::FromElement:
      return grows(type) ? glue.narrow(glue.get(given), int_type) : from_word(glue, given, type);
    case Routine::Write:
    case Routine::WriteContents: return write(glue, given, type);
    case Routine::Read:
    case Routine::ReadContents: return read(glue, type);
    case Routine::Plan:
    case Routine::PlanContents: return plan(glue, type);
    case Routine::Build: return call(glue, Routine::Push, type, {build(glue, type, variant)});
    case Routine::Push: return glue.call(Hook::PushHeld, {hold(glue, glue.get(given))});
    case Routine::Pop: return unhold(glue, glue.call(Hook::PopHeld, {}), types_.source(type));
    case Routine::Encode: return encode(glue, given, type);
    case Routine::Decode: return decode(glue, given, type);
  }
  std::unreachable();
}

// None for a routine that is the same as for any other type.
NodeId Boundary::share(Glue& glue, Routine routine, VariableId value, HostTypeId type) {
  const auto reading = [&](Routine contents) {
    return NodeList{closure(glue, contents, type), closure(glue, Routine::Push, type),
                    closure(glue, Routine::Pop, type)};
  };
  if (routine == Routine::Write)
    return glue.call(Hook::WriteShared, {glue.get(value), closure(glue, Routine::WriteContents, type)});
  if (routine == Routine::Read) return glue.call(Hook::ReadShared, reading(Routine::ReadContents), types_.source(type));
  if (routine == Routine::Plan && types_[type].is_deep)
    return glue.call(Hook::PlanShared, reading(Routine::PlanContents));
  return {};
}

NodeId Boundary::encode(Glue& glue, VariableId value, HostTypeId type) {
  VariableId outer = glue.keep(glue.call(Hook::StartWriting, {}));
  glue.run(types_[type].is_deep ? glue.call(Hook::WriteDeep, {glue.get(value), closure(glue, Routine::Write, type)})
                                : call(glue, Routine::Write, type, {glue.get(value)}));
  return glue.call(Hook::FinishWriting, {glue.get(outer)});
}

NodeId Boundary::decode(Glue& glue, VariableId message, HostTypeId type) {
  VariableId outer = glue.keep(glue.call(Hook::StartReading, {glue.get(message)}));
  if (types_[type].is_deep) glue.run(glue.call(Hook::WorkThrough, {closure(glue, Routine::Plan, type)}));
  VariableId value = glue.keep(call(glue, types_[type].is_deep ? Routine::Pop : Routine::Read, type));
  glue.run(glue.call(Hook::FinishReading, {glue.get(outer)}));
  return glue.get(value);
}

NodeId Boundary::write(Glue& glue, VariableId value, HostTypeId type) {
  const HostType& described = types_[type];
  if (grows(type) && described.style == Style::Snapshot) return glue.call(Hook::SaveInt, {glue.get(value)});
  switch (described.form) {
    case Form::Nil: return glue.nil();
    case Form::Int:
    case Form::Float:
    case Form::Sized:
      return glue.call(Hook::WriteNumber, {call(glue, Routine::ToWord, type, {glue.get(value)}), width_of(glue, type)});
    case Form::Numbers: return glue.call(Hook::WriteRow, {to_bytes(glue, glue.get(value), type), width_of(glue, type)});
    case Form::String: return glue.call(Hook::WriteString, {glue.get(value)});
    case Form::BitArray: return glue.call(Hook::WriteBits, {glue.get(value)});
    case Form::List:
      return glue.call(described.is_deep ? Hook::WriteDeepList : Hook::WriteList,
                       {glue.get(value), closure(glue, Routine::Write, described.parts[0])});
    case Form::Converted: {
      NodeId part = glue.call(types_.conversion(type).to_part, {glue.get(value)}, types_.source(described.parts[0]));
      return call(glue, Routine::Write, described.parts[0], {part});
    }
    case Form::Record:
      return glue.choose(glue.get(value), nil_type, described.variants.size(),
                         [&](uint32_t variant) { return write_variant(glue, value, type, variant); });
    default: return glue.call(Hook::WriteWord, {call(glue, Routine::ToWord, type, {glue.get(value)})});
  }
}

NodeId Boundary::write_variant(Glue& glue, VariableId value, HostTypeId type, uint32_t variant) {
  const std::vector<HostTypeId>& fields = types_[type].variants[variant].fields;
  auto field = [&](size_t index) { return glue.field(glue.get(value), variant, index, types_.source(fields[index])); };
  if (types_[type].variants.size() > 1) glue.run(glue.call(Hook::WriteWord, {glue.word(variant)}));
  size_t written = 0;
  for (; written < fields.size() && !types_[fields[written]].is_deep; ++written)
    glue.run(call(glue, Routine::Write, fields[written], {field(written)}));
  for (size_t index = fields.size(); index-- > written;)
    glue.run(glue.call(Hook::WriteLater, {field(index), closure(glue, Routine::Write, fields[index])}));
  return glue.nil();
}

NodeId Boundary::read_tag(Glue& glue, HostTypeId type, TypeId result,
                          const std::function<NodeId(uint32_t)>& outcome_of) {
  size_t count = types_[type].variants.size();
  if (count == 1) return outcome_of(0);
  return glue.choose(glue.call(Hook::ReadWord, {}), result, count, outcome_of, glue.call(Hook::BadVariant, {}, result));
}

NodeId Boundary::read(Glue& glue, HostTypeId type) {
  const HostType& described = types_[type];
  TypeId source = types_.source(type);
  if (grows(type) && described.style == Style::Snapshot) return glue.call(Hook::RestoreInt, {});
  switch (described.form) {
    case Form::Nil: return glue.nil();
    case Form::Int:
    case Form::Float:
    case Form::Sized: return call(glue, Routine::FromWord, type, {glue.call(Hook::ReadNumber, {width_of(glue, type)})});
    case Form::Numbers: return from_bytes(glue, glue.call(Hook::ReadRow, {width_of(glue, type)}), type);
    case Form::String: return glue.call(Hook::ReadString, {});
    case Form::BitArray: return glue.call(Hook::ReadBits, {});
    case Form::List: return glue.call(Hook::ReadList, {closure(glue, Routine::Read, described.parts[0])}, source);
    case Form::Converted:
      return glue.call(types_.conversion(type).from_part, {call(glue, Routine::Read, described.parts[0])}, source);
    case Form::Record:
      return read_tag(glue, type, source, [&](uint32_t variant) {
        NodeList fields;
        for (HostTypeId field : described.variants[variant].fields) fields.push_back(call(glue, Routine::Read, field));
        return glue.construct(source, variant, std::move(fields));
      });
    default: return call(glue, Routine::FromWord, type, {glue.call(Hook::ReadWord, {})});
  }
}

NodeId Boundary::plan(Glue& glue, HostTypeId type) {
  const HostType& described = types_[type];
  if (!described.is_deep) return call(glue, Routine::Push, type, {call(glue, Routine::Read, type)});
  if (described.form == Form::List) {
    HostTypeId element = described.parts[0];
    return glue.call(Hook::PlanList, {closure(glue, Routine::Plan, element), closure(glue, Routine::Pop, element),
                                      closure(glue, Routine::Push, type)});
  }
  auto plan_parts = [&](uint32_t variant, const std::vector<HostTypeId>& parts) {
    glue.run(glue.call(Hook::DoLater, {closure(glue, Routine::Build, type, variant)}));
    for (HostTypeId part : std::views::reverse(parts))
      glue.run(glue.call(Hook::DoLater, {closure(glue, Routine::Plan, part)}));
    return glue.nil();
  };
  if (described.form == Form::Converted) return plan_parts(0, described.parts);
  return read_tag(glue, type, nil_type,
                  [&](uint32_t variant) { return plan_parts(variant, described.variants[variant].fields); });
}

NodeId Boundary::build(Glue& glue, HostTypeId type, uint32_t variant) {
  const HostType& described = types_[type];
  TypeId source = types_.source(type);
  if (described.form == Form::Converted)
    return glue.call(types_.conversion(type).from_part, {call(glue, Routine::Pop, described.parts[0])}, source);
  NodeList fields;
  for (HostTypeId field : std::views::reverse(described.variants[variant].fields))
    fields.push_back(glue.get(glue.keep(call(glue, Routine::Pop, field))));
  std::ranges::reverse(fields);
  return glue.construct(source, variant, std::move(fields));
}

}  // namespace xo::core
