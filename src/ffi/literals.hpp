// Small pieces of JavaScript.
#pragma once

#include <string>
#include <string_view>

namespace xo::ffi {

// A string literal, which is also JSON.
std::string quote(std::string_view text);

// A relative URL that names this file, and a literal for it.
std::string url_of_file(std::string_view path);
std::string quote_url(std::string_view path);
// The URL by which one file names another, given both their paths.
std::string url_between(const std::string& importer, const std::string& imported);

// The property that holds a labelled field, on the official target.
std::string property_of(std::string_view label);

}  // namespace xo::ffi
