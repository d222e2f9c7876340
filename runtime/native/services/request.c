#include "request.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "../errors.h"
#include "flags.h"

static const size_t job_stack_size = 1 << 20;

// The part of the last answer that did not fit.
static thread_local char* rest;
static thread_local size_t rest_capacity;
static thread_local bool has_lost_answer;

static bool is_named(const struct XoRequest* request, const char* name) {
  return strncmp(name, request->operation, request->operation_size) == 0 && name[request->operation_size] == 0;
}

static void forget_rest(void) {
  free(rest);
  rest = nullptr;
  rest_capacity = 0;
}

int64_t xo_dispatch(int64_t address, const struct XoOperation* operations) {
  struct XoRequest* request = (struct XoRequest*)address;
  request->answered = 0;
  for (; operations->name; ++operations) {
    if (!is_named(request, operations->name)) continue;
    const int64_t result = operations->run(request);
    if (!has_lost_answer) return result;
    has_lost_answer = false;
    request->answered = 0;
    forget_rest();
    return xo_error(ENOMEM);
  }
  if (!is_named(request, "rest")) return xo_error(ENOSYS);
  xo_answer(request, rest, request->number);
  forget_rest();
  return 0;
}

const char* xo_next_text(struct XoRequest* request) {
  const char* field = request->input;
  const char* end = request->size > 0 ? memchr(field, 0, request->size) : nullptr;
  if (!end) return "";
  request->input = end + 1;
  request->size -= end + 1 - field;
  return field;
}

int64_t xo_next_number(struct XoRequest* request) {
  return strtoll(xo_next_text(request), nullptr, 10);
}

static void keep(size_t offset, const char* bytes, size_t size) {
  if (has_lost_answer) return;
  if (offset + size > rest_capacity) {
    char* larger = realloc(rest, 2 * (offset + size));
    has_lost_answer = !larger;
    if (!larger) return;
    rest = larger;
    rest_capacity = 2 * (offset + size);
  }
  memcpy(rest + offset, bytes, size);
}

void xo_answer(struct XoRequest* request, const void* bytes, size_t size) {
  const size_t room = request->answered < request->capacity ? request->capacity - request->answered : 0;
  const size_t fitting = size < room ? size : room;
  if (fitting > 0) memcpy(request->output + request->answered, bytes, fitting);
  if (fitting < size)
    keep(request->answered + fitting - request->capacity, (const char*)bytes + fitting, size - fitting);
  request->answered += (int64_t)size;
}

void xo_answer_text(struct XoRequest* request, const char* text) {
  xo_answer(request, text, strlen(text) + 1);
}

void xo_answer_number(struct XoRequest* request, int64_t number) {
  char digits[24];
  snprintf(digits, sizeof digits, "%" PRId64, number);
  xo_answer_text(request, digits);
}

struct Job {
  void (*work)(int stream, void* data);
  void* data;
  int stream;
};

static void* run_job(void* argument) {
  const struct Job job = *(struct Job*)argument;
  free(argument);
  job.work(job.stream, job.data);
  close(job.stream);
  return nullptr;
}

// Signals are for the program's own threads.
static int start_thread(struct Job* job) {
  pthread_attr_t settings;
  pthread_attr_init(&settings);
  pthread_attr_setdetachstate(&settings, PTHREAD_CREATE_DETACHED);
  pthread_attr_setstacksize(&settings, job_stack_size);
  sigset_t all;
  sigset_t earlier;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &earlier);
  pthread_t thread = 0;
  const int error = pthread_create(&thread, &settings, run_job, job);
  pthread_sigmask(SIG_SETMASK, &earlier, nullptr);
  pthread_attr_destroy(&settings);
  return error;
}

int64_t xo_start_job(void (*work)(int stream, void* data), void* data) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | XO_CLOSED_ON_EXEC, 0, ends) != 0) return xo_error(errno);
  for (int index = 0; index < 2; ++index) xo_with_flags(ends[index], 0);
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  struct Job* job = malloc(sizeof *job);
  if (job) *job = (struct Job){work, data, ends[1]};
  if (job && start_thread(job) == 0) return ends[0];
  free(job);
  close(ends[0]);
  close(ends[1]);
  return xo_error(ENOMEM);
}

bool xo_job_write(int stream, const void* bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    const ssize_t count = send(stream, (const char*)bytes + done, size - done, MSG_NOSIGNAL);
    if (count < 0) return false;
    done += count;
  }
  return true;
}
