#include "cli/test_report.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <sstream>
#include <utility>

#include "base/text.hpp"

namespace xo::cli {
namespace {

using namespace std::string_view_literals;

// Then the fields of a Step, with tabs between them, and a line feed.
constexpr std::string_view marker = "\0xo-test\0"sv;
// In the order of Kind.
constexpr std::array kind_names{"set-up"sv, "tear-down"sv, "test"sv, "program"sv, "fixture"sv, "failed"sv};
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
    begin(parse(rest.substr(marker.size(), end - marker.size())));
    rest.remove_prefix(end + 1);
  }
  unread_.erase(0, unread_.size() - rest.size());
}

TestReport::Step TestReport::parse(std::string_view announcement) {
  Step step;
  std::string kind;
  std::istringstream fields{std::string(announcement)};
  for (std::string* field : {&kind, &step.path, &step.count, &step.place}) std::getline(fields, *field, '\t');
  std::getline(fields, step.name);
  step.kind = static_cast<Kind>(std::ranges::find(kind_names, kind) - kind_names.begin());
  return step;
}

void TestReport::begin(Step step) {
  if (step.kind == Kind::Failed) return fail_step(running_.value_or(step), "");
  end_step();
  if (step.kind != Kind::SetUp) repeated_.reset();
  if (step.path.empty()) {
    if (step.kind != Kind::SetUp) start_line();
  } else if (progress_ == Progress::Line) {
    start_line();
    // A line that wrapped could not be erased, so wrapping is off meanwhile.
    const auto position = std::strtol(step.path.c_str(), nullptr, 10) + 1;
    show(concat("\x1B[?7l[", position, '/', step.count, "] ", step.name, "\x1B[?7h"));
    is_progress_shown_ = true;
  }
  running_ = std::move(step);
}

void TestReport::end_step() {
  const std::optional<Step> ended = std::exchange(running_, std::nullopt);
  if (!ended) return;
  if (ended->has_output) start_line();
  if (ended->kind != Kind::Test && ended->kind != Kind::Program) return;
  ++passed_;
  if (progress_ == Progress::Dots) show(passed_ % dots_in_a_line == 0 ? ".\n" : ".");
}

void TestReport::fail_step(const Step& step, std::string_view cause) {
  show_output(concat(step.has_output && is_line_open_ ? "\n" : "", "FAILED", cause, "\n\n"));
  failed_.push_back(concat(step.name, " (", step.place, ')', step.kind == Kind::SetUp ? ", before the tests ran" : ""));
  running_.reset();
}

void TestReport::show_output(std::string_view text) {
  if (text.empty()) return;
  if (repeated_) {
    *repeated_ += text;
    return;
  }
  if (running_ && running_->kind != Kind::End && !std::exchange(running_->has_output, true)) {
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
  show_output(std::exchange(repeated_, std::nullopt).value_or(""));
  const std::string cause =
      concat("the program ended with ", status < 0 ? "signal " : "status ", status < 0 ? -status : status);
  const Step step = running_.value_or(Step{});
  const bool may_exit = step.kind == Kind::Program || step.kind == Kind::TearDown || step.kind == Kind::End;
  if (running_ && may_exit && status == 0) {
    end_step();
  } else if (step.kind == Kind::End) {
    failed_.push_back(concat("outside any test, ", cause));
  } else {
    fail_step(step, status == failure_status ? "" : concat(": ", cause));
  }
  running_.reset();
  failed_path_ = step.path;
  if (failed_path_.empty()) {
    finish();
    return false;
  }
  repeated_.emplace();
  return true;
}

void TestReport::finish() {
  start_line();
  if (passed_ == 0 && failed_.empty()) failed_.emplace_back("the generators gave no tests");
  for (const std::string& failure : failed_) show(concat("FAIL ", failure, '\n'));
  show(concat(passed_, " passed, ", failed_.size(), " failed\n"));
}

}  // namespace xo::cli
