// One run of a command, from its arguments to its exit status.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/context.hpp"
#include "base/recorded_files.hpp"
#include "cli/arguments.hpp"
#include "cli/disk.hpp"
#include "cli/process.hpp"
#include "cli/progress.hpp"
#include "cli/report.hpp"
#include "driver/pipeline.hpp"

namespace xo::cli {

class Session {
 public:
  // The whole of a program's `main`: reads the arguments, lets the back end carry out the command, and reports.
  static int main(const Tool& tool, std::span<const std::string> words, const std::function<void(Session&)>& carry_out);

  const Arguments& arguments() const { return arguments_; }
  Context& context() { return context_; }
  const FileSystem& files() const { return logged_ ? static_cast<const FileSystem&>(*logged_) : disk_; }
  bool failed() const { return status_ != ExitStatus::Success || context_.diagnostics.has_errors(); }
  // For a failure that has been shown in another way.
  void fail(ExitStatus status = ExitStatus::Errors) { status_ = status; }
  driver::Compilation compilation();

  // Reports a fault that has no place in any source.
  Diagnostic& report(Code code, std::string message);
  Diagnostic& report_bug(Code code, std::string message);
  void end_phase(std::string_view phase);
  // Writes the command's result to `-o`, or else to standard output.
  void write_output(std::string_view bytes, FileKind kind = FileKind::Data);
  // Writes one of several results, and the directories that it needs. Says whether it could.
  bool write_file(const std::string& path, std::string_view bytes);
  // Reports an error if the file exists, and lacks the line that marks it as generated.
  bool may_replace(const std::string& path, std::string_view notice);
  // Carries out `ir` for a stage that comes before the back ends.
  void print_shared_stage();
  // The diagnostics that have not been shown yet, as they would be.
  std::string pending_messages() const;
  // For when they have been shown in another way.
  void drop_pending_messages() { diagnostics_shown_ = context_.diagnostics.all().size(); }
  // Shows the diagnostics and timings that have not been shown yet.
  void flush();

 private:
  using Clock = std::chrono::steady_clock;

  void dispatch(const Tool& tool, std::span<const std::string> words, const std::function<void(Session&)>& carry_out);
  ExitStatus exit_status() const;

  Arguments arguments_;
  Context context_;
  Disk disk_;
  // For `--watch`.
  std::optional<RecordedFiles> logged_;
  size_t diagnostics_shown_ = 0;
  ExitStatus status_ = ExitStatus::Success;
  std::optional<Progress> progress_;
  std::vector<Timing> timings_;
  Clock::time_point phase_start_ = Clock::now();
};

}  // namespace xo::cli
