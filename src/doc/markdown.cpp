#include "doc/markdown.hpp"

#include <cmark-gfm-extension_api.h>
#include <cmark-gfm.h>

#include <cstdlib>
#include <memory>
#include <vector>

// Its header includes one that the library does not install.
extern "C" void cmark_gfm_core_extensions_ensure_registered();

namespace xo::doc {
namespace {

template <typename Item>
using Owned = std::unique_ptr<Item, void (*)(Item*)>;

// The library would leave it out.
void show_html_as_text(cmark_node* root) {
  std::vector<cmark_node*> found;
  const Owned<cmark_iter> walk(cmark_iter_new(root), cmark_iter_free);
  while (cmark_iter_next(walk.get()) != CMARK_EVENT_DONE) {
    cmark_node* node = cmark_iter_get_node(walk.get());
    const cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_HTML_BLOCK || type == CMARK_NODE_HTML_INLINE) found.push_back(node);
  }
  for (cmark_node* node : found) {
    cmark_node* text =
        cmark_node_new(cmark_node_get_type(node) == CMARK_NODE_HTML_BLOCK ? CMARK_NODE_CODE_BLOCK : CMARK_NODE_TEXT);
    cmark_node_set_literal(text, cmark_node_get_literal(node));
    cmark_node_replace(node, text);
    cmark_node_free(node);
  }
}

}  // namespace

std::string render_markdown(const std::string& text) {
  cmark_gfm_core_extensions_ensure_registered();
  const Owned<cmark_parser> parser(cmark_parser_new(CMARK_OPT_VALIDATE_UTF8), cmark_parser_free);
  for (const char* name : {"table", "strikethrough"})
    cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(name));
  cmark_parser_feed(parser.get(), text.data(), text.size());
  const Owned<cmark_node> root(cmark_parser_finish(parser.get()), cmark_node_free);
  show_html_as_text(root.get());
  const std::unique_ptr<char, void (*)(void*)> html(
      cmark_render_html(root.get(), CMARK_OPT_DEFAULT, cmark_parser_get_syntax_extensions(parser.get())), std::free);
  return html.get();
}

}  // namespace xo::doc
