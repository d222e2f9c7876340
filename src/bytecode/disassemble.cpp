#include <algorithm>

#include "base/text.hpp"
#include "bytecode/image.hpp"
#include "bytecode/operands.hpp"
#include "bytecode/system_calls.hpp"

namespace xo::bytecode {
namespace {

constexpr size_t offset_width = 6;
// In the order of Ending.
constexpr std::array<std::string_view, 11> endings{
    "returned",    "exited",  "failed",        "stack-overflow",  "out-of-memory",   "out-of-steps",
    "interrupted", "trapped", "needed-itself", "used-the-system", "used-a-variable",
};

// `end` is the offset after it in its routine.
std::string show(const Image& image, Operand operand, Word value, Word end) {
  if (is_target(operand)) return concat("-> ", end + value);
  if (operand == Operand::Routine) return image.routines[RoutineId(value)].name;
  if (operand == Operand::Import) return std::string(system_call_names[value]);
  if (operand == Operand::Reason) return std::string(endings[value]);
  return concat(static_cast<int64_t>(value));
}

void show_instruction(const Image& image, const uint8_t* entry, const uint8_t*& code, std::string& out) {
  const std::string offset = concat(code - entry);
  append(out, std::string(offset_width - std::min(offset_width, offset.size()), ' '), offset, "  ");
  const bool is_wide = *code == std::to_underlying(Opcode::Wide);
  if (is_wide) append(out, forms[*code++].name, ' ');
  const Form& form = forms[*code++];
  out += form.name;
  std::string_view separator = " ";
  for (size_t part = 0; part < form.parts.size; ++part) {
    for (size_t place = 0; const Operand operand : form_of(form.parts.items[part]).operands.all()) {
      if (form.implies(part, place++)) continue;
      const Word value = read_operand(code, operand, is_wide);
      append(out, std::exchange(separator, ", "), show(image, operand, value, code - entry));
    }
  }
  out += '\n';
}

}  // namespace

std::string disassemble(const Image& image) {
  return join(image.routines, "\n", [&](const Routine& routine) {
    std::string out = concat(routine.name, ":\n");
    const uint8_t* entry = image.code.data() + routine.entry;
    for (const uint8_t* code = entry; code < image.code.data() + routine.end;)
      show_instruction(image, entry, code, out);
    return out;
  });
}

}  // namespace xo::bytecode
