// Builds a module whose values are in linear memory, from counted MIR.
//
//   0                                64                                        heap_start
//   immediates, failure, system call | static data | two pages for the runtime | heap ...
#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <unordered_map>

#include "wasm-backend/linear/addresses.hpp"
#include "wasm-backend/module_writer.hpp"

namespace xo::wasm {

// The sequences that compact code calls instead of repeating.
enum class Routine : uint8_t { Allocate, Free, Retain, Release };

class LinearModule final : public ModuleWriter {
 public:
  LinearModule(Context& context, mir::Program& program, const EmitOptions& options);

  ValueType value_type(mir::TypeId slot) override { return number_type(slot).value_or(ValueType::I32); }
  void push_constant(Code& code, mir::Value constant) override;

  FunctionRef routine(Routine routine);
  uint32_t indirect_call_type(const Signature& signature);
  // What a cell stores for its variant: for a closure, its place in the table. None for a closure that is never made.
  std::optional<uint32_t> tag_of(mir::TypeId type, uint32_t variant);
  // The same, for code that makes the variant.
  uint32_t tag_to_store(mir::TypeId type, uint32_t variant);
  const CellLayout& cell(mir::TypeId type, uint32_t variant);
  // The address of the record that the heap keeps for cells of this layout.
  uint32_t shape(const CellLayout& layout);

 protected:
  void write_body(const mir::Function& source, Module::Function& target) override;
  bool write_pending() override;
  uint32_t finish() override;

 private:
  // A number's bits, an immediate, or the address of static data.
  int64_t bits_of(mir::Value constant);
  void write_static_cell(mir::Value constant);
  uint32_t add_row(const mir::Constant& row);
  void store_fields(uint32_t address, const CellLayout& layout, const mir::Constant& source);
  uint32_t add_buffer(std::string_view bytes);
  uint32_t reserve(uint32_t size, uint32_t alignment);
  void store(uint32_t address, uint64_t value, uint32_t size);

  std::map<Routine, FunctionRef> routines_;
  std::unordered_map<mir::FunctionId, uint32_t> table_places_;
  // Those of the function that is being written.
  std::vector<uint32_t> closures_made_;
  std::unordered_map<uint64_t, CellLayout> cells_;
  std::map<std::tuple<uint32_t, uint32_t, uint32_t>, uint32_t> shapes_;
  Table<mir::ConstantId, uint32_t> addresses_;
  std::vector<mir::Value> pending_cells_;
};

}  // namespace xo::wasm
