// A command runs on a thread, because only a thread's stack can be chosen on every system.
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>

#include "../../../native/os.h"
#include "../process.h"

// Larger than any frame, so that none can step over it.
static const size_t xo_guard_size = (size_t)1 << 20;
static char* xo_stack;
static void (*xo_program)(int64_t heap);
static sigset_t xo_usual_mask;

void xo_exit_after_failure(void) {
  xo_exit(XO_FAILURE_STATUS);
}

static void xo_on_fault(int signal, siginfo_t* fault, void* context) {
  if ((uintptr_t)fault->si_addr - (uintptr_t)xo_stack < xo_guard_size) xo_fail("error: stack overflow\n");
  xo_flush_and_raise(signal);
}

static void* xo_run_program(void* unused) {
  static char handler_stack[1 << 16];
  sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
  const struct sigaction action = {.sa_sigaction = xo_on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
  sigaction(SIGSEGV, &action, NULL);
  sigaction(SIGBUS, &action, NULL);
  pthread_sigmask(SIG_SETMASK, &xo_usual_mask, NULL);
  const int64_t heap = xo_open_heap(&xo_own_heap);
  if (heap == 0) xo_fail("out of memory\n");
  xo_program(heap);
  xo_exit(0);
}

static int xo_run(void (*start)(int64_t heap), char** arguments) {
  xo_program = start;
  xo_set_arguments(arguments);
  xo_open_streams();
  // Signals are for the program's own thread.
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &xo_usual_mask);
  for (size_t size = (size_t)1 << 30; size > 2 * xo_guard_size; size /= 2) {
    xo_stack = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (xo_stack == MAP_FAILED) continue;
    mprotect(xo_stack, xo_guard_size, PROT_NONE);
    pthread_attr_t settings;
    pthread_attr_init(&settings);
    pthread_attr_setstack(&settings, xo_stack + xo_guard_size, size - xo_guard_size);
    pthread_t thread;
    if (pthread_create(&thread, &settings, xo_run_program, NULL) == 0) pthread_join(thread, NULL);
    break;
  }
  xo_fail("out of memory\n");
}
