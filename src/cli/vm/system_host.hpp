// Gives the virtual machine the system as a native program has it. web/ has the npm package's version.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "bytecode/machine.hpp"

namespace xo::cli::vm {

// Takes the program's name, then its arguments. A process can have only one such host at a time.
std::unique_ptr<bytecode::Host> open_system(std::vector<std::string> words);

// After all that the program has printed, and at once.
void write_now(int descriptor, std::string_view text);

[[noreturn]] void end_program(int64_t status);

}  // namespace xo::cli::vm
