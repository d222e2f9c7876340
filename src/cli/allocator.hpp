// The compiler's own memory.
#pragma once

#include <memory>

namespace xo::cli {

// Takes what will not be used again. Where the process ends with the command, that is much quicker than freeing it.
void abandon(const std::shared_ptr<void>& garbage);

// While compiling, huge pages can cost more to clear than they save, most of all in a virtual machine. The programs
// that xo starts inherit the setting, so it must be put back first.
void avoid_huge_pages(bool avoid);

}  // namespace xo::cli
