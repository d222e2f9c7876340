// Writes a function of lowered MIR. A block is a label, and its parameters are variables that each jump assigns.
#include <algorithm>

#include "base/bug.hpp"
#include "source-backend/c/unit.hpp"

namespace xo::source::c {
namespace {

using core::Primitive;
using mir::Op;

// `a` and `b` are the operands. Capitals take their type's sign.
std::string_view pattern_of(Primitive primitive) {
  using enum Primitive;
  switch (primitive) {
    case Add:
    case FloatAdd: return "$a + $b";
    case Subtract:
    case FloatSubtract: return "$a - $b";
    case Multiply:
    case FloatMultiply: return "$a * $b";
    case UnsignedMultiplyHigh: return "xo_multiply_high($a, $b)";
    case Quotient: return "$A / $B";
    case Remainder: return "$A % $B";
    case UnsignedQuotient:
    case FloatDivide: return "$a / $b";
    case UnsignedRemainder: return "$a % $b";
    case And: return "$a & $b";
    case Or: return "$a | $b";
    case Xor: return "$a ^ $b";
    case ShiftLeft: return "$a << ($b & 63)";
    case ShiftRight: return "(int64_t)$a >> ($b & 63)";
    case UnsignedShiftRight: return "$a >> ($b & 63)";
    case RotateLeft: return "xo_rotate_left($a, $b)";
    case LeadingZeros: return "xo_leading_zeros($a)";
    case TrailingZeros: return "xo_trailing_zeros($a)";
    case CountOnes: return "__builtin_popcountll($a)";
    case Less:
    case FloatLess: return "$A < $B";
    case LessEqual:
    case FloatLessEqual: return "$A <= $B";
    case Greater:
    case FloatGreater: return "$A > $B";
    case GreaterEqual:
    case FloatGreaterEqual: return "$A >= $B";
    case UnsignedLess: return "$a < $b";
    case Identical: return "$a == $b";
    case Not: return "$a == 0";
    case BoolToWord:
    case Narrow:
    case Widen: return "$A";
    case FloatNegate: return "-$a";
    case FloatAbsolute: return "__builtin_fabs($a)";
    case SquareRoot: return "xo_square_root($a)";
    case Floor: return "xo_floor($a)";
    case Ceiling: return "-xo_floor(-$a)";
    case Truncate: return "xo_truncate($a)";
    case IntToFloat: return "(double)(int64_t)$a";
    case FloatToInt: return "xo_float_to_int($a)";
    case FloatToBits: return "xo_float_to_bits($a)";
    case FloatFromBits: return "xo_float_from_bits($a)";
    case MemoryCopy: return "memmove(XO_POINTER($a), XO_POINTER($b), $c)";
    case MemoryFill: return "memset(XO_POINTER($a), (int)$b, $c)";
    case HeapStart: return "xo_heap_start";
    case Trap: return "__builtin_trap()";
    default: bug(concat("C has no primitive ", core::name_of(primitive)));
  }
}

class BodyWriter {
 public:
  BodyWriter(Unit& unit, mir::FunctionId id, Writer& out)
      : unit_(unit), id_(id), function_(unit.program.functions[id]), out_(out) {}

  void write() {
    std::vector<std::string> parameters;
    for (const mir::Value parameter : function_.parameters()) parameters.push_back(declared(parameter));
    if (unit_.counts_depth(id_)) parameters.emplace_back("int depth");
    out_.open("static ", unit_.result_type(unit_.signature_of(function_)), ' ', unit_.functions[id_], '(',
              parameters.empty() ? "void" : comma_separated(parameters), ") {");
    for (const mir::BlockId id : function_.blocks.ids_from(1)) {
      const mir::ValueList& variables = function_.blocks[id].parameters;
      if (!variables.empty()) out_.line(join(variables, " ", [&](mir::Value each) { return declared(each) + ';'; }));
    }
    for (const mir::BlockId id : function_.blocks.ids()) {
      if (id != mir::entry_block) out_.reopen('b', id.index, ":;");
      next_ = mir::BlockId(id.index + 1);
      write_block(function_.blocks[id]);
    }
    out_.close("}");
  }

