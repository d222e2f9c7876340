// Starts other programs, and tells when they end.
#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier): for `clone` and `pipe2`.
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../errors.h"
#include "flags.h"
#include "request.h"
#include "services.h"

enum { MostStreams = 5 };
static const int not_started_status = 127;

// Held while a child is reaped, after which its id may be another's.
static pthread_mutex_t reaping = PTHREAD_MUTEX_INITIALIZER;

struct Launch {
  const char* program;
  const char* directory;
  // A letter for each of the child's descriptors.
  const char* wiring;
  bool has_own_session;
  const char** arguments;
  const char** environment;
  // Each is -1 where there is none.
  int own_ends[MostStreams];
  int child_ends[MostStreams];
  // For the error, if the child does not get as far as its program.
  int report[2];
};

static const char** next_texts(struct XoRequest* request) {
  const int64_t count = xo_next_number(request);
  const char** texts = (const char**)calloc(count + 1, sizeof *texts);
  for (int64_t index = 0; texts && index < count; ++index) texts[index] = xo_next_text(request);
  return texts;
}

static void close_each(const int* descriptors, int count) {
  for (int index = 0; index < count; ++index) {
    if (descriptors[index] >= 0) close(descriptors[index]);
  }
}

static bool open_ends(char kind, int* own_end, int* child_end) {
  if (kind == 'n') {
    *child_end = open("/dev/null", O_RDWR | O_CLOEXEC);
    return *child_end >= 0;
  }
  if (kind != 'r' && kind != 'w') return true;
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) return false;
  *own_end = ends[kind == 'r'];
  *child_end = ends[kind == 'w'];
  return fcntl(*own_end, F_SETFL, O_NONBLOCK) == 0;
}

// Gives the descriptor under a number that none of the child's streams is to have.
static int out_of_the_way(int descriptor) {
  return descriptor < MostStreams ? fcntl(descriptor, F_DUPFD_CLOEXEC, MostStreams) : descriptor;
}

static bool wire_child(const struct Launch* launch) {
  int sources[MostStreams];
  for (int stream = 0; stream < MostStreams; ++stream) {
    const int end = launch->child_ends[stream];
    sources[stream] = end < 0 ? stream : out_of_the_way(end);
    if (sources[stream] < 0) return false;
  }
  for (int stream = 0; stream < MostStreams && launch->wiring[stream]; ++stream) {
    const char kind = launch->wiring[stream];
    if (kind != 'i' && dup2(kind == 'o' ? STDOUT_FILENO : sources[stream], stream) < 0) return false;
  }
  return true;
}

static void restore_signals(void) {
  for (int signal = 1; signal < NSIG; ++signal) sigaction(signal, &(struct sigaction){.sa_handler = SIG_DFL}, nullptr);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

// It runs in the parent's memory, so it makes only system calls.
static int become_program(void* argument) {
  const struct Launch* launch = argument;
  const int report = out_of_the_way(launch->report[1]);
  if (launch->has_own_session) setsid();
  if (report >= 0 && wire_child(launch) && (!*launch->directory || chdir(launch->directory) == 0)) {
    restore_signals();
    execve(launch->program, (char* const*)launch->arguments, (char* const*)launch->environment);
  }
  const int error = errno;
  XO_UNUSED const ssize_t count = write(report < 0 ? launch->report[1] : report, &error, sizeof error);
  return not_started_status;
}

static int reap(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  return WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
}

// `fork` would copy the tables of a large heap, and `posix_spawn` sets a directory only from glibc 2.29 on.
static int64_t clone_child(struct Launch* launch) {
  sigset_t all;
  sigset_t earlier;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &earlier);
#ifdef __linux__
  alignas(16) char stack[1 << 15];
  const int64_t child =
      xo_checked(clone(become_program, stack + sizeof stack, CLONE_VM | CLONE_VFORK | SIGCHLD, launch));
#else
  const int64_t child = xo_checked(fork());
  if (child == 0) _exit(become_program(launch));
#endif
  pthread_sigmask(SIG_SETMASK, &earlier, nullptr);
  return child;
}

