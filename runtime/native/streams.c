#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier): for O_PATH.
#include "streams.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const int closed_pipe_status = 128 + SIGPIPE;

static bool flushes_each_write;
// One buffer serves both streams: between calls it holds only standard output.
static char output[1 << 14];
XO_SHARED_DEFINITION size_t xo_unwritten;
XO_SHARED_DEFINITION void (*xo_last_act)(void);
static bool is_shared;
#ifdef __APPLE__
#define O_PATH O_RDONLY
static pthread_mutex_t writing = PTHREAD_RECURSIVE_MUTEX_INITIALIZER;
#else
static pthread_mutex_t writing = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
#endif

void xo_share_streams(void) {
  is_shared = true;
}

void xo_hold_streams(void) {
  if (is_shared) pthread_mutex_lock(&writing);
}

static void release_streams(void) {
  if (is_shared) pthread_mutex_unlock(&writing);
}

// A stream that was closed beforehand is taken to be unwanted, and a failure of standard error cannot be told.
static void on_write_error(int descriptor) {
  // Only a program that was started with SIGPIPE ignored gets here.
  if (errno == EPIPE || errno == ECONNRESET) xo_exit_at_once(closed_pipe_status);
  if (descriptor != STDOUT_FILENO || errno == EBADF) return;
  xo_fail(errno == ENOSPC ? "error: cannot write to standard output: the disk is full\n"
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

static void flush_to(int descriptor) {
  // Emptied first, so that a signal's handler does not write it again.
  const size_t size = xo_unwritten;
  xo_unwritten = 0;
  write_all(descriptor, output, size);
}

static void flush_stdio(void) {
  if (fflush(stdout) == 0) {
    if (!ferror(stdout)) return;
    // An earlier write failed. An empty one may find the reason again.
    if (write(STDOUT_FILENO, "", 0) == 0) errno = EIO;
  }
  clearerr(stdout);
  on_write_error(STDOUT_FILENO);
}

// Another thread may hold the lock, and never give it up.
static void flush_both_at_once(void) {
  if (ftrylockfile(stdout) == 0) {
    fflush(stdout);
    funlockfile(stdout);
  }
  flush_to(STDOUT_FILENO);
}

static void append(int descriptor, const char* bytes, size_t size) {
  if (size > sizeof output - xo_unwritten) flush_to(descriptor);
  if (size > sizeof output) {
    write_all(descriptor, bytes, size);
  } else {
    memcpy(output + xo_unwritten, bytes, size);
    xo_unwritten += size;
  }
}

// A signal that is ignored stays so.
static void flush_on(int signal) {
  struct sigaction earlier;
  sigaction(signal, nullptr, &earlier);
  if (earlier.sa_handler == SIG_IGN) return;
  sigaction(signal, &(struct sigaction){.sa_handler = xo_flush_and_raise}, nullptr);
}

void xo_open_streams(void) {
  // Each takes the lowest free number, and refuses reads and writes just as a closed one does.
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) open("/", O_PATH | O_CLOEXEC);
  }
  flushes_each_write = isatty(STDOUT_FILENO) != 0;
  static const int endings[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU};
  for (size_t index = 0; index < sizeof endings / sizeof *endings; ++index) flush_on(endings[index]);
}

void xo_flush(void) {
  // The program may be about to ask C why its last call failed.
  const int error = errno;
  xo_hold_streams();
  flush_to(STDOUT_FILENO);
  release_streams();
  errno = error;
}

void xo_complain(const char* text) {
  flush_both_at_once();
  write_all(STDERR_FILENO, text, strlen(text));
}

void xo_fail(const char* message) {
  xo_complain(message);
  xo_exit_at_once(XO_FAILURE_STATUS);
}

void xo_exit_at_once(int status) {
  if (xo_last_act) xo_last_act();
  _exit(status);
}

void xo_flush_and_raise(int signal) {
  flush_both_at_once();
  if (xo_last_act) xo_last_act();
  // Not before: a second signal, as `timeout` sends, would end the program with its output unwritten.
  sigaction(signal, &(struct sigaction){.sa_handler = SIG_DFL}, nullptr);
  raise(signal);
}

void xo_write(int64_t descriptor, int64_t address, int64_t size, int64_t line_feeds) {
  const int stream = (int)descriptor;
  xo_hold_streams();
  if (xo_unwritten == 0) flush_stdio();
  if (stream != STDOUT_FILENO) xo_flush();
  append(stream, (const char*)address, size);
  append(stream, "\n", line_feeds);
  if (stream != STDOUT_FILENO || flushes_each_write) flush_to(stream);
  release_streams();
}

void xo_exit(int64_t status) {
  xo_hold_streams();
  flush_stdio();
  xo_flush();
  exit((int)status);
}
