// What writing a function's code involves wherever values live: locals, structured control flow, calls, arithmetic
// and raw memory.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "mir/analysis/flow.hpp"
#include "wasm-backend/elementwise.hpp"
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
  // An instruction that only one kind of module has. It leaves nothing on the stack.
  virtual void write_other(const mir::Instruction& instruction) = 0;
  // The operands are on the stack.
  virtual void call_closure(const mir::Instruction& call, bool replaces_frame) = 0;
  // For a switch that is on a cell: the one that is on the number which `push_key` gives.
  virtual mir::Terminator number_cases(const mir::Terminator& branch) { return branch; }
  virtual void push_key(mir::Value subject) { take(subject); }

  mir::TypeId type_of(mir::Value value) const { return program_.type_of(function_, value); }
  ValueType value_type(mir::Value value) { return writer_.value_type(type_of(value)); }
  int64_t number_of(mir::Value constant) const { return program_.constants[constant].value; }
  Code& push(mir::Value value);
  Code& push(std::span<const mir::Value> values);
  // Pushes a Word as an i32.
  Code& push_narrowed(mir::Value number);
  // As those, for an operand that is pushed only once. If it is what `give` has just stored, and has no other use, it
  // stays on the stack instead.
  Code& take(mir::Value value);
  Code& take(std::span<const mir::Value> values);
  Code& take_narrowed(mir::Value number);
  void give(std::span<const mir::Value> results);
  // Pops the last first.
  void pop(std::span<const mir::Value> results);
  bool is_used(mir::Value local) const { return use_counts_[local.local()] > 0; }
  uint32_t local_of(mir::Value value) const { return locals_.indices[value.local()]; }
  uint32_t add_local(ValueType type);
  // One of the locals that are free for use within an instruction.
  uint32_t scratch(ValueType type, int which = 0);

  mir::Program& program_;
  const mir::Function& function_;
  Code code_;

 private:
  void write_instruction(const mir::Instruction& instruction);
  void write_call(const mir::Instruction& call);

  // control_flow.cpp
  struct Step {
    enum class Kind : uint8_t { Write, Enter, Close, CloseLoop } kind;
    mir::BlockId block;
  };
  void place_followers();
  void write_blocks();
  void open_followers(const std::vector<mir::BlockId>& followers);
  void write_block(mir::BlockId id);
  void write_jump(const mir::Terminator& jump);
  void write_switch(const mir::Terminator& source);
  void write_choice(mir::Value subject, const mir::Case& option, mir::BlockId otherwise, ValueType type);
  void write_search(uint32_t key, ValueType type, std::span<const mir::Case> cases, mir::BlockId otherwise);
  void enter(mir::BlockId target);
  std::optional<uint32_t> label_of(mir::BlockId target) const;

  // arithmetic.cpp and raw_memory.cpp. The first two say whether the primitive was theirs.
  bool write_arithmetic(const mir::Instruction& instruction);
  bool write_raw_memory(const mir::Instruction& instruction);
  void write_load(const mir::Instruction& load);
  void write_store(const mir::Instruction& store);
  void write_checked_sum(const mir::Instruction& instruction);
  void write_checked_product(const mir::Instruction& instruction);

  // vector_loops.cpp
  void write_vector_loop(const ElementwiseLoop& loop);
  void write_last_start(const ElementwiseLoop& loop, uint32_t last);
  void write_overlap_checks(const ElementwiseLoop& loop);
  void write_splat(mir::Value value, int64_t lane_size);

  ModuleWriter& writer_;
  mir::Flow flow_;
  mir::Loops loops_;
  // Blocks that are reached by a branch out of a `block`, by the block whose code that `block` encloses.
  Table<mir::BlockId, std::vector<mir::BlockId>> followers_;
  // The same for the exits of a loop, by its header.
  Table<mir::BlockId, std::vector<mir::BlockId>> loop_followers_;
  // While a branch can reach a block: how many constructs are around its label.
  Table<mir::BlockId, std::optional<uint32_t>> label_depths_;
  uint32_t depth_ = 0;
  std::vector<Step> steps_;

  Locals locals_;
  Table<mir::LocalId, uint32_t> use_counts_;
  // The results of comparisons, which are 0 or 1.
  Table<mir::LocalId, bool> is_truth_;
  // What `give` stored last, and the size of the code before and after that.
  struct {
    mir::Value value;
    size_t start = 0;
    size_t end = 0;
  } given_;
  std::map<std::pair<ValueType, int>, uint32_t> scratch_locals_;
};

}  // namespace xo::wasm
