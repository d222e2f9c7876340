// Every function of gleam/string, at the edges of its arguments.
import gleam/io
import gleam/list
import gleam/string

fn show(value: a) -> Nil {
  io.println(string.inspect(value))
}

pub fn main() {
  let samples = [
    "",
    "x",
    "one two",
    "naïve café",
    "a longer line of plain text",
  ]
  list.each(samples, fn(text) {
    show(#(string.is_empty(text), string.length(text), string.byte_size(text)))
    show(#(string.first(text), string.last(text), string.pop_grapheme(text)))
    show(#(
      string.reverse(text),
      string.capitalise(text),
      string.to_option(text),
    ))
    show(list.map(samples, string.compare(text, _)))
  })
  show(string.compare("same first 16 bytes a", "same first 16 bytes b"))
  show(string.compare("é", "z"))

  list.each([-20, -3, 0, 2, 9, 20], fn(n) {
    let text = "añb↑cdefghijk"
    show([string.slice(text, n, 3), string.slice(text, 1, n)])
    show([string.drop_start(text, n), string.drop_end(text, n)])
    show([string.pad_start("é", n, "ab"), string.pad_end("é", n, "xyz")])
    show([string.repeat("ab", n), string.pad_end("é", n, "")])
  })

  list.each(["", ",", "a,", ",b", "zz", "a,b,,a,b"], fn(part) {
    let text = "a,b,,a,b"
    show(#(string.split(text, part), string.split_once(text, part)))
    show([string.replace(text, part, "<->"), string.crop(text, part)])
    show([string.remove_prefix(text, part), string.remove_suffix(text, part)])
    show(
      list.map([string.contains, string.starts_with, string.ends_with], fn(has) {
        has(text, part)
      }),
    )
  })

  show([string.concat([]), string.concat(samples), string.append("a", "b")])
  show([
    string.join([], "-"),
    string.join(["a"], "-"),
    string.join(samples, "-"),
  ])
  let spaced = "\u{2028} \t\r\nin side\u{A0}\u{85} \n"
  list.each([string.trim, string.trim_start, string.trim_end], fn(trim) {
    show(#(string.byte_size(trim(spaced)), trim("  "), trim("")))
  })

  let codepoints = string.to_utf_codepoints("aß↑💜")
  show(list.map(codepoints, string.utf_codepoint_to_int))
  show(string.from_utf_codepoints(list.reverse(codepoints)))
  [-1, 0, 0xD7FF, 0xD800, 0xDFFF, 0xE000, 0x10FFFF, 0x110000]
  |> list.map(string.utf_codepoint)
  |> show
}
