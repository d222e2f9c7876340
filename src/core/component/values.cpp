#include "core/component/values.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace xo::core {
namespace {

NodeId offset_from(Glue& glue, VariableId base, uint32_t offset) {
  return offset == 0 ? glue.get(base) : glue.primitive(Primitive::Add, word_type, {glue.get(base), glue.word(offset)});
}

uint32_t element_size(const Shape& bytes) {
  return format_of(bytes.number).bits / 8;
}

size_t word_count(const Shape& shape) {
  return shape.layout.flats.size();
}

}  // namespace

TypeId CanonicalValues::core_type(wit::Flat flat) {
  constexpr std::array types{u32_type, word_type, f32_type, float_type};
  return types[std::to_underlying(flat)];
}

NodeId CanonicalValues::to_word(Glue& glue, NodeId number) {
  const TypeId type = glue.type_of(number);
  if (type == f32_type) return glue.call(Hook::SingleToBits, {glue.widen(number)});
  return type == float_type ? glue.primitive(Primitive::FloatToBits, word_type, {number}) : glue.widen(number);
}

NodeId CanonicalValues::from_word(Glue& glue, NodeId word, TypeId type) {
  if (type == f32_type) return glue.narrow(glue.call(Hook::SingleFromBits, {word}), type);
  return type == float_type ? glue.primitive(Primitive::FloatFromBits, type, {word}) : glue.narrow(word, type);
}

NodeId CanonicalValues::call_import(Glue& glue, std::string module, std::string name, NodeList arguments,
                                    TypeId result) {
  FunctionId& known = imports_[{module, name}];
  if (!known) {
    Glue import = boundary_.start(concat(module, '#', name), glue.function.info.location);
    import.function.info.import = Import{std::move(module), std::move(name)};
    for (const NodeId argument : arguments) import.parameter(glue.type_of(argument));
    import.function.result = result;
    known = program_.functions.add(std::move(import.function));
  }
  return glue.call(known, result, std::move(arguments));
}

FunctionId CanonicalValues::routine(Job job, ShapeId shape) {
  FunctionId& known = routines_[{job, shape}];
  if (known) return known;
  pending_.emplace_back(job, shape);
  return known = program_.functions.add({});
}

// Of Store or Load.
NodeId CanonicalValues::closure(Glue& glue, Job job, ShapeId shape) {
  const TypeId type = shapes_[shape].type;
  const TypeId signature = job == Job::Store ? program_.types.function({type, word_type}, nil_type)
                                             : program_.types.function({word_type}, type);
  return glue.add({Op::FunctionValue, signature, routine(job, shape).index});
}

void CanonicalValues::finish() {
  constexpr auto names = std::to_array<std::string_view>({"lower", "lift", "store", "load"});
  while (!pending_.empty()) {
    const auto [job, shape] = pending_.back();
    pending_.pop_back();
    Glue glue =
        boundary_.start(concat(names[std::to_underlying(job)], '<', program_.types.show(shapes_[shape].type), '>'));
    // Another process would end the loans.
    glue.function.info.preemption = Preemption::Never;
    Function made = glue.finish(body_of(glue, job, shape));
    program_.functions[routines_[{job, shape}]] = std::move(made);
  }
  boundary_.finish_routines();
}

NodeId CanonicalValues::body_of(Glue& glue, Job job, ShapeId id) {
  const Shape& shape = shapes_[id];
  if (job == Job::Load) return load_one(glue, glue.parameter(word_type), id);
  if (job == Job::Lift) {
    Words words(word_count(shape));
    for (VariableId& word : words) word = glue.parameter(word_type);
    return lift_one(glue, words, shape);
  }
  const VariableId value = glue.parameter(shape.type);
  return job == Job::Lower ? lower_one(glue, value, shape) : store_one(glue, value, glue.parameter(word_type), id);
}

TypeId CanonicalValues::words_type(size_t count) {
  if (count < 2) return count == 0 ? nil_type : word_type;
  TypeList words;
  for (size_t index = 0; index < count; ++index) words.push_back(word_type);
  return program_.types.intern(TypeKind::Tuple, std::move(words));
}

// With zeros after them, up to the count.
NodeId CanonicalValues::pack(Glue& glue, const Words& words, size_t count) {
  NodeList parts;
  for (size_t index = 0; index < count; ++index)
    parts.push_back(index < words.size() ? glue.get(words[index]) : glue.word(0));
  return count == 1 ? parts[0] : glue.construct(words_type(count), 0, std::move(parts));
}

CanonicalValues::Words CanonicalValues::unpack(Glue& glue, NodeId packed, size_t count) {
  const VariableId whole = glue.keep(packed);
  if (count == 1) return {whole};
  Words words;
  for (uint32_t index = 0; index < count; ++index)
    words.push_back(glue.keep(glue.field(glue.get(whole), 0, index, word_type)));
  return words;
}

