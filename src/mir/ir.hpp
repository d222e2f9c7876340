// MIR: first-order functions as control-flow graphs in SSA form, with block parameters in place of phis.
//
// A program goes through the forms of `Form`, as far as its target needs.
//
// Between passes every graph is reducible, and its blocks are all reachable and in reverse postorder.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/ir.hpp"
#include "mir/debug.hpp"
#include "mir/layouts.hpp"
#include "mir/value.hpp"

namespace xo::mir {

using core::GlobalId;
using core::Primitive;
using BlockId = Id<struct BlockTag>;
using InliningId = Id<struct InliningTag>;

enum class Form : uint8_t {
  // A value has any concrete type.
  Values,
  // A value is one machine word, so an instruction may have several results, and the fields of a cell are its slots.
  Slots,
  // With the operations on reference counts.
  Counted,
  // Every value is a number. A reference is an address, and cells are loads, stores and calls of the runtime.
  Memory,
};

enum class Op : uint8_t {
#define XO_INSTRUCTION(name, ...) name,
#include "mir/instructions.def"
};

// The operands whose references an instruction takes over. It only borrows the others.
enum class Takes : uint8_t { None, All, First, Second, AsDeclared };

// What the references among an instruction's results are good for.
enum class Gives : uint8_t {
  Nothing,
  // Each has a count of its own.
  Owned,
  // They last as long as the first operand.
  Lent,
  // They were read from a mutable place, and last only until that is next written.
  Glimpsed,
  AsDeclared,
};

struct OpInfo {
  std::string_view name;
  std::optional<core::Effect> effect;
  Takes takes;
  Gives gives;
  // Whether it may free a cell, or test whether one is shared.
  bool may_free;
  Form first_form;
  Form last_form;
};

const OpInfo& info_of(Op op);

// instructions.def says which of the fields before `results` each operation has.
struct Instruction {
  Op op;
  Primitive primitive{};
  FunctionId callee;
  GlobalId global;
  uint32_t variant = 0;
  uint32_t field = 0;
  ScopeId variable;
  uint32_t offset = 0;
  TypeId stored;
  ValueList results;
  ValueList operands;
  // Of a call, for back ends: it must run in the caller's stack space. Its block ends by returning its results.
  bool is_tail_call = false;
  // Of a counted Construct or OpenCell: the last operand is a token, whose cell is used if it has one.
  bool reuses = false;
  // Of a read of a mutable place: the next instruction overwrites that, so the results have its references.
  bool takes_over = false;
  // Of a SlotsSet or a SetGlobal: the place is blank or was taken over, so it has no references to give up.
  bool fills_blank = false;
  // A bit for each of the first fields that the token's cell already holds.
  uint32_t unchanged = 0;
  // While simplifying: the inlining that brought the instruction here, if any.
  InliningId inlined_by;
  // Without one, it belongs with the code before it.
  PlaceId place;

  bool is(Primitive wanted) const { return op == Op::Primitive && primitive == wanted; }
  bool is_unchanged(uint32_t slot) const { return slot < 32 && ((unchanged >> slot) & 1) != 0; }
  bool is_marker() const { return op == Op::Name || op == Op::NameIfLive; }
  bool is_call() const { return op == Op::Call || op == Op::Apply || op == Op::CallEntry; }
  bool builds() const { return op == Op::Construct || op == Op::OpenCell; }
  // Equal for two reads or computations that do the same with their operands.
  auto operation() const { return std::tuple(op, primitive, global, variant, field); }
};

enum class Exit : uint8_t {
  // The operands are the target's arguments.
  Jump,
  // On an integer, or on the variant of a value. Its targets have no parameters.
  Switch,
  Return,
  Unreachable,
};

struct Case {
  int64_t key;
  BlockId target;
};

struct Terminator {
  Exit kind = Exit::Unreachable;
  ValueList operands;
  // Of a Switch, the target for all keys without a case.
  BlockId target;
  // Sorted by key.
  std::vector<Case> cases;
  PlaceId place;

