#include "project/script_library.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "project/scripts.hpp"

namespace xo::project {
namespace {

// An export that does just what a public function does.
struct LibraryExport {
  std::string_view name;
  // None for one that xo supplies in JavaScript.
  std::string_view module;
  // If it is another.
  std::string_view function;
};

constexpr auto library_exports = std::to_array<LibraryExport>({
    {"identity"},
    {"inspect"},
    {"classify_dynamic"},
    {"is_null"},
    {"list_to_array"},
    {"to_string"},
    {"base16_decode", "bit_array"},
    {"base16_encode", "bit_array"},
    {"base64_encode", "bit_array"},
    {"bit_array_bit_size", "bit_array", "bit_size"},
    {"bit_array_byte_size", "bit_array", "byte_size"},
    {"bit_array_concat", "bit_array", "concat"},
    {"bit_array_from_string", "bit_array", "from_string"},
    {"bit_array_pad_to_bytes", "bit_array", "pad_to_bytes"},
    {"bit_array_slice", "bit_array", "slice"},
    {"bit_array_starts_with", "bit_array", "starts_with"},
    {"bit_array_to_string", "bit_array", "to_string"},
    {"ceiling", "float"},
    {"float_to_string", "float", "to_string"},
    {"floor", "float"},
    {"parse_float", "float", "parse"},
    {"random_uniform", "float", "random"},
    {"truncate", "float"},
    {"bitwise_and", "int"},
    {"bitwise_exclusive_or", "int"},
    {"bitwise_not", "int"},
    {"bitwise_or", "int"},
    {"bitwise_shift_left", "int"},
    {"bitwise_shift_right", "int"},
    {"parse_int", "int", "parse"},
    {"console_error", "io", "println_error"},
    {"console_log", "io", "println"},
    {"print", "io"},
    {"print_error", "io"},
    {"byte_size", "string"},
    {"concat", "string"},
    {"contains_string", "string", "contains"},
    {"crop_string", "string", "crop"},
    {"ends_with", "string"},
    {"graphemes", "string", "to_graphemes"},
    {"lowercase", "string"},
    {"pop_grapheme", "string"},
    {"split_once", "string"},
    {"starts_with", "string"},
    {"string_length", "string", "length"},
    {"string_replace", "string", "replace"},
    {"trim_end", "string"},
    {"trim_start", "string"},
    {"uppercase", "string"},
    {"utf_codepoint_list_to_string", "string", "from_utf_codepoints"},
    {"utf_codepoint_to_int", "string"},
    {"parse_query", "uri"},
    {"percent_decode", "uri"},
    {"percent_encode", "uri"},
});

}  // namespace

std::string library_script(const ScriptImport& import) {
  std::string text = "export {};\n";
  for (const auto& [name, module, function] : library_exports) {
    if (!import.takes_all && !std::ranges::contains(import.names, name, &ScriptName::text)) continue;
    append(text, "export { ", function.empty() ? name : function, " as ", name, " } from \"",
           module.empty() ? concat("../", values_place) : concat("./gleam/", module, ".mjs"), "\";\n");
  }
  return text;
}

}  // namespace xo::project
