#include "wasm-backend/wabt.hpp"

#include <catch2/catch_test_macros.hpp>
#include <vector>

namespace xo::wasm {
namespace {

// A module of one function, without parameters or results, whose body is one instruction with one immediate.
std::vector<uint8_t> module_with(uint8_t opcode, uint8_t immediate) {
  return {0, 'a', 's', 'm', 1, 0, 0, 0, 1, 4, 1, 0x60, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 0, opcode, immediate, 0x0b};
}

constexpr uint8_t return_call = 0x12;
constexpr uint8_t i32_const = 0x41;

TEST_CASE("validation finds a value left on the stack", "[wabt]") {
  const auto result = validate(module_with(i32_const, 0), {});
  REQUIRE_FALSE(result);
  CHECK(result.error().contains("type mismatch"));
}

TEST_CASE("validation accepts a tail call only where the options allow one", "[wabt]") {
  CHECK(validate(module_with(return_call, 0), {.tail_calls = true}));
  CHECK_FALSE(validate(module_with(return_call, 0), {.tail_calls = false}));
}

}  // namespace
}  // namespace xo::wasm
