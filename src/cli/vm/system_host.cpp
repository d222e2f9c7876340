#include "cli/vm/system_host.hpp"

#include <unistd.h>

#include <utility>

#include "cli/process.hpp"
#include "cli/vm/line_editor.hpp"

extern "C" {
#include "runtime/native/heap.h"
#include "runtime/native/os.h"
#include "runtime/native/schedulers.h"
#include "runtime/native/services/services.h"
#include "runtime/native/shim.h"
#include "runtime/native/streams.h"
}

namespace xo::cli::vm {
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

// Standard output has the same buffer as in a native program.
class SystemHost final : public bytecode::Host {
 public:
  explicit SystemHost(std::vector<std::string> words)
      : words_(std::move(words)), addresses_(words_of(words_)), heap_start_(xo_set_up()) {
    xo_set_arguments(addresses_.data());
  }

  Function find(bytecode::SystemCall call) override {
    switch (call) {
#define XO_SYSTEM_CALL(name, function) \
  case bytecode::SystemCall::name: return adapt(function);
#include "bytecode/system_calls.def"
    }
    std::unreachable();
  }

  Word heap_start() override { return heap_start_; }
  bool is_interrupted() override { return LineEditor::was_interrupted(); }

 private:
  std::vector<std::string> words_;
  std::vector<char*> addresses_;
  Word heap_start_;
};

}  // namespace

std::unique_ptr<bytecode::Host> open_system(std::vector<std::string> words) {
  return std::make_unique<SystemHost>(std::move(words));
}

void write_now(int descriptor, std::string_view text) {
  xo_write(descriptor, std::bit_cast<int64_t>(text.data()), std::ssize(text), 0);
  xo_flush();
}

void end_program(int64_t status) {
  xo_exit(status);
}

}  // namespace xo::cli::vm
