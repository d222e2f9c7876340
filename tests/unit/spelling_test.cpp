#include "base/spelling.hpp"

#include <catch2/catch_test_macros.hpp>
#include <string>
#include <vector>

namespace {

std::string suggestion(std::string_view name, const std::vector<std::string_view>& candidates) {
  return std::string(xo::closest(name, candidates).value_or("none"));
}

}  // namespace

TEST_CASE("a slip of the hand is corrected", "[spelling]") {
  CHECK(suggestion("lenght", {"last", "length"}) == "length");
  CHECK(suggestion("mpa", {"map", "max"}) == "map");
  CHECK(suggestion("printn", {"sprint", "println"}) == "println");
  CHECK(suggestion("TO_STRING", {"to_string"}) == "to_string");
}

TEST_CASE("a distant name is not suggested, nor the name itself", "[spelling]") {
  CHECK(suggestion("total", {"count", "total"}) == "none");
  CHECK(suggestion("x", {"y"}) == "none");
}

TEST_CASE("the order of the candidates does not matter", "[spelling]") {
  CHECK(suggestion("cat", {"cut", "bat"}) == "bat");
  CHECK(suggestion("cat", {"bat", "cut"}) == "bat");
}
