#include "cli/session.hpp"

#include <unistd.h>

#include <algorithm>
#include <exception>
#include <filesystem>
#include <utility>

#include "base/text.hpp"
#include "cli/allocator.hpp"
#include "cli/input_log.hpp"
#include "cli/subject.hpp"
#include "cli/tools/tools.hpp"

namespace xo::cli {
namespace {

Diagnostic bug_diagnostic(Code code, std::string message) {
  return {
      .code = code,
      .message = std::move(message),
      .hint = "this is a bug in xo " XO_VERSION "; please report it with this message, the command and its sources"};
}

}  // namespace

int Session::main(const Tool& tool, std::span<const std::string> words,
                  const std::function<void(Session&)>& carry_out) {
  hold_closed_streams();
  Session session;
  if (parse_arguments(tool, words, session.arguments_, session.context_.diagnostics)) {
    const auto work = [&] {
      try {
        session.dispatch(tool, words, carry_out);
      } catch (const std::exception& error) {
        session.report_bug(Code::InternalError, error.what());
      }
    };
    const Diagnostic crash = bug_diagnostic(Code::InternalError, "the compiler crashed");
    run_on_large_stack(work, show_diagnostics(session.context_, {&crash, 1}, session.arguments_));
  }
  session.flush();
  return std::to_underlying(session.exit_status());
}

void Session::dispatch(const Tool& tool, std::span<const std::string> words,
                       const std::function<void(Session&)>& carry_out) {
  if (arguments_.watches && (arguments_.command != Command::Run || !tool.watches_itself())) return watch(*this, words);
  if (RecordedFiles::Recorder log = open_input_log()) logged_.emplace(disk_, std::move(log));
  const auto settle = [&] { return settle_subject(context_, files(), tool, arguments_); };
  switch (arguments_.command) {
    case Command::Format: return format_files(*this);
    case Command::New: return make_project(*this);
    case Command::Lsp: return serve_editor(*this);
    case Command::Doc: return arguments_.documents_library || settle() ? write_documentation(*this) : void();
    case Command::Clean:
    case Command::Bindings: return carry_out(*this);
    default: return settle() ? carry_out(*this) : void();
  }
}

driver::Compilation Session::compilation() {
  avoid_huge_pages(true);
  if (!progress_ && arguments_.message_format == MessageFormat::Human && isatty(STDERR_FILENO) != 0)
    progress_.emplace();
  return {context_, files(), arguments_.options, [this](std::string_view phase) { end_phase(phase); }, abandon};
}

Diagnostic& Session::report(Code code, std::string message) {
  return context_.diagnostics.report(code, {}, std::move(message));
}

Diagnostic& Session::report_bug(Code code, std::string message) {
  return report(code, "") = bug_diagnostic(code, std::move(message));
}

void Session::end_phase(std::string_view phase) {
  if (progress_) progress_->end_phase(phase);
  const Clock::time_point start = std::exchange(phase_start_, Clock::now());
  const double time = std::chrono::duration<double, std::milli>(phase_start_ - start).count();
  // This one comes after each pass, and is shown once.
  for (auto& [earlier, total] : timings_) {
    if (earlier != phase || phase != "verify MIR") continue;
    total += time;
    return;
  }
  timings_.emplace_back(std::string(phase), time);
}

void Session::write_output(std::string_view bytes, FileKind kind) {
  progress_.reset();
  const std::string path = arguments_.output_file();
  // If this fails, so does the write.
  if (std::error_code ignored; path != arguments_.output_path)
    std::filesystem::create_directories(arguments_.output_path, ignored);
  if (const std::error_code error =
          path.empty() ? write_all(STDOUT_FILENO, bytes) : cli::write_file(path, bytes, kind)) {
    const std::string target = path.empty() ? "standard output" : concat("`", path, "`");
    report(Code::UnwritableOutput, concat("cannot write ", target, ": ", error.message()));
  }
  end_phase("write");
}

bool Session::write_file(const std::string& path, std::string_view bytes) {
  const std::filesystem::path directory = std::filesystem::path(path).parent_path();
  std::error_code error;
  if (!directory.empty()) std::filesystem::create_directories(directory, error);
  if (!error) error = cli::write_file(path, bytes);
  if (error) report(Code::UnwritableOutput, concat("cannot write `", path, "`: ", error.message()));
  return !error;
}

bool Session::may_replace(const std::string& path, std::string_view notice) {
  const auto earlier = disk_.read(path);
  // The line may have gained a carriage return.
  if (!earlier || earlier->empty() || earlier->contains(notice.substr(0, notice.find('\n')))) return true;
  report(Code::UnwritableOutput, concat("the build would replace `", path, "`, which xo did not write")).hint =
      "choose another name or directory with `-o`";
  return false;
}

void Session::print_shared_stage() {
  const driver::Outcome outcome = driver::compile(compilation());
  if (!failed()) write_output(outcome.listing);
}

std::string Session::pending_messages() const {
  return show_diagnostics(context_, std::span(context_.diagnostics.all()).subspan(diagnostics_shown_), arguments_);
}

void Session::flush() {
  avoid_huge_pages(false);
  progress_.reset();
  std::string text = pending_messages();
  if (arguments_.timings && !timings_.empty()) text += show_timings(timings_, arguments_.message_format);
  drop_pending_messages();
  timings_.clear();
  // If standard error cannot be written, there is nowhere to say so.
  std::ignore = write_all(STDERR_FILENO, text);
}

ExitStatus Session::exit_status() const {
  const std::vector<Diagnostic>& all = context_.diagnostics.all();
  if (std::ranges::contains(all, Severity::Bug, [](const Diagnostic& one) { return severity_of(one.code); })) {
    return ExitStatus::Bug;
  }
  if (std::ranges::contains(all, Code::Usage, &Diagnostic::code)) return ExitStatus::Usage;
  return context_.diagnostics.has_errors() ? ExitStatus::Errors : status_;
}

}  // namespace xo::cli
