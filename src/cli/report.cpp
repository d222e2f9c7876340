#include "cli/report.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <tuple>
#include <utility>
#include <vector>

#include "base/render.hpp"
#include "base/text.hpp"

namespace xo::cli {
namespace {

std::vector<const Diagnostic*> in_source_order(const Context& context, std::span<const Diagnostic> diagnostics) {
  std::vector<const Diagnostic*> sorted;
  for (const Diagnostic& diagnostic : diagnostics) sorted.push_back(&diagnostic);
  std::ranges::stable_sort(sorted, {}, [&](const Diagnostic* diagnostic) {
    const auto [file, span] = diagnostic->location;
    return std::tuple(!file, file ? context.sources[file].path() : std::string_view(), span.begin);
  });
  return sorted;
}

std::string show(const Context& context, const Diagnostic& diagnostic, const Arguments& arguments) {
  if (arguments.message_format == MessageFormat::Json) return render_json(context, diagnostic) + "\n";
  return render_human(context, diagnostic, arguments.color) + "\n";
}

}  // namespace

std::string show_diagnostics(const Context& context, std::span<const Diagnostic> diagnostics,
                             const Arguments& arguments) {
  std::string text;
  std::array<size_t, std::to_underlying(Severity::Bug) + 1> counts{};
  size_t left_out = 0;
  for (const Diagnostic* diagnostic : in_source_order(context, diagnostics)) {
    if (++counts[std::to_underlying(severity_of(diagnostic->code))] <= shown_per_severity) {
      text += show(context, *diagnostic, arguments);
    } else {
      ++left_out;
    }
  }
  if (left_out == 0) return text;
  const Diagnostic notice{.code = Code::TooManyDiagnostics,
                          .message = concat(left_out, " more not shown: the limit is ", shown_per_severity,
                                            " errors and ", shown_per_severity, " warnings")};
  return text + show(context, notice, arguments);
}

std::string show_timings(std::span<const Timing> timings, MessageFormat format) {
  std::vector<Timing> rows(timings.begin(), timings.end());
  Timing& total = rows.emplace_back("total", 0);
  for (const Timing& timing : timings) total.milliseconds += timing.milliseconds;

  std::string text;
  for (const auto& [phase, milliseconds] : rows) {
    if (format == MessageFormat::Json) {
      append(text, nlohmann::ordered_json{{"phase", phase}, {"milliseconds", milliseconds}}.dump(), '\n');
    } else {
      std::array<char, 32> number{};
      std::snprintf(number.data(), number.size(), "%9.2f", milliseconds);
      append(text, number.data(), " ms  ", phase, '\n');
    }
  }
  return text;
}

}  // namespace xo::cli
