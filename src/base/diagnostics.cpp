#include "base/diagnostics.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace xo {
namespace {

struct CodeInfo {
  Severity severity;
  std::string_view name;
};

constexpr std::array code_table{
#define XO_DIAGNOSTIC(name, severity, text) CodeInfo{Severity::severity, text},
#include "base/codes/all.def"
};

}  // namespace

Severity severity_of(Code code) {
  return code_table[std::to_underlying(code)].severity;
}

std::string_view name_of(Code code) {
  return code_table[std::to_underlying(code)].name;
}

Diagnostic& Diagnostics::report(Code code, Location location, std::string message) {
  if (severity_of(code) != Severity::Warning) ++error_count_;
  return diagnostics_.emplace_back(Diagnostic{.code = code, .location = location, .message = std::move(message)});
}

void Diagnostics::drop_warnings_after(size_t count) {
  const auto is_warning = [](const Diagnostic& each) { return severity_of(each.code) == Severity::Warning; };
  const auto first = diagnostics_.begin() + static_cast<ptrdiff_t>(count);
  diagnostics_.erase(std::remove_if(first, diagnostics_.end(), is_warning), diagnostics_.end());
}

}  // namespace xo
