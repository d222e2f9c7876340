// The values of expressions made only of literals and constants, so that joined strings and bit arrays can be
// static data.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <variant>

#include "check/program.hpp"

namespace xo::core {

struct Bits {
  std::string bytes;
  int64_t size = 0;

  void push_bit(bool bit);
  void push_int(int64_t value, int64_t bit_count, bool little_endian);
  void push_text(std::string_view text, int64_t unit, bool little_endian);
  bool bit(int64_t index) const { return ((bytes[index / 8] >> (7 - index % 8)) & 1) != 0; }
};

// The width of the code units of a text or code point segment.
int64_t code_unit_of(check::SegmentKind kind);

class Literals {
 public:
  using Value = std::variant<std::monostate, int64_t, double, std::string, Bits>;

  Literals(const project::Project& project, const check::Program& checked) : project_(project), checked_(checked) {}

  // Nothing if the expression is not constant, or if evaluating it would fail.
  Value evaluate(project::ModuleId module, ast::ExprId expr);
  // The bits of an Int or Float segment, or of another with a size, if that is constant and not negative.
  std::optional<int64_t> segment_size(project::ModuleId module, const check::SegmentLayout& layout);

 private:
  Value evaluate_constant(check::ConstantId constant);
  Value concatenate(project::ModuleId module, const ast::Operators& operators);
  bool push_segment(project::ModuleId module, ast::SegmentId segment, Bits& bits);

  const project::Project& project_;
  const check::Program& checked_;
  std::unordered_map<check::ConstantId, Value> constants_;
};

}  // namespace xo::core
