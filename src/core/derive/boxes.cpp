#include "core/derive/boxes.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace xo::core {

TypeId reflected_type(Program& program) {
  return program.result_of(Hook::FromView);
}

TypeId box_type(Program& program) {
  return program.types.variants(reflected_type(program))[0].fields[0];
}

uint32_t type_id(Program& program, TypeId type) {
  std::vector<Variant>& boxes = program.types.variants(box_type(program));
  const auto [known, is_new] = program.type_ids.try_emplace(type, boxes.size());
  if (is_new) boxes.push_back({concat("box<", program.types.show(type), '>'), {type}});
  return known->second;
}

std::optional<uint32_t> adapter_of(Types& types, TypeId type) {
  if (types[type].kind != TypeKind::Function) return std::nullopt;
  const std::vector<Variant>& closures = types.variants(type);
  const auto found = std::ranges::find(closures, adapter_identity, &Variant::identity);
  return found == closures.end() ? std::nullopt : std::optional<uint32_t>(found - closures.begin());
}

bool is_term_type(const Program& program, TypeId type) {
  return program.runtime->has_module_of(Hook::ToTerm) && type == program.result_of(Hook::ToTerm);
}

void open_to_casts(Program& program, TypeId type) {
  if (is_external(program.types, type) && program.types.variants(type).empty())
    program.types.variants(type).push_back({program.types.definition(type).name, {reflected_type(program)}});
}

bool wraps_reflected(Program& program, TypeId type) {
  if (program.types[type].kind != TypeKind::Data) return false;
  const std::vector<Variant>& variants = program.types.variants(type);
  return variants.size() == 1 && variants[0].fields == TypeList{reflected_type(program)};
}

}  // namespace xo::core
