// Follows a test program through what it prints, and tells the user how it goes. It knows no engine and does no I/O.
//
// A test program is an ordinary command, which xo/internal/testing.xo drives. It starts at the test that its
// environment names, and announces each before it runs it. A failure ends the program, so an engine starts it again
// for the tests that are left:
//
//   do run(first_test_variable = report.next(), report.read) while (report.program_ended(status));
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace xo::cli {

inline constexpr auto first_test_variable = "XO_FIRST_TEST";

class TestReport {
 public:
  // Either a dot for each test that passes, or one line that names the test that is running.
  enum class Progress : uint8_t { Dots, Line };

  TestReport(Progress progress, std::function<void(std::string_view)> show)
      : progress_(progress), show_(std::move(show)) {}

  size_t next() const { return passed_ + failed_.size(); }
  // Takes standard output and standard error together, in pieces of any size.
  void read(std::string_view output);
  // Says whether to start the program again. If not, the report is complete. A signal is a negative status.
  bool program_ended(int status);
  bool succeeded() const { return failed_.empty(); }

 private:
  struct Test {
    std::string name;
    std::string place;
    bool has_output = false;
  };

  void read_announcement(std::string_view text);
  void show_output(std::string_view text);
  void show(std::string_view text);
  void start_line();
  void finish();

  Progress progress_;
  std::function<void(std::string_view)> show_;
  // What may be the start of an announcement.
  std::string unread_;
  std::optional<Test> running_;
  size_t count_ = 0;
  bool has_run_all_ = false;
  size_t passed_ = 0;
  std::vector<std::string> failed_;
  bool is_line_open_ = false;
  bool is_progress_shown_ = false;
};

}  // namespace xo::cli
