// Between Gleam's names and WIT's.
#pragma once

#include <string>
#include <string_view>

namespace xo::core {

// `ShoppingCart`, `shopping_cart` and `shopping/cart` are all `shopping-cart`. Digits stay with the word before them.
std::string to_label(std::string_view name);

// Only its letters and digits, in lower case. Two names that are the same in this stand for each other.
std::string bare_name(std::string_view name);

}  // namespace xo::core
