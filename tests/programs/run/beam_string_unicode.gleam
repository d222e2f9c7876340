// Grapheme clusters, case mappings, and searches that must end between clusters.
import gleam/io
import gleam/list
import gleam/string

fn sizes(parts: List(String)) -> Nil {
  parts
  |> list.map(fn(part) { #(list.length(string.to_utf_codepoints(part))) })
  |> string.inspect
  |> io.println
}

pub fn main() {
  [
    "a\r\n\n\r\u{301}",
    "1234567e\u{301}\u{302}12345678\r\n",
    "👩🏾\u{200D}❤\u{FE0F}\u{200D}👨a\u{200D}👨",
    "🇳🇱🇧🇪🇫",
    "\u{1100}\u{1161}\u{11A8}\u{AC00}\u{1161}\u{AC01}\u{1161}",
    "\u{915}\u{94D}\u{937}\u{93F}\u{915}\u{937}",
    "\u{915}\u{94D}\u{200C}\u{937}©\u{200D}\u{301}",
    "\u{600}1\u{600}\n",
  ]
  |> list.each(fn(text) {
    sizes(string.to_graphemes(text))
    sizes([string.drop_start(text, 1), string.drop_end(text, 2)])
    io.println(string.inspect(string.length(text)))
  })

  ["@AZ[`az{ Mixed ASCII", "Straße ǅ ŉ ﬃ ΐΐΐΐΐΐ ᾈ", "İẞ Āā ΣΑΣ Ⱥ Жж 𐐀𐐨"]
  |> list.each(fn(text) {
    io.println(string.lowercase(text))
    io.println(string.uppercase(text))
  })

  sizes(string.split("e\u{301}xe", "e"))
  sizes(string.split("a\r\nb\rc", "\r"))
  sizes(string.split("a\r\nb\nc", "\n"))
  sizes([string.trim_start("  \u{301}a")])

  // A long needle, which nearly matches at every place.
  let needle = string.repeat("a", 100) <> "b"
  let filler = string.repeat("a", 1000)
  sizes(string.split(filler <> "b\u{301}" <> filler <> "b" <> filler, needle))
}
