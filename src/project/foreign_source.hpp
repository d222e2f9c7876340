// What can be told about a foreign function from its source, without compiling it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace xo::project {

// The names of the functions that give back their one argument, sorted.
using Identities = std::vector<std::string>;

// Those that are just `name(X) -> X.`
Identities erlang_identities(std::string_view source);

// Their names, as parts of the source.
std::vector<std::string_view> erlang_functions_without_parameters(std::string_view source);

// Whether an `.app.src` file names a callback module, or sets something in its environment.
bool application_needs_start(std::string_view specification);

// Those that the module exports as `function name(x) { return x; }` or `const name = (x) => x;`
Identities javascript_identities(std::string_view source);

}  // namespace xo::project