  static Terminator jump(BlockId target, ValueList arguments = {}) {
    return {Exit::Jump, std::move(arguments), target};
  }
  static Terminator returning(ValueList results) { return {Exit::Return, std::move(results)}; }
  BlockId target_for(int64_t key) const;
};

struct Block {
  ValueList parameters;
  std::vector<Instruction> instructions;
  Terminator terminator;
  // Whether all paths from it unwind, or it is a detour for large integers. Its code is then made small, and has no say
  // in how the rest is counted.
  bool is_cold = false;
};

inline constexpr BlockId entry_block{0};

// The entry block has the function's parameters and no predecessor. An import has only that block.
struct Function {
  core::FunctionInfo info;
  TypeList results;
  Table<BlockId, Block> blocks;
  Table<LocalId, TypeId> locals;
  // Once counted: which parameters the caller keeps its reference to.
  std::vector<bool> borrowed;
  // That of each place in it that was not inlined. Copies of a function share it.
  ScopeId scope;
  // Once counted: the parameters of its other blocks that are given no reference of their own, in order.
  std::vector<LocalId> lent_parameters;
  // Whether it is so long or deep that more bytes, or an optimiser that is not linear, would cost too much.
  bool is_huge = false;
  // Whether the optimiser passes it by.
  bool is_left_plain = false;
  // Once lowered: the places in the table of entries whose closures it makes.
  std::vector<uint32_t> closures_made;

  const ValueList& parameters() const { return blocks[entry_block].parameters; }
  Value add_local(TypeId type) { return locals.add(type); }
  // A function that nothing reaches any more has no blocks.
  bool is_live() const { return !blocks.empty(); }
};

struct Global {
  std::string name;
  TypeId type;
  Value initial;
  bool is_mutable = true;
  // See core::Global.
  std::string home;
  bool is_per_thread = false;
};

// A function or an immutable global.
struct Export {
  std::string name;
  FunctionId function;
  GlobalId global;
};

// Bytes that are in memory from the start.
struct Data {
  struct Link {
    uint32_t offset;
    Value address;
  };

  std::string_view kind;
  std::string bytes;
  // The addresses of other data that belong among the bytes, in order.
  std::vector<Link> links;
  uint32_t alignment = 1;
  bool is_mutable = false;
};

struct Program {
  Target target = linear_wasm;
  Form form = Form::Values;
  core::Types types;
  Constants constants;
  Layouts layouts{types};
  Table<FunctionId, Function> functions;
  Table<GlobalId, Global> globals;
  core::Hooks<FunctionId> hooks;
  bool is_library = false;
  // Until they have been lowered.
  bool ints_grow = false;
  // Whether each thread has its own variables and mutable data.
  bool has_threads = false;
  // Whether most functions are left plain, so that no pass should go through them all only to optimise.
  bool is_rationed = false;
  // See core::Program.
  bool spawns = false;
  TypeId box_type;
  TypeId integer_type;
  FunctionId start;
  std::vector<Export> exports;
  // See core::Program.
  std::vector<std::string> split_modules;
  DebugTables debug;
  // Once lowered. A closure's tag is the place of its entry. A target that caches parts may have places with none.
  Table<DataId, Data> data;
  std::vector<FunctionId> entries;

  Program() = default;
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  bool is_unboxed() const { return form != Form::Values; }
  TypeId type_of(const Function& function, Value value) const {
    return value.is_local() ? function.locals[value.local()] : constants[value].type;
  }
};

// In a split build: whether what has this home must not be copied into the function. The runtime's code may be.
bool is_foreign(const std::string& home, const Function& function);

core::Effect effect_of(const Instruction& instruction);
// Whether an instruction takes over the reference in one of its operands.
bool consumes(const Program& program, const Instruction& instruction, size_t operand);
// Never `AsDeclared`.
Gives what_it_gives(const Instruction& instruction);
bool may_free(const Instruction& instruction);

// That of its first instruction with one, or else of its terminator.
PlaceId first_place(const Block& block);

// The call that ends a block which returns just that call's results; null if there is none.
const Instruction* call_in_tail_position(const Block& block);

void for_each_successor(auto& terminator, const auto& visit) {
  for (auto& option : terminator.cases) visit(option.target);
  if (terminator.target) visit(terminator.target);
}

void for_each_operand(auto& block, const auto& visit) {
  for (auto& instruction : block.instructions) {
    for (auto& operand : instruction.operands) visit(operand);
  }
  for (auto& operand : block.terminator.operands) visit(operand);
}

}  // namespace xo::mir
