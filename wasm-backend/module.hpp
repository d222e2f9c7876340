// A program as WebAssembly data. `Part`s say how it is cut into modules.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "wasm-backend/code.hpp"

namespace xo::wasm {

struct Signature {
  std::vector<ValueType> parameters;
  std::vector<ValueType> results;
  auto operator<=>(const Signature&) const = default;
};

// A type that references can have.
struct HeapType {
  enum class Kind : uint8_t { Struct, Array, Function };
  struct Field {
    ValueType type;
    bool is_mutable = false;
  };
  Kind kind = Kind::Struct;
  // An array has one.
  std::vector<Field> fields;
  Signature signature;
  std::optional<ValueType> parent;
  bool is_final = true;
  std::string name;
};

struct ImportName {
  std::string module;
  std::string name;
  auto operator<=>(const ImportName&) const = default;
};

struct Export {
  std::string name;
  Entity entity;
};

struct Module {
  struct Function {
    std::string name;
    // Among `signatures`; or a heap type, if references to the function are taken.
    uint32_t signature = 0;
    std::optional<ValueType> heap_type;
    std::optional<ImportName> import;
    // Those after the parameters.
    std::vector<ValueType> locals;
    // Without the last `end`.
    Code body;
    bool is_huge = false;
    // See core::FunctionInfo.
    std::string home;
    // The places in the table whose closures it makes.
    std::vector<uint32_t> closures;
  };
  struct Global {
    std::string name;
    ValueType type;
    bool is_mutable = false;
    // It may read only earlier globals.
    Code initial;
    std::string home;
  };

  // Without heap types, this is also its index among all types.
  uint32_t signature_index(const Signature& signature) {
    return signatures.try_emplace(signature, signatures.size()).first->second;
  }

  // They are one recursion group, so no two are the same type whatever their shapes. A parent comes first.
  std::vector<HeapType> heap_types;
  std::map<Signature, uint32_t> signatures;
  Table<FunctionRef, Function> functions;
  Table<GlobalRef, Global> globals;
  std::optional<std::vector<FunctionRef>> table;
  // In pages of 64 KiB.
  uint32_t memory_size = 0;
  std::vector<Export> exports;
  // These run when it is instantiated. The first needs nothing but the data.
  FunctionRef prepare;
  FunctionRef start;
  // Without an address, it is a passive segment.
  std::optional<uint32_t> data_address;
  std::string data;
  // The most operands of any `array.new_fixed`.
  size_t longest_constant_array = 0;
};

// What one module holds. That with the memory has the data too.
struct Part {
  std::string name;
  std::vector<std::pair<Entity, ImportName>> imports;
  // In order.
  std::vector<Entity> definitions;
  std::vector<Export> exports;
  // The places of the table that it fills, in order.
  std::vector<uint32_t> closures;
  FunctionRef start;
};

// All of it as one module.
Part whole(Module& module);

// A part for the runtime, and then one for each of the source modules, of which the entry is the last.
std::vector<Part> split(const Module& module, const std::vector<std::string>& source_modules);

Emitted encode(const Module& module, const Part& part, bool with_names);

}  // namespace xo::wasm
