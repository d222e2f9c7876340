#include "wasm-backend/component/scope.hpp"

#include <array>
#include <utility>

#include "base/bug.hpp"

namespace xo::wasm {
namespace {

constexpr std::array<uint8_t, 8> component_preamble{0x00, 0x61, 0x73, 0x6D, 0x0D, 0x00, 0x01, 0x00};
constexpr uint8_t resource_code = 0x3F, function_code = 0x40, instance_code = 0x42, core_instance_sort = 0x12;
// What the declarations of an instance's type start with.
constexpr uint8_t declares_type = 1, declares_alias = 2, declares_export = 4;

bool is_primitive(wit::Kind kind) {
  return kind <= wit::Kind::String;
}

uint8_t code_of(wit::Kind kind) {
  // These are in the order of their codes, which go down from that of `bool`.
  if (is_primitive(kind)) return 0x7F - std::to_underlying(kind);
  switch (kind) {
    case wit::Kind::Record: return 0x72;
    case wit::Kind::Variant: return 0x71;
    case wit::Kind::List: return 0x70;
    case wit::Kind::Tuple: return 0x6F;
    case wit::Kind::Flags: return 0x6E;
    case wit::Kind::Enum: return 0x6D;
    case wit::Kind::Option: return 0x6B;
    case wit::Kind::Result: return 0x6A;
    case wit::Kind::Own: return 0x69;
    case wit::Kind::Borrow: return 0x68;
    case wit::Kind::FixedList: return 0x67;
    case wit::Kind::Stream: return 0x66;
    case wit::Kind::Future: return 0x65;
    case wit::Kind::ErrorContext: return 0x64;
    case wit::Kind::Map: return 0x63;
    default: bug("a resource or an alias has no structure");
  }
}

Code& append_bytes(Code& out, std::span<const uint8_t> bytes) {
  for (const uint8_t byte : bytes) out.byte(byte);
  return out;
}

uint8_t core_code_of(Sort sort) {
  return std::to_underlying(sort) - std::to_underlying(Sort::CoreFunction);
}

Code& write_sort(Code& out, Sort sort) {
  return sort < Sort::CoreFunction ? out.byte(std::to_underlying(sort)) : out.byte(0).byte(core_code_of(sort));
}

}  // namespace

uint32_t Scope::add(Section section, Sort sort, const Code& definition) {
  if (kind_ == Kind::InstanceType) {
    const uint8_t other = section == Section::Alias ? declares_alias : declares_export;
    pending_.byte(section == Section::Type ? declares_type : other);
  } else if (section != section_) {
    end_section();
  }
  section_ = section;
  append_bytes(pending_, definition.bytes());
  ++pending_count_;
  return counts_[sort]++;
}

void Scope::end_section() {
  if (pending_count_ == 0) return;
  Code content;
  append_bytes(content.number(std::exchange(pending_count_, 0)), std::exchange(pending_, {}).bytes());
  sections_.byte(std::to_underlying(section_)).nested(content);
}

uint32_t Scope::add_nested(Section section, Sort sort, std::span<const uint8_t> bytes) {
  end_section();
  append_bytes(sections_.byte(std::to_underlying(section)).number(bytes.size()), bytes);
  return counts_[sort]++;
}

Code Scope::finish() && {
  Code out;
  if (kind_ == Kind::InstanceType)
    return append_bytes(out.byte(instance_code).number(pending_count_), pending_.bytes());
  end_section();
  return append_bytes(append_bytes(out, component_preamble), sections_.bytes());
}

uint32_t Scope::type(const Code& definition) {
  const auto known = types_.find(definition.bytes());
  if (known != types_.end()) return known->second;
  return types_[definition.bytes()] = add(Section::Type, Sort::Type, definition);
}

uint32_t Scope::resource(uint32_t destructor) {
  return add(Section::Type, Sort::Type, Code().byte(resource_code).type(ValueType::I32).byte(1).number(destructor));
}

void Scope::write_value_type(Code& out, wit::TypeId type, const Naming& naming) {
  const wit::Type& source = model_[type];
  if (is_primitive(source.kind)) {
    out.byte(code_of(source.kind));
  } else {
    out.signed_number(source.name.empty() ? structure_of(type, naming) : naming(type));
  }
}

uint32_t Scope::structure_of(wit::TypeId type, const Naming& naming) {
  const wit::Type& source = model_[type];
  if (source.kind != wit::Kind::Alias) return this->type(definition_of(source, naming));
  const wit::TypeId meant = source.members[0].type;
  return model_[meant].name.empty() ? structure_of(meant, naming) : naming(meant);
}

Code Scope::definition_of(const wit::Type& type, const Naming& naming) {
  using enum wit::Kind;
  Code out;
  out.byte(code_of(type.kind));
  if (type.kind == Own || type.kind == Borrow) return out.number(naming(type.members[0].type));
  if (!type.name.empty() || type.kind == Tuple) out.number(type.members.size());
  const bool may_lack_type = type.kind == Variant || type.kind == Result || type.kind == Future || type.kind == Stream;
  for (const wit::Member& member : type.members) {
    if (!type.name.empty()) out.text(member.name);
    if (may_lack_type) out.byte(member.type ? 1 : 0);
    if (member.type) write_value_type(out, member.type, naming);
    if (type.kind == Variant) out.byte(0);
  }
  if (type.kind == FixedList) out.number(type.length);
  return out;
}

uint32_t Scope::type_of(const wit::Function& function, const Naming& naming) {
  Code out;
  out.byte(function_code).number(function.parameters.size());
  for (const wit::Member& parameter : function.parameters)
    write_value_type(out.text(parameter.name), parameter.type, naming);
  if (!function.result) return type(out.byte(1).byte(0));
  write_value_type(out.byte(0), function.result, naming);
  return type(out);
}

uint32_t Scope::declare(std::string_view name, Sort sort, std::optional<uint32_t> type) {
  Code out;
  write_sort(out.byte(0).text(name), sort);
  if (sort == Sort::Type) out.byte(type ? 0 : 1);
  if (type) out.number(*type);
  return add(Section::Import, sort, out);
}

uint32_t Scope::outer_type(uint32_t index) {
  Code out;
  return add(Section::Alias, Sort::Type, write_sort(out, Sort::Type).byte(2).number(1).number(index));
}

uint32_t Scope::alias(Sort sort, uint32_t instance, std::string_view name) {
  Code out;
  return add(Section::Alias, sort,
             write_sort(out, sort).byte(sort < Sort::CoreFunction ? 0 : 1).number(instance).text(name));
}

uint32_t Scope::add_export(std::string_view name, Item item, std::optional<uint32_t> function_type) {
  Code out;
  write_sort(out.byte(0).text(name), item.sort).number(item.index).byte(function_type ? 1 : 0);
  if (function_type) write_sort(out, Sort::Function).number(*function_type);
  return add(Section::Export, item.sort, out);
}

uint32_t Scope::canonical(Sort sort, const Code& definition) {
  return add(Section::Canonical, sort, definition);
}

uint32_t Scope::core_module(std::span<const uint8_t> bytes) {
  return add_nested(Section::CoreModule, Sort::CoreModule, bytes);
}

uint32_t Scope::instantiate_core(uint32_t module, std::span<const NamedItem> imports) {
  Code out;
  out.byte(0).number(module).number(imports.empty() ? 0 : 1);
  if (!imports.empty()) {
    Code bag;
    bag.byte(1).number(imports.size());
    for (const auto& [name, item] : imports) bag.text(name).byte(core_code_of(item.sort)).number(item.index);
    out.text("").byte(core_instance_sort).number(add(Section::CoreInstance, Sort::CoreInstance, bag));
  }
  return add(Section::CoreInstance, Sort::CoreInstance, out);
}

uint32_t Scope::instantiate(Scope component, std::span<const NamedItem> imports) {
  Code out;
  out.byte(0).number(add_nested(Section::Component, Sort::Component, std::move(component).finish().bytes()));
  out.number(imports.size());
  for (const auto& [name, item] : imports) write_sort(out.text(name), item.sort).number(item.index);
  return add(Section::Instance, Sort::Instance, out);
}

}  // namespace xo::wasm
