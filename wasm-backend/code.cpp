#include "wasm-backend/code.hpp"

#include <span>

namespace xo::wasm {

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

Code& Code::text(std::string_view value) {
  number(value.size()).bytes_.append_range(value);
  return *this;
}

Code& Code::nested(const Code& inner) {
  number(inner.bytes_.size()).bytes_.append_range(inner.bytes_);
  return *this;
}

Code& Code::op(Opcode opcode) {
  uint16_t bits = std::to_underlying(opcode);
  if (bits > 0xFF) byte(static_cast<uint8_t>(bits >> 8));
  return byte(static_cast<uint8_t>(bits));
}

Code& Code::constant(ValueType type, int64_t value) {
  if (type == ValueType::I32) return op(Opcode::I32Const).signed_number(static_cast<int32_t>(value));
  if (type == ValueType::I64) return op(Opcode::I64Const).signed_number(value);
  op(Opcode::F64Const);
  for (int shift = 0; shift < 64; shift += 8) byte(static_cast<uint8_t>(value >> shift));
  return *this;
}

Code& Code::call(FunctionRef callee, Opcode opcode) {
  op(opcode);
  calls_.emplace_back(bytes_.size(), callee);
  return *this;
}

Code& Code::link(const Code& code, const Table<FunctionRef, uint32_t>& indices) {
  size_t copied = 0;
  for (auto [place, callee] : code.calls_) {
    bytes_.append_range(std::span(code.bytes_).subspan(copied, place - copied));
    number(indices[callee]);
    copied = place;
  }
  bytes_.append_range(std::span(code.bytes_).subspan(copied));
  return *this;
}

}  // namespace xo::wasm
