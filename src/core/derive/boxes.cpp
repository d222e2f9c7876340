#include "core/derive/boxes.hpp"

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

std::vector<TypeId> boxed_like(const Program& program, TypeId function_type) {
  std::vector<TypeId> found;
  for (const TypeId type : program.boxed_types) {
    if (program.types[type].constructor() == program.types[function_type].constructor()) found.push_back(type);
  }
  return found;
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
