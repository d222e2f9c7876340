#include "wasm-backend/bindings/codecs.hpp"

#include <ranges>

#include "base/text.hpp"
#include "wasm-backend/bindings/ffi_modules.hpp"
#include "wasm-backend/bindings/javascript.hpp"

namespace xo::wasm {

using core::Form;
using core::HostType;
using core::HostTypeId;
using core::HostVariant;

namespace {

std::string keys_of(const std::vector<std::string>& labels) {
  auto indices = std::views::iota(size_t{0}, labels.size());
  return concat('[', join(indices, ", ", [&](size_t index) { return field_key(labels, index); }), ']');
}

std::string built_in(const HostType& type, bool int_as_number) {
  bool is_official = type.style == core::Style::Official;
  switch (type.form) {
    case Form::Nil: return is_official ? "officialNil" : "nilCodec";
    case Form::Int:
      if (is_official) return "officialInt";
      return int_as_number ? "numberIntCodec" : "intCodec";
    case Form::Float: return "floatCodec";
    case Form::Sized: return type.format->is_float ? "singleCodec" : "";
    case Form::Bool: return is_official ? "officialBool" : "boolCodec";
    case Form::Codepoint: return is_official ? "officialCodepoint" : "codepointCodec";
    case Form::String: return is_official ? "officialString" : "stringCodec";
    case Form::BitArray: return is_official ? "officialBits" : "bitsCodec";
    case Form::External: return "externalCodec";
    default: return "";
  }
}

}  // namespace

bool wraps_some(const HostType& content) {
  return content.form == Form::Nil || content.is("gleam/option", "Option");
}

std::string element_name(const NumberFormat& format) {
  if (format.is_float) return concat("Float", format.bits);
  return concat(format.bits == 64 ? "Big" : "", format.is_signed ? "Int" : "Uint", format.bits);
}

std::string Codecs::name(HostTypeId id) {
  if (!names_[id].empty()) return names_[id];
  const HostType& type = types_[id];
  if (std::string known = built_in(type, int_as_number_); !known.empty()) return names_[id] = known;
  names_[id] = concat("type", id.index);
  if (type.form == Form::Record || type.form == Form::Function) {
    pending_.push_back(id);
  } else {
    std::string definition = define(type);
    append(other_definitions_, "const ", names_[id], " = ", definition, ";\n");
  }
  return names_[id];
}

std::string Codecs::names(std::span<const HostTypeId> types) {
  return concat('[', join(types, ", ", [&](HostTypeId type) { return name(type); }), ']');
}

std::string Codecs::definitions() {
  while (!pending_.empty()) {
    HostTypeId id = pending_.back();
    pending_.pop_back();
    append(lazy_definitions_, "const ", names_[id], " = ", define(types_[id]), ";\n");
  }
  return lazy_definitions_ + other_definitions_;
}

std::string Codecs::fields(const HostVariant& variant) {
  return concat("() => ", names(variant.fields));
}

std::string Codecs::define(const HostType& type) {
  bool is_official = type.style == core::Style::Official;
  switch (type.form) {
    case Form::Sized:
      return concat("integerOf(", quote(element_name(*type.format)), ", ", type.format->bits,
                    type.format->is_signed ? ", true)" : ", false)");
    case Form::Numbers: return concat("typedArrayOf(", element_name(*type.format), "Array)");
    case Form::List: return concat(is_official ? "officialListOf(" : "listOf(", name(type.parts[0]), ')');
    case Form::Converted:
      if (type.name == "StringTree") return concat("{ ...", name(type.parts[0]), ", fromBytes: undefined }");
      if (type.name == "Dynamic")
        return is_official ? define_official_dynamic() : "dynamicOf(bitsCodec, listOf, mapOf)";
      if (type.name == "Dict")
        return concat(is_official ? "officialDictOf(" : "mapOf(", name(types_[type.parts[0]].parts[0]), ')');
      return concat(is_official ? "officialSetOf(" : "setOf(", name(types_[type.parts[0]].parts[0]), ')');
    case Form::Opaque: return concat("opaqueOf(", quote(concat(type.module, '.', type.text)), ')');
    case Form::Function:
      return concat(is_official ? "officialFunctionOf(" : "functionOf(", quote(type.text), ", ",
                    quote(type.caller_export), ", () => ", names(type.parts), ')');
    default:
      if (type.name.empty())
        return concat("tupleOf(", type.variants[0].fields.size(), ", ", fields(type.variants[0]), ')');
      return is_official ? define_official_type(type) : define_natural_record(type);
  }
}

std::string Codecs::define_natural_record(const HostType& type) {
  const std::vector<HostVariant>& variants = type.variants;
  auto constructor = [&](const std::string& name, const HostVariant& variant) {
    return concat(quote(name), ", ", keys_of(variant.labels), ", ", fields(variant));
  };
  if (type.form == Form::Enumeration)
    return concat("enumerationOf(", join(variants, ", ", [](const HostVariant& one) { return quote(one.name); }), ')');
  if (type.is("gleam/option", "Option"))
    return concat("optionOf(", fields(variants[0]), wraps_some(types_[variants[0].fields[0]]) ? ", true)" : ", false)");
  if (type.is("gleam", "Result")) {
    std::string ok = fields(variants[0]);
    return concat("resultOf(", ok, ", ", fields(variants[1]), ')');
  }
  if (variants.size() == 1) return concat("recordOf(", constructor(type.text, variants[0]), ')');
  return concat(
      "unionOf(",
      join(variants, ", ", [&](const HostVariant& one) { return concat('[', constructor(one.name, one), ']'); }), ')');
}

std::string Codecs::module_variable(const std::string& module) {
  return modules_.try_emplace(module, concat("module", modules_.size())).first->second;
}

std::string Codecs::define_official_dynamic() {
  const auto member = [&](const std::string& module) { return concat(quote(module), ": ", module_variable(module)); };
  return concat("officialDynamicOf({ ", join(interface_.dynamic_modules, ", ", member), " })");
}

std::string Codecs::define_official_type(const HostType& type) {
  std::string module = module_variable(type.module);
  bool has_fields = type.form == Form::Record;
  auto constructor = [&](const HostVariant& variant) {
    std::string made = concat(module, '.', variant.name);
    return has_fields ? concat('[', made, ", ", keys_of(official_labels(variant)), ", ", fields(variant), ']') : made;
  };
  return concat(has_fields ? "officialRecordOf(" : "officialEnumerationOf(", quote(type.text), ", ",
                join(type.variants, ", ", constructor), ')');
}

}  // namespace xo::wasm
