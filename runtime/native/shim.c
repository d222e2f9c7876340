#include "shim.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <ucontext.h>
#include <unistd.h>

#include "heap.h"
#include "streams.h"

static constexpr size_t largest_stack = (size_t)1 << 30;
// Larger than any frame, so that none can step over it.
static constexpr size_t guard_size = (size_t)1 << 20;
static constexpr int longest_trace = 32;
// Between a call and its mark there are at most a few moves of its results.
static constexpr uintptr_t farthest_mark = 256;

// What a frame pointer points to, on both architectures.
struct Frame {
  const struct Frame* caller;
  uintptr_t return_address;
};

static stack_t stack;
static struct XoHeap heap;
static int64_t heap_start;
static void (*program)(int64_t);
static const struct XoCall* first_call;
static const struct XoCall* last_call;
static char signal_stack[1 << 16];

static const char* lines_for(uintptr_t return_address) {
  const char* lines = "";
  uintptr_t nearest = farthest_mark;
  for (const struct XoCall* call = first_call; call != last_call; ++call) {
    const uintptr_t distance = (uintptr_t)&call->address + call->address - return_address;
    if (distance >= nearest) continue;
    nearest = distance;
    lines = (const char*)&call->lines + call->lines;
  }
  return lines;
}

static bool is_on_stack(const void* address) {
  return (uintptr_t)address - (uintptr_t)stack.ss_sp < stack.ss_size;
}

// The first frame may be a signal handler's, on a stack of its own.
static void print_trace(const struct Frame* frame) {
  for (int shown = 0; first_call != last_call; frame = frame->caller) {
    const char* lines = lines_for(frame->return_address);
    if (*lines != 0 && ++shown > longest_trace) {
      xo_complain("  ...\n");
      return;
    }
    xo_complain(lines);
    if (!is_on_stack(frame->caller) || (is_on_stack(frame) && frame->caller <= frame)) return;
  }
}

static void on_fault(int signal, siginfo_t* fault, void*) {
  if ((uintptr_t)fault->si_addr - (uintptr_t)stack.ss_sp < guard_size) {
    xo_complain("error: stack overflow\n");
    print_trace(__builtin_frame_address(0));
    _exit(XO_FAILURE_STATUS);
  }
  xo_flush_and_raise(signal);
}

// The stack takes a share of a limit, so that a larger limit leaves more for both it and the heap.
static size_t within_limit(int resource, size_t size) {
  struct rlimit limit;
  return getrlimit(resource, &limit) == 0 && limit.rlim_cur / 4 < size ? limit.rlim_cur / 4 : size;
}

static void make_stack(void) {
  size_t size = within_limit(RLIMIT_AS, within_limit(RLIMIT_DATA, largest_stack));
  // A system that does not overcommit may still refuse.
  for (; size > guard_size && !stack.ss_sp; size /= 2) {
    void* start = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start != MAP_FAILED) stack = (stack_t){.ss_sp = start, .ss_size = size};
  }
  if (!stack.ss_sp) xo_fail("out of memory\n");
  mprotect(stack.ss_sp, guard_size, PROT_NONE);
  sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, nullptr);
  sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND},
            nullptr);
}

static void run_program(void) {
  // Tells debuggers that this stack starts here.
#ifdef __aarch64__
  __asm__(".cfi_undefined x30");
#else
  __asm__(".cfi_undefined rip");
#endif
  program(heap_start);
  xo_exit(0);
}

int64_t xo_set_up(void) {
  xo_open_streams();
  heap_start = xo_open_heap(&heap);
  if (heap_start == 0) xo_fail("out of memory\n");
  return heap_start;
}

int xo_run_v2(void (*start)(int64_t heap), const struct XoCall* calls, const struct XoCall* calls_end) {
  program = start;
  first_call = calls;
  last_call = calls_end;
  xo_set_up();
  make_stack();

  ucontext_t context;
  getcontext(&context);
  context.uc_stack = stack;
  context.uc_link = nullptr;
  makecontext(&context, run_program, 0);
  return setcontext(&context);
}

void xo_exit_after_failure(void) {
  print_trace(__builtin_frame_address(0));
  xo_exit(XO_FAILURE_STATUS);
}

void xo_print_trace(void) {
  print_trace(__builtin_frame_address(0));
}

int64_t xo_random_bits(void) {
  int64_t bits = 0;
  if (getrandom(&bits, sizeof bits, 0) != sizeof bits) xo_fail("error: the system gave no random bits\n");
  return bits;
}

int64_t xo_claim(int64_t size) {
  return xo_claim_from(&heap, size);
}
