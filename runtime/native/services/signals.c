// Signals, and the terminal's raw mode.
#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier): for pipe2.
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <termios.h>
#include <unistd.h>

#include "../errors.h"
#include "../streams.h"
#include "flags.h"
#include "request.h"
#include "services.h"

typedef void (*Handler)(int signal);

// A signal that is caught puts a byte in a pipe.
static struct Trap {
  bool is_set;
  int ends[2];
  Handler earlier;
} traps[NSIG];

static struct termios cooked;
static volatile sig_atomic_t is_raw;

static bool ends_program(int64_t signal) {
  return signal == SIGHUP || signal == SIGINT || signal == SIGQUIT || signal == SIGABRT || signal == SIGUSR1 ||
         signal == SIGUSR2 || signal == SIGALRM || signal == SIGTERM;
}

static bool is_offered(int64_t signal) {
  return ends_program(signal) || signal == SIGCHLD || signal == SIGCONT || signal == SIGTSTP || signal == SIGWINCH;
}

static void install(int signal, Handler handler) {
  sigaction(signal, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, nullptr);
}

// What the signal does when it is not caught.
static Handler usual_handler(int signal) {
  if (traps[signal].is_set) return traps[signal].earlier;
  struct sigaction current;
  sigaction(signal, nullptr, &current);
  return current.sa_handler;
}

static void set_usual_handler(int signal, Handler handler) {
  traps[signal].earlier = handler;
  if (!traps[signal].is_set) install(signal, handler);
}

static void note(int signal) {
  const int error = errno;
  XO_UNUSED const ssize_t count = write(traps[signal].ends[1], "", 1);
  errno = error;
}

static int64_t catch_signal(struct XoRequest* request) {
  if (!is_offered(request->number)) return xo_error(EINVAL);
  const int signal = (int)request->number;
  struct Trap* trap = &traps[signal];
  if (trap->is_set) return xo_error(EBUSY);
  if (pipe2(trap->ends, O_CLOEXEC | O_NONBLOCK) != 0) return xo_error(errno);
  trap->earlier = usual_handler(signal);
  trap->is_set = true;
  install(signal, note);
  return trap->ends[0];
}

static int64_t release(struct XoRequest* request) {
  for (int signal = 1; signal < NSIG; ++signal) {
    struct Trap* trap = &traps[signal];
    if (!trap->is_set || trap->ends[0] != request->handle) continue;
    install(signal, trap->earlier);
    trap->is_set = false;
    close(trap->ends[1]);
    return xo_checked(close(trap->ends[0]));
  }
  return xo_error(EBADF);
}

// Commands would inherit SIG_IGN.
static void do_nothing(XO_UNUSED int signal) {}

static int64_t ignore(struct XoRequest* request) {
  if (!is_offered(request->number)) return xo_error(EINVAL);
  set_usual_handler((int)request->number, do_nothing);
  return 0;
}

static int64_t restore_default(struct XoRequest* request) {
  if (!is_offered(request->number)) return xo_error(EINVAL);
  set_usual_handler((int)request->number, ends_program(request->number) ? xo_flush_and_raise : SIG_DFL);
  return 0;
}

static void stop(XO_UNUSED int signal) {
  xo_complain("");
  xo_exit_at_once(0);
}

static int64_t stop_on_terminate(XO_UNUSED struct XoRequest* request) {
  if (usual_handler(SIGTERM) == xo_flush_and_raise) set_usual_handler(SIGTERM, stop);
  return 0;
}

static void leave_raw_mode(void) {
  if (is_raw) tcsetattr(STDIN_FILENO, TCSANOW, &cooked);
  is_raw = false;
}

static void leave_raw_mode_at_end(void) {
  if (xo_last_act) return;
  xo_last_act = leave_raw_mode;
  atexit(leave_raw_mode);
  static const int endings[] = {SIGPIPE, SIGABRT, SIGILL, SIGTRAP, SIGBUS, SIGFPE, SIGXFSZ};
  for (size_t index = 0; index < sizeof endings / sizeof *endings; ++index) {
    if (usual_handler(endings[index]) == SIG_DFL) set_usual_handler(endings[index], xo_flush_and_raise);
  }
}

// Ctrl-C is still a signal, and a line feed still starts a line.
static int64_t enter_raw_mode(XO_UNUSED struct XoRequest* request) {
  if (is_raw) return 0;
  if (tcgetattr(STDIN_FILENO, &cooked) != 0) return xo_error(ENOTTY);
  leave_raw_mode_at_end();
  struct termios raw = cooked;
  raw.c_iflag &= ~(tcflag_t)(ICRNL | ISTRIP | IXON);
  raw.c_lflag &= ~(tcflag_t)(ECHO | ICANON | IEXTEN);
  raw.c_cc[VMIN] = 1;
  raw.c_cc[VTIME] = 0;
  is_raw = true;
  return xo_checked(tcsetattr(STDIN_FILENO, TCSANOW, &raw));
}

static int64_t enter_cooked_mode(XO_UNUSED struct XoRequest* request) {
  leave_raw_mode();
  return 0;
}

int64_t xo_signals(int64_t request) {
  static const struct XoOperation operations[] = {
      {"catch", catch_signal},       {"close", release},          {"ignore", ignore},
      {"default", restore_default},  {"stop", stop_on_terminate}, {"raw", enter_raw_mode},
      {"cooked", enter_cooked_mode}, {nullptr, nullptr}};
  return xo_dispatch(request, operations);
}
