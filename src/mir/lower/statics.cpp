// The count of static data is zero, so it is never taken for unshared.
#include "mir/lower/statics.hpp"

#include <algorithm>
#include <bit>

#include "base/hash.hpp"

namespace xo::mir {
namespace {

constexpr uint32_t header_field_size = 4;

// Every target is little-endian.
void write_number(std::string& bytes, uint32_t offset, uint64_t value, uint32_t size = header_field_size) {
  for (uint32_t index = 0; index < size; ++index) bytes[offset + index] = static_cast<char>(value >> (8 * index));
}

}  // namespace

Statics::Statics(Program& program, const Symbols& symbols)
    : program_(program),
      symbols_(symbols),
      address_(core::address_type_of(program.target)),
      lowered_(program.constants.size()) {
  constexpr size_t fewest_stable_closures = 32;
  if (!program.target.caches_parts) return;
  size_t closures = 0;
  for (const TypeId type : IdRange<TypeId>{program.types.size()}) {
    if (program.types[type].kind != TypeKind::Function) continue;
    for (const core::Variant& closure : program.types.variants(type))
      closures += closure.entry && program.functions[closure.entry].is_live() ? 1 : 0;
  }
  if (closures >= fewest_stable_closures) program.entries.resize(stable_tags_.emplace(closures).size());
}

Value Statics::lower(Value constant) {
  const Constant& source = program_.constants[constant];
  if (core::is_number(source.type)) return constant;
  if (source.is_blank) return program_.constants.number(0, address_);
  Value& known = lowered_[constant.constant()];
  if (known) return known;
  if (source.type == core::buffer_type) return known = add_buffer(symbols_[Symbol(source.value)]);
  if (const auto immediate = program_.layouts.immediate(source.type, static_cast<uint32_t>(source.value)))
    return known = program_.constants.number(*immediate, address_);
  // A list may be too long to recurse along.
  unfilled_.emplace_back(DataId(program_.data.size()), constant);
  return known = add({.kind = "constant", .alignment = program_.target.address_size});
}

Value Statics::add(Data data, int64_t offset) {
  return program_.constants.intern({.type = address_, .value = offset, .data = program_.data.add(std::move(data))});
}

Value Statics::add_buffer(std::string_view bytes) {
  // Its address shows what it is, so nothing reads its header. `load_word` may read on into whatever follows it.
  if (program_.target.has_data_below_heap)
    return add({.kind = "bytes", .bytes = std::string(bytes)}, -int64_t{layout::buffer_header});
  std::string image(layout::buffer_header, '\0');
  write_number(image, layout::capacity, bytes.size());
  write_number(image, layout::used, bytes.size());
  image += bytes;
  image.append(sizeof(uint64_t), '\0');
  return add({.kind = "bytes", .bytes = std::move(image), .alignment = header_field_size});
}

void Statics::finish_data() {
  for (size_t next = 0; next < unfilled_.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows meanwhile.
    const auto [id, constant] = unfilled_[next];
    const Constant& source = program_.constants[constant];
    if (program_.types[source.type].kind == TypeKind::Slots) {
      fill_row(id, source);
    } else {
      fill_cell(id, source);
    }
    std::ranges::sort(program_.data[id].links, {}, &Data::Link::offset);
  }
  unfilled_.clear();
}

void Statics::fill_cell(DataId id, const Constant& source) {
  const auto variant = static_cast<uint32_t>(source.value);
  const CellLayout& fields = cell(source.type, variant);
  program_.data[id].bytes.resize(fields.size);
  if (program_.layouts.has_tag(source.type))
    write_number(program_.data[id].bytes, layout::tag, tag_of(source.type, variant).value_or(0));
  for (size_t slot = 0; slot < source.fields.size(); ++slot) put(id, fields.offsets[slot], source.fields[slot]);
}

void Statics::fill_row(DataId id, const Constant& source) {
  const CellLayout& each = element(source.type);
  std::string& bytes = program_.data[id].bytes;
  bytes.resize(layout::slots_header + (source.value * each.size));
  write_number(bytes, layout::length, source.value);
  write_number(bytes, layout::format, element_format(each));
  for (uint32_t slot = 0; slot < source.fields.size(); ++slot) {
    const auto width = static_cast<uint32_t>(each.offsets.size());
    put(id, layout::slots_header + (slot / width * each.size) + each.offsets[slot % width], source.fields[slot]);
  }
}

void Statics::put(DataId id, uint32_t offset, Value constant) {
  const Value lowered = lower(constant);
  const Constant& number = program_.constants[lowered];
  if (number.data) return program_.data[id].links.push_back({offset, lowered});
  const uint64_t bits = number.type == core::f32_type ? core::single_precision(number.value) : number.value;
  write_number(program_.data[id].bytes, offset, bits, core::format_of(number.type).bits / 8);
}

const CellLayout& Statics::cell(TypeId type, uint32_t variant) {
  const auto [entry, is_new] = cells_.try_emplace(pair_key(type.index, variant));
  if (is_new) entry->second = lay_out_cell(program_.layouts, type, variant, program_.target.address_size);
  return entry->second;
}

const CellLayout& Statics::element(TypeId slots_type) {
  const auto [entry, is_new] = elements_.try_emplace(slots_type);
  if (is_new)
    entry->second =
        lay_out_element(program_.layouts, program_.types[slots_type].arguments[0], program_.target.address_size);
  return entry->second;
}

Value Statics::shape(const CellLayout& cell) {
  Value& known = shapes_[{cell.size, cell.references_start, cell.references_end}];
  if (known) return known;
  std::string record(layout::references_end + header_field_size, '\0');
  write_number(record, layout::cell_size, cell.size);
  write_number(record, layout::references_start, cell.references_start);
  write_number(record, layout::references_end, cell.references_end);
  return known = add({.kind = "shape",
                      .bytes = std::move(record),
                      .alignment = program_.target.address_size,
                      .is_mutable = true});
}

std::optional<uint32_t> Statics::tag_of(TypeId type, uint32_t variant) {
  if (program_.types[type].kind != TypeKind::Function) return variant;
  const FunctionId entry = program_.types.variants(type)[variant].entry;
  if (!entry || !program_.functions[entry].is_live()) return std::nullopt;
  const auto [place, is_new] = entry_places_.try_emplace(entry, program_.entries.size());
  if (!is_new) return place->second;
  unreached_entries_.push_back(entry);
  if (stable_tags_) {
    place->second = stable_tags_->take(without_instance_numbers(program_.functions[entry].info.name));
    program_.entries[place->second] = entry;
  } else {
    program_.entries.push_back(entry);
  }
  return place->second;
}

}  // namespace xo::mir
