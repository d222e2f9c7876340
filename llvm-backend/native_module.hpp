// A program as LLVM IR, and what can be done with it. No LLVM header leaks out of this directory.
#pragma once

#include <expected>
#include <memory>
#include <string>
#include <string_view>

#include "base/context.hpp"
#include "base/opt_level.hpp"

namespace xo::mir {
struct Program;
}

namespace xo::native {

class CInterface;

// On failure, LLVM's own words.
template <typename Value = void>
using Result = std::expected<Value, std::string>;

class NativeModule {
 public:
  // Starts empty. The target is one of target.hpp.
  NativeModule(std::string_view target, OptLevel level);
  NativeModule(const NativeModule&) = delete;
  NativeModule& operator=(const NativeModule&) = delete;
  ~NativeModule();

  // Takes counted MIR.
  void emit(const Context& context, mir::Program& program, const CInterface& symbols);
  Result<> read_bitcode(std::string_view bitcode);

  Result<> verify() const;
  // Runs LLVM's default pipeline for the level.
  Result<> optimise();
  std::string to_text() const;
  std::string to_bitcode() const;
  Result<std::string> to_object();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

// 128 bits that stand for the bytes, in hexadecimal.
std::string digest(std::string_view bytes);

}  // namespace xo::native
