// The virtual machine's system, for the package's command. src/system.ts has the functions of runtime/native/.
#include "cli/vm/system_host.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "base/text.hpp"
#include "cli/process.hpp"
#include "cli/vm/line_editor.hpp"
#include "copies.hpp"
#include "host.hpp"

namespace xo::cli::vm {
namespace {

using bytecode::SystemCall;
using bytecode::Word;
using Words = std::span<const Word>;

Word call_in_node(int function, Words arguments) {
  std::array<Word, 4> words{};
  std::ranges::copy(arguments, words.begin());
  xo_host_call_function(function, words.data());
  return words[0];
}

class NodeHost final : public bytecode::Host {
 public:
  Function find(SystemCall call) override {
    if (call == SystemCall::Claim) return [this](Words words) { return claim(words[0]); };
    if (call == SystemCall::Write && web::reader_of_copy() != nullptr) return write_in_copy;
    const int function = xo_host_find_function(std::string(name_of(call)).c_str());
    if (function < 0) return {};
    return [function](Words words) { return call_in_node(function, words); };
  }

  Word heap_start() override { return heap_start_; }
  bool is_interrupted() override { return LineEditor::was_interrupted(); }

 private:
  // The runtime keeps some records just below the heap.
  static constexpr size_t runtime_area = 8192;
  static constexpr Word largest_claim = Word{1} << 30;

  static Word write_in_copy(Words words) {
    const std::string_view text(static_cast<const char*>(bytecode::host_memory_at(words[1])), words[2]);
    (*web::reader_of_copy())(concat(text, words[3] != 0 ? "\n" : ""));
    return 0;
  }

  // A word may be read past the end.
  Word claim(Word size) {
    if (size > largest_claim) return 0;
    return std::bit_cast<uintptr_t>(claims_.emplace_back(std::calloc(size + sizeof(Word), 1), std::free).get());
  }

  std::vector<std::unique_ptr<void, void (*)(void*)>> claims_;
  Word heap_start_ = claim(runtime_area) + runtime_area;
};

}  // namespace

std::unique_ptr<bytecode::Host> open_system(std::vector<std::string> words) {
  std::vector<std::string> variables = web::variables_of_copy();
  xo_host_open_system(words_of(words).data(), words_of(variables).data(), web::reader_of_copy() != nullptr);
  return std::make_unique<NodeHost>();
}

void write_now(int descriptor, std::string_view text) {
  if (const auto* read = web::reader_of_copy()) return (*read)(text);
  call_in_node(xo_host_find_function("xo_write"),
               std::array<Word, 3>{static_cast<Word>(descriptor), std::bit_cast<uintptr_t>(text.data()), text.size()});
}

void end_program(int64_t status) {
  if (web::reader_of_copy() != nullptr) throw web::CopyEnded{static_cast<uint8_t>(status)};
  xo_host_exit(static_cast<uint8_t>(status));
}

}  // namespace xo::cli::vm
