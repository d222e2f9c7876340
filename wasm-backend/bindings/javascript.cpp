#include "wasm-backend/bindings/javascript.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"
#include "project/script_tokens.hpp"

namespace xo::wasm {
namespace {

bool is_name_part(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '$';
}

size_t end_of_name(std::string_view code, size_t at) {
  while (at < code.size() && is_name_part(code[at])) ++at;
  return at;
}

// A quote that does not close on its line, as in a regular expression, is passed over alone.
size_t end_of_string(std::string_view code, size_t opening) {
  for (size_t at = opening + 1; at < code.size() && code[at] != '\n'; at += code[at] == '\\' ? 2 : 1) {
    if (code[at] == code[opening]) return at + 1;
  }
  return opening + 1;
}

}  // namespace

std::string field_key(const std::vector<std::string>& labels, size_t index) {
  return labels[index].empty() ? concat(index) : quote(labels[index]);
}

std::vector<std::string_view> identifiers_in(std::string_view code) {
  std::vector<std::string_view> names;
  for (size_t at = 0; at < code.size();) {
    if (code[at] == '"' || code[at] == '\'') {
      at = end_of_string(code, at);
    } else if (is_name_part(code[at])) {
      size_t end = end_of_name(code, at);
      bool is_property = code.substr(0, at).ends_with('.') && !code.substr(0, at).ends_with("...");
      if (!is_property) names.push_back(code.substr(at, end - at));
      at = end;
    } else {
      ++at;
    }
  }
  return names;
}

std::string minify(std::string_view code) {
  std::string dense;
  uint32_t copied = 0;
  bool takes_flags = false;
  for (const project::ScriptToken& token : project::tokenise_script(code).tokens) {
    const char next = code[token.span.begin];
    if (token.span.begin > copied && !dense.empty()) {
      const bool joins_words = is_name_part(next) && (takes_flags || is_name_part(dense.back()));
      if (joins_words || (next == dense.back() && std::string_view("+-/").contains(next))) dense += ' ';
    }
    // The brace that ends a substitution also starts the rest of its template.
    const uint32_t begin = std::max(copied, token.span.begin);
    dense += code.substr(begin, token.span.end - begin);
    copied = token.span.end;
    takes_flags = token.kind == project::ScriptToken::Kind::Other;
  }
  return dense;
}

}  // namespace xo::wasm
