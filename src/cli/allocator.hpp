// The compiler's own memory.
#pragma once

#include <memory>

namespace xo::cli {

// Takes what will not be used again. Where the process ends with the command, that is much quicker than freeing it.
void abandon(const std::shared_ptr<void>& garbage);

}  // namespace xo::cli
