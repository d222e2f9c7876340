#include "wasm-backend/binaryen.hpp"

#include <binaryen-c.h>

#include <cstdlib>
#include <memory>
#include <type_traits>
#include <utility>

#include "wasm-backend/source_map.hpp"

namespace xo::wasm::binaryen {
namespace {

// Bulk memory needs this part of itself to be named too, and the C API has no function for it.
constexpr BinaryenFeatures bulk_memory_operations = 1U << 19;

BinaryenFeatures features_of(const EmitOptions& options) {
  return BinaryenFeatureMultivalue() | BinaryenFeatureBulkMemory() | bulk_memory_operations | BinaryenFeatureSignExt() |
         BinaryenFeatureNontrappingFPToInt() | BinaryenFeatureMutableGlobals() |
         (options.tail_calls ? BinaryenFeatureTailCall() | BinaryenFeatureSIMD128() : BinaryenFeatureMVP()) |
         (options.gc ? BinaryenFeatureGC() | BinaryenFeatureReferenceTypes() : BinaryenFeatureMVP());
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
  // No reference to a struct or a function leaves a module, unless to another of a split build.
  BinaryenSetClosedWorld(options.gc && !options.split);
}

using ModuleHandle = std::unique_ptr<std::remove_pointer_t<BinaryenModuleRef>, decltype(&BinaryenModuleDispose)>;
using Allocation = std::unique_ptr<void, void (*)(void*)>;

ModuleHandle read(std::span<const uint8_t> bytes, const EmitOptions& options) {
  std::vector<char> copy(bytes.begin(), bytes.end());
  return {BinaryenModuleReadWithFeatures(copy.data(), copy.size(), features_of(options)), BinaryenModuleDispose};
}

std::expected<void, std::string> check(const ModuleHandle& module) {
  if (!BinaryenModuleValidate(module.get())) return std::unexpected("Binaryen printed its findings above");
  return {};
}

// The encoder's calls are statements, whose results are at most converted and then stored or returned.
void find_calls(BinaryenExpressionRef expression, std::vector<BinaryenExpressionRef>& calls) {
  if (!expression) return;
  const BinaryenExpressionId id = BinaryenExpressionGetId(expression);
  if (id == BinaryenCallId() || id == BinaryenCallIndirectId() || id == BinaryenCallRefId()) {
    calls.push_back(expression);
  } else if (id == BinaryenBlockId()) {
    for (BinaryenIndex index = 0; index < BinaryenBlockGetNumChildren(expression); ++index)
      find_calls(BinaryenBlockGetChildAt(expression, index), calls);
  } else if (id == BinaryenIfId()) {
    find_calls(BinaryenIfGetIfTrue(expression), calls);
    find_calls(BinaryenIfGetIfFalse(expression), calls);
  } else {
    for (auto [kind, only_child] :
         {std::pair(BinaryenLoopId(), &BinaryenLoopGetBody), std::pair(BinaryenLocalSetId(), &BinaryenLocalSetGetValue),
          std::pair(BinaryenUnaryId(), &BinaryenUnaryGetValue), std::pair(BinaryenDropId(), &BinaryenDropGetValue),
          std::pair(BinaryenReturnId(), &BinaryenReturnGetValue),
          std::pair(BinaryenTupleExtractId(), &BinaryenTupleExtractGetTuple)}) {
      if (id == kind) find_calls(only_child(expression), calls);
    }
  }
}

// The C API cannot read a source map, but it carries locations through its passes and writes one. So each call is given
// its place as a line.
std::expected<void, std::string> locate_calls(const ModuleHandle& module, const Emitted& source) {
  const BinaryenIndex file = BinaryenModuleAddDebugInfoFileName(module.get(), "places");
  auto index = static_cast<BinaryenIndex>(BinaryenGetNumFunctions(module.get()) - source.calls.size());
  for (const std::vector<mir::PlaceId>& places : source.calls) {
    BinaryenFunctionRef function = BinaryenGetFunctionByIndex(module.get(), index++);
    if (places.empty()) continue;
    std::vector<BinaryenExpressionRef> calls;
    find_calls(BinaryenFunctionGetBody(function), calls);
    if (calls.size() != places.size()) return std::unexpected("it read other calls than the encoder wrote");
    for (size_t call = 0; call < calls.size(); ++call) {
      if (places[call]) BinaryenFunctionSetDebugLocation(function, calls[call], file, places[call].index + 1, 0);
    }
  }
  return {};
}

void write(const ModuleHandle& module, Emitted& target) {
  const char* url = target.marks.empty() ? nullptr : "-";
  const BinaryenModuleAllocateAndWriteResult written = BinaryenModuleAllocateAndWrite(module.get(), url);
  const Allocation binary(written.binary, std::free);
  const Allocation source_map(written.sourceMap, std::free);
  const size_t size = written.binaryBytes - (url ? source_map_section(url).size() : 0);
  target.bytes.assign_range(std::span(static_cast<const uint8_t*>(written.binary), size));
  if (url) target.marks = read_marks(written.sourceMap);
}

}  // namespace

std::expected<void, std::string> optimise(Emitted& module, OptLevel level, const EmitOptions& options) {
  configure(level, options);
  // Binaryen does not record where it inlined a function, so stack traces would lose the caller.
  if (!module.marks.empty()) BinaryenSetOneCallerInlineMaxSize(0);
  // In a closed world, it follows each path through the globals.
  if (module.has_many_paths) BinaryenSetClosedWorld(false);
  const ModuleHandle read_module = read(module.bytes, options);
  if (auto valid = check(read_module); !valid) return valid;
  if (auto located = module.marks.empty() ? std::expected<void, std::string>() : locate_calls(read_module, module);
      !located)
    return located;
  BinaryenModuleOptimize(read_module.get());
  write(read_module, module);
  return {};
}

std::expected<void, std::string> validate(std::span<const uint8_t> bytes, const EmitOptions& options) {
  configure(OptLevel::O0, options);
  return check(read(bytes, options));
}

std::expected<std::string, std::string> to_text(std::span<const uint8_t> bytes, const EmitOptions& options) {
  configure(OptLevel::O0, options);
  const Allocation text(BinaryenModuleAllocateAndWriteText(read(bytes, options).get()), std::free);
  return static_cast<const char*>(text.get());
}

}  // namespace xo::wasm::binaryen
