#include "library.h"

#include <errno.h>
#include <inttypes.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "heap.h"

struct XoInstance {
  struct XoHeap heap;
  int64_t heap_start;
  // Null if there has been no failure, or no memory for its text.
  char* failure;
  bool has_failed;
  // Until the library's statements have finished, its variables have no values.
  bool is_ready;
};

// A call that is in progress. The host may make another from an import.
struct Call {
  struct XoInstance* instance;
  jmp_buf landing;
};

struct Text {
  const char* bytes;
  size_t size;
};

// As runtime/xo/internal/failure.xo writes it.
struct Failure {
  uint32_t site;
  struct Text paths;
  struct Text kind;
  struct Text message;
};

static thread_local struct Call* current;

static struct XoInstance* new_instance(void) {
  struct XoInstance* instance = calloc(1, sizeof *instance);
  if (instance) instance->heap_start = xo_open_heap(&instance->heap);
  if (instance && instance->heap_start != 0) return instance;
  free(instance);
  return nullptr;
}

static int run(struct XoLibrary* library, bool is_first, void (*body)(void*), void* arguments) {
  struct Call* const outer = current;
  struct Call call;
  call.instance = library->instance;
  current = &call;
  if (setjmp(call.landing) != 0) {
    current = outer;
    return 1;
  }
  if (is_first) library->start(call.instance->heap_start);
  call.instance->is_ready = true;
  body(arguments);
  current = outer;
  return 0;
}

int xo_call_v2(struct XoLibrary* library, void (*body)(void* arguments), void* arguments) {
  const bool is_first = !library->instance;
  if (is_first) library->instance = new_instance();
  if (!library->instance || !(is_first || library->instance->is_ready)) return 1;
  return run(library, is_first, body, arguments);
}

const char* xo_failure_of(const struct XoLibrary* library) {
  const struct XoInstance* instance = library->instance;
  if (instance && !instance->has_failed) return "";
  return instance && instance->failure ? instance->failure : "out of memory";
}

// Copies a piece to `text`, unless that is null, and gives the size so far.
static size_t put_piece(char* text, size_t size, const char* bytes, size_t count) {
  if (text && count > 0) memcpy(text + size, bytes, count);
  return size + count;
}

static size_t put_site(char* text, uint32_t site, struct Text paths) {
  uint32_t count = 0;
  for (size_t at = 0; at < paths.size; ++at) count += paths.bytes[at] == '\n';
  if (site == 0 || count == 0) return 0;
  const char* path = paths.bytes;
  for (uint32_t index = site % count; index > 0; --index) path += strcspn(path, "\n") + 1;
  char line[16];
  const int digits = snprintf(line, sizeof line, ":%" PRIu32 ": ", site / count);
  return put_piece(text, put_piece(text, 0, path, strcspn(path, "\n")), line, digits);
}

static size_t put_failure(char* text, const struct Failure* failure) {
  size_t size = put_site(text, failure->site, failure->paths);
  size = put_piece(text, size, failure->kind.bytes, failure->kind.size);
  size = put_piece(text, size, ": ", failure->message.size > 0 ? 2 : 0);
  return put_piece(text, size, failure->message.bytes, failure->message.size);
}

void xo_abandon_call(int64_t record) {
  const struct Failure* failure = (const struct Failure*)record;
  struct XoInstance* instance = current->instance;
  free(instance->failure);
  instance->failure = calloc(put_failure(nullptr, failure) + 1, 1);
  instance->has_failed = true;
  put_failure(instance->failure, failure);
  longjmp(current->landing, 1);
}

int64_t xo_claim_in_library(int64_t size) {
  return xo_claim_from(&current->instance->heap, size);
}

// The signal of a closed pipe is the host's to handle, and a stream that is closed is taken to be unwanted.
static void check_output(bool is_written) {
  if (is_written || errno == EPIPE || errno == EBADF) return;
  static const char kind[] = "cannot write to standard output";
  xo_abandon_call((int64_t)&(struct Failure){.kind = {kind, sizeof kind - 1}, .message = {"", 0}});
}

void xo_write_to_stdio(int64_t descriptor, int64_t address, int64_t size, int64_t line_feeds) {
  FILE* stream = descriptor == STDOUT_FILENO ? stdout : stderr;
  if (stream == stderr) check_output(fflush(stdout) == 0);
  const size_t count = fwrite((const char*)address, 1, size, stream) + fwrite("\n", 1, line_feeds, stream);
  if (stream == stdout) check_output(count == (size_t)(size + line_feeds));
}