CanonicalValues::Words CanonicalValues::lower(Glue& glue, std::span<const ShapeId> fields, const NodeList& values) {
  Words words;
  for (size_t index = 0; index < fields.size(); ++index) {
    const size_t count = word_count(shapes_[fields[index]]);
    words.append_range(
        unpack(glue, glue.call(routine(Job::Lower, fields[index]), words_type(count), {values[index]}), count));
  }
  return words;
}

NodeList CanonicalValues::lift(Glue& glue, std::span<const ShapeId> fields, std::span<const VariableId> words) {
  NodeList values;
  for (const ShapeId field : fields) {
    NodeList own;
    for (const VariableId word : words.first(word_count(shapes_[field]))) own.push_back(glue.get(word));
    words = words.subspan(own.size());
    values.push_back(glue.get(glue.keep(glue.call(routine(Job::Lift, field), shapes_[field].type, std::move(own)))));
  }
  return values;
}

// From the lowest address up, because a store of one or two bytes writes four.
void CanonicalValues::store(Glue& glue, std::span<const ShapeId> fields, const NodeList& values, VariableId base,
                            uint32_t offset) {
  for (size_t index = 0; index < fields.size(); ++index) {
    const wit::Layout& layout = shapes_[fields[index]].layout;
    offset = wit::aligned(offset, layout.alignment);
    glue.run(glue.call(routine(Job::Store, fields[index]), nil_type, {values[index], offset_from(glue, base, offset)}));
    offset += layout.size;
  }
}

NodeList CanonicalValues::load(Glue& glue, std::span<const ShapeId> fields, VariableId base, uint32_t offset) {
  NodeList values;
  for (const ShapeId field : fields) {
    const Shape& shape = shapes_[field];
    offset = wit::aligned(offset, shape.layout.alignment);
    values.push_back(
        glue.get(glue.keep(glue.call(routine(Job::Load, field), shape.type, {offset_from(glue, base, offset)}))));
    offset += shape.layout.size;
  }
  return values;
}

NodeList CanonicalValues::fields_of(Glue& glue, VariableId value, const Shape::Case& chosen) {
  NodeList fields;
  for (uint32_t index = 0; index < chosen.fields.size(); ++index)
    fields.push_back(glue.field(glue.get(value), chosen.variant, index, shapes_[chosen.fields[index]].type));
  return fields;
}

// Gives `outcome_of` the index of the value's case.
NodeId CanonicalValues::for_variant(Glue& glue, VariableId value, const Shape& shape, TypeId result,
                                    const auto& outcome_of) {
  std::vector<uint32_t> tags(shape.cases.size());
  for (uint32_t tag = 0; tag < tags.size(); ++tag) tags[shape.cases[tag].variant] = tag;
  return glue.choose(glue.get(value), result, tags.size(), [&](uint32_t variant) { return outcome_of(tags[variant]); });
}

// The host has checked the tag.
NodeId CanonicalValues::for_tag(Glue& glue, NodeId tag, const Shape& shape, const auto& fields_for) {
  if (shape.layout.tag_size == 1 || shape.layout.tag_size == 2)
    tag = glue.widen(glue.narrow(tag, shape.layout.tag_size == 1 ? u8_type : u16_type));
  return glue.choose(tag, shape.type, shape.cases.size(), [&](uint32_t index) {
    return glue.construct(shape.type, shape.cases[index].variant, fields_for(shape.cases[index].fields));
  });
}

NodeId CanonicalValues::lower_one(Glue& glue, VariableId value, const Shape& shape) {
  const size_t count = word_count(shape);
  switch (shape.kind) {
    case Shape::Kind::Nothing: return glue.nil();
    case Shape::Kind::Number: return pack(glue, {glue.keep(lower_number(glue, value, shape))}, count);
    case Shape::Kind::Codepoint: return glue.field(glue.get(value), 0, 0, word_type);
    case Shape::Kind::Bytes: return lower_bytes(glue, value, shape);
    case Shape::Kind::List:
      return glue.call(Hook::StoreItems, {glue.get(value), glue.word(shapes_[shape.part].layout.size),
                                          closure(glue, Job::Store, shape.part)});
    case Shape::Kind::Converted: {
      const Hook to_part = boundary_.types_.conversion(boundary_.types_.describe(shape.type, Style::Natural)).to_part;
      return pack(glue,
                  lower(glue, {&shape.part, 1}, {glue.call(to_part, {glue.get(value)}, shapes_[shape.part].type)}),
                  count);
    }
    case Shape::Kind::Cases:
      return for_variant(glue, value, shape, words_type(count), [&](uint32_t tag) {
        Words words = lower(glue, shape.cases[tag].fields, fields_of(glue, value, shape.cases[tag]));
        if (shape.layout.tag_size > 0) words.insert(words.begin(), glue.keep(glue.word(tag)));
        return pack(glue, words, count);
      });
    case Shape::Kind::Flags: {
      NodeId bits = glue.word(0);
      for (uint32_t index = 0; index < program_.types.variants(shape.type)[0].fields.size(); ++index) {
        const NodeId flag =
            glue.primitive(Primitive::BoolToWord, word_type, {glue.field(glue.get(value), 0, index, bool_type)});
        const NodeId bit = glue.primitive(Primitive::ShiftLeft, word_type, {flag, glue.word(index)});
        bits = glue.primitive(Primitive::Or, word_type, {bits, bit});
      }
      return bits;
    }
    case Shape::Kind::Imported:
    case Shape::Kind::Exported: return lower_resource(glue, value, shape);
  }
  std::unreachable();
}

