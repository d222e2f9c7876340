#include "cli/test_report.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include "base/text.hpp"

namespace xo::cli {
namespace {

using namespace std::string_view_literals;

// Then `COUNT NAME PLACE`, or nothing after the last test, and a line feed.
constexpr std::string_view marker = "\0xo-test\0"sv;
constexpr int failure_status = 101;
constexpr size_t dots_in_a_line = 80;

// Where the marker starts, or as much of it as there is room for.
size_t find_marker(std::string_view text) {
  size_t start = text.find(marker.front());
  while (start != std::string_view::npos && !marker.starts_with(text.substr(start, marker.size())))
    start = text.find(marker.front(), start + 1);
  return std::min(start, text.size());
}

}  // namespace

void TestReport::read(std::string_view output) {
  unread_ += output;
  std::string_view rest = unread_;
  for (;;) {
    const size_t start = find_marker(rest);
    show_output(rest.substr(0, start));
    rest.remove_prefix(start);
    const size_t end = rest.find('\n');
    if (end == std::string_view::npos) break;
    read_announcement(rest.substr(marker.size(), end - marker.size()));
    rest.remove_prefix(end + 1);
  }
  unread_.erase(0, unread_.size() - rest.size());
}

void TestReport::read_announcement(std::string_view text) {
  if (const std::optional<Test> ended = std::exchange(running_, std::nullopt)) {
    ++passed_;
    if (ended->has_output) start_line();
    if (progress_ == Progress::Dots) show(passed_ % dots_in_a_line == 0 ? ".\n" : ".");
  }
  has_run_all_ = text.empty();
  if (has_run_all_) return start_line();
  Test& test = running_.emplace(Test{});
  std::istringstream fields{std::string(text)};
  std::getline(fields >> count_ >> test.name >> std::ws, test.place);
  if (progress_ != Progress::Line) return;
  start_line();
  // A line that wrapped could not be erased, so wrapping is off meanwhile.
  show(concat("\x1B[?7l[", next() + 1, '/', count_, "] ", test.name, "\x1B[?7h"));
  is_progress_shown_ = true;
}

void TestReport::show_output(std::string_view text) {
  if (text.empty()) return;
  if (running_ && !std::exchange(running_->has_output, true)) {
    start_line();
    show(concat("--- ", running_->name, '\n'));
  }
  show(text);
}

void TestReport::show(std::string_view text) {
  is_line_open_ = !text.ends_with('\n');
  show_(text);
}

void TestReport::start_line() {
  if (is_line_open_) show_(is_progress_shown_ ? "\r\x1B[K" : "\n");
  is_line_open_ = is_progress_shown_ = false;
}

bool TestReport::program_ended(int status) {
  show_output(std::exchange(unread_, ""));
  const std::string cause = status < 0 ? concat("signal ", -status) : concat("status ", status);
  if (!running_) {
    if (status != 0 || !has_run_all_) failed_.push_back(concat("outside any test, the program ended with ", cause));
    finish();
    return false;
  }
  show_output(concat(running_->has_output && is_line_open_ ? "\n" : "", "FAILED",
                     status == failure_status ? "" : concat(": the program ended with ", cause), "\n\n"));
  failed_.push_back(concat(running_->name, " (", running_->place, ')'));
  running_.reset();
  if (next() >= count_) finish();
  return next() < count_;
}

void TestReport::finish() {
  start_line();
  for (const std::string& failure : failed_) show(concat("FAIL ", failure, '\n'));
  show(concat(passed_, " passed, ", failed_.size(), " failed\n"));
}

}  // namespace xo::cli
