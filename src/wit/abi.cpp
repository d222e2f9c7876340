#include "wit/abi.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace xo::wit {
namespace {

Layout scalar_layout(uint32_t size, Flat flat = Flat::I32) {
  return {.size = size, .alignment = size, .flats = {flat}};
}

uint32_t bytes_for_bits(size_t bits) {
  if (bits <= 8) return 1;
  return bits <= 16 ? 2 : 4;
}

// What can hold either.
Flat joined(Flat left, Flat right) {
  const auto is_narrow = [](Flat flat) { return flat == Flat::I32 || flat == Flat::F32; };
  if (left == right) return left;
  return is_narrow(left) && is_narrow(right) ? Flat::I32 : Flat::I64;
}

Layout bounded(Layout layout) {
  layout.size = std::min(aligned(layout.size, layout.alignment), Layout::too_large);
  layout.flats.resize(std::min(layout.flats.size(), most_flat_parameters + 1));
  return layout;
}

}  // namespace

const Layout& Layouts::of(TypeId type) {
  const auto found = known_.find(type);
  return found != known_.end() ? found->second : known_.emplace(type, compute(model_[type])).first->second;
}

Passing Layouts::passing(const Function& function) {
  return {of_fields(function.parameters), of(function.result)};
}

Layout Layouts::compute(const Type& type) {
  switch (type.kind) {
    case Kind::Bool: return {.size = 1, .tag_size = 1, .flats = {Flat::I32}};
    case Kind::S8:
    case Kind::U8: return scalar_layout(1);
    case Kind::S16:
    case Kind::U16: return scalar_layout(2);
    case Kind::S64:
    case Kind::U64: return scalar_layout(8, Flat::I64);
    case Kind::F32: return scalar_layout(4, Flat::F32);
    case Kind::F64: return scalar_layout(8, Flat::F64);
    case Kind::String:
    case Kind::List:
    case Kind::Map: return {.size = 8, .alignment = 4, .flats = {Flat::I32, Flat::I32}, .has_addresses = true};
    case Kind::Flags: return scalar_layout(bytes_for_bits(type.members.size()));
    case Kind::Alias: return of(type.members[0].type);
    case Kind::Tuple:
    case Kind::Record: return of_fields(type.members);
    case Kind::Option: return of_cases(std::array{Member(), type.members[0]});
    case Kind::Result:
    case Kind::Variant:
    case Kind::Enum: return of_cases(type.members);
    default: return scalar_layout(4);
  }
}

Layout Layouts::of_fields(std::span<const Member> fields) {
  Layout whole;
  for (const Member& field : fields) {
    const Layout& part = of(field.type);
    whole.size = std::min(aligned(whole.size, part.alignment) + part.size, Layout::too_large);
    whole.alignment = std::max(whole.alignment, part.alignment);
    whole.flats.append_range(part.flats);
    whole.has_addresses |= part.has_addresses;
  }
  return bounded(std::move(whole));
}

Layout Layouts::of_cases(std::span<const Member> cases) {
  Layout whole = scalar_layout(bytes_for_bits(std::bit_width(cases.size() - 1)));
  whole.tag_size = whole.size;
  uint32_t largest = 0;
  for (const Member& each : cases) {
    const Layout& payload = of(each.type);
    largest = std::max(largest, payload.size);
    whole.alignment = std::max(whole.alignment, payload.alignment);
    whole.has_addresses |= payload.has_addresses;
    for (size_t index = 0; index < payload.flats.size(); ++index) {
      if (index + 1 == whole.flats.size()) whole.flats.push_back(payload.flats[index]);
      whole.flats[index + 1] = joined(whole.flats[index + 1], payload.flats[index]);
    }
  }
  whole.size = whole.alignment + largest;
  return bounded(std::move(whole));
}

}  // namespace xo::wit
