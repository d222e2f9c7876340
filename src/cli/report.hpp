// What a command tells its user, as text for standard error.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "base/context.hpp"
#include "cli/arguments.hpp"

namespace xo::cli {

// Errors and warnings are counted apart, so that warnings never crowd out an error.
constexpr size_t shown_per_severity = 50;

struct Timing {
  std::string phase;
  double milliseconds;
};

// Sorted by file and position. Those with no place come last.
std::string show_diagnostics(const Context& context, std::span<const Diagnostic> diagnostics,
                             const Arguments& arguments);

std::string show_timings(std::span<const Timing> timings, MessageFormat format);

}  // namespace xo::cli