 private:
  mir::TypeId type_of(mir::Value value) const { return unit_.program.type_of(function_, value); }
  std::string get(mir::Value value) const {
    return value.is_local() ? concat('v', value.local().index) : unit_.constant(value);
  }
  std::string declared(mir::Value local) const { return concat(type_name(type_of(local)), ' ', get(local)); }
  void define(mir::Value local, const auto&... value) { out_.line(declared(local), " = ", value..., ';'); }

  std::string with_sign(mir::Value value) const {
    const NumberFormat& format = core::format_of(type_of(value));
    return format.is_signed && !format.is_float ? concat("(int", format.bits, "_t)", get(value)) : get(value);
  }

  std::string place_of(const mir::Instruction& access) const {
    return access.offset == 0 ? get(access.operands[0]) : concat(get(access.operands[0]), " + ", access.offset);
  }

  void write_block(const mir::Block& block) {
    for (const mir::Instruction& instruction : block.instructions) {
      if (instruction.is_tail_call) return write_tail_call(instruction);
      write_instruction(instruction);
    }
    const mir::Terminator& exit = block.terminator;
    switch (exit.kind) {
      case mir::Exit::Jump: return write_jump(exit);
      case mir::Exit::Switch: return write_switch(exit);
      case mir::Exit::Unreachable: return out_.line("__builtin_unreachable();");
      case mir::Exit::Return: break;
    }
    const std::string results = comma_separated(exit.operands, [&](mir::Value each) { return get(each); });
    if (exit.operands.size() < 2) return out_.line(results.empty() ? "return" : "return ", results, ';');
    out_.line("return (", unit_.result_type(unit_.signature_of(function_)), "){", results, "};");
  }

  void write_instruction(const mir::Instruction& instruction) {
    const mir::ValueList& operands = instruction.operands;
    switch (instruction.op) {
      case Op::Name:
      case Op::NameIfLive: return;
      case Op::Primitive:
      case Op::Flagged: return write_primitive(instruction);
      case Op::Call:
      case Op::CallEntry: return write_call(instruction);
      case Op::Global: return define(instruction.results[0], unit_.globals[instruction.global]);
      case Op::SetGlobal: return out_.line(unit_.globals[instruction.global], " = ", get(operands[0]), ';');
      case Op::Load:
        return define(instruction.results[0], "xo_load_", type_name(instruction.stored), '(', place_of(instruction),
                      ')');
      case Op::Store:
        return out_.line("xo_store_", type_name(instruction.stored), '(', place_of(instruction), ", (",
                         type_name(instruction.stored), ')', get(operands[1]), ");");
      case Op::Advance:
        return define(instruction.results[0], get(operands[0]), " + (uint64_t)", with_sign(operands[1]), " * ",
                      get(operands[2]));
      default: bug("MIR for C is not lowered");
    }
  }

  void write_primitive(const mir::Instruction& instruction) {
    if (instruction.primitive >= Primitive::CheckedAdd && instruction.primitive <= Primitive::CheckedMultiply)
      return write_checked(instruction);
    const std::string text = expand(pattern_of(instruction.primitive), [&](char which) {
      return which >= 'a' ? get(instruction.operands[which - 'a']) : with_sign(instruction.operands[which - 'A']);
    });
    if (instruction.results.empty()) return out_.line(text, ';');
    const mir::Value result = instruction.results[0];
    const bool converts = instruction.is(Primitive::Narrow) || instruction.is(Primitive::Widen);
    converts ? define(result, '(', type_name(type_of(result)), ')', text) : define(result, text);
  }

  void write_checked(const mir::Instruction& instruction) {
    const std::string result = get(instruction.results[0]);
    const std::string overflows =
        concat("XO_RARELY(xo_", core::name_of(instruction.primitive), '(', get(instruction.operands[0]), ", ",
               get(instruction.operands[1]), ", &", result, "))");
    out_.line(declared(instruction.results[0]), ';');
    if (instruction.op == Op::Flagged) return define(instruction.results[1], overflows);
    const mir::FunctionId hook = unit_.program.hooks[core::Hook::Overflow];
    out_.line("if (", overflows, ") { ",
              unit_.call(unit_.functions[hook], unit_.signature_of(unit_.program.functions[hook]),
                         unit_.counts_depth(hook), {get(instruction.operands[2])}),
              "; __builtin_unreachable(); }");
  }

  struct Call {
    Signature signature;
    bool has_depth;
    std::string callee;
    std::vector<std::string> arguments;
  };

