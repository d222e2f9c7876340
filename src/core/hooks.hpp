#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

namespace xo::core {

enum class Hook : uint16_t {
#define XO_HOOK(name, module, function) name,
#include "core/hooks.def"
};

struct HookInfo {
  std::string_view module;
  std::string_view function;
};

inline constexpr std::array hook_table{
#define XO_HOOK(name, module, function) HookInfo{module, function},
#include "core/hooks.def"
};

constexpr std::optional<Hook> hook_named(std::string_view module, std::string_view function) {
  for (size_t index = 0; index < hook_table.size(); ++index) {
    if (hook_table[index].function == function && hook_table[index].module == module) return static_cast<Hook>(index);
  }
  return std::nullopt;
}

// Calls of these appear only in MIR's passes, or in a back end, so they are kept until then.
inline constexpr std::array late_hooks{
    Hook::Overflow,  Hook::Abandon,      Hook::CheckHost,    Hook::EnterCall,   Hook::LeaveCall,    Hook::Allocate,
    Hook::Free,      Hook::Retain,       Hook::Release,      Hook::NewBuffer,   Hook::NewSlots,     Hook::SpliceSlots,
    Hook::AddInts,   Hook::SubtractInts, Hook::MultiplyInts, Hook::IntQuotient, Hook::IntRemainder, Hook::AndInts,
    Hook::OrInts,    Hook::XorInts,      Hook::CompareInts,  Hook::SaturateInt, Hook::SaveFrame,    Hook::SaveCatch,
    Hook::RunOnHeap, Hook::Pause};

// The function of each hook; none if it is not part of the program.
template <typename FunctionId>
class Hooks {
 public:
  FunctionId& operator[](Hook hook) { return functions_[std::to_underlying(hook)]; }
  FunctionId operator[](Hook hook) const { return functions_[std::to_underlying(hook)]; }

 private:
  std::array<FunctionId, hook_table.size()> functions_;
};

}  // namespace xo::core
