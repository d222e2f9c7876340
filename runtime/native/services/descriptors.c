// Reads, writes and waits for any descriptor that does not block.
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "../errors.h"
#include "../schedulers.h"
#include "request.h"
#include "services.h"

static constexpr int64_t millisecond = 1000000;
static constexpr int most_events = 256;

static int poller = -1;

static int64_t prepare(struct XoRequest*) {
  if (poller < 0) poller = epoll_create1(EPOLL_CLOEXEC);
  return poller < 0 ? xo_error(errno) : 0;
}

static int64_t watch(struct XoRequest* request) {
  struct epoll_event event = {.events = EPOLLIN | EPOLLOUT | EPOLLRDHUP | EPOLLET, .data.u64 = request->number};
  return xo_checked(epoll_ctl(poller, EPOLL_CTL_ADD, (int)request->handle, &event));
}

// `epoll_wait` counts in milliseconds, and knows nothing of standard input or other threads.
static int64_t wait_for_news(struct XoRequest* request) {
  const int64_t nanoseconds = request->number;
  const bool is_plain =
      !request->handle && (nanoseconds <= 0 || nanoseconds >= millisecond) && xo_started_schedulers() == 1;
  const int64_t news = is_plain ? 0 : xo_await_with(nanoseconds, request->handle, poller);
  const int64_t whole_wait = nanoseconds < 0 ? -1 : nanoseconds / millisecond;
  const int64_t patience = is_plain ? whole_wait : 0;
  struct epoll_event events[most_events];
  const int count = epoll_wait(poller, events, most_events, patience < INT_MAX ? (int)patience : INT_MAX);
  for (int index = 0; index < count; ++index) {
    const uint64_t key = events[index].data.u64;
    xo_answer(request, &key, sizeof key);
  }
  return news;
}

static int64_t read_some(struct XoRequest* request) {
  const int64_t most = request->number > 0 && request->number < request->capacity ? request->number : request->capacity;
  const int64_t count = xo_checked(read((int)request->handle, request->output, most));
  if (count > 0) request->answered = count;
  return count;
}

// Only standard output's SIGPIPE is to end the program.
static int64_t write_to_pipe(const struct XoRequest* request) {
  sigset_t broken;
  sigset_t earlier;
  sigemptyset(&broken);
  sigaddset(&broken, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &broken, &earlier);
  const int64_t count = xo_checked(write((int)request->handle, request->input, request->size));
  if (count < request->size) sigtimedwait(&broken, nullptr, &(struct timespec){});
  pthread_sigmask(SIG_SETMASK, &earlier, nullptr);
  return count;
}

static int64_t write_some(struct XoRequest* request) {
  const ssize_t count = send((int)request->handle, request->input, request->size, MSG_NOSIGNAL);
  return count < 0 && errno == ENOTSOCK ? write_to_pipe(request) : xo_checked(count);
}

static int64_t close_stream(struct XoRequest* request) {
  return xo_checked(close((int)request->handle));
}

int64_t xo_streams(int64_t request) {
  static const struct XoOperation operations[] = {{"read", read_some},
                                                  {"write", write_some},
                                                  {"wait", wait_for_news},
                                                  {"watch", watch},
                                                  {"close", close_stream},
                                                  {"prepare", prepare},
                                                  {}};
  return xo_dispatch(request, operations);
}
