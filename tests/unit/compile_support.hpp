// Takes a program that is held in memory through the stages after type checking.
#pragma once

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "base/text.hpp"
#include "driver/pipeline.hpp"
#include "mir/ir.hpp"

namespace xo::test {

// Holds only the entry module, which is called `main`.
class OneFile : public FileSystem {
 public:
  static constexpr const char* path = "main.gleam";

  explicit OneFile(std::string text) : text_(std::move(text)) {}

  std::expected<std::string, ReadError> read(const std::string& wanted) const override {
    if (wanted != path) return std::unexpected(ReadError{.missing = true, .reason = "No such file"});
    return text_;
  }

 private:
  std::string text_;
};

inline void require_no_errors(const Context& context) {
  for (const Diagnostic& each : context.diagnostics.all()) {
    if (severity_of(each.code) == Severity::Error) throw std::logic_error(each.message);
  }
}

// MIR, verified after each pass. Its Ints are words, unless they are asked to grow.
class Compiled {
 public:
  explicit Compiled(std::string text, OptLevel level = OptLevel::O0,
                    std::optional<driver::Stage> stage = driver::Stage::Counted, Overflow overflow = Overflow::Trap) {
    const OneFile files(std::move(text));
    driver::Options options{
        .entry_path = OneFile::path, .level = level, .simplifies = false, .verify = true, .print_stage = stage};
    options.overflow = overflow;
    program = driver::compile({context, files, options}).program;
    require_no_errors(context);
  }

  mir::Function& function(std::string_view name) const {
    for (mir::Function& each : program->functions) {
      if (each.info.name == name) return each;
    }
    throw std::logic_error(concat("the program has no function ", name));
  }

  // How many instructions of a function pass a test, on the paths that do not unwind.
  size_t count_if(std::string_view name, const auto& test) const {
    size_t total = 0;
    for (const mir::Block& block : function(name).blocks) {
      if (!block.is_cold) total += std::ranges::count_if(block.instructions, test);
    }
    return total;
  }

  size_t count(std::string_view name, mir::Op op) const {
    return count_if(name, [&](const mir::Instruction& each) { return each.op == op; });
  }

  Context context;
  std::shared_ptr<mir::Program> program;
};

}  // namespace xo::test
