// Builds a new cell in a dying one of the same shape, and leaves alone the fields that it already holds.
//
//   dismantle xs keeping rest          token = dismantle xs keeping rest
//   ys = Cons(y, rest)           =>    ys = Cons(y, rest) reusing token, where `rest` is unchanged
//
// On every path, a token is used or discarded exactly once.
#include "mir/reuse.hpp"

#include <algorithm>
#include <bit>

#include "mir/liveness.hpp"

namespace xo::mir {
namespace {

// Older dying cells are forgotten, so that the work stays linear.
constexpr size_t most_offers = 12;

class Reuser {
 public:
  Reuser(Program& program, Function& function)
      : program_(program),
        function_(function),
        flow_(function),
        loops_(function, flow_),
        definitions_(find_definitions(function)) {}

  void run() {
    Table<BlockId, std::vector<Offer>> left_over;
    for (BlockId id : function_.blocks.ids()) {
      std::vector<Offer> offers = inherited_offers(id, left_over);
      for (Instruction& instruction : function_.blocks[id].instructions) {
        if (instruction.builds()) take_offer(instruction, id, offers);
        if (instruction.op != Op::Dismantle) continue;
        if (offers.size() == most_offers) offers.erase(offers.begin());
        offers.push_back({&instruction, id});
      }
      left_over.add(std::move(offers));
    }
    if (!tokens_.empty()) discard_unused_tokens();
  }

 private:
  struct Offer {
    Instruction* dismantle;
    BlockId block;
    bool operator==(const Offer&) const = default;
  };

  // Those that no path to the block has taken. A loop takes none from outside it, so back edges do not matter.
  std::vector<Offer> inherited_offers(BlockId id, const Table<BlockId, std::vector<Offer>>& left_over) const {
    if (id == entry_block) return {};
    std::vector<Offer> offers = left_over[flow_.predecessors(id)[0]];
    for (BlockId from : flow_.predecessors(id).from(1)) {
      if (from < id)
        std::erase_if(offers, [&](const Offer& offer) { return !std::ranges::contains(left_over[from], offer); });
    }
    return offers;
  }

  TypeId type_of(Value value) const { return program_.type_of(function_, value); }

  uint32_t unchanged_fields(const Instruction& build, const Instruction& dismantle) const {
    Value cell = dismantle.operands[0];
    if (build.variant != dismantle.variant || type_of(build.results[0]) != type_of(cell)) return 0;
    uint32_t unchanged = 0;
    for (uint32_t slot = 0; slot < std::min<size_t>(build.operands.size(), 32); ++slot) {
      const Instruction* read = build.operands[slot].is_local() ? definitions_[build.operands[slot].local()] : nullptr;
      if (read && read->op == Op::Field && read->operands[0] == cell && read->target == slot) unchanged |= 1U << slot;
    }
    return unchanged;
  }

  void take_offer(Instruction& build, BlockId here, std::vector<Offer>& offers) {
    Shape shape = program_.layouts.shape(type_of(build.results[0]), build.variant);
    BlockId loop = loops_.innermost(here);
    auto best = offers.end();
    for (auto offer = offers.begin(); offer != offers.end(); ++offer) {
      const Instruction& dismantle = *offer->dismantle;
      if (program_.layouts.shape(type_of(dismantle.operands[0]), dismantle.variant) != shape) continue;
      if (loop && !loops_.contains(loop, offer->block)) continue;
      uint32_t unchanged = unchanged_fields(build, dismantle);
      if (std::popcount(unchanged) < std::popcount(build.unchanged)) continue;
      best = offer;
      build.unchanged = unchanged;
    }
    if (best == offers.end()) return;
    Instruction& dismantle = *best->dismantle;
    if (dismantle.results.empty()) {
      dismantle.results = {
          function_.add_local(program_.types.intern(TypeKind::Token, {type_of(dismantle.operands[0])}))};
      tokens_.push_back(dismantle.results[0].local());
    }
    build.reuses = true;
    build.operands.push_back(dismantle.results[0]);
    offers.erase(best);
  }

  void discard_unused_tokens() {
    Table<LocalId, bool> is_token(function_.locals.size());
    for (LocalId token : tokens_) is_token[token] = true;
    Liveness liveness(function_, flow_, is_token);
    for (const Block& block : function_.blocks) {
      if (block.terminator.kind != Exit::Switch) continue;
      std::vector<LocalId> tokens = liveness.at_end(block);
      for_each_successor(block.terminator, [&](BlockId next) {
        Block& target = function_.blocks[next];
        for (LocalId token : tokens) {
          if (liveness.is_live_at_start(next, token) || target.terminator.kind == Exit::Unreachable) continue;
          target.instructions.insert(target.instructions.begin(),
                                     {.op = Op::Discard, .operands = {token}});
        }
      });
    }
  }

  Program& program_;
  Function& function_;
  Flow flow_;
  Loops loops_;
  Table<LocalId, const Instruction*> definitions_;
  std::vector<LocalId> tokens_;
};

}  // namespace

void reuse_cells(Program& program, Function& function) {
  Reuser(program, function).run();
}

}  // namespace xo::mir
