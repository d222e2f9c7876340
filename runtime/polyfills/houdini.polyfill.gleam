import xo/internal/html

fn escape(text: String) -> String {
  html.escape(text)
}
