// Passes the arguments and results of calls, in each direction. Bytes are always copied by the side that receives them,
// so neither side frees what the other made.
#include <bit>
#include <utility>

#include "core/boundary/boundary.hpp"

namespace xo::core {
namespace {

bool is_by_address(Passing passing) {
  return passing == Passing::Bytes || passing == Passing::Message;
}

}  // namespace

TypeList Boundary::word_types(HostTypeId type) {
  switch (types_[type].passing) {
    case Passing::Nothing: return {};
    // Hosts disagree on who extends a narrow number, so the module does, in both directions.
    case Passing::Number: return {is_packed(type) ? i32_type : types_.source(type)};
    case Passing::Word: return {u32_type};
    default: return {size_type(), size_type()};
  }
}

void Boundary::offer_support(std::string_view name, const std::function<NodeId(Glue&)>& make_body) {
  if (!support_offered_.insert(name).second) return;
  Glue glue = start(std::string(name));
  add_export(std::string(name), glue.finish(make_body(glue)));
}

// For a value that is not passed by address.
NodeId Boundary::to_direct(Glue& glue, NodeId value, HostTypeId type) {
  if (grows(type)) {
    return glue.narrow(program_.target.has_bindings() ? glue.call(Hook::IntToScript, {value})
                                                      : glue.call(Hook::FitInt, {value, site_of(glue)}),
                       int_type);
  }
  if (types_[type].passing != Passing::Word) return value;
  return glue.primitive(Primitive::Narrow, u32_type, {call(glue, Routine::ToWord, type, {value})});
}

NodeId Boundary::site_of(Glue& glue) const {
  const Location place = glue.function.info.location;
  if (!place.file) return glue.word(0);
  return glue.add({.op = Op::Site,
                   .type = word_type,
                   .target = place.file.index,
                   .value = context_.sources[place.file].line_of(place.span.begin)});
}

// As an argument or a result, which is to blame for an Int in it that has no room.
NodeId Boundary::to_passed_bytes(Glue& glue, NodeId value, HostTypeId type) {
  if (program_.ints_grow && types_.holds_fixed_int(type)) {
    value = glue.get(glue.keep(value));
    glue.run(glue.call(Hook::BlameMisfits, {site_of(glue)}));
  }
  return to_bytes(glue, value, type);
}

NodeId Boundary::to_bytes(Glue& glue, NodeId value, HostTypeId type) {
  if (types_[type].passing == Passing::Message) return call(glue, Routine::Encode, type, {value});
  if (types_[type].form == Form::String) return value;
  if (types_[type].form == Form::BitArray) return glue.call(Hook::BitsToBytes, {value});
  if (types_[type].name == "Bytes") return glue.call(Hook::PackBytes, {value});
  return glue.call(Hook::PackArray,
                   {value, width_of(glue, type), closure(glue, Routine::ToElement, types_[type].parts[0])});
}

NodeId Boundary::from_bytes(Glue& glue, NodeId bytes, HostTypeId type) {
  if (types_[type].form == Form::String) return glue.call(Hook::BytesToString, {bytes});
  if (types_[type].form == Form::BitArray) return glue.call(Hook::BytesToBitArray, {bytes});
  if (types_[type].name == "Bytes") return glue.call(Hook::UnpackBytes, {bytes});
  return glue.call(Hook::UnpackArray,
                   {bytes, width_of(glue, type), closure(glue, Routine::FromElement, types_[type].parts[0])},
                   types_.source(type));
}

// The size of an array counts its elements, except for bindings, whose sizes are all in bytes.
int64_t Boundary::size_shift(HostTypeId type) {
  if (types_[type].form != Form::Numbers || program_.target.host == Host::JavaScript) return 0;
  return std::countr_zero(types_[type].format->bits / 8);
}

NodeId Boundary::size_of(Glue& glue, VariableId bytes, HostTypeId type) {
  NodeId size = glue.call(Hook::ByteSize, {glue.get(bytes)});
  if (const int64_t shift = size_shift(type))
    size = glue.primitive(Primitive::ShiftRight, word_type, {size, glue.word(shift)});
  return to_size(glue, size);
}

// As the result of an export.
NodeId Boundary::give(Glue& glue, NodeId bytes, HostTypeId type) {
  VariableId kept = glue.keep(bytes);
  return glue.construct(program_.types.intern(TypeKind::Tuple, {size_type(), size_type()}), 0,
                        {to_size(glue, glue.call(Hook::GiveBytes, {glue.get(kept)})), size_of(glue, kept, type)});
}

// A wasm host has no memory of its own that the module could read.
NodeId Boundary::receive(Glue& glue, NodeId address, NodeId size, HostTypeId type) {
  if (program_.target.host != Host::C) {
    offer_support(reserve_export, [&](Glue& made) {
      return to_size(made, made.call(Hook::ReserveBytes, {made.widen(made.get(made.parameter(size_type())))}));
    });
  }
  size = glue.widen(size);
  if (const int64_t shift = size_shift(type))
    size = glue.primitive(Primitive::ShiftLeft, word_type, {size, glue.word(shift)});
  return glue.call(Hook::CopyIn, {glue.widen(address), size});
}

// From a number, a word, or the bytes of `receive`.
NodeId Boundary::from_received(Glue& glue, NodeId received, HostTypeId type) {
  switch (types_[type].passing) {
    case Passing::Word: {
      NodeId word = glue.primitive(Primitive::Widen, word_type, {received});
      // Only the low byte of C's `bool` is defined.
      if (program_.target.host == Host::C && types_[type].form == Form::Bool)
        word = glue.primitive(Primitive::And, word_type, {word, glue.word(0xFF)});
      return call(glue, Routine::FromWord, type, {word});
    }
    case Passing::Bytes: return from_bytes(glue, received, type);
    case Passing::Message: return call(glue, Routine::Decode, type, {received});
    default:
      if (grows(type) && program_.target.has_bindings()) return glue.call(Hook::IntFromScript, {glue.widen(received)});
      return is_packed(type) ? glue.narrow(glue.widen(received), types_.source(type)) : received;
  }
}

// Makes the function that a host calls. All bytes are copied first, because reading a message may call the host.
Function Boundary::serve(Glue& glue, std::span<const HostTypeId> parameters, HostTypeId result, const Call& call) {
  std::vector<VariableId> received;
  for (HostTypeId parameter : parameters) {
    NodeList words;
    for (TypeId word : word_types(parameter)) words.push_back(glue.get(glue.parameter(word)));
    if (words.empty()) words.push_back(glue.nil());
    received.push_back(glue.keep(words.size() == 1 ? words[0] : receive(glue, words[0], words[1], parameter)));
  }
  NodeList arguments;
  for (size_t index = 0; index < parameters.size(); ++index)
    arguments.push_back(from_received(glue, glue.get(received[index]), parameters[index]));
  NodeId value = call(std::move(arguments));
  return glue.finish(is_by_address(types_[result].passing) ? give(glue, to_passed_bytes(glue, value, result), result)
                                                           : to_direct(glue, value, result));
}

// Declares an import that takes `words` and then the arguments, and calls it.
NodeId Boundary::call_host(Glue& glue, FunctionInfo info, NodeList words, std::span<const VariableId> arguments,
                           std::span<const HostTypeId> parameters, HostTypeId result) {
  bool is_c = info.import->kind == Import::Kind::C;
  std::vector<VariableId> loans;
  for (size_t index = 0; index < arguments.size(); ++index) {
    const HostType& type = types_[parameters[index]];
    if (type.passing == Passing::Nothing) continue;
    NodeId value = glue.get(arguments[index]);
    if (!is_by_address(type.passing)) {
      words.push_back(is_packed(parameters[index]) ? glue.narrow(glue.widen(value), i32_type)
                                                   : to_direct(glue, value, parameters[index]));
      continue;
    }
    NodeId bytes = to_passed_bytes(glue, value, parameters[index]);
    if (is_c && type.form == Form::String) bytes = glue.call(Hook::Terminate, {bytes});
    loans.push_back(glue.keep(bytes));
    words.push_back(to_size(glue, glue.call(Hook::LendBytes, {glue.get(loans.back())})));
    words.push_back(size_of(glue, loans.back(), parameters[index]));
  }

  Glue import = start({});
  import.function.info = std::move(info);
  import.function.info.import->kind = Import::Kind::Direct;
  import.function.info.import->may_throw = program_.target.has_bindings();
  for (NodeId word : words) import.parameter(glue.type_of(word));
  TypeList results = word_types(result);
  TypeId returned = results.empty() ? nil_type : results[0];
  if (results.size() == 2) returned = program_.types.intern(TypeKind::Tuple, results);
  import.function.result = returned;

  imports_use_memory_ |= !loans.empty() || results.size() == 2;
  const auto reclaim = [&] {
    for (const VariableId loan : std::exchange(loans, {})) glue.run(glue.call(Hook::ReclaimBytes, {glue.get(loan)}));
  };
  // Under WasmGC no exception unwinds. But the bindings read the bytes before they run any code that could throw one.
  if (program_.target.has_bindings() && !program_.target.counts_references() && !loans.empty()) {
    for (NodeId& word : words) word = glue.get(glue.keep(word));
    reclaim();
  }
  VariableId answer = glue.keep(glue.call(program_.functions.add(std::move(import.function)), returned, words));
  if (results.size() == 2) {
    auto part = [&](uint32_t index) { return glue.field(glue.get(answer), 0, index, size_type()); };
    answer = glue.keep(receive(glue, part(0), part(1), result));
  }
  reclaim();
  return from_received(glue, glue.get(answer), result);
}

}  // namespace xo::core
