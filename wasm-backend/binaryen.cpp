#include "wasm-backend/binaryen.hpp"

#include <binaryen-c.h>

#include <cstdlib>
#include <memory>
#include <type_traits>
#include <utility>

namespace xo::wasm {
namespace {

// Bulk memory needs this part of itself to be named too, and the C API has no function for it.
constexpr BinaryenFeatures bulk_memory_operations = 1U << 19;

BinaryenFeatures features_of(const EmitOptions& options) {
  return BinaryenFeatureMultivalue() | BinaryenFeatureBulkMemory() | bulk_memory_operations | BinaryenFeatureSignExt() |
         BinaryenFeatureNontrappingFPToInt() | BinaryenFeatureMutableGlobals() |
         (options.tail_calls ? BinaryenFeatureTailCall() : BinaryenFeatureMVP());
}

// Binaryen keeps these in globals, so each is set on every call.
void configure(OptLevel level, const EmitOptions& options) {
  const bool shrink = level == OptLevel::Oz;
  BinaryenSetOptimizeLevel(shrink ? 2 : std::to_underlying(level));
  BinaryenSetShrinkLevel(shrink ? 2 : 0);
  BinaryenSetDebugInfo(options.names);
  BinaryenSetGenerateStackIR(true);
  BinaryenSetOptimizeStackIR(true);
  BinaryenSetZeroFilledMemory(true);
  // For speed, MIR has inlined what pays and left slow paths out of line on purpose.
  BinaryenSetFlexibleInlineMaxSize(0);
  BinaryenSetOneCallerInlineMaxSize(shrink ? UINT32_MAX : 0);
  // A library's failures are traps, so they must stay.
  BinaryenSetTrapsNeverHappen(false);
}

}  // namespace

std::expected<std::vector<uint8_t>, std::string> optimise(std::vector<uint8_t> bytes, OptLevel level,
                                                          const EmitOptions& options) {
  configure(level, options);
  const std::unique_ptr<std::remove_pointer_t<BinaryenModuleRef>, decltype(&BinaryenModuleDispose)> module(
      BinaryenModuleReadWithFeatures(reinterpret_cast<char*>(bytes.data()), bytes.size(), features_of(options)),
      BinaryenModuleDispose);
  if (!BinaryenModuleValidate(module.get())) return std::unexpected("Binaryen printed its findings above");

  BinaryenModuleOptimize(module.get());

  const BinaryenModuleAllocateAndWriteResult written = BinaryenModuleAllocateAndWrite(module.get(), nullptr);
  const std::unique_ptr<uint8_t, void (*)(void*)> binary(static_cast<uint8_t*>(written.binary), std::free);
  return std::vector<uint8_t>(binary.get(), binary.get() + written.binaryBytes);
}

}  // namespace xo::wasm
