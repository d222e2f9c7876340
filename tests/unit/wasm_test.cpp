#include <catch2/catch_test_macros.hpp>
#include <cstdint>
#include <string>
#include <vector>

#include "check_support.hpp"
#include "compile_support.hpp"
#include "wasm-backend/code.hpp"
#include "wasm-backend/emit.hpp"
#include "wasm-backend/wabt.hpp"

namespace xo::wasm {
namespace {

using Bytes = std::vector<uint8_t>;

// The text format of a program's module, which must be valid.
std::string text_of(std::string source, const EmitOptions& options = {}) {
  test::Compiled compiled(std::move(source), OptLevel::O0, std::nullopt);
  const Bytes bytes = emit(compiled.context, *compiled.program, options)[0].bytes;
  REQUIRE(validate(bytes, options).error_or("").empty());
  return to_text(bytes, options).value();
}

TEST_CASE("an unsigned number grows at each seventh bit", "[wasm]") {
  CHECK(Code().number(0).bytes() == Bytes{0});
  CHECK(Code().number(127).bytes() == Bytes{0x7F});
  CHECK(Code().number(128).bytes() == Bytes{0x80, 1});
  CHECK(Code().number(UINT32_MAX).bytes() == Bytes{0xFF, 0xFF, 0xFF, 0xFF, 0x0F});
}

TEST_CASE("a signed number keeps room for its sign", "[wasm]") {
  CHECK(Code().signed_number(63).bytes() == Bytes{0x3F});
  CHECK(Code().signed_number(64).bytes() == Bytes{0xC0, 0});
  CHECK(Code().signed_number(-64).bytes() == Bytes{0x40});
  CHECK(Code().signed_number(-65).bytes() == Bytes{0xBF, 0x7F});
  CHECK(Code().signed_number(INT64_MAX).bytes() == Bytes{0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0});
  CHECK(Code().signed_number(INT64_MIN).bytes() == Bytes{0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x7F});
}

TEST_CASE("a 32-bit constant with its top bit set is written as negative", "[wasm]") {
  CHECK(Code().i32(UINT32_MAX).bytes() == Bytes{0x41, 0x7F});
}

TEST_CASE("linking puts each callee's index after its call", "[wasm]") {
  Code body;
  body.call(FunctionRef(100)).call(FunctionRef(2)).end();
  CHECK(Code().link(body, [](Entity callee) { return callee.id * 2; }).bytes() == Bytes{0x10, 0xC8, 1, 0x10, 4, 0x0B});
}

TEST_CASE("a mutual tail call uses return_call only where that is allowed", "[wasm]") {
  constexpr const char* source = R"(
    pub fn even(n: Int) -> Bool { n == 0 || odd(n - 1) }
    pub fn odd(n: Int) -> Bool { n != 0 && even(n - 1) })";
  CHECK(text_of(source).contains("return_call"));
  CHECK_FALSE(text_of(source, {.tail_calls = false}).contains("return_call"));
}

TEST_CASE("dense cases become a table, and sparse ones do not", "[wasm]") {
  auto with_step = [](int step) {
    const std::string clauses = test::repeat(20, [&](int n) { return concat(n * step, " -> ", n + 1, '\n'); });
    return text_of(concat("pub fn pick(n: Int) { case n {\n", clauses, "_ -> 0 } }"));
  };
  CHECK(with_step(1).contains("br_table"));
  CHECK_FALSE(with_step(1000).contains("br_table"));
}

}  // namespace
}  // namespace xo::wasm
