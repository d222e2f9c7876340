// Turns a reducible graph into `block`, `loop` and `if`, by walking the dominator tree.
//
//   b0: switch c { 1: b1, else b2 }        block
//   b1: jump b3    b2: jump b3      =>       b0; if (b1; br 1) end; b2; br 0
//   b3: ...                                end; b3
//
// A block with one way in is written where it is jumped to. Any other follows a `block` around its dominator's code.
// The exits of a loop follow the whole loop, so that the loop holds nothing else. Code falls off the end of a
// construct only into its follower, so an `if` needs no `else`, and a long function does not nest.
#include <algorithm>

#include "wasm-backend/function_writer.hpp"

namespace xo::wasm {
namespace {

using mir::BlockId;
using mir::Case;

constexpr size_t fewest_cases_for_table = 4;
constexpr uint64_t most_entries_per_case = 6;
// Engines refuse a table of more than about 65,000 entries.
constexpr uint64_t largest_table = 60000;

}  // namespace

void FunctionWriter::place_followers() {
  for (BlockId id(1); id.index < function_.blocks.size(); ++id.index) {
    BlockId above = flow_.dominator(id);
    BlockId left_loop;
    for (BlockId loop = loops_.innermost(above); loop && !loops_.contains(loop, id); loop = loops_.parent(loop))
      left_loop = loop;
    const mir::BlockList& sources = flow_.predecessors(id);
    bool is_meeting = sources.size() > 1 && sources[1] < id;
    if (left_loop) {
      loop_followers_[left_loop].push_back(id);
    } else if (is_meeting || function_.blocks[above].terminator.cases.size() > 1) {
      followers_[above].push_back(id);
    }
  }
}

void FunctionWriter::write_blocks() {
  for (steps_.push_back({Step::Kind::Write, mir::entry_block}); !steps_.empty();) {
    auto [kind, block] = steps_.back();
    steps_.pop_back();
    if (kind == Step::Kind::Write) write_block(block);
    if (kind == Step::Kind::Enter) enter(block);
    if (kind == Step::Kind::Close || kind == Step::Kind::CloseLoop) {
      code_.end();
      --depth_;
      if (block) label_depths_[block].reset();
    }
  }
  if (function_.blocks.size() > 1) code_.op(Opcode::Unreachable);
}

void FunctionWriter::open_followers(const std::vector<BlockId>& followers) {
  for (size_t index = followers.size(); index-- > 0;) {
    code_.open(Opcode::Block);
    label_depths_[followers[index]] = depth_++;
    steps_.push_back({Step::Kind::Write, followers[index]});
    steps_.push_back({Step::Kind::Close, followers[index]});
  }
}

void FunctionWriter::write_block(BlockId id) {
  if (flow_.is_loop_header(id)) {
    if (writer_.options.vectorises && !function_.info.favours_size && !function_.blocks[id].is_cold) {
      if (const auto loop = as_elementwise(program_, function_, loops_, id)) write_vector_loop(*loop);
    }
    open_followers(loop_followers_[id]);
    code_.open(Opcode::Loop);
    label_depths_[id] = depth_++;
    steps_.push_back({Step::Kind::CloseLoop, id});
  }
  open_followers(followers_[id]);

  const mir::Block& block = function_.blocks[id];
  for (const mir::Instruction& instruction : block.instructions) {
    write_instruction(instruction);
    if (instruction.is_tail_call) return;
  }
  if (block.terminator.place) code_.locate(block.terminator.place);
  switch (block.terminator.kind) {
    case mir::Exit::Jump: return write_jump(block.terminator);
    case mir::Exit::Switch: return write_switch(block.terminator);
    case mir::Exit::Return: take(block.terminator.operands).op(Opcode::Return); return;
    case mir::Exit::Unreachable: code_.op(Opcode::Unreachable); return;
  }
}

std::optional<uint32_t> FunctionWriter::label_of(BlockId target) const {
  return label_depths_[target].transform([&](uint32_t depth) { return depth_ - 1 - depth; });
}

void FunctionWriter::enter(BlockId target) {
  if (!steps_.empty() && steps_.back().kind == Step::Kind::Close && steps_.back().block == target) return;
  if (std::optional<uint32_t> label = label_of(target)) {
    code_.op(Opcode::Br, *label);
  } else {
    steps_.push_back({Step::Kind::Write, target});
  }
}

// All arguments are pushed before any parameter is set, because they may be each other.
void FunctionWriter::write_jump(const mir::Terminator& jump) {
  const mir::ValueList& parameters = function_.blocks[jump.target].parameters;
  mir::ValueList changed;
  for (size_t index = 0; index < parameters.size(); ++index) {
    if (jump.operands[index].is_local() && local_of(jump.operands[index]) == local_of(parameters[index])) continue;
    take(jump.operands[index]);
    changed.push_back(parameters[index]);
  }
  pop(changed);
  enter(jump.target);
}

void FunctionWriter::write_switch(const mir::Terminator& source) {
  const mir::Value subject = source.operands[0];
  const ValueType type = core::is_number(type_of(subject)) ? value_type(subject) : ValueType::I32;
  const mir::Terminator branch = number_cases(source);
  const std::vector<Case>& cases = branch.cases;
  const BlockId otherwise = branch.target;
  if (cases.empty()) return enter(otherwise);
  push_key(subject);
  if (cases.size() == 1) return write_choice(subject, cases[0], otherwise, type);

  uint32_t key = scratch(type);
  code_.set(key);
  // One variant can stand for several immediates, whose common target has no label yet.
  BlockId unlabelled = label_of(cases[0].target) ? BlockId() : cases[0].target;
  for (BlockId target : {otherwise, unlabelled}) {
    if (target && !label_of(target)) open_followers({target});
  }
  write_search(key, type, cases, otherwise);
}

// The key is on the stack.
void FunctionWriter::write_choice(mir::Value subject, const Case& option, BlockId otherwise, ValueType type) {
  // Where to go if what is on the stack is not zero, and if it is.
  BlockId inside = option.target;
  BlockId after = otherwise;
  if (type == ValueType::I32 && option.key == 0) {
    std::swap(inside, after);
  } else if (option.key != int64_t{core::true_variant} || !subject.is_local() || !is_truth_[subject.local()]) {
    code_.constant(type, option.key).op(type == ValueType::I32 ? Opcode::I32Eq : Opcode::I64Eq);
  }
  // The side with less code goes inside the `if`.
  auto weight = [&](BlockId target) { return label_of(target) ? 0 : flow_.dominated_count(target); };
  if (weight(after) < weight(inside) || (weight(after) == weight(inside) && inside != option.target)) {
    std::swap(inside, after);
    code_.op(Opcode::I32Eqz);
  }
  steps_.push_back({Step::Kind::Enter, after});
  if (std::optional<uint32_t> label = label_of(inside)) {
    code_.op(Opcode::BrIf, *label);
    return;
  }
  code_.open(Opcode::If);
  ++depth_;
  steps_.push_back({Step::Kind::Close, {}});
  steps_.push_back({Step::Kind::Write, inside});
}

// A binary search down to runs that are short, or dense enough for a table. Every target has a label.
void FunctionWriter::write_search(uint32_t key, ValueType type, std::span<const Case> cases, BlockId otherwise) {
  bool is_wide = type == ValueType::I64;
  auto label = [&](BlockId target) { return label_of(target).value_or(0); };
  if (cases.size() < fewest_cases_for_table) {
    for (const Case& option : cases) {
      code_.get(key)
          .constant(type, option.key)
          .op(is_wide ? Opcode::I64Eq : Opcode::I32Eq)
          .op(Opcode::BrIf, label(option.target));
    }
    code_.op(Opcode::Br, label(otherwise));
    return;
  }
  int64_t lowest = cases.front().key;
  uint64_t last_entry = static_cast<uint64_t>(cases.back().key) - static_cast<uint64_t>(lowest);
  if (last_entry >= std::min(most_entries_per_case * cases.size(), largest_table)) {
    size_t half = cases.size() / 2;
    code_.get(key).constant(type, cases[half].key).op(is_wide ? Opcode::I64LtS : Opcode::I32LtU).open(Opcode::If);
    ++depth_;
    write_search(key, type, cases.first(half), otherwise);
    --depth_;
    code_.end();
    return write_search(key, type, cases.subspan(half), otherwise);
  }
  code_.get(key).constant(type, lowest).op(is_wide ? Opcode::I64Sub : Opcode::I32Sub);
  if (is_wide) {
    code_.tee(key).i64(static_cast<int64_t>(last_entry)).op(Opcode::I64GtU).op(Opcode::BrIf, label(otherwise));
    code_.get(key).op(Opcode::I32WrapI64);
  }
  code_.op(Opcode::BrTable).number(last_entry + 1);
  for (int64_t entry = 0; !cases.empty(); ++entry) {
    bool has_case = cases.front().key == lowest + entry;
    code_.number(label(has_case ? cases.front().target : otherwise));
    if (has_case) cases = cases.subspan(1);
  }
  code_.number(label(otherwise));
}

}  // namespace xo::wasm
