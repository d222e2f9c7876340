#include "mir/integers/pools.hpp"

#include <algorithm>

#include "mir/analysis/call_graph.hpp"

namespace xo::mir {

Pools::Pools(Program& program)
    : program_(program),
      signatures_(program.functions.size()),
      globals_(add(program.globals.size())),
      accessed_(program.functions.size()) {
  const Reach reach = find_reach(program);
  for (const auto [type, variant] : reach.closures)
    signatures_[program.types.variants(type)[variant].entry] = signature(type);
  for (const GlobalId id : program.globals.ids()) pour({&program.globals[id].initial, 1}, global(id));
  for (const FunctionId id : reach.functions) connect(id);
}

PoolId Pools::add(size_t count) {
  const PoolId first(pools_.size());
  pools_.resize(pools_.size() + count);
  links_.resize(pools_.size());
  return first;
}

PoolId Pools::find(PoolId first, size_t offset) {
  PoolId pool(first.index + offset);
  for (; links_[pool].parent; pool = links_[pool].parent) {
    if (const PoolId further = links_[links_[pool].parent].parent) links_[pool].parent = further;
  }
  return pool;
}

PoolId Pools::signature(FunctionId function) {
  PoolId& known = signatures_[function];
  if (!known) known = add(program_.functions[function].parameters().size() + 1);
  return known;
}

PoolId Pools::signature(TypeId function_type) {
  PoolId& known = closure_signatures_[function_type];
  if (known) return known;
  known = add(1 + program_.types[function_type].arguments.size());
  runs_.push_back({function_type, std::nullopt, PoolId(known.index + 1)});
  return known;
}

PoolId Pools::parts(PoolId whole, TypeId type, uint32_t variant) {
  const TypeKind kind = program_.types[type].kind;
  if (kind == TypeKind::Function) {
    PoolId& all = closures_[type];
    whole = all ? all : all = add(1);
  }
  whole = find(whole);
  const SmallVector<Parts>& known = links_[whole].parts;
  if (const Parts* found = std::ranges::find(known, variant, &Parts::variant); found != known.end())
    return found->first;

  const bool is_row = kind == TypeKind::Slots;
  const TypeList& types = is_row ? program_.types[type].arguments : program_.types.variants(type)[variant].fields;
  const PoolId first = add(types.size());
  // The whole of a list or a tree is in one pool.
  for (size_t index = 0; index < types.size(); ++index) {
    if (types[index] == type) links_[PoolId(first.index + index)].parent = whole;
  }
  links_[whole].parts.push_back({variant, static_cast<uint32_t>(types.size()), first});
  runs_.push_back({type, is_row ? std::nullopt : std::optional(variant), first});
  return first;
}

void Pools::join(PoolId left, PoolId right) {
  for (std::vector pending{std::pair(left, right)}; !pending.empty();) {
    PoolId kept = find(pending.back().first);
    PoolId gone = find(pending.back().second);
    pending.pop_back();
    if (kept == gone) continue;
    if (links_[kept].parts.size() < links_[gone].parts.size()) std::swap(kept, gone);
    links_[gone].parent = kept;
    SmallVector<Parts>& known = links_[kept].parts;
    for (const Parts moved : std::exchange(links_[gone].parts, {})) {
      const Parts* same = std::ranges::find(known, moved.variant, &Parts::variant);
      if (same == known.end()) {
        known.push_back(moved);
        continue;
      }
      for (uint32_t index = 0; index < moved.count; ++index)
        pending.emplace_back(PoolId(same->first.index + index), PoolId(moved.first.index + index));
    }
  }
}

bool Pools::has_parts(TypeId type) const {
  return type != core::string_type && type != core::bool_type && type != core::nil_type &&
         (program_.types.has_variants(type) || program_.types[type].kind == TypeKind::Slots);
}

PoolId Pools::pool_of(Value value) {
  if (value.is_constant()) return constants.emplace_back(value, add(1)).second;
  PoolId& known = locals_[value.local()];
  return known ? known : known = add(1);
}

void Pools::pour(std::span<const Value> values, PoolId first, size_t offset) {
  for (const Value value : values) {
    const PoolId pool(first.index + offset++);
    if (value.is_constant()) {
      if (!program_.constants[value].fields.empty() && has_parts(program_.constants[value].type))
        constants.emplace_back(value, pool);
    } else if (has_parts(function_->locals[value.local()])) {
      PoolId& known = locals_[value.local()];
      if (known) join(known, pool);
      known = pool;
    }
  }
}

void Pools::connect(FunctionId id) {
  function_ = &program_.functions[id];
  locals_ = accessed_[id] = Table<LocalId, PoolId>(function_->locals.size());
  pour(function_->parameters(), signature(id));
  for (const Block& block : function_->blocks) {
    for (const Instruction& instruction : block.instructions) connect(id, instruction);
    const Terminator& exit = block.terminator;
    if (exit.kind == Exit::Return) pour(exit.operands, signature(id), function_->parameters().size());
    for (size_t index = 0; exit.kind == Exit::Jump && index < exit.operands.size(); ++index) {
      const Value parameter = function_->blocks[exit.target].parameters[index];
      if (has_parts(function_->locals[parameter.local()])) pour({&exit.operands.data()[index], 1}, pool_of(parameter));
    }
  }
}

void Pools::connect(FunctionId id, const Instruction& instruction) {
  const ValueList& operands = instruction.operands;
  const ValueList& results = instruction.results;
  const auto parts_of = [&](Value whole, uint32_t variant, uint32_t offset = 0) {
    const PoolId first = parts(pool_of(whole), program_.type_of(*function_, whole), variant);
    return accessed_[id][results[0].local()] = PoolId(first.index + offset);
  };
  if (instruction.op == Op::Call || instruction.op == Op::Apply || instruction.is(Primitive::Attempt)) {
    const PoolId first = instruction.op == Op::Call ? signature(instruction.callee)
                                                    : signature(program_.type_of(*function_, operands[0]));
    pour(operands, first);
    pour(results, first, operands.size());
  } else if (instruction.op == Op::Global || instruction.op == Op::SetGlobal) {
    pour(instruction.op == Op::Global ? results : operands, global(instruction.global));
  } else if (instruction.builds()) {
    pour(operands, parts_of(results[0], instruction.variant));
  } else if (instruction.op == Op::Field) {
    pour(results, parts_of(operands[0], instruction.variant, instruction.field));
  } else if (instruction.op == Op::Fill) {
    pour({&operands.data()[1], 1}, pool_of(operands[2]));
  } else if (instruction.is(Primitive::SlotsGet) || instruction.is(Primitive::SlotsTake)) {
    pour(results, parts_of(operands[0], 0));
  } else if (instruction.is(Primitive::SlotsSet)) {
    pour(operands.from(2), parts_of(operands[0], 0));
  } else if (instruction.is(Primitive::SlotsSplice)) {
    pour(operands.first(1), pool_of(results[0]));
  } else if (instruction.is(Primitive::Unpack)) {
    parts_of(results[0], 0);
  }
}

TypeId Pools::form(TypeId type, PoolId first, size_t offset) {
  return type == core::int_type && !(*this)[first, offset].bounds.fits_word() ? program_.integer_type : type;
}

void Pools::change_types() {
  for (const GlobalId id : program_.globals.ids())
    program_.globals[id].type = form(program_.globals[id].type, global(id));
  for (const auto [type, variant, first] : runs_) {
    size_t offset = 0;
    for (TypeId& part :
         variant ? program_.types.variants(type)[*variant].fields : program_.types.represented_arguments(type))
      part = form(part, first, offset++);
  }
}

}  // namespace xo::mir
