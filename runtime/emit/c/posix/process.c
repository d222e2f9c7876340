#include "../process.h"

#include <limits.h>
#include <poll.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

int64_t xo_random_bits(void) {
  int64_t bits = 0;
  if (getentropy(&bits, sizeof bits) != 0) abort();
  return bits;
}

int64_t xo_await(int64_t nanoseconds, int64_t wants_input) {
  return xo_await_with(nanoseconds, wants_input, -1);
}

// It may end early, so what `poll` cannot count is left for the next call.
int64_t xo_await_with(int64_t nanoseconds, int64_t wants_input, int descriptor) {
  if (nanoseconds < 0 && !wants_input && descriptor < 0) return XO_ALL_ARE_STUCK;
  struct pollfd watched[] = {{.fd = wants_input ? STDIN_FILENO : -1, .events = POLLIN},
                             {.fd = descriptor, .events = POLLIN}};
  const int64_t milliseconds = nanoseconds < 0 ? -1 : nanoseconds / 1000000;
  const int ready = poll(watched, 2, milliseconds < INT_MAX ? (int)milliseconds : INT_MAX);
  if (ready == 0 && milliseconds == 0 && nanoseconds > 0) nanosleep(&(struct timespec){.tv_nsec = nanoseconds}, NULL);
  return watched[0].revents ? XO_INPUT_IS_READY : 0;
}
