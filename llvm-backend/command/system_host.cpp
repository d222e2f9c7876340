#include "llvm-backend/command/system_host.hpp"

#include <unistd.h>

#include <csignal>
#include <utility>

extern "C" {
#include "runtime/native/os.h"
#include "runtime/native/shim.h"
}

namespace xo::native {
namespace {

using bytecode::Word;

// The shim has one heap for the process.
int64_t heap_address = 0;

template <typename Result, typename... Parameters>
bytecode::Host::Function adapt(Result (*function)(Parameters...)) {
  return [function]([[maybe_unused]] std::span<const Word> arguments) {
    return [&]<size_t... Places>(std::index_sequence<Places...>) -> Word {
      if constexpr (std::is_void_v<Result>) {
        function(arguments[Places]...);
        return 0;
      } else {
        return function(arguments[Places]...);
      }
    }(std::index_sequence_for<Parameters...>());
  };
}

}  // namespace

SystemHost::SystemHost(std::vector<std::string> words) : words_(std::move(words)) {
  for (std::string& word : words_) addresses_.push_back(word.data());
  addresses_.push_back(nullptr);
  xo_set_arguments(addresses_.data());
  // What the shim sets up for a program outlasts it. A crash is still xo's own, though.
  struct sigaction on_crash{};
  sigaction(SIGSEGV, nullptr, &on_crash);
  xo_run_v1([](int64_t heap) { heap_address = heap; }, nullptr, nullptr);
  sigaction(SIGSEGV, &on_crash, nullptr);
}

bytecode::Host::Function SystemHost::find(std::string_view name) {
#define XO_FUNCTION(function) \
  if (name == #function) return adapt(function);
#include "llvm-backend/shim_functions.def"
  return {};
}

Word SystemHost::heap_start() {
  return heap_address;
}

void SystemHost::write(int descriptor, std::string_view text) {
  xo_write(descriptor, std::bit_cast<int64_t>(text.data()), std::ssize(text), 0);
  // A write to another stream empties the buffer.
  xo_write(STDERR_FILENO, std::bit_cast<int64_t>(text.data()), 0, 0);
}

void SystemHost::exit(int64_t status) {
  xo_exit(status);
}

}  // namespace xo::native
