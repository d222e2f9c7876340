// What can be told about a foreign function from its source, without compiling it.
#pragma once

#include <string_view>
#include <vector>

namespace xo::project {

// Whether the module's function of this name and one parameter is just `name(X) -> X.`
bool is_erlang_identity(std::string_view source, std::string_view name);

// Their names, as parts of the source.
std::vector<std::string_view> erlang_functions_without_parameters(std::string_view source);

// Whether the module exports, under this name, `function name(x) { return x; }` or `const name = (x) => x;`
bool is_javascript_identity(std::string_view source, std::string_view name);

}  // namespace xo::project
