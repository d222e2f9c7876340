// What the native programs have libraries for, and this one asks JavaScript.
#include <cstdlib>
#include <memory>

#include "doc/markdown.hpp"
#include "format/graphemes.hpp"
#include "host.hpp"

size_t xo::format::count_graphemes(std::string_view text) {
  return xo_host_count_graphemes(std::to_address(text.begin()), text.size());
}

std::string xo::doc::render_markdown(const std::string& text) {
  const std::unique_ptr<char, void (*)(void*)> html(xo_host_render_markdown(text.c_str()), std::free);
  return html.get();
}
