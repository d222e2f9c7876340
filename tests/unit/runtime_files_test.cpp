#include "project/runtime_files.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <string>

#include "core/primitives.hpp"
#include "syntax/parser.hpp"

using xo::project::RuntimeFile;

TEST_CASE("each primitive that the runtime declares is in the table, with as many operands", "[runtime-files]") {
  size_t declared = 0;
  for (const RuntimeFile& file : xo::project::runtime_files()) {
    xo::Context context;
    const xo::FileId id = context.sources.add(std::string(file.path), std::string(file.text));
    const auto dialect = file.path.ends_with(".xo") ? xo::ast::Dialect::Xo : xo::ast::Dialect::Gleam;
    const xo::ast::Module module = xo::syntax::parse(context, id, {dialect, true});
    for (const xo::ast::Function& function : module.functions) {
      if (!function.attributes.primitive) continue;
      const std::string_view name = context.symbols[function.name.symbol];
      INFO(file.path << ": " << name);
      const auto primitive = xo::core::primitive_named(name);
      CHECK((primitive && xo::core::info_of(*primitive).operand_count == function.parameters.size()));
      ++declared;
    }
  }
  CHECK(declared > 0);
}

TEST_CASE("the runtime is embedded under its import paths", "[runtime-files]") {
  const auto files = xo::project::runtime_files();
  const auto found = std::ranges::find(files, "xo/internal/primitive.xo", &RuntimeFile::path);
  REQUIRE(found != files.end());
  CHECK(found->text.contains("pub fn "));
  CHECK(found->text.ends_with('\n'));
}
