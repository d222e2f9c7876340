#include "cli/test_command.hpp"

#include <unistd.h>

#include <cstdlib>
#include <tuple>

#include "base/text.hpp"
#include "cli/test_report.hpp"

namespace xo::cli {

void run_tests(Session& session, const std::function<void()>& run) {
  session.flush();
  const bool is_watched = isatty(STDOUT_FILENO) != 0 && environment_variable("TERM") != "dumb";
  TestReport report(is_watched ? TestReport::Progress::Line : TestReport::Progress::Dots,
                    [](std::string_view text) { std::ignore = write_all(STDOUT_FILENO, text); });
  const auto start = [&] {
    // Tests name their data files as `gleam test` would see them.
    const std::string directory = session.arguments().options.project_directory.value_or("");
    if (!directory.empty()) std::ignore = chdir(directory.c_str());
    setenv(resume_variable, report.failed_path().c_str(), 1);
    run();
    session.flush();
  };
  for (;;) {
    const auto status = run_in_copy(start, [&](std::string_view output) { report.read(output); });
    if (!status) {
      session.report(Code::CannotRun, concat("cannot start the tests: ", status.error().message()));
      return;
    }
    if (!report.program_ended(*status)) break;
  }
  if (!report.succeeded()) session.fail();
}

void run_or_test(Session& session, const std::function<void()>& run) {
  if (session.arguments().command == Command::Test) return run_tests(session, run);
  session.flush();
  run();
}

}  // namespace xo::cli
