// Writes a shell's completion script from the definition of the command line.
#pragma once

#include <cstdint>
#include <string>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace xo::cli {

enum class Shell : uint8_t { Bash, Zsh, Fish };

std::string completion_script(const CLI::App& app, Shell shell);

}  // namespace xo::cli
