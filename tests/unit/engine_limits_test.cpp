#include "wasm-backend/engine_limits.hpp"

#include <catch2/catch_test_macros.hpp>
#include <functional>
#include <string>

namespace xo::wasm {
namespace {

using Grow = std::function<void(Module&, Part&, size_t)>;

std::string refusal(const Grow& grow, size_t amount) {
  Context context;
  Module module;
  Part part;
  grow(module, part, amount);
  check_module_limits(context, module, part);
  return context.diagnostics.has_errors() ? context.diagnostics.all().at(0).notes.at(0) : "";
}

void check_limit(size_t limit, const std::string& what, const Grow& grow) {
  CHECK(refusal(grow, limit).empty());
  CHECK(refusal(grow, limit + 1).starts_with("It needs " + std::to_string(limit + 1) + " " + what));
}

TEST_CASE("a module has a million functions, globals and types at most", "[wasm]") {
  check_limit(1'000'000, "functions",
              [](Module&, Part& part, size_t count) { part.definitions.assign(count, {Entity::Kind::Function}); });
  check_limit(1'000'000, "globals",
              [](Module&, Part& part, size_t count) { part.definitions.assign(count, {Entity::Kind::Global}); });
  check_limit(1'000'000, "types", [](Module& module, Part&, size_t count) {
    module.signature_index({});
    module.heap_types.resize(count - 1);
  });
}

TEST_CASE("a module has 100,000 imports and exports at most", "[wasm]") {
  check_limit(100'000, "imports", [](Module&, Part& part, size_t count) { part.imports.resize(count); });
  check_limit(100'000, "exports", [](Module&, Part& part, size_t count) { part.exports.resize(count); });
}

TEST_CASE("the code that sets up strings has the limit of any function", "[wasm]") {
  check_limit(7'000'000, "bytes of code", [](Module& module, Part&, size_t count) {
    // The opcode of a call, and the longest index that it may have.
    constexpr size_t call_size = 4;
    module.prepare = module.functions.add({});
    Code& body = module.functions[module.prepare].body.call(module.prepare);
    for (size_t size = call_size; size < count; ++size) body.byte(1);
  });
}

}  // namespace
}  // namespace xo::wasm
