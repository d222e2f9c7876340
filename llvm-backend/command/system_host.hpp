// Gives the virtual machine the system as a native program has it, with the same buffer for standard output.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bytecode/machine.hpp"

namespace xo::native {

// A process can have only one.
class SystemHost : public bytecode::Host {
 public:
  // The program's name, then its arguments.
  explicit SystemHost(std::vector<std::string> words);

  Function find(std::string_view name) override;
  bytecode::Word heap_start() override;

  // After all that the program has printed, and at once.
  static void write(int descriptor, std::string_view text);
  [[noreturn]] static void exit(int64_t status);

 private:
  std::vector<std::string> words_;
  std::vector<char*> addresses_;
  bytecode::Word heap_start_;
};

}  // namespace xo::native
