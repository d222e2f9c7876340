// Allocates cells and counts references. Immediates are small numbers, and static data has a count of zero.
#include <algorithm>

#include "llvm-backend/function_writer.hpp"

namespace xo::native {

llvm::Value* FunctionWriter::at(llvm::Value* address, uint32_t offset) {
  return offset == 0 ? address : builder_.CreateConstGEP1_64(builder_.getInt8Ty(), address, offset);
}

// Bytes and slots are not aligned, and neither target minds.
llvm::Value* FunctionWriter::load(llvm::Type* type, llvm::Value* address, uint32_t offset) {
  return builder_.CreateAlignedLoad(type, at(address, offset), llvm::Align(1));
}

void FunctionWriter::store(llvm::Value* value, llvm::Value* address, uint32_t offset) {
  builder_.CreateAlignedStore(value, at(address, offset), llvm::Align(1));
}

llvm::Value* FunctionWriter::allocate(const mir::CellLayout& layout) {
  llvm::Value* shape = module_.shape(layout);
  llvm::Value* ready = load(builder_.getPtrTy(), shape, 0);
  llvm::Value* refilled = nullptr;
  auto refill = [&] { refilled = as_address(call(module_.hook(core::Hook::Refill), {as_number(shape)})); };
  auto [slow, quick] = choose(builder_.CreateIsNull(ready), refill, {}, Odds::Rare);
  llvm::PHINode* cell = builder_.CreatePHI(builder_.getPtrTy(), 2);
  cell->addIncoming(refilled, slow);
  cell->addIncoming(ready, quick);
  store(load(builder_.getPtrTy(), cell, 0), shape, 0);
  store(builder_.getInt32(1), cell, 0);
  return cell;
}

void FunctionWriter::free(llvm::Value* cell) {
  llvm::Value* page = as_address(builder_.CreateAnd(as_number(cell), ~uint64_t{mir::heap_page_size - 1}));
  llvm::Value* others = load(builder_.getPtrTy(), page, mir::page_freed_offset);
  store(others, cell, 0);
  store(cell, page, mir::page_freed_offset);
  // With its first freed cell, the page joins its shape's list.
  choose(builder_.CreateIsNull(others), [&] {
    llvm::Value* shape = load(builder_.getPtrTy(), page, 0);
    store(load(builder_.getPtrTy(), shape, mir::shape_pages_offset), page, mir::page_next_offset);
    store(page, shape, mir::shape_pages_offset);
  });
}

void FunctionWriter::if_counted(llvm::Value* cell, llvm::function_ref<void(llvm::Value* count)> action) {
  choose(builder_.CreateICmpUGE(as_number(cell), builder_.getInt64(mir::Layouts::most_immediates)), [&] {
    llvm::Value* count = count_of(cell);
    choose(builder_.CreateIsNotNull(count), [&] { action(count); });
  });
}

void FunctionWriter::retain(llvm::Value* cell) {
  if_counted(cell, [&](llvm::Value* count) { store(builder_.CreateAdd(count, builder_.getInt32(1)), cell, 0); });
}

void FunctionWriter::release(llvm::Value* cell) {
  if_counted(cell, [&](llvm::Value* count) {
    auto destroy = [&] { call(module_.hook(core::Hook::Destroy), {as_number(cell)}); };
    auto count_down = [&] { store(builder_.CreateSub(count, builder_.getInt32(1)), cell, 0); };
    choose(builder_.CreateICmpEQ(count, builder_.getInt32(1)), destroy, count_down);
  });
}

void FunctionWriter::write_construct(const mir::Instruction& construct) {
  mir::TypeId type = type_of(construct.results[0]);
  const mir::CellLayout& layout = module_.cell(type, construct.variant);
  llvm::Value* cell = nullptr;
  auto store_fields = [&](bool unchanged) {
    for (uint32_t slot = 0; slot < layout.offsets.size(); ++slot) {
      if (construct.is_unchanged(slot) == unchanged) store(get(construct.operands[slot]), cell, layout.offsets[slot]);
    }
    // A cell with an unchanged field was of the same variant.
    if (!program_.layouts.has_tag(type) || (construct.unchanged != 0) != unchanged) return;
    store(builder_.getInt32(module_.tag_of(type, construct.variant).value_or(0)), cell, mir::tag_offset);
  };

  if (construct.reuses) {
    llvm::Value* token = get(construct.operands.back());
    auto [fresh, reused] = choose(builder_.CreateIsNull(token), [&] {
      cell = allocate(layout);
      store_fields(true);
    });
    llvm::PHINode* either = builder_.CreatePHI(builder_.getPtrTy(), 2);
    either->addIncoming(cell, fresh);
    either->addIncoming(token, reused);
    cell = either;
  } else {
    cell = allocate(layout);
  }
  store_fields(false);
  values_[construct.results[0].local()] = cell;
  if (construct.op == mir::Op::OpenCell)
    values_[construct.results[1].local()] = at(cell, layout.offsets[construct.target]);
}

void FunctionWriter::write_dismantle(const mir::Instruction& dismantle) {
  llvm::Value* cell = get(dismantle.operands[0]);
  std::span<const mir::Value> fields = dismantle.operands.from(1);
  const mir::CellLayout& layout = module_.cell(type_of(dismantle.operands[0]), dismantle.variant);
  bool keeps_cell = !dismantle.results.empty();
  if (!keeps_cell && layout.references_start != layout.references_end &&
      std::ranges::none_of(fields, &mir::Value::is_local)) {
    return release(cell);
  }
  llvm::Value* count = count_of(cell);
  llvm::Value* is_unshared = builder_.CreateICmpEQ(count, builder_.getInt32(1));
  auto take_apart = [&] {
    for (size_t slot = 0; slot < fields.size(); ++slot) {
      if (fields[slot].is_local() || !program_.layouts.is_reference(type_of(fields[slot]))) continue;
      release(load(builder_.getPtrTy(), cell, layout.offsets[slot]));
    }
    if (!keeps_cell) free(cell);
  };
  auto share = [&] {
    choose(builder_.CreateIsNotNull(count), [&] { store(builder_.CreateSub(count, builder_.getInt32(1)), cell, 0); });
    for (mir::Value field : fields) {
      if (field.is_local()) retain(get(field));
    }
  };
  auto [unshared, shared] = choose(is_unshared, take_apart, share);
  if (!keeps_cell) return;
  llvm::PHINode* token = builder_.CreatePHI(builder_.getPtrTy(), 2);
  token->addIncoming(cell, unshared);
  token->addIncoming(llvm::ConstantPointerNull::get(builder_.getPtrTy()), shared);
  values_[dismantle.results[0].local()] = token;
}

}  // namespace xo::native
