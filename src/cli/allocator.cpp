#include "cli/allocator.hpp"

#ifndef __EMSCRIPTEN__
// Replaces `new` and `delete`. The C library's allocator takes a quarter of the time of a large build.
#include <mimalloc-new-delete.h>
#endif
#ifdef __linux__
#include <malloc.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include <algorithm>
#endif

namespace xo::cli {

#ifdef __linux__
namespace {

// Both allocators reserve a large arena if it fits, which can leave less for the rest than a lower limit would.
void reserve_nothing_under_a_limit() {
  constexpr rlim_t ample = rlim_t{16} << 30;
  rlimit space{};
  rlimit data{};
  getrlimit(RLIMIT_AS, &space);
  getrlimit(RLIMIT_DATA, &data);
  if (std::min(space.rlim_cur, data.rlim_cur) >= ample) return;
  mi_option_set(mi_option_arena_reserve, 0);
  mallopt(M_ARENA_MAX, 1);
}

// Before the constructors of libraries, which allocate.
[[gnu::used, gnu::section(".preinit_array")]] void (*const before_first_allocation)() = reserve_nothing_under_a_limit;

}  // namespace
#endif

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
