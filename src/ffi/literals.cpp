#include "ffi/literals.hpp"

#include <filesystem>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace xo::ffi {

std::string quote(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string url_of_file(std::string_view path) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  constexpr std::string_view special = "%#?\\\t\n\r";
  std::string url = path.starts_with("../") ? "" : "./";
  for (char letter : path)
    url += special.contains(letter) ? concat('%', digits[letter / 16], digits[letter % 16]) : concat(letter);
  return url;
}

std::string quote_url(std::string_view path) {
  return quote(url_of_file(path));
}

std::string url_between(const std::string& importer, const std::string& imported) {
  const std::filesystem::path directory = std::filesystem::path(importer).parent_path();
  return url_of_file(std::filesystem::path(imported).lexically_relative(directory).generic_string());
}

std::string property_of(std::string_view label) {
  return concat(label, label == "then" || label == "constructor" || label == "prototype" ? "$" : "");
}

}  // namespace xo::ffi
