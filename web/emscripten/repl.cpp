// The REPL, as JSON in the shapes of src/repl.ts. An instance of the program holds one session.
#include "repl/repl.hpp"

#include <unistd.h>

#include <chrono>
#include <cstring>
#include <nlohmann/json.hpp>
#include <ranges>
#include <string_view>
#include <tuple>
#include <vector>

#include "base/text.hpp"
#include "bytecode/machine.hpp"
#include "cli/disk.hpp"
#include "cli/report.hpp"
#include "host.hpp"

namespace xo::repl {
namespace {

using bytecode::SystemCall;
using bytecode::Word;

// Output, chance and the time. An entry can reach nothing else.
class ConfinedHost final : public bytecode::Host {
 public:
  Function find(SystemCall call) override {
    if (call == SystemCall::Write)
      return [this](Words words) { return write(words[0], words[1], words[2], words[3] != 0); };
    if (call == SystemCall::Claim) return [this](Words words) { return claim(words[0]); };
    if (call == SystemCall::RandomBits) return random_bits;
    if (call == SystemCall::Clock) return nanoseconds<std::chrono::system_clock>;
    if (call == SystemCall::MonotonicClock) return nanoseconds<std::chrono::steady_clock>;
    return {};
  }

  // The runtime keeps some records just below the heap.
  Word heap_start() override { return reserved_size; }
  void* locate(Word address) override { return memory_.data() + address; }

  bool is_interrupted() override {
    xo_host_pulse();
    return false;
  }

 private:
  using Words = std::span<const Word>;
  static constexpr size_t reserved_size = size_t{16} << 10;
  static constexpr Word largest_size = Word{1} << 29;

  Word write(Word descriptor, Word address, Word size, bool ends_line) {
    const std::string_view text(memory_.data() + address, size);
    std::ignore = cli::write_all(static_cast<int>(descriptor), concat(text, ends_line ? "\n" : ""));
    return 0;
  }

  // A word may be read past the end.
  Word claim(Word size) {
    const Word start = memory_.size();
    if (size > largest_size - std::min(start, largest_size)) return 0;
    memory_.resize(start + size + sizeof(Word));
    return start;
  }

  static Word random_bits(Words /*none*/) {
    Word bits = 0;
    std::ignore = getentropy(&bits, sizeof bits);
    return bits;
  }

  template <typename Clock>
  static Word nanoseconds(Words /*none*/) {
    return std::chrono::nanoseconds(Clock::now().time_since_epoch()).count();
  }

  std::vector<char> memory_ = std::vector<char>(reserved_size);
};

class JsonPrompt {
 public:
  nlohmann::ordered_json enter(std::string_view text) {
    const Answer answer = repl_.enter(text);
    nlohmann::ordered_json object;
    object["diagnostics"] =
        cli::show_diagnostics(context_, answer.diagnostics, {.message_format = cli::MessageFormat::Json});
    object["failure"] = answer.failure;
    object["text"] = answer.text;
    object["exitStatus"] = nullptr;
    if (answer.exit_status) object["exitStatus"] = *answer.exit_status;
    return object;
  }

  nlohmann::ordered_json complete(std::string_view before) const {
    const Completions found = repl_.complete(before);
    nlohmann::ordered_json object;
    object["typed"] = found.typed;
    object["words"] = found.words;
    return object;
  }

 private:
  static driver::Options options() { return {.target = virtual_machine}; }

  Context context_;
  cli::Disk files_;
  ConfinedHost host_;
  Repl repl_{context_, files_, options(), host_};
};

bool is_whole_entry(std::string_view text) {
  EntryText entry;
  for (const auto line : std::views::split(text, '\n')) entry.add(concat(std::string_view(line), '\n'));
  return entry.is_complete();
}

}  // namespace

// The result is from `malloc`.
extern "C" char* xo_repl(const char* request, const char* text) {
  static JsonPrompt prompt;
  nlohmann::ordered_json result;
  if (std::string_view(request) == "enter") result = prompt.enter(text);
  if (std::string_view(request) == "complete") result = prompt.complete(text);
  if (std::string_view(request) == "isComplete") result = is_whole_entry(text);
  return strdup(result.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace).c_str());
}

}  // namespace xo::repl
