#include "wasm-backend/linear_module.hpp"

#include <utility>

#include "base/bug.hpp"
#include "mir/lower/cell_layout.hpp"
#include "wasm-backend/function_writer.hpp"

namespace xo::wasm {
namespace {

// After the immediates, the record of a failure, and the arguments of a system call.
constexpr uint32_t data_address = 64;
static_assert(data_address >= mir::layout::most_immediates + mir::layout::buffer_header);

class LinearFunction : public FunctionWriter {
 public:
  LinearFunction(LinearModule& module, const mir::Function& function)
      : FunctionWriter(module, function), module_(module) {}

 protected:
  void write_other(const mir::Instruction& instruction) override {
    if (instruction.op != mir::Op::Advance) bug("MIR for linear memory is not lowered");
    const mir::Value steps = instruction.operands[1];
    const int64_t step_size = number_of(instruction.operands[2]);
    take(instruction.operands[0]);
    if (steps.is_constant()) {
      code_.i32(number_of(steps) * step_size);
    } else {
      take_narrowed(steps);
      if (step_size != 1) code_.i32(step_size).op(Opcode::I32Mul);
    }
    code_.op(Opcode::I32Add);
    give(instruction.results);
  }

  void call_closure(const mir::Instruction& call, bool replaces_frame) override {
    Signature signature;
    for (mir::Value operand : call.operands.first(call.operands.size() - 1))
      signature.parameters.push_back(value_type(operand));
    for (mir::Value result : call.results) signature.results.push_back(value_type(result));
    code_.op(replaces_frame ? Opcode::ReturnCallIndirect : Opcode::CallIndirect, module_.indirect_call_type(signature))
        .byte(0);
  }

 private:
  LinearModule& module_;
};

}  // namespace

LinearModule::LinearModule(Context& context, mir::Program& program, const EmitOptions& options)
    : ModuleWriter(context, program, options), addresses_(program.data.size()) {
  module_.data_address = data_address;
}

void LinearModule::write_body(const mir::Function& source, Module::Function& target) {
  LinearFunction(*this, source).write(target);
  target.closures = source.closures_made;
}

bool LinearModule::write_pending() {
  if (!program.entries.empty() && (!module_.table || module_.table->empty())) {
    module_.table.emplace();
    for (const mir::FunctionId entry : program.entries) module_.table->push_back(function(entry));
  }
  const std::vector<mir::DataId> unlinked = std::exchange(unlinked_, {});
  for (const mir::DataId id : unlinked) {
    for (const auto [offset, target] : program.data[id].links) {
      const int64_t address = bits_of(target);
      for (uint32_t index = 0; index < program.target.address_size; ++index)
        module_.data[addresses_[id] - data_address + offset + index] = static_cast<char>(address >> (8 * index));
    }
  }
  return !unlinked.empty();
}

uint32_t LinearModule::finish() {
  return mir::align_up(data_address + static_cast<uint32_t>(module_.data.size()), mir::layout::page_size) +
         mir::layout::runtime_area;
}

void LinearModule::push_constant(Code& code, mir::Value constant) {
  code.constant(value_type(program.constants[constant].type), bits_of(constant));
}

uint32_t LinearModule::indirect_call_type(const Signature& signature) {
  if (!module_.table) module_.table.emplace();
  return module_.signature_index(signature);
}

// Data is placed when it is first asked for.
int64_t LinearModule::bits_of(mir::Value constant) {
  const mir::Constant& source = program.constants[constant];
  if (!source.data) return source.value;
  uint32_t& address = addresses_[source.data];
  if (address == 0) {
    const mir::Data& data = program.data[source.data];
    module_.data.resize(mir::align_up(static_cast<uint32_t>(module_.data.size()), data.alignment));
    address = data_address + static_cast<uint32_t>(module_.data.size());
    module_.data += data.bytes;
    unlinked_.push_back(source.data);
  }
  return address + source.value;
}

}  // namespace xo::wasm
