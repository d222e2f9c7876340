// Cuts a large command into parts, which LLVM compiles at the same time and which the cache keeps apart. How it is cut
// depends only on the program, and an edit changes few of the parts.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/opt_level.hpp"
#include "mir/ir.hpp"

namespace xo::c_abi {
class CInterface;
}

namespace xo::native {

// It has the entry points, the table of closures and the large constants.
inline constexpr uint32_t root_part = 0;

struct Partition {
  struct Part {
    std::vector<mir::FunctionId> functions;
    // In instructions and blocks.
    size_t extent = 0;
    // Whether its code should be generated in the quickest way.
    bool is_plain = false;
    // Stands for the part's code. It leaves out debug information, and a library's entry points.
    std::string digest;
  };

  struct Function {
    std::string symbol;
    uint32_t part = root_part;
    bool is_called_from_afar = false;
    // `tailcc` moves the stack pointer around every call, so only the functions that need it have it: the entries of
    // closures, and those in a cycle of tail calls.
    bool is_in_tail_calls = false;
  };

  // Each part has the variables and the small data that it uses, and the linker keeps one of each.
  struct Data {
    std::string symbol;
    bool is_large = false;
  };

  std::vector<Part> parts;
  Table<mir::FunctionId, Function> functions;
  Table<mir::DataId, Data> data;
  Table<mir::GlobalId, std::string> global_symbols;

  bool is_cut() const { return parts.size() > 1; }
};

Partition partition(const mir::Program& program, const c_abi::CInterface& symbols, OptLevel level, bool may_cut);

}  // namespace xo::native