  Call describe(const mir::Instruction& call) const {
    Call made{unit_.signature_of(function_, call)};
    for (const mir::Value operand : call.operands) made.arguments.push_back(get(operand));
    if (call.op == Op::Call) {
      made.has_depth = unit_.counts_depth(call.callee);
      made.callee = unit_.functions[call.callee];
      return made;
    }
    made.has_depth = unit_.counts_depth(made.signature);
    made.callee = concat("((", unit_.function_type(made.signature, "(*)", made.has_depth), ")xo_entries[",
                         made.arguments.back(), "])");
    made.arguments.pop_back();
    return made;
  }

  void write_call(const mir::Instruction& call) {
    const auto [signature, has_depth, callee, arguments] = describe(call);
    const std::string text = unit_.call(callee, signature, has_depth, arguments);
    if (call.results.empty()) return out_.line(text, ';');
    if (call.results.size() == 1) return define(call.results[0], text);
    const std::string all = concat('r', call.results[0].local().index);
    out_.line(unit_.result_type(signature), ' ', all, " = ", text, ';');
    for (size_t index = 0; index < call.results.size(); ++index) define(call.results[index], all, "._", index);
  }

  void write_tail_call(const mir::Instruction& call) {
    const auto [signature, has_depth, callee, arguments] = describe(call);
    const std::string passed = join(arguments, "", [](const std::string& each) { return each + ", "; });
    const std::string deferred =
        concat(unit_.deferral(signature), '(', callee, arguments.empty() ? "" : ", ", comma_separated(arguments), ')');
    const std::string either = concat("XO_IS_DEEP(depth) ? ", deferred, " : ", callee, '(', passed, "depth + 1)");
    signature.results.empty() ? out_.line(either, ";\nreturn;") : out_.line("return ", either, ';');
  }

  void go_to(mir::BlockId target) {
    if (target != next_) out_.line("goto b", target.index, ';');
  }

  void write_jump(const mir::Terminator& jump) {
    const mir::ValueList& parameters = function_.blocks[jump.target].parameters;
    std::string copies;
    std::string assignments;
    for (size_t index = 0; index < parameters.size(); ++index) {
      const mir::Value argument = jump.operands[index];
      if (argument == parameters[index]) continue;
      std::string value = get(argument);
      if (std::ranges::contains(parameters.first(index), argument)) {
        append(copies, type_name(type_of(argument)), " t", index, " = ", value, "; ");
        value = concat('t', index);
      }
      append(assignments, assignments.empty() ? "" : " ", get(parameters[index]), " = ", value, ';');
    }
    if (!assignments.empty()) copies.empty() ? out_.line(assignments) : out_.line("{ ", copies, assignments, " }");
    go_to(jump.target);
  }

  void write_switch(const mir::Terminator& branch) {
    const std::string subject = get(branch.operands[0]);
    const uint32_t spare_bits = 64 - core::format_of(type_of(branch.operands[0])).bits;
    const auto key_of = [&](const mir::Case& option) {
      return concat(static_cast<uint64_t>(option.key) << spare_bits >> spare_bits, 'u');
    };
    if (branch.cases.size() != 1) {
      out_.open("switch (", subject, ") {");
      for (const mir::Case& option : branch.cases)
        out_.line("case ", key_of(option), ": goto b", option.target.index, ';');
      out_.line("default: goto b", branch.target.index, ';');
      return out_.close("}");
    }
    mir::BlockId taken = branch.cases[0].target;
    mir::BlockId other = branch.target;
    const bool is_reversed = function_.blocks[other].is_cold || (taken == next_ && !function_.blocks[taken].is_cold);
    if (is_reversed) std::swap(taken, other);
    const std::string test = concat(subject, is_reversed ? " != " : " == ", key_of(branch.cases[0]));
    const bool is_rare = function_.blocks[taken].is_cold && !function_.blocks[other].is_cold;
    out_.line("if (", is_rare ? concat("XO_RARELY(", test, ')') : test, ") goto b", taken.index, ';');
    go_to(other);
  }

  Unit& unit_;
  mir::FunctionId id_;
  const mir::Function& function_;
  Writer& out_;
  mir::BlockId next_;
};

}  // namespace

void write_function(Unit& unit, mir::FunctionId id, Writer& out) {
  BodyWriter(unit, id, out).write();
}

}  // namespace xo::source::c
