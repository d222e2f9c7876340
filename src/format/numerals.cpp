#include "format/numerals.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "syntax/token.hpp"

namespace xo::format {

std::string tidy_int(std::string_view written) {
  constexpr size_t fewest_grouped = 5;
  const size_t sign = written.starts_with('-') ? 1 : 0;
  if (syntax::base_of(written.substr(sign)) != 10) return std::string(written);
  std::string digits(written.substr(sign));
  std::erase(digits, '_');
  std::string out(written.substr(0, sign));
  for (size_t index = 0; index < digits.size(); ++index) {
    if (digits.size() >= fewest_grouped && index > 0 && (digits.size() - index) % 3 == 0) out += '_';
    out += digits[index];
  }
  return out;
}

std::string tidy_float(std::string_view written) {
  const size_t exponent = std::min(written.find('e'), written.size());
  const size_t point = std::min(written.find('.'), exponent);
  std::string_view fraction = point < exponent ? written.substr(point + 1, exponent - point - 1) : "";
  fraction = fraction.substr(0, fraction.find_last_not_of("0_") + 1);
  return concat(tidy_int(written.substr(0, point)), '.', fraction.empty() ? "0" : fraction, written.substr(exponent));
}

}  // namespace xo::format
