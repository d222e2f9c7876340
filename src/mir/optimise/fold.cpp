// Walks down the dominator tree, computing what is known and sharing what has been computed.
//
//   r = Ok(x); switch r { Ok: b1, else b2 }            f = closure g(n)
//   b1: y = r.Ok.0; z = y + 0                          y = apply f(x)
//                =>  jump b1, where y and z are x                       =>  y = g(n, x)
#include <algorithm>
#include <unordered_map>
#include <utility>

#include "base/hash.hpp"
#include "mir/analysis/flow.hpp"
#include "mir/optimise/arithmetic.hpp"
#include "mir/optimise/optimise.hpp"

namespace xo::mir {
namespace {

bool commutes(Primitive primitive) {
  using enum Primitive;
  return std::ranges::contains(std::array{Add, Multiply, CheckedAdd, CheckedMultiply, And, Or, Xor, Identical},
                               primitive);
}

// The right operand with which a primitive gives its left one.
std::optional<int64_t> identity_of(Primitive primitive) {
  using enum Primitive;
  if (std::ranges::contains(std::array{Multiply, CheckedMultiply, Quotient, UnsignedQuotient}, primitive)) return 1;
  if (primitive == And) return -1;
  constexpr std::array with_zero{Add, Subtract,  CheckedAdd, CheckedSubtract,   Or,
                                 Xor, ShiftLeft, ShiftRight, UnsignedShiftRight};
  return std::ranges::contains(with_zero, primitive) ? std::optional(0) : std::nullopt;
}

// Facts that hold in the blocks which one block dominates. Lookups come in the dominator tree's preorder.
template <typename Fact>
class ScopedFacts {
 public:
  void add(size_t key, BlockId scope, Fact fact) { facts_[key].emplace_back(scope, fact); }

  const Fact* find(size_t key, const Flow& flow, BlockId here) {
    auto entry = facts_.find(key);
    if (entry == facts_.end()) return nullptr;
    auto& stack = entry->second;
    while (!stack.empty() && !flow.dominates(stack.back().first, here)) stack.pop_back();
    return stack.empty() ? nullptr : &stack.back().second;
  }

 private:
  std::unordered_map<size_t, std::vector<std::pair<BlockId, Fact>>> facts_;
};

class Folder {
 public:
  Folder(Program& program, const Symbols& symbols, Function& function)
      : program_(program),
        constants_(program.constants),
        symbols_(symbols),
        function_(function),
        flow_(function),
        renaming_(function),
        definitions_(find_definitions(function)) {}

  bool run() {
    for (BlockId id : flow_.dominator_order()) {
      enter(id);
      Block& block = function_.blocks[id];
      for (Instruction& instruction : block.instructions) visit(instruction);
      renaming_.apply(block.terminator.operands);
      if (block.terminator.kind == Exit::Switch) fold_switch(block.terminator);
    }
    if (!changed_) return false;
    for (Block& block : function_.blocks) {
      std::erase_if(block.instructions, [&](const Instruction& instruction) {
        return instruction.results.size() == 1 && renaming_(instruction.results[0]) != instruction.results[0];
      });
    }
    order_blocks(function_);
    return true;
  }

 private:
  const Instruction* definition(Value value, Op op) const {
    const Instruction* found = value.is_local() ? definitions_[value.local()] : nullptr;
    return found && found->op == op ? found : nullptr;
  }

  const Instruction* definition(Value value, Primitive primitive) const {
    const Instruction* found = definition(value, Op::Primitive);
    return found && found->is(primitive) ? found : nullptr;
  }

  TypeId type_of(Value value) const { return program_.type_of(function_, value); }

  // The variant and fields of a value that is built here or is constant.
  std::optional<std::pair<uint32_t, ValueList>> parts_of(Value value) const {
    if (const Instruction* built = definition(value, Op::Construct)) return std::pair(built->variant, built->operands);
    if (!value.is_constant() || constants_[value].is_blank) return std::nullopt;
    return std::pair(static_cast<uint32_t>(constants_[value].value), constants_[value].fields);
  }

  void visit(Instruction& instruction) {
    renaming_.apply(instruction.operands);
    if (instruction.op == Op::Apply) return call_known_closure(instruction);
    if (instruction.results.size() != 1) return;
    Value known = evaluate(instruction, function_.locals[instruction.results[0].local()]);
    if (!known) known = share(instruction);
    if (!known) return;
    renaming_.replace(instruction.results[0], known);
    changed_ = true;
  }

