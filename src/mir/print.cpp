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
    for (const Global& global : program_.globals) {
      append(out_, global.is_mutable ? "global " : "const ", global.name, ": ", program_.types.show(global.type), " = ",
             show(global.initial), '\n');
    }
    for (const Function& function : program_.functions) {
      if (function.is_live()) print_function(function);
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
    if (constant.type == core::buffer_type) return core::show_bytes(context_.symbols[Symbol(constant.value)]);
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

  std::string head_of(const Instruction& instruction) const {
    auto subject_variant = [&] { return variant_name(type_of(instruction.operands[0]), instruction.variant); };
    switch (instruction.op) {
      case Op::Primitive:
        if (instruction.is_marker()) return "name " + program_.debug.scopes[ScopeId(instruction.variant)].name;
        return std::string(core::name_of(instruction.primitive()));
      case Op::Call: return "call " + program_.functions[instruction.function()].info.name;
      case Op::Apply: return "apply";
      case Op::Global: return "get " + program_.globals[instruction.global()].name;
      case Op::SetGlobal: return "set " + program_.globals[instruction.global()].name;
      case Op::Construct: return "construct " + variant_name(type_of(instruction.results[0]), instruction.variant);
      case Op::OpenCell: return "open " + variant_name(type_of(instruction.results[0]), instruction.variant);
      case Op::Field: return concat("field ", subject_variant(), '.', instruction.target);
      case Op::Fill: return "fill";
      case Op::Retain: return "retain";
      case Op::Release: return "release";
      case Op::Dismantle: return "dismantle " + subject_variant();
      case Op::Discard: return "discard";
    }
    std::unreachable();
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
