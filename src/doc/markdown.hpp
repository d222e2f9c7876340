#pragma once

#include <string>

namespace xo::doc {

// GitHub's Markdown, as HTML. Any HTML in it is shown as text, and no link runs a script. web/ has the npm package's
// version.
std::string render_markdown(const std::string& text);

}  // namespace xo::doc
