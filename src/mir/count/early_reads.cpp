// Moves the reads of a cell's fields ahead of an update to one of them, so that the cell is dead by then and no longer
// shares what is updated.
//
//   table = state.0                   table = state.0
//   new = insert(table)        =>     count = state.1
//   count = state.1                   new = insert(table)
#include "mir/count/early_reads.hpp"

#include <unordered_map>
#include <utility>

#include "base/hash.hpp"
#include "mir/analysis/flow.hpp"

namespace xo::mir {
namespace {

class ReadMover {
 public:
  ReadMover(Function& function, const Table<LocalId, bool>& updated)
      : function_(function), updated_(updated), flow_(function), origins_(function.locals.size()) {}

  void run() {
    for (BlockId id : function_.blocks.ids()) {
      Block& block = function_.blocks[id];
      for (Instruction& instruction : std::exchange(block.instructions, {})) {
        if (instruction.op != Op::Field) {
          note_updates(instruction.operands);
        } else if (move_up(instruction, id)) {
          continue;
        }
        block.instructions.push_back(std::move(instruction));
      }
      if (block.terminator.kind == Exit::Jump) note_updates(block.terminator.operands);
    }
    if (followers_.empty()) return;
    for (Block& block : function_.blocks) {
      for (Instruction& instruction : std::exchange(block.instructions, {})) place(block, std::move(instruction));
    }
  }

 private:
  struct Origin {
    Value cell;
    uint32_t variant = 0;
    BlockId block;
  };

  // An update to a field is an update to each cell that it was read through.
  void note_updates(const ValueList& operands) {
    for (Value value : operands) {
      while (value.is_local() && updated_[value.local()] && origins_[value.local()].cell) {
        const Origin& origin = origins_[value.local()];
        anchors_[pair_key(origin.cell.bits(), origin.variant)] = value.local();
        value = origin.cell;
      }
    }
  }

  bool move_up(const Instruction& read, BlockId here) {
    auto anchor = anchors_.find(pair_key(read.operands[0].bits(), read.variant));
    bool moves = anchor != anchors_.end() && flow_.dominates(origins_[anchor->second].block, here);
    origins_[read.results[0].local()] = {read.operands[0], read.variant, moves ? origins_[anchor->second].block : here};
    if (moves) followers_[anchor->second].push_back(read);
    return moves;
  }

  void place(Block& block, Instruction instruction) {
    auto moved = instruction.op == Op::Field ? followers_.find(instruction.results[0].local()) : followers_.end();
    block.instructions.push_back(std::move(instruction));
    if (moved == followers_.end()) return;
    for (Instruction& follower : moved->second) place(block, std::move(follower));
  }

  Function& function_;
  const Table<LocalId, bool>& updated_;
  Flow flow_;
  // Where each field was read.
  Table<LocalId, Origin> origins_;
  // For a cell and its variant: a field of it that has been updated.
  std::unordered_map<uint64_t, LocalId> anchors_;
  // The reads that are to follow that of such a field.
  std::unordered_map<LocalId, std::vector<Instruction>> followers_;
};

}  // namespace

void read_fields_early(Function& function, const Table<LocalId, bool>& updated) {
  ReadMover(function, updated).run();
}

}  // namespace xo::mir
