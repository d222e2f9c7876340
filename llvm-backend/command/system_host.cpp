#include "llvm-backend/command/system_host.hpp"

#include <unistd.h>

#include <utility>

extern "C" {
#include "runtime/native/os.h"
#include "runtime/native/shim.h"
#include "runtime/native/streams.h"
}

namespace xo::native {
namespace {

using bytecode::Word;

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

SystemHost::SystemHost(std::vector<std::string> words) : words_(std::move(words)), heap_start_(xo_set_up()) {
  for (std::string& word : words_) addresses_.push_back(word.data());
  addresses_.push_back(nullptr);
  xo_set_arguments(addresses_.data());
}

bytecode::Host::Function SystemHost::find(std::string_view name) {
#define XO_FUNCTION(function) \
  if (name == #function) return adapt(function);
#include "llvm-backend/shim_functions.def"
  return {};
}

Word SystemHost::heap_start() {
  return heap_start_;
}

void SystemHost::write(int descriptor, std::string_view text) {
  xo_write(descriptor, std::bit_cast<int64_t>(text.data()), std::ssize(text), 0);
  xo_flush();
}

void SystemHost::exit(int64_t status) {
  xo_exit(status);
}

}  // namespace xo::native
