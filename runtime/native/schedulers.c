#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier): for ppoll and sched_getaffinity.
#include "schedulers.h"

#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "shim.h"
#include "streams.h"

// A process's id has eight bits for its home, and the last home marks a port.
static constexpr int most_schedulers = 255;
static constexpr int64_t second = 1000000000;

struct Parcel {
  struct Parcel* next;
};

struct Scheduler {
  struct Parcel* first;
  struct Parcel* last;
  // How many of its processes were ready when it last said.
  int64_t load;
  int bell;
  bool is_asleep;
  // Whether only a parcel could wake it.
  bool is_stuck;
};

// A process that is not at its home.
struct Move {
  int64_t process;
  int64_t scheduler;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t retirement = PTHREAD_COND_INITIALIZER;
static struct Scheduler schedulers[most_schedulers];
static int64_t allowed = 1;
static int64_t started = 1;
static int64_t retired;
static void* moves;
[[gnu::tls_model("initial-exec")]] static thread_local int64_t own;

static void* allocated(void* block) {
  if (!block) xo_fail("out of memory\n");
  return block;
}

// A container may be allowed the time of fewer cores than it can see.
static int64_t usable_cores(void) {
  cpu_set_t cores;
  int64_t count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : most_schedulers;
  FILE* file = fopen("/sys/fs/cgroup/cpu.max", "re");
  char line[64] = "";
  if (!file) return count;
  fread(line, 1, sizeof line - 1, file);
  fclose(file);
  char* rest = nullptr;
  const int64_t quota = strtoll(line, &rest, 10);
  const int64_t period = strtoll(rest, nullptr, 10);
  return quota > 0 && period > 0 && quota / period < count ? (quota + period - 1) / period : count;
}

int64_t xo_open_scheduler(void) {
  if (own != 0) return own;
  const char* setting = getenv("XO_SCHEDULERS");
  if (!setting || !*setting) {
    const int64_t cores = usable_cores();
    allowed = cores < most_schedulers ? cores : most_schedulers;
    return 0;
  }
  char* end = nullptr;
  allowed = strtoll(setting, &end, 10);
  if (*end || allowed < 1 || allowed > most_schedulers)
    xo_fail("error: XO_SCHEDULERS must be a number from 1 to 255\n");
  return 0;
}

static void become(int64_t scheduler) {
  own = scheduler;
}

static bool open_bell(struct Scheduler* scheduler) {
  scheduler->bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  return scheduler->bell >= 0;
}

// If the system refuses a thread, the program makes do with those that it has.
static void start_next(void) {
  if (started == 1) xo_share_streams();
  if ((started > 1 || open_bell(schedulers)) && open_bell(&schedulers[started]) && xo_start_thread(become, started)) {
    ++started;
  } else {
    allowed = started;
  }
}

int64_t xo_started_schedulers(void) {
  pthread_mutex_lock(&lock);
  const int64_t count = started;
  pthread_mutex_unlock(&lock);
  return count;
}

int64_t xo_find_relief(int64_t load) {
  pthread_mutex_lock(&lock);
  schedulers[own].load = load;
  int64_t best = own;
  for (int64_t index = 0; index <= started && index < allowed; ++index) {
    if (schedulers[index].load < schedulers[best].load) best = index;
  }
  const bool would_help = schedulers[best].load + 2 <= load;
  pthread_mutex_unlock(&lock);
  return would_help ? best : -1;
}

static void wake(struct Scheduler* scheduler) {
  if (scheduler->is_asleep) eventfd_write(scheduler->bell, 1);
  scheduler->is_asleep = false;
}

static void deliver(struct Scheduler* scheduler, int64_t address) {
  struct Parcel* parcel = (struct Parcel*)address;
  parcel->next = nullptr;
  *(scheduler->first ? &scheduler->last->next : &scheduler->first) = parcel;
  scheduler->last = parcel;
  scheduler->is_stuck = false;
  wake(scheduler);
}

static bool are_all_stuck(void) {
  for (int64_t index = 0; index < started; ++index) {
    if (!schedulers[index].is_stuck) return false;
  }
  return true;
}

int64_t xo_await(int64_t nanoseconds, int64_t wants_input) {
  return xo_await_with(nanoseconds, wants_input, -1);
}

int64_t xo_await_with(int64_t nanoseconds, int64_t wants_input, int descriptor) {
  struct Scheduler* self = &schedulers[own];
  pthread_mutex_lock(&lock);
  const bool sleeps = nanoseconds != 0 && !self->first;
  self->is_stuck = sleeps && nanoseconds < 0 && !wants_input && descriptor < 0;
  const bool is_hopeless = self->is_stuck && are_all_stuck();
  if (is_hopeless && own != 0) wake(schedulers);
  const bool gives_up = is_hopeless && own == 0;
  self->is_asleep = sleeps && !gives_up;
  if (sleeps) self->load = 0;
  struct pollfd watched[] = {{.fd = wants_input ? STDIN_FILENO : -1, .events = POLLIN},
                             {.fd = started > 1 ? self->bell : -1, .events = POLLIN},
                             {.fd = descriptor, .events = POLLIN}};
  pthread_mutex_unlock(&lock);

  const struct timespec length = {.tv_sec = sleeps ? nanoseconds / second : 0,
                                  .tv_nsec = sleeps ? nanoseconds % second : 0};
  if (!gives_up) ppoll(watched, 3, sleeps && nanoseconds < 0 ? nullptr : &length, nullptr);
  eventfd_t rings = 0;
  if (watched[1].revents) eventfd_read(watched[1].fd, &rings);

  pthread_mutex_lock(&lock);
  self->is_asleep = self->is_stuck = false;
  pthread_mutex_unlock(&lock);
  if (gives_up) return XO_ALL_ARE_STUCK;
  return watched[0].revents ? XO_INPUT_IS_READY : 0;
}

int64_t xo_resize_parcel(int64_t parcel, int64_t size) {
  return (int64_t)allocated(realloc((void*)parcel, size));
}

void xo_free_parcel(int64_t parcel) {
  free((void*)parcel);
}

void xo_post(int64_t scheduler, int64_t parcel) {
  pthread_mutex_lock(&lock);
  deliver(&schedulers[scheduler], parcel);
  pthread_mutex_unlock(&lock);
}

static int compare_moves(const void* left, const void* right) {
  const int64_t first = ((const struct Move*)left)->process;
  const int64_t other = ((const struct Move*)right)->process;
  return (first > other) - (first < other);
}

static struct Move* find_move(int64_t process) {
  struct Move** found = (struct Move**)tfind(&(struct Move){.process = process}, &moves, compare_moves);
  return found ? *found : nullptr;
}

int64_t xo_post_to_process(int64_t process, int64_t home, int64_t parcel) {
  pthread_mutex_lock(&lock);
  const struct Move* move = find_move(process);
  const int64_t scheduler = move ? move->scheduler : home;
  deliver(&schedulers[scheduler], parcel);
  pthread_mutex_unlock(&lock);
  return scheduler;
}

int64_t xo_take_parcels(void) {
  pthread_mutex_lock(&lock);
  const struct Parcel* first = schedulers[own].first;
  schedulers[own].first = nullptr;
  pthread_mutex_unlock(&lock);
  return (int64_t)first;
}

// While a parcel waits here, it may be for the process, and later ones would overtake it.
int64_t xo_move(int64_t process, int64_t scheduler, int64_t parcel) {
  pthread_mutex_lock(&lock);
  if (scheduler == started && started < allowed) start_next();
  const bool goes = scheduler < started && !schedulers[own].first;
  if (goes) {
    struct Move* move = find_move(process);
    if (!move) {
      move = allocated(malloc(sizeof *move));
      move->process = process;
      allocated(tsearch(move, &moves, compare_moves));
    }
    move->scheduler = scheduler;
    ++schedulers[scheduler].load;
    deliver(&schedulers[scheduler], parcel);
  }
  pthread_mutex_unlock(&lock);
  return goes;
}

void xo_forget_move(int64_t process) {
  pthread_mutex_lock(&lock);
  struct Move* move = find_move(process);
  tdelete(move, &moves, compare_moves);
  pthread_mutex_unlock(&lock);
  free(move);
}

struct NamedWord {
  int64_t word;
  const char* name;
  size_t size;
};

static int compare_names(const void* left, const void* right) {
  const struct NamedWord* first = left;
  const struct NamedWord* other = right;
  if (first->size == other->size) return memcmp(first->name, other->name, first->size);
  return first->size < other->size ? -1 : 1;
}

int64_t xo_word_named(int64_t name, int64_t size, int64_t value) {
  static void* named;
  pthread_mutex_lock(&lock);
  const struct NamedWord wanted = {value, (const char*)name, size};
  struct NamedWord** found = (struct NamedWord**)tfind(&wanted, &named, compare_names);
  if (!found) {
    struct NamedWord* made = allocated(malloc(sizeof *made + size));
    *made = (struct NamedWord){value, memcpy(made + 1, wanted.name, size), size};
    found = (struct NamedWord**)allocated(tsearch(made, &named, compare_names));
  }
  const int64_t word = (int64_t)&(*found)->word;
  pthread_mutex_unlock(&lock);
  return word;
}

int64_t xo_swap_word(int64_t word, int64_t expected, int64_t value) {
  __atomic_compare_exchange_n((int64_t*)word, &expected, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
  return expected;
}

int64_t xo_close_schedulers(void) {
  pthread_mutex_lock(&lock);
  const int64_t count = allowed = started;
  pthread_mutex_unlock(&lock);
  return count;
}

void xo_retire(void) {
  pthread_mutex_lock(&lock);
  ++retired;
  pthread_cond_signal(&retirement);
  pthread_mutex_unlock(&lock);
  for (;;) pause();
}

void xo_await_retirement(void) {
  pthread_mutex_lock(&lock);
  while (retired < started - 1) pthread_cond_wait(&retirement, &lock);
  pthread_mutex_unlock(&lock);
}
