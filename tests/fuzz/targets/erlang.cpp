// Erlang's lexer, preprocessor and parser. An input is one module, which is also the header `self.hrl`.
#include "erlang/parser.hpp"
#include "front_end.hpp"
#include "target.hpp"

void xo::fuzz::try_input(std::string_view input) {
  Context context;
  const FileId file = context.sources.add("main.erl", std::string(input));
  erlang::parse(context, file, [&](FileId, const std::string& path) { return path == "self.hrl" ? file : FileId(); });
  require_printable_diagnostics(context);
}
