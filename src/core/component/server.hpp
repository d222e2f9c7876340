// Recognises an HTTP server: a library with `pub fn handle(Request(BitArray)) -> Response(BitArray)`.
#pragma once

#include <optional>
#include <span>

#include "base/context.hpp"
#include "core/ir.hpp"

namespace xo::core {

struct Server {
  FunctionId handler;
  // The runtime's function that serves with its types.
  Hook serve;
};

// It reports a `handle` that takes a request and is not right otherwise.
std::optional<Server> find_server(Context& context, Program& program, std::span<const Export> exports);

}  // namespace xo::core
