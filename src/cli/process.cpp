#include "cli/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <span>
#include <string_view>
#include <utility>

#include "base/text.hpp"
#include "cli/disk.hpp"
#include "cli/interruptions.hpp"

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

// Reads to the end, or until a deferred signal comes.
void drain(int descriptor, const std::function<void(std::string_view)>& take) {
  constexpr int milliseconds_between_looks = 100;
  std::array<char, 4096> block;
  while (DeferredInterruptions::waiting() == 0) {
    pollfd input{.fd = descriptor, .events = POLLIN};
    if (poll(&input, 1, milliseconds_between_looks) <= 0) continue;
    const ssize_t count = read(descriptor, block.data(), block.size());
    if (count <= 0) break;
    take(std::string_view(block.data(), count));
  }
  close(descriptor);
}

// Whatever takes a share of a limit, and not all that it can get, leaves more for the rest when the limit is larger.
size_t share_of_address_space(size_t size) {
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0 && limit.rlim_cur != 0)
      size = std::min<rlim_t>(size, limit.rlim_cur / 4);
  }
  return size;
}

}  // namespace

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::vector<char*> words_of(std::vector<std::string>& command) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  return words;
}

std::vector<std::string> environment() {
  std::vector<std::string> variables;
  for (char** each = environ; *each != nullptr; ++each) variables.emplace_back(*each);
  return variables;
}

std::filesystem::path own_executable() {
  return std::filesystem::read_symlink("/proc/self/exe");
}

std::filesystem::path user_cache() {
  if (const std::filesystem::path chosen = environment_variable("XDG_CACHE_HOME"); !chosen.empty())
    return chosen / "xo";
  const std::filesystem::path home = environment_variable("HOME");
  return home.empty() ? home : home / ".cache/xo";
}

// Reading a whole compiler would take longer than a cached run. Under Emscripten the executable is only a launcher, so
// web/ has this function.
#ifndef __EMSCRIPTEN__
std::string compiler_build() {
  const std::filesystem::path self = own_executable();
  return concat(file_size(self), ' ', static_cast<int64_t>(last_write_time(self).time_since_epoch().count()));
}
#endif

// Each takes the lowest free number, and refuses reads and writes just as a closed one does.
void hold_closed_streams() {
#ifdef __linux__
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/", O_PATH | O_CLOEXEC);
  }
#endif
}

void run_on_large_stack(std::function<void()> work, const std::string& crash_report) {
  pending_crash_report = crash_report;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, share_of_address_space(compiler_stack_size));
  pthread_t thread{};
  if (pthread_create(&thread, &attributes, run_guarded, &work) == 0) {
    // A signal must interrupt the thread that does the work, not this one's wait.
    sigset_t all;
    sigset_t earlier;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &earlier);
    pthread_join(thread, nullptr);
    pthread_sigmask(SIG_SETMASK, &earlier, nullptr);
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
  execvp(command.front().c_str(), words_of(command).data());
  return {errno, std::generic_category()};
}

std::error_code become_executable(std::string_view executable, std::vector<std::string> command) {
  const int file = memfd_create("xo", MFD_CLOEXEC);
  if (file >= 0 && !write_all(file, executable)) fexecve(file, words_of(command).data(), environ);
  return {errno, std::generic_category()};
}

// Emscripten has no `fork`, and web/ has this function in its place.
#ifndef __EMSCRIPTEN__
std::expected<int, std::error_code> run_in_copy(const std::function<void()>& work,
                                                const std::function<void(std::string_view)>& read) {
  const auto last_error = [] { return std::unexpected(std::error_code(errno, std::generic_category())); };
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return last_error();
  const pid_t child = fork();
  if (child == 0) {
    // A test that never ends must not outlive a command that is stopped.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) dup2(ends[1], stream);
    for (const int end : ends) close(end);
    work();
    _exit(std::to_underlying(ExitStatus::Errors));
  }
  close(ends[1]);
  drain(ends[0], read);
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0) return last_error();
  return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}
#endif

std::optional<Finished> run_to_end(std::vector<std::string> command, std::vector<std::string> variables) {
  const size_t added = variables.size();
  for (std::string& inherited : environment()) {
    const std::string name = inherited.substr(0, inherited.find('=') + 1);
    const auto replaces = [&](const std::string& variable) { return variable.starts_with(name); };
    if (std::ranges::none_of(std::span(variables).first(added), replaces)) variables.push_back(std::move(inherited));
  }
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return std::nullopt;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
  pid_t child = 0;
  const int error = posix_spawnp(&child, command.front().c_str(), &actions, nullptr, words_of(command).data(),
                                 words_of(variables).data());
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);

  Finished finished;
  drain(ends[0], [&](std::string_view output) { finished.output += output; });
  if (error == 0 && DeferredInterruptions::waiting() != 0) kill(child, SIGKILL);
  int status = 0;
  if (error != 0 || waitpid(child, &status, 0) < 0) return std::nullopt;
  finished.succeeded = status == 0;
  return finished;
}

}  // namespace xo::cli
