// Reading and writing small pieces of JavaScript.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ffi/literals.hpp"

namespace xo::wasm {

using ffi::quote;
using ffi::quote_url;
using ffi::url_between;
using ffi::url_of_file;

// The key of a field: its label, or else its position.
std::string field_key(const std::vector<std::string>& labels, size_t index);

// The names in code that are not properties, nor inside quotes. It has no comments.
std::vector<std::string_view> identifiers_in(std::string_view code);

// The same program without comments and layout. Each of its statements must end in a semicolon or a brace.
std::string minify(std::string_view code);

}  // namespace xo::wasm
