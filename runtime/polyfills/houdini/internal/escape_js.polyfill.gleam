//// Up to version 1.2.0, the package has a module for each target.

import xo/internal/text/html

fn escape(text: String) -> String {
  html.escape(text)
}
