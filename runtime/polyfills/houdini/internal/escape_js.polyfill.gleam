//// Up to version 1.2.0, the package has a module for each target.

import xo/internal/html

fn escape(text: String) -> String {
  html.escape(text)
}
