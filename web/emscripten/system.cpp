// The calls of src/cli/ that Emscripten's C library cannot carry out.
#include <sys/resource.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <memory>

#include "cli/process.hpp"
#include "host.hpp"

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

FILE* tmpfile() {
  return fdopen(xo_host_temporary_file(), "w+");
}

// Emscripten's is the same for every process, and it names temporary files.
pid_t getpid() {
  return xo_host_process_id();
}

// Nothing is known of the stack that the next program will get, so it must not count on one.
int getrlimit(int /*resource*/, rlimit* limit) {
  *limit = {};
  return 0;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)

std::string xo::cli::compiler_build() {
  const std::unique_ptr<char, void (*)(void*)> text(xo_host_build(), std::free);
  return text.get();
}
