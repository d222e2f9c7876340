// What writing a function's code involves wherever values live: locals, structured control flow and arithmetic.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "mir/flow.hpp"
#include "wasm-backend/locals.hpp"
#include "wasm-backend/module.hpp"

namespace xo::wasm {

class FunctionWriter {
 public:
  FunctionWriter(mir::Program& program, const mir::Function& function);
  FunctionWriter(const FunctionWriter&) = delete;
  FunctionWriter& operator=(const FunctionWriter&) = delete;
  virtual ~FunctionWriter() = default;

  // Gives the locals after the parameters, and the body.
  std::pair<std::vector<ValueType>, Code> write();

 protected:
  // Leaves nothing on the stack.
  virtual void write_instruction(const mir::Instruction& instruction) = 0;
  // The bits of a constant.
  virtual int64_t bits_of(mir::Value constant) = 0;
  // Pushes the number that tells the variant of a value.
  virtual void push_tag(mir::Value subject) = 0;
  // Says which number stands for a variant. Nothing if no value has it; `any_other_tag` if all unclaimed numbers do.
  virtual std::optional<int64_t> tag_of(mir::TypeId type, uint32_t variant) = 0;
  virtual FunctionRef overflow_handler() = 0;
  static constexpr int64_t any_other_tag = -1;

  mir::TypeId type_of(mir::Value value) const { return program_.type_of(function_, value); }
  Code& push(mir::Value value);
  Code& push(std::span<const mir::Value> values);
  // Pops the last first.
  void pop(std::span<const mir::Value> results);
  uint32_t local_of(mir::Value value) const { return locals_.indices[value.local()]; }
  // One of the locals that are free for use within an instruction.
  uint32_t scratch(ValueType type, int which = 0);
  // Says whether the instruction was one of arithmetic.
  bool write_arithmetic(const mir::Instruction& instruction);

  mir::Program& program_;
  const mir::Function& function_;
  Code code_;

 private:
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

  // arithmetic.cpp
  void write_checked_sum(const mir::Instruction& instruction);
  void write_checked_product(const mir::Instruction& instruction);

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
