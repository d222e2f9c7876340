#pragma once

#include <cstdint>

namespace xo::ast {

enum class Target : uint8_t { Erlang, JavaScript, Wasm, C };

}  // namespace xo::ast
