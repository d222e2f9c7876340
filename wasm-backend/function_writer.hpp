// What writing a function's code involves wherever values live: locals, structured control flow, calls, arithmetic
// and raw memory.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "mir/flow.hpp"
#include "wasm-backend/locals.hpp"
#include "wasm-backend/module_writer.hpp"

namespace xo::wasm {

class FunctionWriter {
 public:
  FunctionWriter(ModuleWriter& writer, const mir::Function& function);
  FunctionWriter(const FunctionWriter&) = delete;
  FunctionWriter& operator=(const FunctionWriter&) = delete;
  virtual ~FunctionWriter() = default;

  // Fills in the locals and the body.
  void write(Module::Function& target);

 protected:
  // These two leave nothing on the stack. The first gets the primitives on buffers and slots.
  virtual void write_primitive(const mir::Instruction& instruction) = 0;
  virtual void write_cell_operation(const mir::Instruction& instruction) = 0;
  // The closure and its arguments are on the stack.
  virtual void call_closure(const mir::Instruction& apply, bool replaces_frame) = 0;
  // Pushes the number that tells the variant of a value.
  virtual void push_tag(mir::Value subject) = 0;
  // Says which number stands for a variant. Nothing if no value has it; `any_other_tag` if all unclaimed numbers do.
  virtual std::optional<int64_t> tag_of(mir::TypeId type, uint32_t variant) = 0;
  static constexpr int64_t any_other_tag = -1;

  mir::TypeId type_of(mir::Value value) const { return program_.type_of(function_, value); }
  ValueType value_type(mir::Value value) { return writer_.value_type(type_of(value)); }
  int64_t number_of(mir::Value constant) const { return program_.constants[constant].value; }
  Code& push(mir::Value value);
  Code& push(std::span<const mir::Value> values);
  // Pushes an Int as an i32.
  Code& push_narrowed(mir::Value number);
  // Pops the last first.
  void pop(std::span<const mir::Value> results);
  uint32_t local_of(mir::Value value) const { return locals_.indices[value.local()]; }
  uint32_t add_local(ValueType type);
  // One of the locals that are free for use within an instruction.
  uint32_t scratch(ValueType type, int which = 0);

  mir::Program& program_;
  const mir::Function& function_;
  // See Emitted::has_huge_function.
  const bool is_huge_;
  Code code_;

 private:
  void write_instruction(const mir::Instruction& instruction);
  void write_call(const mir::Instruction& call);

  // control_flow.cpp
  struct Step {
    enum class Kind : uint8_t { Write, Enter, Close } kind;
    mir::BlockId block;
  };
  void place_followers();
  void write_blocks();
  void open_followers(const std::vector<mir::BlockId>& followers);
  void write_block(mir::BlockId id);
  void write_jump(const mir::Terminator& jump);
  void write_switch(const mir::Terminator& branch);
  void write_choice(const mir::Case& option, mir::BlockId otherwise, ValueType type);
  void write_search(uint32_t key, ValueType type, std::span<const mir::Case> cases, mir::BlockId otherwise);
  std::vector<mir::Case> numbered_cases(const mir::Terminator& branch, mir::BlockId& otherwise);
  void enter(mir::BlockId target);
  std::optional<uint32_t> label_of(mir::BlockId target) const;

  // arithmetic.cpp and raw_memory.cpp. The first two say whether the instruction was theirs.
  bool write_arithmetic(const mir::Instruction& instruction);
  bool write_raw_memory(const mir::Instruction& instruction);
  void write_checked_sum(const mir::Instruction& instruction);
  void write_checked_product(const mir::Instruction& instruction);

  ModuleWriter& writer_;
  mir::Flow flow_;
  // Blocks that are reached by a branch out of a `block`, by the block whose code that `block` encloses.
  Table<mir::BlockId, std::vector<mir::BlockId>> followers_;
  // The same for the exits of a loop, by its header.
  Table<mir::BlockId, std::vector<mir::BlockId>> loop_followers_;
  // While a branch can reach a block: how many constructs are around its label.
  Table<mir::BlockId, std::optional<uint32_t>> label_depths_;
  uint32_t depth_ = 0;
  std::vector<Step> steps_;

  Locals locals_;
  std::map<std::pair<ValueType, int>, uint32_t> scratch_locals_;
};

}  // namespace xo::wasm
