#include "cli/allocator.hpp"

#ifndef __EMSCRIPTEN__
// Replaces `new` and `delete`. The C library's allocator takes a quarter of the time of a large build.
#include <mimalloc-new-delete.h>
#endif
#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace xo::cli {

void abandon([[maybe_unused]] const std::shared_ptr<void>& garbage) {
#ifndef __EMSCRIPTEN__
  new std::shared_ptr<void>(garbage);
#endif
}

void avoid_huge_pages([[maybe_unused]] bool avoid) {
#ifdef __linux__
  static const bool were_avoided = prctl(PR_GET_THP_DISABLE, 0, 0, 0, 0) > 0;
  if (!were_avoided) prctl(PR_SET_THP_DISABLE, avoid ? 1 : 0, 0, 0, 0);
#endif
}

}  // namespace xo::cli
