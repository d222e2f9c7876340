#include "shim.h"

#include <pthread.h>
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
static constexpr size_t signal_stack_size = (size_t)1 << 16;
static constexpr int longest_trace = 32;
// Between a call and its mark there are at most a few moves of its results.
static constexpr uintptr_t farthest_mark = 256;

// What a frame pointer points to, on both architectures.
struct Frame {
  const struct Frame* caller;
  uintptr_t return_address;
};

[[gnu::tls_model("initial-exec")]] static thread_local stack_t stack;
[[gnu::tls_model("initial-exec")]] static thread_local struct XoHeap heap;
static int64_t heap_start;
static void (*program)(int64_t);
static const struct XoCall* first_call;
static const struct XoCall* last_call;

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
    xo_exit_at_once(XO_FAILURE_STATUS);
  }
  xo_flush_and_raise(signal);
}

// The stack takes a share of a limit, so that a larger limit leaves more for both it and the heap.
static size_t within_limit(int resource, size_t size) {
  struct rlimit limit;
  return getrlimit(resource, &limit) == 0 && limit.rlim_cur / 4 < size ? limit.rlim_cur / 4 : size;
}

// Empty if the system refuses. Below it lies room for a signal's handler.
static stack_t make_stack(size_t size) {
  // A system that does not overcommit may still refuse.
  for (; size > 2 * guard_size; size /= 2) {
    char* start = mmap(nullptr, signal_stack_size + size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) continue;
    mprotect(start + signal_stack_size, guard_size, PROT_NONE);
    return (stack_t){.ss_sp = start + signal_stack_size, .ss_size = size};
  }
  return (stack_t){};
}

static void adopt_stack(stack_t made) {
  stack = made;
  sigaltstack(&(stack_t){.ss_sp = (char*)made.ss_sp - signal_stack_size, .ss_size = signal_stack_size}, nullptr);
}

static size_t stack_size(void) {
  return within_limit(RLIMIT_AS, within_limit(RLIMIT_DATA, largest_stack));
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
  adopt_stack(make_stack(stack_size()));
  if (!stack.ss_sp) xo_fail("out of memory\n");
  sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND},
            nullptr);

  ucontext_t context;
  getcontext(&context);
  context.uc_stack = stack;
  context.uc_link = nullptr;
  makecontext(&context, run_program, 0);
  return setcontext(&context);
}

// It lies at the top of the thread's stack.
struct Thread {
  stack_t stack;
  void (*prepare)(int64_t);
  int64_t argument;
};

static void* run_thread(void* address) {
  const struct Thread* thread = address;
  adopt_stack(thread->stack);
  thread->prepare(thread->argument);
  program(0);
  return nullptr;
}

// A process keeps its deep calls in the heap, so this needs less stack than the main one.
bool xo_start_thread(void (*prepare)(int64_t), int64_t argument) {
  const stack_t made = make_stack(stack_size() / 4);
  if (!made.ss_sp) return false;
  struct Thread* thread = (struct Thread*)((char*)made.ss_sp + made.ss_size) - 1;
  *thread = (struct Thread){made, prepare, argument};
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, made.ss_sp, made.ss_size - guard_size);
  pthread_t started;
  const bool has_started = pthread_create(&started, &attributes, run_thread, thread) == 0;
  pthread_attr_destroy(&attributes);
  return has_started;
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
