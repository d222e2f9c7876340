// Reads, writes and waits for any descriptor that does not block.
#include <errno.h>
#include <limits.h>
#include <sys/socket.h>
#include <unistd.h>
#ifdef __APPLE__
#include <sys/event.h>
#else
#include <sys/epoll.h>
#endif

#include "../errors.h"
#include "../os.h"
#include "../schedulers.h"
#include "request.h"
#include "services.h"

static const int64_t millisecond = 1000000;
enum { MostEvents = 256 };

static int poller = -1;

#ifdef __APPLE__
static int open_poller(void) {
  return kqueue();
}

static int64_t watch(struct XoRequest* request) {
  struct kevent events[2];
  EV_SET(&events[0], request->handle, EVFILT_READ, EV_ADD | EV_CLEAR, 0, 0, (void*)request->number);
  EV_SET(&events[1], request->handle, EVFILT_WRITE, EV_ADD | EV_CLEAR, 0, 0, (void*)request->number);
  // One end of a pipe takes only one of them.
  const int reads = kevent(poller, &events[0], 1, nullptr, 0, nullptr);
  return xo_checked(kevent(poller, &events[1], 1, nullptr, 0, nullptr) == 0 ? 0 : reads);
}

static void answer_events(struct XoRequest* request, int milliseconds) {
  struct kevent events[MostEvents];
  const struct timespec length = {milliseconds / 1000, milliseconds % 1000 * millisecond};
  const int count = kevent(poller, nullptr, 0, events, MostEvents, milliseconds < 0 ? nullptr : &length);
  for (int index = 0; index < count; ++index) xo_answer(request, &events[index].udata, sizeof(uint64_t));
}
#else
static int open_poller(void) {
  return epoll_create1(EPOLL_CLOEXEC);
}

static int64_t watch(struct XoRequest* request) {
  struct epoll_event event = {.events = EPOLLIN | EPOLLOUT | EPOLLRDHUP | EPOLLET, .data.u64 = request->number};
  return xo_checked(epoll_ctl(poller, EPOLL_CTL_ADD, (int)request->handle, &event));
}

static void answer_events(struct XoRequest* request, int milliseconds) {
  struct epoll_event events[MostEvents];
  const int count = epoll_wait(poller, events, MostEvents, milliseconds);
  for (int index = 0; index < count; ++index) {
    const uint64_t key = events[index].data.u64;
    xo_answer(request, &key, sizeof key);
  }
}
#endif

static int64_t prepare(XO_UNUSED struct XoRequest* request) {
  if (poller < 0) poller = open_poller();
  return poller < 0 ? xo_error(errno) : 0;
}

// The poller counts in milliseconds, and knows nothing of standard input or other threads.
static int64_t wait_for_news(struct XoRequest* request) {
  const int64_t nanoseconds = request->number;
  const bool is_plain =
      !request->handle && (nanoseconds <= 0 || nanoseconds >= millisecond) && xo_started_schedulers() == 1;
  const int64_t news = is_plain ? 0 : xo_await_with(nanoseconds, request->handle, poller);
  const int64_t whole_wait = nanoseconds < 0 ? -1 : nanoseconds / millisecond;
  const int64_t patience = is_plain ? whole_wait : 0;
  answer_events(request, patience < INT_MAX ? (int)patience : INT_MAX);
  return news;
}

static int64_t read_some(struct XoRequest* request) {
  const int64_t most = request->number > 0 && request->number < request->capacity ? request->number : request->capacity;
  const int64_t count = xo_checked(read((int)request->handle, request->output, most));
  if (count > 0) request->answered = count;
  return count;
}

static int64_t write_some(struct XoRequest* request) {
  const ssize_t count = send((int)request->handle, request->input, request->size, MSG_NOSIGNAL);
  if (count >= 0 || errno != ENOTSOCK) return xo_checked(count);
  return xo_write_at(request->handle, (int64_t)request->input, request->size, -1);
}

static int64_t close_stream(struct XoRequest* request) {
  return xo_checked(close((int)request->handle));
}

int64_t xo_streams(int64_t request) {
  static const struct XoOperation operations[] = {{"read", read_some}, {"write", write_some},   {"wait", wait_for_news},
                                                  {"watch", watch},    {"close", close_stream}, {"prepare", prepare},
                                                  {nullptr, nullptr}};
  return xo_dispatch(request, operations);
}
