// A WebAssembly module as data, and its binary encoding.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "wasm-backend/code.hpp"
#include "wasm-backend/emit.hpp"

namespace xo::wasm {

struct Signature {
  std::vector<ValueType> parameters;
  std::vector<ValueType> results;
  auto operator<=>(const Signature&) const = default;
};

enum class ExportKind : uint8_t { Function = 0, Memory = 2, Global = 3 };

struct Module {
  struct Function {
    std::string name;
    uint32_t type = 0;
    // The module and the name.
    std::optional<std::pair<std::string, std::string>> import;
    // Those after the parameters.
    std::vector<ValueType> locals;
    // Without the last `end`.
    Code body;
  };
  struct Global {
    std::string name;
    ValueType type;
    bool is_mutable = false;
    int64_t initial = 0;
  };
  struct Export {
    std::string name;
    ExportKind kind;
    // A FunctionRef's index, for a function.
    uint32_t index = 0;
  };

  uint32_t type_index(const Signature& signature);
  Emitted encode(bool with_names) const;

  std::map<Signature, uint32_t> types;
  Table<FunctionRef, Function> functions;
  std::optional<std::vector<FunctionRef>> table;
  // In pages of 64 KiB.
  std::optional<uint32_t> memory_size;
  std::vector<Global> globals;
  std::vector<Export> exports;
  FunctionRef start;
  uint32_t data_address = 0;
  std::string data;
};

}  // namespace xo::wasm
