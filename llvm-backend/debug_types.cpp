#include "llvm-backend/debug_types.hpp"

#include <llvm/IR/Constants.h>

#include <vector>

#include "base/text.hpp"
#include "llvm-backend/module_writer.hpp"

namespace xo::native {
namespace {

namespace dwarf = llvm::dwarf;
constexpr uint64_t byte_bits = 8;
constexpr uint64_t address_bits = address_size * byte_bits;
// A type's fields may have ever larger types.
constexpr int deepest_cell = 12;

}  // namespace

const mir::CellLayout& DebugTypes::variable_layout(mir::TypeId type) {
  auto [entry, is_new] = layouts_.try_emplace(type);
  if (!is_new) return entry->second;
  entry->second = mir::lay_out_element(program_.layouts, type, address_size);
  return entry->second;
}

llvm::DIType* DebugTypes::of_variable(mir::TypeId type) {
  if (is_one_word(type)) return word(type);
  llvm::DIType*& known = variables_[type];
  const mir::CellLayout& layout = variable_layout(type);
  if (known) return known;
  known = inline_value(type, {layout.offsets, layout.size, !is_optimised_});
  // Only here, because gdb does not look through a field's typedef for a computed address.
  if (known->getName().empty()) known = builder_.createTypedef(known, program_.types.show(type), nullptr, 0, nullptr);
  return known;
}

bool DebugTypes::is_one_word(mir::TypeId type) {
  return !program_.types.has_variants(type) || program_.layouts.is_reference(type) ||
         (program_.types.is_enumeration(type) && program_.layouts.has_tag(type));
}

llvm::DIType* DebugTypes::word(mir::TypeId type) {
  if (auto known = words_.find(type); known != words_.end()) return known->second;
  if (core::is_number(type)) {
    const NumberFormat& format = core::format_of(type);
    const auto integer = format.is_signed ? dwarf::DW_ATE_signed : dwarf::DW_ATE_unsigned;
    return builder_.createBasicType(format.name, format.bits, format.is_float ? dwarf::DW_ATE_float : integer);
  }
  llvm::DIType* described = program_.layouts.is_reference(type) ? cell_pointer(type) : enumeration(type);
  words_[type].reset(described);
  return described;
}

llvm::DIType* DebugTypes::enumeration(mir::TypeId type) {
  llvm::SmallVector<llvm::Metadata*> names;
  for (const core::Variant& each : program_.types.variants(type))
    names.push_back(builder_.createEnumerator(each.name, names.size(), true));
  return builder_.createEnumerationType(nullptr, program_.types.show(type), nullptr, 0, 32, 0,
                                        builder_.getOrCreateArray(names), word(core::u32_type));
}

llvm::DIType* DebugTypes::cell_pointer(mir::TypeId type) {
  const std::string name = program_.types.show(type);
  auto named_pointer = [&](llvm::DIType* target) {
    return builder_.createTypedef(builder_.createPointerType(target, address_bits), name, nullptr, 0, nullptr);
  };
  const mir::TypeKind kind = program_.types[type].kind;
  if ((kind != mir::TypeKind::Data && kind != mir::TypeKind::Tuple) || depth_ == deepest_cell)
    return named_pointer(nullptr);

  // A recursive type's fields point back at this stand-in.
  llvm::TempMDNode cell(
      builder_.createReplaceableCompositeType(dwarf::DW_TAG_structure_type, name, nullptr, nullptr, 0));
  words_[type].reset(named_pointer(llvm::cast<llvm::DIType>(cell.get())));
  ++depth_;
  std::vector<llvm::DIType*> variants;
  uint32_t size = 0;
  for (uint32_t index = 0; index < program_.types.variants(type).size(); ++index) {
    if (program_.layouts.immediate(type, index)) continue;
    const mir::CellLayout layout = mir::lay_out_cell(program_.layouts, type, index, address_size);
    variants.push_back(variant(type, index, {layout.offsets, layout.size, true}));
    size = std::max(size, layout.size);
  }
  --depth_;
  llvm::DIType* whole = program_.layouts.has_tag(type) ? one_of(type, mir::layout::tag, size, variants) : variants[0];
  builder_.replaceTemporary(std::move(cell), whole);
  return words_[type];
}

llvm::DIType* DebugTypes::inline_value(mir::TypeId type, Placement placement) {
  if (type == core::string_type && placement.has_address) return text(placement);
  std::vector<llvm::DIType*> variants;
  for (uint32_t index = 0; index < program_.types.variants(type).size(); ++index) {
    std::vector<uint32_t> offsets;
    for (uint32_t place : program_.layouts.variant(type, index).places) offsets.push_back(placement.offsets[place]);
    variants.push_back(variant(type, index, {offsets, placement.size, placement.has_address}));
  }
  if (variants.size() == 1) return variants[0];
  return one_of(type, variants.empty() ? 0 : placement.offsets[0], placement.size, variants);
}

// An array of characters, whose address and length the debugger computes from the window's three words.
llvm::DIType* DebugTypes::text(Placement placement) {
  auto read = [&](size_t slot, uint64_t size) {
    return std::vector<uint64_t>{dwarf::DW_OP_push_object_address, dwarf::DW_OP_plus_uconst, placement.offsets[slot],
                                 dwarf::DW_OP_deref_size, size};
  };
  std::vector<uint64_t> address = read(0, address_size);
  address.append_range(read(1, 4));
  address.append_range(
      std::array<uint64_t, 3>{dwarf::DW_OP_plus, dwarf::DW_OP_plus_uconst, mir::layout::buffer_header});
  std::vector<uint64_t> length = read(2, 4);
  length.append_range(read(1, 4));
  length.push_back(dwarf::DW_OP_minus);
  llvm::Metadata* range = builder_.getOrCreateSubrange(builder_.createExpression(length), nullptr, nullptr, nullptr);
  return builder_.createArrayType(0, 0, builder_.createBasicType("char", byte_bits, dwarf::DW_ATE_unsigned_char),
                                  builder_.getOrCreateArray({range}), builder_.createExpression(address));
}

llvm::Metadata* DebugTypes::member(const std::string& name, mir::TypeId type, Placement placement) {
  const bool is_word = is_one_word(type);
  return builder_.createMemberType(nullptr, name, nullptr, 0, uint64_t{0}, 0,
                                   is_word ? placement.offsets[0] * byte_bits : 0, {},
                                   is_word ? word(type) : inline_value(type, placement));
}

llvm::DIType* DebugTypes::variant(mir::TypeId type, uint32_t index, Placement placement) {
  const core::Variant source = program_.types.variants(type)[index];
  const std::vector<uint32_t> starts = program_.layouts.variant(type, index).field_starts;
  llvm::SmallVector<llvm::Metadata*> members;
  for (size_t field = 0; field < source.fields.size(); ++field) {
    std::string name = concat('_', field);
    if (field < source.labels.size() && !source.labels[field].empty()) name = source.labels[field];
    if (program_.types.is_list(type)) name = field == 0 ? "first" : "rest";
    Placement inner = placement;
    inner.offsets = placement.offsets.subspan(starts[field], starts[field + 1] - starts[field]);
    members.push_back(member(name, source.fields[field], inner));
  }
  const bool is_whole = program_.types.variants(type).size() == 1;
  return structure(is_whole ? program_.types.show(type) : source.name, placement.size, members);
}

llvm::DIType* DebugTypes::one_of(mir::TypeId type, uint32_t tag_offset, uint32_t size,
                                 std::span<llvm::DIType* const> variants) {
  llvm::DIDerivedType* tag = builder_.createMemberType(nullptr, "", nullptr, 0, 32, 0, tag_offset * byte_bits,
                                                       llvm::DINode::FlagArtificial, word(core::u32_type));
  auto* number = llvm::Type::getInt32Ty(tag->getContext());
  llvm::SmallVector<llvm::Metadata*> cases;
  for (llvm::DIType* each : variants) {
    cases.push_back(builder_.createVariantMemberType(nullptr, each->getName(), nullptr, 0, 0, 0, 0,
                                                     llvm::ConstantInt::get(number, cases.size()), {}, each));
  }
  llvm::Metadata* part = builder_.createVariantPart(nullptr, "", nullptr, 0, size * byte_bits, 0, {}, tag,
                                                    builder_.getOrCreateArray(cases));
  return structure(program_.types.show(type), size, {part});
}

llvm::DIType* DebugTypes::structure(const std::string& name, uint32_t size, llvm::ArrayRef<llvm::Metadata*> members) {
  return builder_.createStructType(nullptr, name, nullptr, 0, size * byte_bits, 0, {}, nullptr,
                                   builder_.getOrCreateArray(members));
}

}  // namespace xo::native
