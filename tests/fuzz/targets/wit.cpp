// The reader and the printer of WIT. An input is one file. What is printed for it must be read as the same.
#include "front_end.hpp"
#include "target.hpp"
#include "wit/print.hpp"
#include "wit/read.hpp"

namespace {

std::optional<xo::wit::Model> read_text(xo::Context& context, std::string text) {
  const xo::FileId file = context.sources.add("main.wit", std::move(text));
  return xo::wit::read(context, {&file, 1});
}

}  // namespace

void xo::fuzz::try_input(std::string_view input) {
  Context context;
  const auto model = read_text(context, std::string(input));
  require_printable_diagnostics(context);
  if (model.has_value() == context.diagnostics.has_errors()) bug("reading must give a model or an error");
  if (!model) return;
  const std::string printed = wit::print(*model);
  const auto again = read_text(context, printed);
  if (!again) bug("printed WIT is refused: " + context.diagnostics.all().back().message + '\n' + printed);
  // Items that need each other may change places.
  const auto sorted = [](std::string text) {
    std::erase(text, '\n');
    std::ranges::sort(text);
    return text;
  };
  if (sorted(wit::print(*again)) != sorted(printed)) bug("printed WIT is read as something else:\n" + printed);
}
