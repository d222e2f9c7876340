// Builds a module with a linear memory. Functions, globals and static data are added as code asks for them, so the
// module holds only what it uses.
//
//   0          16                                        heap_start
//   immediates | static data | two pages for the runtime | heap ...
#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <unordered_map>

#include "mir/ir.hpp"
#include "wasm-backend/emit.hpp"
#include "wasm-backend/linear/addresses.hpp"
#include "wasm-backend/module.hpp"

namespace xo::wasm {

// The sequences that compact code calls instead of repeating.
enum class Routine : uint8_t { Allocate, Free, Retain, Release };

class ModuleWriter {
 public:
  ModuleWriter(Context& context, mir::Program& program, const EmitOptions& options);

  Module write() &&;

  FunctionRef function(mir::FunctionId id);
  FunctionRef hook(core::Hook hook) { return function(program.hooks[hook]); }
  FunctionRef routine(Routine routine);
  uint32_t global(mir::GlobalId id);
  // The immutable global that holds the heap's first address. Nothing below it is counted.
  uint32_t heap_start();
  uint32_t indirect_call_type(const Signature& signature);

  // A number's bits, an immediate, or the address of static data.
  int64_t bits_of(mir::Value constant);
  // What a cell stores for its variant: for a closure, its place in the table. None for a closure that is never made.
  std::optional<uint32_t> tag_of(mir::TypeId type, uint32_t variant);
  const CellLayout& cell(mir::TypeId type, uint32_t variant);
  // The address of the record that the heap keeps for cells of this layout.
  uint32_t shape(const CellLayout& layout);

  mir::Program& program;
  const EmitOptions& options;

 private:
  void write_function(mir::FunctionId id);
  void check_size(const mir::Function& function, size_t locals, size_t bytes);
  void write_static_cell(mir::Value constant);
  uint32_t add_buffer(std::string_view bytes);
  uint32_t reserve(uint32_t size, uint32_t alignment);
  void store(uint32_t address, uint64_t value, uint32_t size);
  std::string unique_name(const std::string& name);
  void add_start(FunctionRef start);
  void add_memory();

  Context& context_;
  Module module_;
  Table<mir::FunctionId, FunctionRef> functions_;
  std::vector<mir::FunctionId> pending_functions_;
  std::map<Routine, FunctionRef> routines_;
  Table<mir::GlobalId, std::optional<uint32_t>> globals_;
  std::optional<uint32_t> heap_start_;
  std::unordered_map<mir::FunctionId, uint32_t> table_places_;
  std::unordered_map<uint64_t, CellLayout> cells_;
  std::map<std::tuple<uint32_t, uint32_t, uint32_t>, uint32_t> shapes_;
  Table<mir::ConstantId, uint32_t> addresses_;
  std::vector<mir::Value> pending_cells_;
  std::unordered_map<std::string, uint32_t> name_counts_;
};

}  // namespace xo::wasm
