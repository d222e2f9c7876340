#include "cli/allocator.hpp"

#ifndef __EMSCRIPTEN__
// Replaces `new` and `delete`. The C library's allocator takes a quarter of the time of a large build.
#include <mimalloc-new-delete.h>
#endif

namespace xo::cli {

void abandon([[maybe_unused]] const std::shared_ptr<void>& garbage) {
#ifndef __EMSCRIPTEN__
  new std::shared_ptr<void>(garbage);
#endif
}

}  // namespace xo::cli
