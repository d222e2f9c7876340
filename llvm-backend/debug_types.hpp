// Describes types in DWARF, so that a debugger shows values without any script of ours.
//
// The slots of an inline value are not next to each other: a cell has all its references first. So a value is
// described together with its offsets, as a structure that starts where its cell does.
#pragma once

#include <llvm/IR/DIBuilder.h>

#include <span>
#include <unordered_map>

#include "mir/lower/cell_layout.hpp"

namespace xo::native {

class DebugTypes {
 public:
  DebugTypes(mir::Program& program, llvm::DIBuilder& builder, bool is_optimised)
      : program_(program), builder_(builder), is_optimised_(is_optimised) {}

  const mir::CellLayout& variable_layout(mir::TypeId type);
  llvm::DIType* of_variable(mir::TypeId type);

 private:
  // Where the slots of a value are, in a variable or cell of `size` bytes.
  struct Placement {
    std::span<const uint32_t> offsets;
    uint32_t size;
    // An optimised variable may be in registers, where nothing can be computed from its address.
    bool has_address;
  };

  bool is_one_word(mir::TypeId type);
  llvm::DIType* word(mir::TypeId type);
  llvm::DIType* cell_pointer(mir::TypeId type);
  llvm::DIType* inline_value(mir::TypeId type, Placement placement);
  llvm::DIType* text(Placement placement);
  llvm::DIType* enumeration(mir::TypeId type);
  llvm::Metadata* member(const std::string& name, mir::TypeId type, Placement placement);
  llvm::DIType* variant(mir::TypeId type, uint32_t index, Placement placement);
  llvm::DIType* one_of(mir::TypeId type, uint32_t tag_offset, uint32_t size, std::span<llvm::DIType* const> variants);
  llvm::DIType* structure(const std::string& name, uint32_t size, llvm::ArrayRef<llvm::Metadata*> members);

  mir::Program& program_;
  llvm::DIBuilder& builder_;
  bool is_optimised_;
  int depth_ = 0;
  std::unordered_map<mir::TypeId, mir::CellLayout> layouts_;
  std::unordered_map<mir::TypeId, llvm::DIType*> variables_;
  // These follow a node when the cycle that it is in is closed.
  std::unordered_map<mir::TypeId, llvm::TypedTrackingMDRef<llvm::DIType>> words_;
};

}  // namespace xo::native
