// MIR: first-order functions as control-flow graphs in SSA form, with block parameters in place of phis.
//
// At first a value has any concrete type. After unboxing it is one machine word (a slot), so an instruction may have
// several results, and the fields of a cell are its slots. Counting then adds the operations on reference counts.
//
// Between passes every graph is reducible, and its blocks are all reachable and in reverse postorder.
#pragma once

#include <cstdint>
#include <string>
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

enum class Op : uint8_t {
  // `target` is a Primitive.
  Primitive,
  // `target` is a function.
  Call,
  // Operands: the closure, then the arguments.
  Apply,
  // `target` is a global.
  Global,
  SetGlobal,

  // Makes `variant` of the result's type.
  Construct,
  // Field `target` of a value that is known to be `variant`.
  Field,
  // A Construct whose field `target` is blank for now. Results: the cell, and the hole in it.
  OpenCell,
  // Operands: a hole, the value for it, and the cell that leads to the hole and so keeps it alive. The hole is field
  // `target` of `variant`.
  Fill,

  // Adds or gives up a reference. Releasing the last one frees the cell and releases its fields.
  Retain,
  Release,
  // Trades a reference to a cell of `variant` for references to some of its fields. Operands: the cell, then for each
  // field its value if it is kept, or else a blank. With a result, the cell is not freed: the result is a token, which
  // is the cell if that was its last reference, and null otherwise.
  Dismantle,
  // Frees the cell in a token, if there is one.
  Discard,
};

struct Instruction {
  Op op;
  uint32_t target = 0;
  uint32_t variant = 0;
  ValueList results;
  ValueList operands;
  // Of a Call or Apply, for back ends: it must run in the caller's stack space. Its block ends by returning its
  // results.
  bool is_tail_call = false;
  // Of a counted Construct or OpenCell: the last operand is a token, whose cell is used if it has one.
  bool reuses = false;
  // A bit for each of the first fields that the token's cell already holds.
  uint32_t unchanged = 0;
  // While simplifying: the inlining that brought the instruction here, if any.
  InliningId inlined_by;
  // Without one, it belongs with the code before it.
  PlaceId place;

  Primitive primitive() const { return static_cast<Primitive>(target); }
  FunctionId function() const { return FunctionId(target); }
  GlobalId global() const { return GlobalId(target); }
  bool is(Primitive wanted) const { return op == Op::Primitive && primitive() == wanted; }
  bool is_unchanged(uint32_t field) const { return field < 32 && ((unchanged >> field) & 1) != 0; }
  bool is_marker() const { return is(Primitive::Name) || is(Primitive::NameIfLive); }
  bool builds() const { return op == Op::Construct || op == Op::OpenCell; }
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
  // See core::FunctionInfo.
  std::string home;
};

// A function or an immutable global.
struct Export {
  std::string name;
  FunctionId function;
  GlobalId global;
};

struct Program {
  core::Types types;
  Constants constants;
  Layouts layouts{types};
  Table<FunctionId, Function> functions;
  Table<GlobalId, Global> globals;
  core::Hooks<FunctionId> hooks;
  bool is_library = false;
  FunctionId start;
  std::vector<Export> exports;
  // See core::Program.
  std::vector<std::string> split_modules;
  bool is_unboxed = false;
  DebugTables debug;

  Program() = default;
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  TypeId type_of(const Function& function, Value value) const {
    return value.is_local() ? function.locals[value.local()] : constants[value].type;
  }
};

// In a split build: whether what has this home must not be copied into the function. The runtime's code may be.
bool is_foreign(const std::string& home, const Function& function);

core::Effect effect_of(const Instruction& instruction);

// The Call or Apply that ends a block which returns just that call's results; null if there is none.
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