NodeId CanonicalValues::lower_number(Glue& glue, VariableId value, const Shape& shape) const {
  if (is_floating(shape.number)) return to_word(glue, glue.narrow(glue.get(value), shape.number));
  if (shape.type != int_type || (shape.number == i64_type && !program_.ints_grow)) return glue.widen(glue.get(value));
  if (shape.number == u64_type) return glue.call(Hook::FitUnsigned, {glue.get(value)});
  const NumberFormat& format = format_of(shape.number);
  return glue.call(Hook::FitRange,
                   {glue.get(value), glue.word(format.lowest()), glue.word(static_cast<int64_t>(format.highest()))});
}

NodeId CanonicalValues::lower_bytes(Glue& glue, VariableId value, const Shape& shape) {
  const HostTypeId described = boundary_.types_.describe(shape.type, Style::Natural);
  const VariableId bytes = glue.keep(boundary_.to_bytes(glue, glue.get(value), described));
  const NodeId address = glue.call(element_size(shape) == 1 ? Hook::LendToHost : Hook::LendAligned, {glue.get(bytes)});
  NodeId count = glue.call(Hook::ByteSize, {glue.get(bytes)});
  if (element_size(shape) > 1)
    count = glue.primitive(Primitive::UnsignedQuotient, word_type, {count, glue.word(element_size(shape))});
  return glue.construct(words_type(2), 0, {address, count});
}

NodeId CanonicalValues::built_in(Glue& glue, std::string_view prefix, wit::TypeId resource, NodeId word) {
  const wit::ChosenWorld& world = plan_.selection.selected();
  return call_import(glue, concat(exported_prefix, wit::name_in(world, world.model[resource].interface)),
                     concat(prefix, world.model[resource].name), {glue.narrow(word, u32_type)},
                     prefix == drop_prefix ? nil_type : u32_type);
}

// The representation of one of the component's own is a place in the table of held values.
NodeId CanonicalValues::lower_resource(Glue& glue, VariableId value, const Shape& shape) {
  if (shape.kind == Shape::Kind::Exported) {
    const NodeId place = glue.call(Hook::AddHeld, {boundary_.hold(glue, glue.get(value))});
    return glue.widen(built_in(glue, new_prefix, shape.resource, place));
  }
  boundary_.make_inhabited(shape.type);
  return glue.call(shape.is_borrowed ? Hook::LendResource : Hook::GiveResource,
                   {glue.field(glue.get(value), 0, 0, program_.types.variants(shape.type)[0].fields[0])});
}

NodeId CanonicalValues::lift_one(Glue& glue, const Words& words, const Shape& shape) {
  switch (shape.kind) {
    case Shape::Kind::Nothing: return glue.nil();
    case Shape::Kind::Number: return lift_number(glue, words[0], shape);
    case Shape::Kind::Codepoint: return glue.construct(shape.type, 0, {glue.get(words[0])});
    case Shape::Kind::Bytes: return lift_bytes(glue, words, shape);
    case Shape::Kind::List:
      return glue.call(Hook::LoadItems,
                       {glue.get(words[0]), glue.get(words[1]), glue.word(shapes_[shape.part].layout.size),
                        closure(glue, Job::Load, shape.part)},
                       shape.type);
    case Shape::Kind::Converted: {
      const Hook from_part =
          boundary_.types_.conversion(boundary_.types_.describe(shape.type, Style::Natural)).from_part;
      return glue.call(from_part, lift(glue, {&shape.part, 1}, words), shape.type);
    }
    case Shape::Kind::Cases:
      if (shape.layout.tag_size == 0) return glue.construct(shape.type, 0, lift(glue, shape.cases[0].fields, words));
      return for_tag(glue, glue.get(words[0]), shape,
                     [&](const auto& fields) { return lift(glue, fields, std::span(words).subspan(1)); });
    case Shape::Kind::Flags: {
      NodeList flags;
      while (flags.size() < program_.types.variants(shape.type)[0].fields.size()) {
        const NodeId bit = glue.word(int64_t{1} << flags.size());
        flags.push_back(
            glue.call(Hook::WordToBool, {glue.primitive(Primitive::And, word_type, {glue.get(words[0]), bit})}));
      }
      return glue.construct(shape.type, 0, std::move(flags));
    }
    case Shape::Kind::Imported:
    case Shape::Kind::Exported: return lift_resource(glue, words[0], shape);
  }
  std::unreachable();
}

