#include "check/declare/known.hpp"

#include <array>
#include <string_view>

#include "base/bug.hpp"

namespace xo::check {
namespace {

struct KnownName {
  Known known;
  std::string_view module;
  std::string_view name;
};

constexpr std::array known_names = std::to_array<KnownName>({
    {Known::Option, "gleam/option", "Option"},
    {Known::Array, "xo/array", "Array"},
    {Known::Bytes, "xo/bytes", "Bytes"},
    {Known::ListLength, "gleam/list", "length"},
});

}  // namespace

void mark_known_declarations(ModuleState& state) {
  if (state.module.origin != project::Origin::Runtime) return;
  Environment& environment = state.environment;
  for (const auto& [known, module, text] : known_names) {
    if (module != state.text(state.module.name)) continue;
    const Symbol name = environment.context.symbols.intern(text);
    if (const DeclaredType* type = state.names.types.find(name)) {
      environment.definitions[state.types.definition(type->type)].known = known;
    } else if (const DeclaredValue* value = state.names.values.find(name)) {
      environment.functions[std::get<FunctionId>(value->reference)].known = known;
    } else {
      bug("the standard library lacks a declaration that the checker knows");
    }
  }
}

}  // namespace xo::check
