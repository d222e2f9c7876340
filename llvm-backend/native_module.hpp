// A program as LLVM IR, and what can be done with it. No LLVM header leaks out of this directory.
#pragma once

#include <expected>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "base/context.hpp"
#include "base/opt_level.hpp"

namespace xo::mir {
struct Program;
}

namespace xo::c_abi {
class CInterface;
}

namespace xo::native {

struct Partition;

// Several threads may read it at once.
struct Source {
  const Context& context;
  mir::Program& program;
  const c_abi::CInterface& symbols;
  const Partition& partition;
};

// On failure, LLVM's own words.
template <typename Value = void>
using Result = std::expected<Value, std::string>;

class NativeModule {
 public:
  // The target is one of target.hpp.
  NativeModule(const Source& source, uint32_t part, std::string_view target, OptLevel level);
  NativeModule(const NativeModule&) = delete;
  NativeModule& operator=(const NativeModule&) = delete;
  ~NativeModule();

  Result<> verify() const;
  // Runs LLVM's passes for the level.
  Result<> optimise();
  std::string to_text() const;
  Result<std::string> to_object();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Calls `work` with each number below `count`, on all the cores that this process may use.
void for_each_in_parallel(size_t count, const std::function<void(size_t)>& work);

// 128 bits that stand for the bytes, in hexadecimal.
std::string digest(std::string_view bytes);

}  // namespace xo::native
