// The names that generated Gleam gives to what WIT declares.
#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace xo::wasm {

// `get-URL` is `get_url`. A keyword of Gleam's gains an underscore.
std::string value_name(std::string_view label);
// `DNS-error` is `DnsError`.
std::string type_name(std::string_view label);

// The names that one item could have, the shortest first.
using Candidates = std::vector<std::string>;

// Gives each item the first of its candidates that no other could want, so that no name depends on the items' order. An
// item that has no more takes its last, with a number if need be.
std::vector<std::string> choose_names(std::span<const Candidates> items, std::set<std::string> taken);

}  // namespace xo::wasm
