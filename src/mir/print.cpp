// Lists MIR as text.
#include <array>
#include <utility>

#include "base/text.hpp"
#include "core/literal_text.hpp"
#include "mir/passes.hpp"

namespace xo::mir {
namespace {

// Of a constant, so that a long list takes one line.
constexpr size_t deepest_shown = 4;

class Printer {
 public:
  Printer(const Context& context, Program& program) : context_(context), program_(program) {}

  std::string run() && {
    // The user's own come first, and the runtime has more globals than fit on a screen.
    for (const bool is_runtime : {false, true}) {
      for (const Function& function : program_.functions) {
        if (function.is_live() && function.info.is_runtime == is_runtime) print_function(function);
      }
    }
    out_ += '\n';
    for (const Global& global : program_.globals) {
      append(out_, global.is_mutable ? "global " : "const ", global.name, ": ", program_.types.show(global.type), " = ",
             show(global.initial), '\n');
    }
    for (const DataId id : program_.data.ids()) print_data(id);
    for (size_t tag = 0; tag < program_.entries.size(); ++tag) {
      if (const FunctionId id = program_.entries[tag])
        append(out_, "entry ", tag, ' ', program_.functions[id].info.name, '\n');
    }
    return std::move(out_);
  }

 private:
  std::string variant_name(TypeId type, int64_t variant) const {
    return program_.types.has_variants(type) ? program_.types.variants(type)[variant].name : std::to_string(variant);
  }

  std::string show(Value value, size_t depth = 0) const {
    if (value.is_local()) return concat('%', value.local().index);
    const Constant& constant = program_.constants[value];
    if (constant.is_blank) return "_";
    if (constant.data)
      return concat('@', constant.data.index, constant.value == 0 ? "" : std::to_string(constant.value));
    if (constant.type == core::buffer_type) return core::show_bytes(context_.symbols[Symbol(constant.value)]);
    if (constant.is_large_int()) return show(constant.fields, depth);
    const bool is_row = program_.types[constant.type].kind == TypeKind::Slots;
    if (!is_row && !program_.types.has_variants(constant.type)) return core::show_number(constant.value, constant.type);
    std::string name = is_row ? "Slots" : variant_name(constant.type, constant.value);
    if (constant.fields.empty()) return name;
    return concat(name, '(', depth < deepest_shown ? show(constant.fields, depth + 1) : "...", ')');
  }

  std::string show(std::span<const Value> values, size_t depth = 0) const {
    return join(values, ", ", [&](Value value) { return show(value, depth); });
  }

  std::string declare(Value value) const { return concat(show(value), ": ", program_.types.show(type_of(value))); }
  std::string declare(const ValueList& values) const {
    return join(values, ", ", [&](Value value) { return declare(value); });
  }
  TypeId type_of(Value value) const { return program_.type_of(*function_, value); }

  void print_data(DataId id) {
    const Data& data = program_.data[id];
    append(out_, data.kind, " @", id.index, " = ", core::show_bytes(data.bytes));
    for (const auto [offset, address] : data.links) append(out_, ", ", show(address), " at ", offset);
    out_ += '\n';
  }

  void print_function(const Function& function) {
    function_ = &function;
    size_t index = 0;
    std::string parameters = join(function.parameters(), ", ", [&](Value parameter) {
      bool is_borrowed =
          !function.borrowed.empty() && function.borrowed[index++] && program_.layouts.is_reference(type_of(parameter));
      return concat(is_borrowed ? "borrowed " : "", declare(parameter));
    });
    append(out_, "\nfn ", function.info.name, '(', parameters, ") -> (",
           join(function.results, ", ", [&](TypeId type) { return program_.types.show(type); }), ')');
    if (function.info.import) {
      return append(out_, " = import ", core::show_bytes(function.info.import->module), ' ',
                    core::show_bytes(function.info.import->name), '\n');
    }
    out_ += '\n';
    for (BlockId id : function.blocks.ids()) {
      const Block& block = function.blocks[id];
      if (id != entry_block)
        append(out_, " b", id.index, block.parameters.empty() ? "" : concat('(', declare(block.parameters), ')'),
               ":\n");
      for (const Instruction& instruction : block.instructions) print_instruction(instruction);
      append(out_, "  ", show(block.terminator), '\n');
    }
  }

  // What follows the name of its operation.
  std::string subject_of(const Instruction& instruction) const {
    const auto variant_of = [&](Value value) { return variant_name(type_of(value), instruction.variant); };
    if (instruction.callee) return program_.functions[instruction.callee].info.name;
    if (instruction.op == Op::Flagged) return std::string(core::name_of(instruction.primitive));
    if (instruction.global) return program_.globals[instruction.global].name;
    if (instruction.variable) return program_.debug.scopes[instruction.variable].name;
    if (instruction.stored) return concat(program_.types.show(instruction.stored), '+', instruction.offset);
    if (instruction.builds()) return variant_of(instruction.results[0]);
    if (instruction.op == Op::Field || instruction.op == Op::Replace)
      return concat(variant_of(instruction.operands[0]), '.', instruction.field);
    return instruction.op == Op::Dismantle ? variant_of(instruction.operands[0]) : "";
  }

  std::string head_of(const Instruction& instruction) const {
    if (instruction.fills_blank && instruction.op == Op::Primitive)
      return std::string(core::name_of(Primitive::SlotsFill));
    if (instruction.op == Op::Primitive) return std::string(core::name_of(instruction.primitive));
    const std::string subject = subject_of(instruction);
    return concat(info_of(instruction.op).name, subject.empty() ? "" : " ", subject);
  }

  void print_instruction(const Instruction& instruction) {
    out_ += "  ";
    if (!instruction.results.empty()) append(out_, declare(instruction.results), " = ");
    size_t count = instruction.operands.size() - (instruction.reuses ? 1 : 0);
    append(out_, instruction.is_tail_call ? "tail " : "", head_of(instruction), '(',
           show(instruction.operands.first(count)), ')');
    if (instruction.reuses) append(out_, " reusing ", show(instruction.operands.back()));
    out_ += '\n';
  }

  std::string show(const Terminator& terminator) const {
    switch (terminator.kind) {
      case Exit::Jump: return concat("jump b", terminator.target.index, '(', show(terminator.operands), ')');
      case Exit::Return: return concat("return(", show(terminator.operands), ')');
      case Exit::Unreachable: return "unreachable";
      case Exit::Switch: break;
    }
    auto show_case = [&](const Case& option) {
      return concat(variant_name(type_of(terminator.operands[0]), option.key), ": b", option.target.index);
    };
    return concat("switch ", show(terminator.operands), " { ", join(terminator.cases, ", ", show_case), ", else b",
                  terminator.target.index, " }");
  }

  const Context& context_;
  Program& program_;
  const Function* function_ = nullptr;
  std::string out_;
};

}  // namespace

std::string print(const Context& context, Program& program) {
  return Printer(context, program).run();
}

}  // namespace xo::mir
