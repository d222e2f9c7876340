// Follows a test program through what it prints, and tells the user how it goes. It knows no engine and does no I/O.
//
// A test program is an ordinary command, which xo/internal/testing.xo drives. It announces each step before it takes
// it, and says if it failed. An exit or a stack overflow ends the program, so an engine starts it again, and its
// environment says which step to go on after:
//
//   do run(resume_variable = report.failed_path(), report.read) while (report.program_ended(status));
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace xo::cli {

inline constexpr auto resume_variable = "XO_TESTS_AFTER";

class TestReport {
 public:
  // Either a dot for each test that passes, or one line that names the test that is running.
  enum class Progress : uint8_t { Dots, Line };

  TestReport(Progress progress, std::function<void(std::string_view)> show)
      : progress_(progress), show_(std::move(show)) {}

  const std::string& failed_path() const { return failed_path_; }
  // Takes standard output and standard error together, in pieces of any size.
  void read(std::string_view output);
  // Says whether to start the program again. If not, the report is complete. A signal is a negative status.
  bool program_ended(int status);
  bool succeeded() const { return failed_.empty(); }

 private:
  enum class Kind : uint8_t {
    // The `main` that calls `gleeunit.main`, before and after that call. No test runs if the first fails.
    SetUp,
    TearDown,
    Test,
    // A `main` with a framework of its own. It is a test that may also pass by exiting with 0.
    Program,
    // A generator, or its set-up or clean-up. It counts only if it fails.
    Fixture,
    // No step: the one before it failed.
    Failed,
    End,
  };

  struct Step {
    Kind kind = Kind::End;
    // In the tree of tests, as indices that each end with a dot.
    std::string path;
    std::string count;
    std::string place;
    std::string name;
    bool has_output = false;
  };

  static Step parse(std::string_view announcement);
  void begin(Step step);
  void end_step();
  void fail_step(const Step& step, std::string_view cause);
  void show_output(std::string_view text);
  void show(std::string_view text);
  void start_line();
  void finish();

  Progress progress_;
  std::function<void(std::string_view)> show_;
  // What may be the start of an announcement.
  std::string unread_;
  std::optional<Step> running_;
  std::string failed_path_;
  // A program that starts again repeats its set-up. What that prints is kept back, and shown only if it fails.
  std::optional<std::string> repeated_;
  size_t passed_ = 0;
  std::vector<std::string> failed_;
  bool is_line_open_ = false;
  bool is_progress_shown_ = false;
};

}  // namespace xo::cli
