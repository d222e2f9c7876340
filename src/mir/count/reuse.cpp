// Builds a new cell in a dying one of the same shape, and leaves alone the fields that it already holds.
//
//   dismantle xs keeping rest          token = dismantle xs keeping rest
//   ys = Cons(y, rest)           =>    ys = Cons(y, rest) reusing token, where `rest` is unchanged
//
// On every path, a token is used or discarded exactly once.
#include <algorithm>
#include <bit>

#include "mir/analysis/liveness.hpp"
#include "mir/count/counting.hpp"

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
    for (BlockId id : function_.blocks.ids()) {
      std::vector<OfferId> available = inherited_offers(id);
      for (Instruction& instruction : function_.blocks[id].instructions) {
        if (instruction.builds()) take_offer(instruction, id, available);
        if (instruction.op != Op::Dismantle) continue;
        if (available.size() == most_offers) available.erase(available.begin());
        available.push_back(offers_.add(
            {id, program_.layouts.shape(type_of(instruction.operands[0]), instruction.variant), &instruction}));
      }
      left_over_.add(std::move(available));
    }
    if (!tokens_.empty()) discard_unused_tokens();
  }

 private:
  using OfferId = Id<struct OfferTag>;

  // A dying cell: that of one Dismantle, or where paths meet, one from each of them.
  struct Offer {
    BlockId block;
    Shape shape;
    Instruction* dismantle = nullptr;
    std::vector<OfferId> sources;
    // Made when the offer is first taken.
    Value token;
  };

  // A loop takes no cell from outside it, which it would take in every round.
  bool is_in_reach(const Offer& offer, BlockId here) const {
    BlockId loop = loops_.innermost(here);
    return !loop || loops_.contains(loop, offer.block);
  }

  // Those that no path to the block has taken.
  std::vector<OfferId> inherited_offers(BlockId id) {
    if (id == entry_block) return {};
    std::vector<OfferId> common = left_over_[flow_.predecessors(id)[0]];
    for (BlockId from : flow_.predecessors(id).from(1)) {
      if (from < id)
        std::erase_if(common, [&](OfferId offer) { return !std::ranges::contains(left_over_[from], offer); });
    }
    if (flow_.predecessors(id).size() > 1 && !flow_.is_loop_header(id)) merge_offers(id, common);
    return common;
  }

  // Adds an offer for each shape of which every path brings a cell of its own.
  void merge_offers(BlockId id, std::vector<OfferId>& available) {
    const BlockList& predecessors = flow_.predecessors(id);
    for (BlockId from : predecessors) {
      std::erase_if(left_over_[from], [&](OfferId offer) {
        return std::ranges::contains(available, offer) || !is_in_reach(offers_[offer], id);
      });
    }
    while (!left_over_[predecessors[0]].empty()) {
      Offer merged{id, offers_[left_over_[predecessors[0]].front()].shape};
      for (BlockId from : predecessors) {
        auto source =
            std::ranges::find(left_over_[from], merged.shape, [&](OfferId offer) { return offers_[offer].shape; });
        if (source == left_over_[from].end()) break;
        merged.sources.push_back(*source);
        left_over_[from].erase(source);
      }
      if (merged.sources.size() == predecessors.size()) available.push_back(offers_.add(std::move(merged)));
    }
  }

  Value token_of(OfferId id) {
    Offer& offer = offers_[id];
    if (offer.token) return offer.token;
    offer.token = tokens_.emplace_back(function_.add_local(program_.types.intern(TypeKind::Token, {})));
    if (offer.dismantle) {
      offer.dismantle->results = {offer.token};
      return offer.token;
    }
    ValueList arguments;
    for (OfferId source : offer.sources) arguments.push_back(token_of(source));
    function_.blocks[offer.block].parameters.push_back(offer.token);
    for (size_t index = 0; index < arguments.size(); ++index) {
      function_.blocks[flow_.predecessors(offer.block)[index]].terminator.operands.push_back(arguments[index]);
    }
    return offer.token;
  }

  TypeId type_of(Value value) const { return program_.type_of(function_, value); }

  uint32_t unchanged_fields(const Instruction& build, const Instruction& dismantle) const {
    Value cell = dismantle.operands[0];
    if (build.variant != dismantle.variant || type_of(build.results[0]) != type_of(cell)) return 0;
    uint32_t unchanged = 0;
    for (uint32_t slot = 0; slot < std::min<size_t>(build.operands.size(), 32); ++slot) {
      const Instruction* read = build.operands[slot].is_local() ? definitions_[build.operands[slot].local()] : nullptr;
      if (read && read->op == Op::Field && read->operands[0] == cell && read->field == slot) unchanged |= 1U << slot;
    }
    return unchanged;
  }

  // Takes the cell that already holds the most, and of those the latest.
  void take_offer(Instruction& build, BlockId here, std::vector<OfferId>& available) {
    Shape shape = program_.layouts.shape(type_of(build.results[0]), build.variant);
    OfferId best;
    for (OfferId id : available) {
      const Offer& offer = offers_[id];
      if (offer.shape != shape || !is_in_reach(offer, here)) continue;
      uint32_t unchanged = offer.dismantle ? unchanged_fields(build, *offer.dismantle) : 0;
      if (std::popcount(unchanged) < std::popcount(build.unchanged)) continue;
      best = id;
      build.unchanged = unchanged;
    }
    if (!best) return;
    build.reuses = true;
    build.operands.push_back(token_of(best));
    std::erase(available, best);
  }

  void discard_unused_tokens() {
    Table<LocalId, bool> is_token(function_.locals.size());
    for (Value token : tokens_) is_token[token.local()] = true;
    Liveness liveness(function_, flow_, is_token);
    for (const Block& block : function_.blocks) {
      if (block.terminator.kind != Exit::Switch) continue;
      std::vector<LocalId> tokens = liveness.at_end(block);
      for_each_successor(block.terminator, [&](BlockId next) {
        Block& target = function_.blocks[next];
        for (LocalId token : tokens) {
          if (liveness.is_live_at_start(next, token) || target.terminator.kind == Exit::Unreachable) continue;
          target.instructions.insert(target.instructions.begin(), {.op = Op::Discard, .operands = {token}});
        }
      });
    }
  }

  Program& program_;
  Function& function_;
  Flow flow_;
  Loops loops_;
  Table<LocalId, const Instruction*> definitions_;
  Table<OfferId, Offer> offers_;
  // Those that are still available at the end of each block.
  Table<BlockId, std::vector<OfferId>> left_over_;
  std::vector<Value> tokens_;
};

}  // namespace

void reuse_cells(Program& program, Function& function) {
  Reuser(program, function).run();
}

}  // namespace xo::mir
