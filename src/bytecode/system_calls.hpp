// What a program on the virtual machine can ask of its host.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

namespace xo::bytecode {

enum class SystemCall : uint8_t {
#define XO_SYSTEM_CALL(name, function) name,
#include "bytecode/system_calls.def"
};

// As the runtime's externals name them.
inline constexpr auto system_call_names = std::to_array<std::string_view>({
#define XO_SYSTEM_CALL(name, function) #function,
#include "bytecode/system_calls.def"
});

constexpr std::string_view name_of(SystemCall call) {
  return system_call_names[std::to_underlying(call)];
}

}  // namespace xo::bytecode
