// The binary format of a component's definitions, and the index spaces that they add to.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wasm-backend/code.hpp"
#include "wit/model.hpp"

namespace xo::wasm {

// The values of those that are not core are their codes.
enum class Sort : uint8_t {
  Function = 1,
  Type = 3,
  Component = 4,
  Instance = 5,
  CoreFunction = 6,
  CoreTable = 7,
  CoreMemory = 8,
  CoreModule = 9,
  CoreInstance = 10,
};

struct Item {
  Sort sort;
  uint32_t index;
};

struct NamedItem {
  std::string name;
  Item item;
};

// A component, or the type of an instance. Each function that defines something gives its index.
class Scope {
 public:
  enum class Kind : uint8_t { Component, InstanceType };
  // Gives the index here of a type that has a name.
  using Naming = std::function<uint32_t(wit::TypeId)>;

  Scope(Kind kind, const wit::Model& model) : kind_(kind), model_(model) {}

  // The same definition gives the same index, except for a resource.
  uint32_t type(const Code& definition);
  uint32_t resource(uint32_t destructor);
  // What a type stands for, without its name. It must not be a resource.
  uint32_t structure_of(wit::TypeId type, const Naming& naming);
  uint32_t type_of(const wit::Function& function, const Naming& naming);

  // In the type of an instance these are its exports. A type is equal to the one given, or without that is a resource.
  uint32_t declare(std::string_view name, Sort sort, std::optional<uint32_t> type);
  uint32_t outer_type(uint32_t index);

  // The rest are for a component.
  uint32_t alias(Sort sort, uint32_t instance, std::string_view name);
  uint32_t add_export(std::string_view name, Item item, std::optional<uint32_t> function_type = {});
  uint32_t canonical(Sort sort, const Code& definition);
  uint32_t core_module(std::span<const uint8_t> bytes);
  // The module imports from "" alone.
  uint32_t instantiate_core(uint32_t module, std::span<const NamedItem> imports);
  uint32_t instantiate(Scope component, std::span<const NamedItem> imports);

  Code finish() &&;

 private:
  enum class Section : uint8_t {
    CoreModule = 1,
    CoreInstance = 2,
    Component = 4,
    Instance = 5,
    Alias = 6,
    Type = 7,
    Canonical = 8,
    Import = 10,
    Export = 11,
  };

  uint32_t add(Section section, Sort sort, const Code& definition);
  uint32_t add_nested(Section section, Sort sort, std::span<const uint8_t> bytes);
  void end_section();
  void write_value_type(Code& out, wit::TypeId type, const Naming& naming);
  Code definition_of(const wit::Type& type, const Naming& naming);

  Kind kind_;
  const wit::Model& model_;
  std::map<Sort, uint32_t> counts_;
  std::map<std::vector<uint8_t>, uint32_t> types_;
  Code sections_;
  // The definitions that are in no section yet. The type of an instance has no sections.
  Section section_ = Section::Type;
  Code pending_;
  uint32_t pending_count_ = 0;
};

}  // namespace xo::wasm
