#include <catch2/catch_test_macros.hpp>
#include <string>

#include "compile_support.hpp"

namespace xo::mir {
namespace {

bool has_general_arithmetic(const std::string& source, std::string_view operation = "") {
  const test::Compiled compiled(source, OptLevel::O2, driver::Stage::Mir, Overflow::Grow);
  return std::ranges::any_of(compiled.program->functions, [&](const Function& function) {
    return function.is_live() && function.info.name.starts_with(concat("xo/internal/integer", operation));
  });
}

TEST_CASE("Ints whose bounds fit in a word need no general arithmetic", "[integers]") {
  CHECK_FALSE(has_general_arithmetic(R"(
    pub fn hash(n: Int) { mix(0, n, 7) }
    fn mix(i, n, hash) { case i < n { True -> mix(i + 1, n, { hash * 31 + i % 9 } % 1_000_003)  False -> hash } })"));
  CHECK_FALSE(has_general_arithmetic(R"(
    import gleam/int
    pub fn scramble(n: Int) { int.bitwise_and(n * 6_364_136_223_846_793_005 + 1, 0xFFFF_FFFF) })"));
  CHECK_FALSE(has_general_arithmetic(R"(
    import gleam/list
    type Cell { Cell(row: Int, column: Int) }
    pub fn area(n: Int) { list.fold([Cell(n % 8, 3), Cell(2, n % 5)], 0, fn(_, cell) { cell.row * cell.column }) })"));
}

TEST_CASE("a program carries only the general operations that it uses", "[integers]") {
  const std::string doubling = R"(
    pub fn is_large(n: Int) { double(n, 1) > 5 }
    fn double(n, total) { case n > 0 { True -> double(n - 1, total + total)  False -> total } })";
  CHECK(has_general_arithmetic(doubling));
  for (const char* unused : {"/karatsuba", "/division", "/bitwise", "/floats"})
    CHECK_FALSE(has_general_arithmetic(doubling, unused));
}

}  // namespace
}  // namespace xo::mir
