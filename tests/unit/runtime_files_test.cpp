#include "project/runtime_files.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>

using xo::project::RuntimeFile;

TEST_CASE("the runtime is embedded under its import paths", "[runtime-files]") {
  const auto files = xo::project::runtime_files();
  const auto found = std::ranges::find(files, "xo/internal/primitive.xo", &RuntimeFile::path);
  REQUIRE(found != files.end());
  CHECK(found->text.contains("pub fn "));
  CHECK(found->text.ends_with('\n'));
}
