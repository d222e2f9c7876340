#include <llvm/IR/MDBuilder.h>

#include "base/bug.hpp"
#include "base/text.hpp"
#include "llvm-backend/function_writer.hpp"

namespace xo::native {

using core::Primitive;
namespace intrinsic = llvm::Intrinsic;

void FunctionWriter::write_primitive(const mir::Instruction& instruction) {
  llvm::SmallVector<llvm::Value*> operands;
  for (mir::Value operand : instruction.operands) operands.push_back(get(operand));
  llvm::Value* result = operands.empty() ? nullptr : integer_primitive(instruction, operands);
  if (!result && !operands.empty()) result = float_primitive(instruction.primitive, operands);
  if (!result) result = memory_primitive(instruction, operands);
  if (instruction.results.empty()) return;
  // A truth is narrower than the slot that holds it.
  values_[instruction.results[0].local()] = convert(result, module_.type_of(type_of(instruction.results[0])));
}

llvm::Value* FunctionWriter::checked(const mir::Instruction& instruction, llvm::Intrinsic::ID operation,
                                     llvm::ArrayRef<llvm::Value*> operands) {
  llvm::Value* outcome = builder_.CreateIntrinsic(operation, {builder_.getInt64Ty()}, operands.take_front(2));
  if (instruction.op == mir::Op::Flagged) {
    values_[instruction.results[1].local()] = convert(builder_.CreateExtractValue(outcome, 1), builder_.getInt32Ty());
    return builder_.CreateExtractValue(outcome, 0);
  }
  llvm::BasicBlock* overflows = add_block();
  llvm::BasicBlock* fits = add_block();
  builder_.CreateCondBr(builder_.CreateExtractValue(outcome, 1), overflows, fits,
                        llvm::MDBuilder(target_.getContext()).createUnlikelyBranchWeights());
  // Without optimisation blocks stay in this order, and a debugger's steps follow it.
  overflows->moveAfter(builder_.GetInsertBlock());
  fits->moveAfter(overflows);
  builder_.SetInsertPoint(overflows);
  call(module_.hook(core::Hook::Overflow), {operands[2]});
  builder_.CreateUnreachable();
  builder_.SetInsertPoint(fits);
  return builder_.CreateExtractValue(outcome, 0);
}

llvm::Value* FunctionWriter::integer_primitive(const mir::Instruction& instruction,
                                               llvm::ArrayRef<llvm::Value*> operands) {
  llvm::Value* left = operands.front();
  llvm::Value* right = operands.back();
  auto shift_count = [&] { return builder_.CreateAnd(right, 63); };
  auto compare = [&](llvm::CmpInst::Predicate with_sign) {
    const bool is_signed = core::format_of(type_of(instruction.operands[0])).is_signed;
    return builder_.CreateICmp(is_signed ? with_sign : llvm::ICmpInst::getUnsignedPredicate(with_sign), left, right);
  };
  auto count_bits = [&](intrinsic::ID operation) {
    return builder_.CreateIntrinsic(operation, {left->getType()}, {left, builder_.getFalse()});
  };
  switch (instruction.primitive) {
    case Primitive::Add: return builder_.CreateAdd(left, right);
    case Primitive::Subtract: return builder_.CreateSub(left, right);
    case Primitive::Multiply: return builder_.CreateMul(left, right);
    case Primitive::UnsignedMultiplyHigh: {
      llvm::Type* wide = builder_.getInt128Ty();
      llvm::Value* product = builder_.CreateMul(builder_.CreateZExt(left, wide), builder_.CreateZExt(right, wide));
      return builder_.CreateTrunc(builder_.CreateLShr(product, 64), left->getType());
    }
    case Primitive::CheckedAdd: return checked(instruction, intrinsic::sadd_with_overflow, operands);
    case Primitive::CheckedSubtract: return checked(instruction, intrinsic::ssub_with_overflow, operands);
    case Primitive::CheckedMultiply: return checked(instruction, intrinsic::smul_with_overflow, operands);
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
    case Primitive::Less: return compare(llvm::CmpInst::ICMP_SLT);
    case Primitive::LessEqual: return compare(llvm::CmpInst::ICMP_SLE);
    case Primitive::Greater: return compare(llvm::CmpInst::ICMP_SGT);
    case Primitive::GreaterEqual: return compare(llvm::CmpInst::ICMP_SGE);
    case Primitive::UnsignedLess: return builder_.CreateICmpULT(left, right);
    case Primitive::Identical: return builder_.CreateICmpEQ(left, right);
    case Primitive::Not: return builder_.CreateIsNull(left);
    case Primitive::BoolToWord: return builder_.CreateZExt(left, builder_.getInt64Ty());
    case Primitive::Narrow:
    case Primitive::Widen: {
      const NumberFormat& source = core::format_of(type_of(instruction.operands[0]));
      llvm::Type* target = module_.type_of(type_of(instruction.results[0]));
      return source.is_float ? builder_.CreateFPCast(left, target) : convert(left, target, source.is_signed);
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
  switch (instruction.primitive) {
    case Primitive::MemoryCopy:
      builder_.CreateMemMove(at(operands[0], 0), {}, at(operands[1], 0), {}, as_number(operands[2]));
      return nullptr;
    case Primitive::MemoryFill:
      builder_.CreateMemSet(at(operands[0], 0), convert(operands[1], builder_.getInt8Ty()), as_number(operands[2]), {});
      return nullptr;
    case Primitive::LanesSame:
    case Primitive::LanesEqual:
    case Primitive::LanesLess: {
      constexpr unsigned lanes = 16;
      const auto load_lanes = [&](llvm::Value* place) -> llvm::Value* {
        return builder_.CreateAlignedLoad(llvm::FixedVectorType::get(builder_.getInt8Ty(), lanes), at(place, 0),
                                          llvm::Align(1));
      };
      llvm::Value* left = load_lanes(operands[0]);
      llvm::Value* right = instruction.is(Primitive::LanesSame)
                               ? load_lanes(operands[1])
                               : builder_.CreateVectorSplat(lanes, convert(operands[1], builder_.getInt8Ty()));
      llvm::Value* truths = instruction.is(Primitive::LanesLess) ? builder_.CreateICmpSLT(left, right)
                                                                 : builder_.CreateICmpEQ(left, right);
      return builder_.CreateZExt(builder_.CreateBitCast(truths, builder_.getIntNTy(lanes)), builder_.getInt64Ty());
    }
    case Primitive::HeapStart: return load(builder_.getInt64Ty(), module_.heap_start, 0);
    case Primitive::Trap: builder_.CreateIntrinsic(intrinsic::trap, {}); return nullptr;
    default: bug(concat("native code has no primitive ", core::name_of(instruction.primitive)));
  }
}

}  // namespace xo::native
