// Diagnostics are data. Stages collect them here, and one renderer shows them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.hpp"

namespace xo {

// `Bug` is an error that is xo's fault, such as a module that fails validation.
enum class Severity : uint8_t { Warning, Error, Bug };

enum class Code : uint8_t {
#define XO_DIAGNOSTIC(name, severity, text) name,
#include "base/codes/all.def"
};

Severity severity_of(Code code);
std::string_view name_of(Code code);

// Another place that explains a diagnostic, such as the first of two definitions.
struct Related {
  Location location;
  std::string label;
};

struct Diagnostic {
  Code code;
  // Its file is none when the fault has no place in any source.
  Location location;
  // One line, in lower case and with no full stop.
  std::string message;
  // A few words, shown at the marked span.
  std::string label;
  std::vector<Related> related;
  // Paragraphs under the source excerpt; each may have several lines.
  std::vector<std::string> notes;
  // The likely fix.
  std::string hint;
  // The source that is missing, for an editor to add: patterns of a `case`.
  std::vector<std::string> missing;
};

class Diagnostics {
 public:
  // The caller may fill in the rest through the result, until the next report.
  Diagnostic& report(Code code, Location location, std::string message);
  // Of those that were reported after the first `count`, keeps only the errors.
  void drop_warnings_after(size_t count);
  bool has_errors() const { return error_count_ > 0; }
  size_t error_count() const { return error_count_; }
  const std::vector<Diagnostic>& all() const { return diagnostics_; }

 private:
  std::vector<Diagnostic> diagnostics_;
  size_t error_count_ = 0;
};

}  // namespace xo
