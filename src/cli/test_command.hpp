#pragma once

#include <functional>

#include "cli/session.hpp"

namespace xo::cli {

// Carries out `test`, once the test program is built. `run` does what the command `run` would, each time in a new copy
// of this process: it runs the program and exits, or returns after reporting that it could not.
void run_tests(Session& session, const std::function<void()>& run);

// The same for `test`. For `run`, it calls `run` once, in this process.
void run_or_test(Session& session, const std::function<void()>& run);

}  // namespace xo::cli