NodeId CanonicalValues::lift_number(Glue& glue, VariableId word, const Shape& shape) {
  if (shape.type == int_type && shape.number == u64_type) return glue.call(Hook::IntFromUnsigned, {glue.get(word)});
  const NodeId number = from_word(glue, glue.get(word), shape.number);
  return shape.type == shape.number ? number : glue.narrow(glue.widen(number), shape.type);
}

// The host has checked that a string is UTF-8.
NodeId CanonicalValues::lift_bytes(Glue& glue, const Words& words, const Shape& shape) {
  const NodeId size =
      glue.primitive(Primitive::Multiply, word_type, {glue.get(words[1]), glue.word(element_size(shape))});
  const NodeId bytes = glue.call(Hook::TakeFromHost, {glue.get(words[0]), size});
  if (shape.type == string_type) return bytes;
  return boundary_.from_bytes(glue, bytes, boundary_.types_.describe(shape.type, Style::Natural));
}

NodeId CanonicalValues::lift_resource(Glue& glue, VariableId word, const Shape& shape) {
  if (shape.kind == Shape::Kind::Imported) {
    if (!std::ranges::contains(plan_.dropped, shape.resource)) plan_.dropped.push_back(shape.resource);
    const NodeId kind = glue.word(std::ranges::find(plan_.dropped, shape.resource) - plan_.dropped.begin());
    boundary_.has_host_values_ = true;
    boundary_.make_inhabited(shape.type);
    return glue.construct(
        shape.type, 0,
        {glue.call(shape.is_borrowed ? Hook::BorrowResource : Hook::OwnResource, {glue.get(word), kind})});
  }
  // A component is lent its own resource as the representation itself.
  const NodeId place = shape.is_borrowed
                           ? glue.get(word)
                           : glue.widen(built_in(glue, representation_prefix, shape.resource, glue.get(word)));
  const VariableId value = glue.keep(boundary_.unhold(glue, glue.call(Hook::GetHeld, {place}), shape.type));
  if (!shape.is_borrowed) glue.run(built_in(glue, drop_prefix, shape.resource, glue.get(word)));
  return glue.get(value);
}

NodeId CanonicalValues::store_one(Glue& glue, VariableId value, VariableId address, ShapeId id) {
  const Shape& shape = shapes_[id];
  if (shape.kind == Shape::Kind::Cases) {
    return for_variant(glue, value, shape, nil_type, [&](uint32_t tag) {
      if (shape.layout.tag_size > 0) glue.run(glue.call(Hook::StoreNarrow, {glue.get(address), glue.word(tag)}));
      store(glue, shape.cases[tag].fields, fields_of(glue, value, shape.cases[tag]), address,
            shape.layout.tag_size > 0 ? shape.layout.alignment : 0);
      return glue.nil();
    });
  }
  const Words words = lower(glue, {&id, 1}, {glue.get(value)});
  const bool is_number = shape.kind == Shape::Kind::Number;
  const Hook put = is_number && element_size(shape) == 8 ? Hook::StoreWide : Hook::StoreNarrow;
  for (uint32_t index = 0; index < (is_number ? 1 : words.size()); ++index)
    glue.run(glue.call(put, {offset_from(glue, address, 4 * index), glue.get(words[index])}));
  return glue.nil();
}

NodeId CanonicalValues::load_one(Glue& glue, VariableId address, ShapeId id) {
  const Shape& shape = shapes_[id];
  const auto word_at = [&](uint32_t offset, Hook get = Hook::LoadNarrow) {
    return glue.call(get, {offset_from(glue, address, offset)});
  };
  if (shape.kind == Shape::Kind::Number)
    return lift_number(glue, glue.keep(word_at(0, element_size(shape) == 8 ? Hook::LoadWide : Hook::LoadNarrow)),
                       shape);
  if (shape.kind != Shape::Kind::Cases) {
    Words words;
    while (words.size() < word_count(shape)) words.push_back(glue.keep(word_at(4 * words.size())));
    return lift(glue, {&id, 1}, words)[0];
  }
  if (shape.layout.tag_size == 0) return glue.construct(shape.type, 0, load(glue, shape.cases[0].fields, address));
  return for_tag(glue, word_at(0), shape,
                 [&](const auto& fields) { return load(glue, fields, address, shape.layout.alignment); });
}

}  // namespace xo::core
