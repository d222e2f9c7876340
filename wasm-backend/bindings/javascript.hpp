// Reading and writing small pieces of JavaScript.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace xo::wasm {

// A string literal, which is also JSON.
std::string quote(std::string_view text);

// A relative URL that names this file, and a literal for it.
std::string url_of_file(std::string_view path);
std::string quote_url(std::string_view path);
// The URL by which one file names another, given both their paths.
std::string url_between(const std::string& importer, const std::string& imported);

// The key of a field: its label, or else its position.
std::string field_key(const std::vector<std::string>& labels, size_t index);

// The names in code that are not properties, nor inside quotes. It has no comments.
std::vector<std::string_view> identifiers_in(std::string_view code);

// The same program without comments and layout. Each of its statements must end in a semicolon or a brace.
std::string minify(std::string_view code);

}  // namespace xo::wasm
