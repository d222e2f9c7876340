#include "shim.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <ucontext.h>
#include <unistd.h>

#include "heap.h"

static constexpr int failure_status = 101;
static constexpr int closed_pipe_status = 128 + SIGPIPE;
static constexpr size_t stack_size = (size_t)1 << 30;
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

static struct XoRegion stack;
static struct XoHeap heap;
static void (*program)(int64_t);
static const struct XoCall* first_call;
static const struct XoCall* last_call;
static bool flushes_each_write;
// One buffer serves both streams: between calls it holds only standard output.
static char output[1 << 14];
static size_t output_size;
static char signal_stack[1 << 16];

[[noreturn]] static void fail(const char* message);

// A stream that was closed beforehand is taken to be unwanted, and a failure of standard error cannot be told.
static void on_write_error(int descriptor) {
  // Only a program that was started with SIGPIPE ignored gets here.
  if (errno == EPIPE || errno == ECONNRESET) _exit(closed_pipe_status);
  if (descriptor != STDOUT_FILENO || errno == EBADF) return;
  fail(errno == ENOSPC ? "error: cannot write to standard output: the disk is full\n"
                       : "error: cannot write to standard output\n");
}

static void write_all(int descriptor, const char* bytes, size_t size) {
  while (size > 0) {
    const ssize_t count = write(descriptor, bytes, size);
    if (count >= 0) {
      bytes += count;
      size -= count;
    } else if (errno == EAGAIN) {
      poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
    } else if (errno != EINTR) {
      on_write_error(descriptor);
      return;
    }
  }
}

static void flush(int descriptor) {
  // Emptied first, so that a signal's handler does not write it again.
  const size_t size = output_size;
  output_size = 0;
  write_all(descriptor, output, size);
}

static void append(int descriptor, const char* bytes, size_t size) {
  if (size > sizeof output - output_size) flush(descriptor);
  if (size > sizeof output) {
    write_all(descriptor, bytes, size);
  } else {
    memcpy(output + output_size, bytes, size);
    output_size += size;
  }
}

static void complain(const char* text) {
  flush(STDOUT_FILENO);
  write_all(STDERR_FILENO, text, strlen(text));
}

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
  return (uintptr_t)address - (uintptr_t)stack.start < stack.size;
}

// The first frame may be a signal handler's, on a stack of its own.
static void print_trace(const struct Frame* frame) {
  for (int shown = 0; first_call != last_call; frame = frame->caller) {
    const char* lines = lines_for(frame->return_address);
    if (*lines != 0 && ++shown > longest_trace) {
      complain("  ...\n");
      return;
    }
    complain(lines);
    if (!is_on_stack(frame->caller) || (is_on_stack(frame) && frame->caller <= frame)) return;
  }
}

[[noreturn]] static void fail(const char* message) {
  complain(message);
  _exit(failure_status);
}

// The handler has been reset, so the signal then ends the process in the usual way.
static void on_ending_signal(int signal) {
  flush(STDOUT_FILENO);
  raise(signal);
}

static void on_fault(int signal, siginfo_t* fault, void*) {
  if ((uintptr_t)fault->si_addr - (uintptr_t)stack.start < guard_size) {
    complain("error: stack overflow\n");
    print_trace(__builtin_frame_address(0));
    _exit(failure_status);
  }
  on_ending_signal(signal);
}

// What a program has printed is not lost when it is stopped. A signal that is ignored stays so.
static void flush_on(int signal) {
  struct sigaction earlier;
  sigaction(signal, nullptr, &earlier);
  if (earlier.sa_handler == SIG_IGN) return;
  sigaction(signal, &(struct sigaction){.sa_handler = on_ending_signal, .sa_flags = SA_RESETHAND}, nullptr);
}

static void catch_signals(void) {
  flush_on(SIGINT);
  flush_on(SIGTERM);
  flush_on(SIGHUP);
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
  program(xo_first_page(&heap));
  flush(STDOUT_FILENO);
}

int xo_run_v1(void (*start)(int64_t heap), const struct XoCall* calls, const struct XoCall* calls_end) {
  program = start;
  first_call = calls;
  last_call = calls_end;
  flushes_each_write = isatty(STDOUT_FILENO) != 0;
  stack = xo_reserve(stack_size, PROT_READ | PROT_WRITE);
  if (!stack.start || !xo_open_heap(&heap)) fail("out of memory\n");
  mprotect(stack.start, guard_size, PROT_NONE);
  catch_signals();

  ucontext_t caller;
  ucontext_t callee;
  getcontext(&callee);
  callee.uc_stack = (stack_t){.ss_sp = stack.start, .ss_size = stack.size};
  callee.uc_link = &caller;
  makecontext(&callee, run_program, 0);
  swapcontext(&caller, &callee);
  return 0;
}

void xo_write(int64_t descriptor, int64_t address, int64_t size, int64_t line_feeds) {
  const int stream = (int)descriptor;
  if (stream != STDOUT_FILENO) flush(STDOUT_FILENO);
  append(stream, (const char*)address, size);
  append(stream, "\n", line_feeds);
  if (stream != STDOUT_FILENO || flushes_each_write) flush(stream);
}

void xo_exit(int64_t status) {
  flush(STDOUT_FILENO);
  _exit((int)status);
}

void xo_exit_after_failure(void) {
  print_trace(__builtin_frame_address(0));
  xo_exit(failure_status);
}

int64_t xo_random_bits(void) {
  int64_t bits = 0;
  if (getrandom(&bits, sizeof bits, 0) != sizeof bits) fail("error: the system gave no random bits\n");
  return bits;
}

int32_t xo_make_room(int64_t end) {
  return xo_grow_heap(&heap, end);
}
