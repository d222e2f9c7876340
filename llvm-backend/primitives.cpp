#include "base/bug.hpp"
#include "base/text.hpp"
#include "llvm-backend/function_writer.hpp"

namespace xo::native {

using core::Primitive;
namespace intrinsic = llvm::Intrinsic;

void FunctionWriter::write_primitive(const mir::Instruction& instruction) {
  if (instruction.is(Primitive::SlotsGet) || instruction.is(Primitive::SlotsTake) ||
      instruction.is(Primitive::SlotsSet)) {
    return write_slots_access(instruction);
  }
  llvm::SmallVector<llvm::Value*> operands;
  for (mir::Value operand : instruction.operands) operands.push_back(get(operand));
  llvm::Value* result = operands.empty() ? nullptr : integer_primitive(instruction, operands);
  if (!result && !operands.empty()) result = float_primitive(instruction.primitive(), operands);
  if (!result) result = memory_primitive(instruction, operands);
  if (instruction.results.empty()) return;
  // Truths, bytes and lengths are narrower than the slots that hold them.
  llvm::Type* type = module_.type_of(type_of(instruction.results[0]));
  values_[instruction.results[0].local()] = type->isIntegerTy() ? builder_.CreateZExtOrTrunc(result, type) : result;
}

llvm::Value* FunctionWriter::checked(llvm::Intrinsic::ID operation, llvm::ArrayRef<llvm::Value*> operands) {
  llvm::Value* outcome = builder_.CreateIntrinsic(operation, {builder_.getInt64Ty()}, operands.take_front(2));
  auto fail = [&] {
    call(module_.hook(core::Hook::Overflow), {operands[2]});
    builder_.CreateUnreachable();
  };
  choose(builder_.CreateExtractValue(outcome, 1), fail, {}, Odds::Rare);
  return builder_.CreateExtractValue(outcome, 0);
}

llvm::Value* FunctionWriter::integer_primitive(const mir::Instruction& instruction,
                                               llvm::ArrayRef<llvm::Value*> operands) {
  llvm::Value* left = operands.front();
  llvm::Value* right = operands.back();
  auto shift_count = [&] { return builder_.CreateAnd(right, 63); };
  auto count_bits = [&](intrinsic::ID operation) {
    return builder_.CreateIntrinsic(operation, {left->getType()}, {left, builder_.getFalse()});
  };
  switch (instruction.primitive()) {
    case Primitive::Add: return builder_.CreateAdd(left, right);
    case Primitive::Subtract: return builder_.CreateSub(left, right);
    case Primitive::Multiply: return builder_.CreateMul(left, right);
    case Primitive::CheckedAdd: return checked(intrinsic::sadd_with_overflow, operands);
    case Primitive::CheckedSubtract: return checked(intrinsic::ssub_with_overflow, operands);
    case Primitive::CheckedMultiply: return checked(intrinsic::smul_with_overflow, operands);
    case Primitive::Quotient: return builder_.CreateSDiv(left, right);
    case Primitive::Remainder: return builder_.CreateSRem(left, right);
    case Primitive::UnsignedQuotient: return builder_.CreateUDiv(left, right);
    case Primitive::UnsignedRemainder: return builder_.CreateURem(left, right);
    case Primitive::And: return builder_.CreateAnd(left, right);
    case Primitive::Or: return builder_.CreateOr(left, right);
    case Primitive::Xor: return builder_.CreateXor(left, right);
    case Primitive::ShiftLeft: return builder_.CreateShl(left, shift_count());
    case Primitive::ShiftRight: return builder_.CreateAShr(left, shift_count());
    case Primitive::UnsignedShiftRight: return builder_.CreateLShr(left, shift_count());
    case Primitive::RotateLeft:
      return builder_.CreateIntrinsic(intrinsic::fshl, {left->getType()}, {left, left, right});
    case Primitive::LeadingZeros: return count_bits(intrinsic::ctlz);
    case Primitive::TrailingZeros: return count_bits(intrinsic::cttz);
    case Primitive::CountOnes: return builder_.CreateUnaryIntrinsic(intrinsic::ctpop, left);
    case Primitive::Less: return builder_.CreateICmpSLT(left, right);
    case Primitive::LessEqual: return builder_.CreateICmpSLE(left, right);
    case Primitive::Greater: return builder_.CreateICmpSGT(left, right);
    case Primitive::GreaterEqual: return builder_.CreateICmpSGE(left, right);
    case Primitive::UnsignedLess: return builder_.CreateICmpULT(left, right);
    case Primitive::Identical: return builder_.CreateICmpEQ(left, right);
    case Primitive::Not: return builder_.CreateIsNull(left);
    case Primitive::Narrow:
    case Primitive::Widen: {
      const NumberFormat& source = core::format_of(type_of(instruction.operands[0]));
      llvm::Type* target = module_.type_of(type_of(instruction.results[0]));
      return source.is_float ? builder_.CreateFPCast(left, target)
                             : builder_.CreateIntCast(left, target, source.is_signed);
    }
    default: return nullptr;
  }
}

llvm::Value* FunctionWriter::float_primitive(Primitive primitive, llvm::ArrayRef<llvm::Value*> operands) {
  llvm::Value* left = operands.front();
  llvm::Value* right = operands.back();
  switch (primitive) {
    case Primitive::FloatAdd: return builder_.CreateFAdd(left, right);
    case Primitive::FloatSubtract: return builder_.CreateFSub(left, right);
    case Primitive::FloatMultiply: return builder_.CreateFMul(left, right);
    case Primitive::FloatDivide: return builder_.CreateFDiv(left, right);
    case Primitive::FloatLess: return builder_.CreateFCmpOLT(left, right);
    case Primitive::FloatLessEqual: return builder_.CreateFCmpOLE(left, right);
    case Primitive::FloatGreater: return builder_.CreateFCmpOGT(left, right);
    case Primitive::FloatGreaterEqual: return builder_.CreateFCmpOGE(left, right);
    case Primitive::FloatNegate: return builder_.CreateFNeg(left);
    case Primitive::FloatAbsolute: return builder_.CreateUnaryIntrinsic(intrinsic::fabs, left);
    case Primitive::SquareRoot: return builder_.CreateUnaryIntrinsic(intrinsic::sqrt, left);
    case Primitive::Floor: return builder_.CreateUnaryIntrinsic(intrinsic::floor, left);
    case Primitive::Ceiling: return builder_.CreateUnaryIntrinsic(intrinsic::ceil, left);
    case Primitive::Truncate: return builder_.CreateUnaryIntrinsic(intrinsic::trunc, left);
    case Primitive::IntToFloat: return builder_.CreateSIToFP(left, builder_.getDoubleTy());
    case Primitive::FloatToInt:
      return builder_.CreateIntrinsic(intrinsic::fptosi_sat, {builder_.getInt64Ty(), left->getType()}, {left});
    case Primitive::FloatToBits: return builder_.CreateBitCast(left, builder_.getInt64Ty());
    case Primitive::FloatFromBits: return builder_.CreateBitCast(left, builder_.getDoubleTy());
    default: return nullptr;
  }
}

llvm::Value* FunctionWriter::memory_primitive(const mir::Instruction& instruction,
                                              llvm::ArrayRef<llvm::Value*> operands) {
  llvm::Type* byte = builder_.getInt8Ty();
  llvm::Type* narrow = builder_.getInt32Ty();
  llvm::Type* wide = builder_.getInt64Ty();
  auto in_buffer = [&](size_t first) {
    return builder_.CreateGEP(byte, at(operands[first], mir::buffer_bytes_offset), operands[first + 1]);
  };
  auto raw = [&] { return builder_.CreateGEP(byte, as_address(operands[0]), operands[1]); };
  auto make = [&](core::Hook hook, llvm::ArrayRef<llvm::Value*> arguments) {
    return as_address(call(module_.hook(hook), arguments));
  };
  switch (instruction.primitive()) {
    case Primitive::BufferNew: return make(core::Hook::NewBuffer, operands);
    case Primitive::BufferCapacity: return load(narrow, operands[0], mir::buffer_capacity_offset);
    case Primitive::BufferUsed: return load(narrow, operands[0], mir::buffer_used_offset);
    case Primitive::BufferSetUsed:
      store(builder_.CreateTrunc(operands[1], narrow), operands[0], mir::buffer_used_offset);
      break;
    case Primitive::BufferAddress: return as_number(at(operands[0], mir::buffer_bytes_offset));
    case Primitive::BufferAt: return as_address(operands[0]);
    case Primitive::LoadByte: return load(byte, in_buffer(0), 0);
    case Primitive::LoadWord: return load(wide, in_buffer(0), 0);
    case Primitive::StoreByte: store(builder_.CreateTrunc(operands[2], byte), in_buffer(0), 0); break;
    case Primitive::StoreWord: store(operands[2], in_buffer(0), 0); break;
    case Primitive::BufferCopy: builder_.CreateMemMove(in_buffer(0), {}, in_buffer(2), {}, operands[4]); break;

    case Primitive::SlotsNew: {
      mir::TypeId element = program_.types[type_of(instruction.results[0])].arguments[0];
      return make(core::Hook::NewSlots, {operands[0], builder_.getInt64(mir::element_format(mir::lay_out_element(
                                                          program_.layouts, element, address_size)))});
    }
    case Primitive::SlotsLength: return load(narrow, operands[0], mir::slots_length_offset);
    case Primitive::SlotsSplice:
      return make(core::Hook::SpliceSlots, {as_number(operands[0]), operands[1], operands[2], operands[3]});

    case Primitive::Peek: return load(narrow, raw(), 0);
    case Primitive::Poke: store(builder_.CreateTrunc(operands[2], narrow), raw(), 0); break;
    case Primitive::PeekAddress: return load(wide, raw(), 0);
    case Primitive::PokeAddress: store(operands[2], raw(), 0); break;
    case Primitive::MemoryCopy:
      builder_.CreateMemMove(as_address(operands[0]), {}, as_address(operands[1]), {}, operands[2]);
      break;
    case Primitive::MemoryFill:
      builder_.CreateMemSet(as_address(operands[0]), builder_.CreateTrunc(operands[1], byte), operands[2], {});
      break;
    case Primitive::HeapStart: return load(wide, module_.heap_start, 0);
    case Primitive::Trap: builder_.CreateIntrinsic(intrinsic::trap, {}); break;
    case Primitive::KeepAlive: break;
    default: bug(concat("native code has no primitive ", core::name_of(instruction.primitive())));
  }
  return nullptr;
}

void FunctionWriter::write_slots_access(const mir::Instruction& instruction) {
  const mir::ValueList& operands = instruction.operands;
  mir::CellLayout element =
      mir::lay_out_element(program_.layouts, program_.types[type_of(operands[0])].arguments[0], address_size);
  llvm::Value* offset = builder_.CreateMul(get(operands[1]), builder_.getInt64(element.size));
  llvm::Value* address =
      builder_.CreateGEP(builder_.getInt8Ty(), at(get(operands[0]), mir::slots_elements_offset), offset);
  for (size_t slot = 0; slot < element.offsets.size(); ++slot) {
    if (instruction.is(Primitive::SlotsSet)) {
      store(get(operands[2 + slot]), address, element.offsets[slot]);
      continue;
    }
    mir::Value result = instruction.results[slot];
    values_[result.local()] = load(module_.type_of(type_of(result)), address, element.offsets[slot]);
    if (instruction.is(Primitive::SlotsTake) && element.offsets[slot] < element.references_end) {
      store(llvm::ConstantPointerNull::get(builder_.getPtrTy()), address, element.offsets[slot]);
    }
  }
}

}  // namespace xo::native