  void call_known_closure(Instruction& apply) {
    auto parts = program_.is_unboxed() ? std::nullopt : parts_of(apply.operands[0]);
    if (!parts) return;
    auto& [variant, arguments] = *parts;
    arguments.append(apply.operands.from(1));
    apply.op = Op::Call;
    apply.callee = program_.types.variants(type_of(apply.operands[0]))[variant].code;
    apply.operands = std::move(arguments);
    changed_ = true;
  }

  Value evaluate(Instruction& instruction, TypeId type) {
    switch (instruction.op) {
      case Op::Primitive: return evaluate_primitive(instruction, type);
      case Op::Global: {
        const Global& global = program_.globals[instruction.global];
        return global.is_mutable || is_foreign(global.home, function_) ? Value() : global.initial;
      }
      case Op::Construct:
        if (!std::ranges::all_of(instruction.operands, &Value::is_constant)) return {};
        return constants_.intern({type, instruction.variant, instruction.operands});
      case Op::Field: {
        // Another variant is built only on a path that is about to be removed.
        auto parts = parts_of(instruction.operands[0]);
        return parts && parts->first == instruction.variant ? parts->second[instruction.field] : Value();
      }
      default: return {};
    }
  }

  Value evaluate_primitive(Instruction& instruction, TypeId type) {
    ValueList& operands = instruction.operands;
    if (operands.empty()) return {};
    Primitive primitive = instruction.primitive;
    if (commutes(primitive) && operands[0].is_constant() && operands[1].is_local()) std::swap(operands[0], operands[1]);
    Value left = operands[0];
    Value right = operands[operands.size() > 1 ? 1 : 0];
    if (core::info_of(primitive).stage == core::Stage::Integers) return evaluate_on_small(primitive, left, type);
    if (is_large_int(left) || is_large_int(right)) return {};
    if (primitive == Primitive::Identical && (left == right || (left.is_constant() && right.is_constant()))) {
      return constants_.number(left == right ? 1 : 0, type);
    }
    if (!left.is_constant() || !right.is_constant()) return simplify_algebra(instruction, left, right);
    if (constants_[left].is_blank) return {};
    if (primitive == Primitive::BufferCapacity || primitive == Primitive::BufferUsed) {
      return constants_.number(std::ssize(symbols_[Symbol(constants_[left].value)]), type);
    }
    if (primitive == Primitive::BufferIsBare) return constants_.number(core::true_variant, type);
    if (primitive == Primitive::LoadByte) return load_constant(left, right, 1, type);
    if (primitive == Primitive::LoadWord) return load_constant(left, right, 8, type);
    if (primitive == Primitive::Narrow) return constants_.number(core::narrowed(constants_[left].value, type), type);
    std::optional<int64_t> result = compute(primitive, constants_[left].value, constants_[right].value);
    return result ? constants_.number(*result, type) : Value();
  }

  bool is_large_int(Value value) const { return value.is_constant() && constants_[value].is_large_int(); }

  // One of the primitives that only Ints that grow have, if its operand is known to be a word.
  Value evaluate_on_small(Primitive primitive, Value number, TypeId type) {
    const Instruction* narrowing = definition(number, Primitive::Narrow);
    if (type_of(number) != core::int_type || is_large_int(number) || (number.is_local() && !narrowing)) return {};
    if (primitive == Primitive::IsSmall) return constants_.number(core::true_variant, type);
    if (primitive == Primitive::Saturate)
      return narrowing ? narrowing->operands[0] : constants_.number(constants_[number].value, type);
    return primitive != Primitive::Unpack && number.is_constant() ? number : Value();
  }

  Value load_constant(Value buffer, Value index, size_t width, TypeId type) {
    std::string_view bytes = symbols_[Symbol(constants_[buffer].value)];
    bytes = bytes.substr(std::min<uint64_t>(constants_[index].value, bytes.size()), width);
    uint64_t word = 0;
    for (size_t at = 0; at < bytes.size(); ++at) word |= uint64_t{static_cast<uint8_t>(bytes[at])} << (8 * at);
    return constants_.number(static_cast<int64_t>(word), type);
  }

  Value simplify_algebra(Instruction& instruction, Value left, Value right) {
    Primitive primitive = instruction.primitive;
    if (right.is_constant() && identity_of(primitive) == constants_[right].value) return left;
    const Instruction* inverse = primitive == Primitive::Narrow ? definition(left, Primitive::Widen) : nullptr;
    if (primitive == Primitive::Widen && core::format_of(type_of(left)).bits == 64)
      inverse = definition(left, Primitive::Narrow);
    if (program_.ints_grow && type_of(instruction.results[0]) == core::int_type) inverse = nullptr;
    if (inverse && type_of(inverse->operands[0]) == type_of(instruction.results[0])) return inverse->operands[0];
    const Instruction* sum = definition(left, Primitive::Add);
    if (sum && primitive == Primitive::Subtract && sum->operands[0] == right) return sum->operands[1];
    if (sum && primitive == Primitive::Add && right.is_constant() && sum->operands[1].is_constant()) {
      uint64_t offset =
          static_cast<uint64_t>(constants_[right].value) + static_cast<uint64_t>(constants_[sum->operands[1]].value);
      instruction.operands = {sum->operands[0], constants_.number(static_cast<int64_t>(offset), type_of(right))};
      changed_ = true;
    }
    return {};
  }

