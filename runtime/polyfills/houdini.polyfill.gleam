import xo/internal/text/html

fn escape(text: String) -> String {
  html.escape(text)
}
