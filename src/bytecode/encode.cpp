// Turns instructions into bytes, with the short and combined forms that give the fewest dispatches.
//
//   Push; Acc 2; Push; Acc 300   =>   PushAcc2   Push   Wide Acc 300
#include <algorithm>
#include <unordered_map>

#include "base/bug.hpp"
#include "bytecode/symbolic.hpp"

namespace xo::bytecode {
namespace {

// The forms that start with each instruction.
const std::vector<Opcode>& forms_from(Opcode first) {
  static const auto table = [] {
    std::array<std::vector<Opcode>, forms.size()> lists;
    for (size_t index = 0; index < forms.size(); ++index)
      lists[std::to_underlying(forms[index].parts.items[0])].push_back(static_cast<Opcode>(index));
    return lists;
  }();
  return table[std::to_underlying(first)];
}

class Encoder {
 public:
  // A far routine is too long for a narrow Target.
  Encoder(std::span<const Instruction> instructions, RoutineId routine, Image& image, bool is_far)
      : instructions_(instructions), routine_(routine), image_(image), code_(image.code), is_far_(is_far) {}

  void run() {
    const std::vector<Opcode> chosen = choose_forms();
    for (size_t index = 0; index < instructions_.size(); index += form_of(chosen[index]).parts.size)
      write(chosen[index], instructions_.subspan(index));
    for (const auto [end, size, block] : targets_) put(end - size, size, labels_.at(block) - end);
  }

 private:
  struct Target {
    size_t end;
    size_t size;
    BlockId block;
  };

  bool is_wide(const Instruction& instruction) const {
    const Word* value = instruction.operands.data();
    for (const Operand operand : form_of(instruction.opcode).operands.all()) {
      if (operand == Operand::Target && is_far_) return true;
      if (!is_signed(operand) && *value >> (8 * size_of(operand, false)) != 0) return true;
      ++value;
    }
    return false;
  }

  bool fits(const Form& form, std::span<const Instruction> rest) const {
    if (form.parts.size > rest.size()) return false;
    for (size_t index = 0; index < form.parts.size; ++index) {
      const Instruction& part = rest[index];
      if (part.opcode != form.parts.items[index] || (index > 0 && part.label) || is_wide(part)) return false;
    }
    return !form.implied || std::cmp_equal(*form.implied, rest[form.parts.size - 1].operands[0]);
  }

  // For each instruction, the form that best starts the rest of the routine from there.
  std::vector<Opcode> choose_forms() const {
    // A form with an implied operand is a little cheaper than any other.
    constexpr size_t dispatch_cost = 16;
    std::vector<Opcode> chosen(instructions_.size());
    std::vector<size_t> costs(instructions_.size() + 1);
    for (size_t index = instructions_.size(); index-- > 0;) {
      chosen[index] = instructions_[index].opcode;
      costs[index] = dispatch_cost + costs[index + 1];
      for (const Opcode candidate : forms_from(instructions_[index].opcode)) {
        const Form& form = form_of(candidate);
        if (!fits(form, instructions_.subspan(index))) continue;
        const size_t cost = dispatch_cost - (form.implied ? 1 : 0) + costs[index + form.parts.size];
        if (cost < costs[index]) std::tie(chosen[index], costs[index]) = std::pair(candidate, cost);
      }
    }
    return chosen;
  }

  void write(Opcode opcode, std::span<const Instruction> rest) {
    const Form& form = form_of(opcode);
    const bool wide = is_wide(rest[0]);
    if (rest[0].label) labels_[rest[0].label] = code_.size();
    if (wide) code_.push_back(std::to_underlying(Opcode::Wide));
    code_.push_back(std::to_underlying(opcode));
    for (size_t index = 0; index < form.parts.size; ++index) {
      const Instruction& part = rest[index];
      const std::span kinds = form_of(part.opcode).operands.all();
      for (size_t place = 0; place < kinds.size(); ++place) {
        if (!form.implies(index, place)) write(kinds[place], part.operands[place], size_of(kinds[place], wide));
      }
      if (part.stack) add_safepoint(part);
    }
  }

  void write(Operand operand, Word value, size_t size) {
    code_.resize(code_.size() + size);
    put(code_.size() - size, size, value);
    if (is_target(operand)) targets_.push_back({code_.size(), size, BlockId(value)});
  }

  void put(size_t at, size_t size, Word value) {
    for (size_t index = 0; index < size; ++index) code_[at + index] = static_cast<uint8_t>(value >> (8 * index));
  }

  void add_safepoint(const Instruction& instruction) {
    std::vector<Safepoint>& safepoints = image_.safepoints;
    if (!safepoints.empty() && safepoints.back().offset == code_.size())
      bug("two safepoints of a combined form coincide");
    safepoints.push_back({static_cast<uint32_t>(code_.size()), instruction.stack, routine_, instruction.line});
  }

  std::span<const Instruction> instructions_;
  RoutineId routine_;
  Image& image_;
  std::vector<uint8_t>& code_;
  bool is_far_;
  std::unordered_map<BlockId, size_t> labels_;
  std::vector<Target> targets_;
};

}  // namespace

void encode(const std::vector<Instruction>& instructions, RoutineId routine, Image& image) {
  const size_t entry = image.code.size();
  const size_t safepoint_count = image.safepoints.size();
  Encoder(instructions, routine, image, false).run();
  if (image.code.size() - entry > INT16_MAX) {
    image.code.resize(entry);
    image.safepoints.resize(safepoint_count);
    Encoder(instructions, routine, image, true).run();
  }
  image.routines[routine].entry = static_cast<uint32_t>(entry);
  image.routines[routine].end = static_cast<uint32_t>(image.code.size());
}

}  // namespace xo::bytecode
