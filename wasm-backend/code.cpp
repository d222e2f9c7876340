#include "wasm-backend/code.hpp"

#include <span>

#include "core/types.hpp"

namespace xo::wasm {
namespace {

constexpr uint8_t nullable_reference = 0x63;

}  // namespace

Code& Code::byte(uint8_t value) {
  bytes_.push_back(value);
  return *this;
}

Code& Code::number(uint64_t value) {
  for (; value >= 0x80; value >>= 7) byte(static_cast<uint8_t>(value | 0x80));
  return byte(static_cast<uint8_t>(value));
}

Code& Code::signed_number(int64_t value) {
  for (; value < -0x40 || value >= 0x40; value >>= 7) byte(static_cast<uint8_t>(value | 0x80));
  return byte(static_cast<uint8_t>(value & 0x7F));
}

Code& Code::type(ValueType type) {
  if (type < ValueType::FirstReference) return byte(static_cast<uint8_t>(type));
  return byte(nullable_reference).signed_number(type_index_of(type));
}

Code& Code::text(std::string_view value) {
  number(value.size()).bytes_.append_range(value);
  return *this;
}

Code& Code::nested(const Code& inner) {
  number(inner.bytes_.size());
  for (Mark mark : inner.marks_) marks_.emplace_back(size() + mark.offset, mark.place);
  bytes_.append_range(inner.bytes_);
  return *this;
}

Code& Code::op(Opcode opcode) {
  if (opcode >= Opcode::Call && opcode <= Opcode::ReturnCallRef && !marks_.empty())
    calls_.push_back(marks_.back().place);
  uint16_t bits = std::to_underlying(opcode);
  if (bits > 0xFF) return byte(static_cast<uint8_t>(bits >> 8)).number(bits & 0xFFU);
  return byte(static_cast<uint8_t>(bits));
}

Code& Code::constant(ValueType type, int64_t value) {
  if (type == ValueType::I32) return op(Opcode::I32Const).signed_number(static_cast<int32_t>(value));
  if (type == ValueType::I64) return op(Opcode::I64Const).signed_number(value);
  if (type == ValueType::ExternRef) return op(Opcode::RefNull).type(type);
  const bool is_single = type == ValueType::F32;
  if (!is_single && type != ValueType::F64) return op(Opcode::RefNull).signed_number(type_index_of(type));
  op(is_single ? Opcode::F32Const : Opcode::F64Const);
  if (is_single) value = core::single_precision(value);
  for (int shift = 0; shift < (is_single ? 32 : 64); shift += 8) byte(static_cast<uint8_t>(value >> shift));
  return *this;
}

Code& Code::refer(Opcode opcode, Entity entity) {
  op(opcode);
  references_.emplace_back(size(), entity, opcode == Opcode::RefFunc);
  return *this;
}

Code& Code::locate(mir::PlaceId place) {
  if (!marks_.empty() && marks_.back().offset == size()) marks_.pop_back();
  if (marks_.empty() || marks_.back().place != place) marks_.emplace_back(size(), place);
  return *this;
}

Code& Code::truncate(size_t end) {
  bytes_.resize(end);
  if (marks_.empty() || marks_.back().offset <= end) return *this;
  const mir::PlaceId place = marks_.back().place;
  marks_.pop_back();
  return locate(place);
}

Code& Code::link(const Code& code, const std::function<uint32_t(Entity)>& index_of) {
  uint32_t copied = 0;
  auto mark = code.marks_.begin();
  auto copy_until = [&](uint32_t end) {
    for (; mark != code.marks_.end() && mark->offset < end; ++mark)
      marks_.emplace_back(size() + mark->offset - copied, mark->place);
    bytes_.append_range(std::span(code.bytes_).subspan(copied, end - copied));
    copied = end;
  };
  for (const Reference& reference : code.references_) {
    copy_until(reference.offset);
    number(index_of(reference.entity));
  }
  copy_until(code.size());
  return *this;
}

}  // namespace xo::wasm
