#include "cli/process.hpp"

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <string_view>
#include <utility>

namespace xo::cli {
namespace {

// Address space only: a page costs memory once it is touched.
constexpr size_t compiler_stack_size = size_t{512} << 20;

// A signal handler can reach nothing but globals.
std::string_view pending_crash_report;

void report_crash(int /*signal*/) {
  std::ignore = write(STDERR_FILENO, pending_crash_report.data(), pending_crash_report.size());
  _exit(std::to_underlying(ExitStatus::Bug));
}

void* run_guarded(void* work) {
  // The handler needs a stack of its own, as the crash may be an overflow.
  static std::array<char, 1 << 16> handler_stack;
  stack_t stack{};
  stack.ss_sp = handler_stack.data();
  stack.ss_size = handler_stack.size();
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_handler = report_crash;
  action.sa_flags = SA_ONSTACK;
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT}) sigaction(signal, &action, nullptr);

  (*static_cast<std::function<void()>*>(work))();
  return nullptr;
}

}  // namespace

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

void run_on_large_stack(std::function<void()> work, const std::string& crash_report) {
  pending_crash_report = crash_report;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, compiler_stack_size);
  pthread_t thread{};
  if (pthread_create(&thread, &attributes, run_guarded, &work) == 0) {
    pthread_join(thread, nullptr);
  } else {
    // Under a tight limit on address space, the ordinary stack still serves ordinary code.
    run_guarded(&work);
  }
  pthread_attr_destroy(&attributes);
  pending_crash_report = {};
}

size_t lift_stack_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  const rlimit lifted{.rlim_cur = limit.rlim_max, .rlim_max = limit.rlim_max};
  return setrlimit(RLIMIT_STACK, &lifted) == 0 ? lifted.rlim_cur : limit.rlim_cur;
}

std::error_code replace_process(std::vector<std::string> command) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  execvp(words.front(), words.data());
  return {errno, std::generic_category()};
}

}  // namespace xo::cli