  Value share(const Instruction& instruction) {
    core::Effect effect = effect_of(instruction);
    if (effect != core::Effect::None && effect != core::Effect::Fails) return {};
    // If the first of two equal checks passes, the second's site does not matter.
    auto inputs = [&](const Instruction& of) {
      return of.operands.first(of.operands.size() - (effect == core::Effect::Fails ? 1 : 0));
    };
    size_t key =
        combine_hash(std::to_underlying(instruction.primitive), pair_key(instruction.field, instruction.variant));
    for (Value operand : inputs(instruction)) key = combine_hash(key, operand.bits());
    if (const Instruction* const* found = computed_.find(key, flow_, here_)) {
      const Instruction& earlier = **found;
      bool is_same = earlier.operation() == instruction.operation() &&
                     type_of(earlier.results[0]) == type_of(instruction.results[0]);
      if (is_same && std::ranges::equal(inputs(earlier), inputs(instruction))) return earlier.results[0];
    }
    computed_.add(key, here_, &instruction);
    return {};
  }

  std::optional<int64_t> key_of(Value value) {
    if (value.is_constant()) return constants_[value].value;
    if (const Instruction* built = definition(value, Op::Construct)) return built->variant;
    const int64_t* known = keys_.find(value.bits(), flow_, here_);
    return known ? std::optional(*known) : std::nullopt;
  }

  // A switch on `not x` or on `x == constant` becomes one on `x`.
  bool look_through_test(Terminator& terminator) {
    Value subject = terminator.operands[0];
    BlockId if_false = terminator.target_for(core::false_variant);
    BlockId if_true = terminator.target_for(core::true_variant);
    if (const Instruction* negation = definition(subject, Primitive::Not)) {
      terminator = {Exit::Switch, negation->operands, if_false, {{core::false_variant, if_true}}};
      return true;
    }
    const Instruction* test = definition(subject, Primitive::Identical);
    if (!test || !test->operands[1].is_constant()) return false;
    const Constant& expected = constants_[test->operands[1]];
    if (!expected.fields.empty() || expected.type == core::buffer_type) return false;
    if (expected.type == core::int_type && expected.value == INT64_MIN) return false;
    terminator = {Exit::Switch, {test->operands[0]}, if_false, {{expected.value, if_true}}};
    return true;
  }

  void fold_switch(Terminator& terminator) {
    while (look_through_test(terminator)) changed_ = true;
    Value subject = terminator.operands[0];
    if (std::optional<int64_t> key = key_of(subject)) {
      terminator = Terminator::jump(terminator.target_for(*key));
      changed_ = true;
      return;
    }
    auto learn = [&](BlockId target, int64_t key) {
      if (flow_.predecessors(target).size() == 1) entry_facts_[target] = {subject, key};
    };
    for (const Case& option : terminator.cases) learn(option.target, option.key);
    TypeId type = type_of(subject);
    const Instruction* test = definition(subject, Op::Primitive);
    const bool has_two_values = program_.types.has_variants(type)
                                    ? program_.types.variants(type).size() == 2
                                    : test && core::info_of(test->primitive).result == core::Operand::Bool;
    if (terminator.cases.size() == 1 && has_two_values) learn(terminator.target, 1 - terminator.cases[0].key);
  }

  void enter(BlockId block) {
    here_ = block;
    if (auto [subject, key] = entry_facts_[block]; subject) keys_.add(subject.bits(), block, key);
  }

  Program& program_;
  Constants& constants_;
  const Symbols& symbols_;
  Function& function_;
  Flow flow_;
  Renaming renaming_;
  Table<LocalId, const Instruction*> definitions_;
  ScopedFacts<const Instruction*> computed_;
  // What earlier switches have shown.
  ScopedFacts<int64_t> keys_;
  Table<BlockId, std::pair<Value, int64_t>> entry_facts_{function_.blocks.size()};
  BlockId here_;
  bool changed_ = false;
};

}  // namespace

bool fold(Program& program, const Symbols& symbols, Function& function) {
  return Folder(program, symbols, function).run();
}

}  // namespace xo::mir