// Gives the child's id.
static int64_t launch_child(struct Launch* launch) {
  if (!launch->arguments || !launch->environment) return xo_error(ENOMEM);
  for (int stream = 0; stream < MostStreams && launch->wiring[stream]; ++stream) {
    if (!open_ends(launch->wiring[stream], &launch->own_ends[stream], &launch->child_ends[stream]))
      return xo_error(errno);
  }
  if (pipe2(launch->report, O_CLOEXEC) != 0) return xo_error(errno);
  const int64_t child = clone_child(launch);
  close(launch->report[1]);
  int error = 0;
  while (read(launch->report[0], &error, sizeof error) < 0 && errno == EINTR) continue;
  close(launch->report[0]);
  if (error == 0) return child;
  reap((pid_t)child);
  return xo_error(error);
}

// It goes on if the program closes the stream, so that no zombie is left.
static void await_end(int stream, void* data) {
  const pid_t child = (pid_t)(intptr_t)data;
  siginfo_t news;
  waitid(P_PID, child, &news, WEXITED | WNOWAIT);
  pthread_mutex_lock(&reaping);
  char status[16];
  xo_job_write(stream, status, snprintf(status, sizeof status, "%d", reap(child)));
  shutdown(stream, SHUT_WR);
  pthread_mutex_unlock(&reaping);
}

static int64_t watch_child(pid_t child) {
  const int64_t ending = xo_start_job(await_end, (void*)(intptr_t)child);
  if (ending >= 0) return ending;
  kill(child, SIGKILL);
  reap(child);
  return ending;
}

// While SIGCHLD is ignored, the system throws statuses away.
static void keep_statuses(void) {
  struct sigaction action;
  sigaction(SIGCHLD, nullptr, &action);
  if (action.sa_handler == SIG_IGN) sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, nullptr);
}

static void read_launch(struct XoRequest* request, struct Launch* launch) {
  launch->program = xo_next_text(request);
  launch->directory = xo_next_text(request);
  launch->wiring = xo_next_text(request);
  launch->has_own_session = request->number != 0;
  launch->arguments = next_texts(request);
  launch->environment = next_texts(request);
  for (int stream = 0; stream < MostStreams; ++stream) launch->own_ends[stream] = launch->child_ends[stream] = -1;
}

static int64_t start(struct XoRequest* request) {
  struct Launch launch;
  read_launch(request, &launch);
  keep_statuses();
  const int64_t child = launch_child(&launch);
  free((void*)launch.arguments);
  free((void*)launch.environment);
  close_each(launch.child_ends, MostStreams);
  const int64_t ending = child < 0 ? child : watch_child((pid_t)child);
  if (ending < 0) {
    close_each(launch.own_ends, MostStreams);
    return ending;
  }
  xo_answer_number(request, child);
  for (int stream = 0; stream < MostStreams; ++stream) {
    if (launch.own_ends[stream] >= 0) xo_answer_number(request, launch.own_ends[stream]);
  }
  return ending;
}

static int signal_named(const char* name) {
  static const struct {
    const char* name;
    int number;
  } signals[] = {{"SIGHUP", SIGHUP},   {"SIGINT", SIGINT},   {"SIGQUIT", SIGQUIT},
                 {"SIGKILL", SIGKILL}, {"SIGTERM", SIGTERM}, {"SIGUSR1", SIGUSR1},
                 {"SIGUSR2", SIGUSR2}, {"SIGSTOP", SIGSTOP}, {"SIGCONT", SIGCONT}};
  for (size_t index = 0; index < sizeof signals / sizeof *signals; ++index) {
    if (strcmp(signals[index].name, name) == 0) return signals[index].number;
  }
  return -1;
}

static int64_t signal_child(struct XoRequest* request) {
  pthread_mutex_lock(&reaping);
  const bool has_ended = poll(&(struct pollfd){.fd = (int)request->handle, .events = POLLIN}, 1, 0) > 0;
  const int64_t result = has_ended ? 0 : xo_checked(kill((pid_t)request->number, signal_named(xo_next_text(request))));
  pthread_mutex_unlock(&reaping);
  return result;
}

static int64_t own_id(XO_UNUSED struct XoRequest* request) {
  return getpid();
}

static int64_t system_release(struct XoRequest* request) {
  struct utsname system;
  if (uname(&system) != 0) return xo_error(errno);
  xo_answer(request, system.release, strlen(system.release));
  return 0;
}

int64_t xo_commands(int64_t request) {
  static const struct XoOperation operations[] = {
      {"start", start}, {"signal", signal_child}, {"own_id", own_id}, {"release", system_release}, {nullptr, nullptr}};
  return xo_dispatch(request, operations);
}
