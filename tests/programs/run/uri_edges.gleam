// gleam/uri on unusual and malformed input.
import gleam/io
import gleam/list
import gleam/option.{Some}
import gleam/result
import gleam/string
import gleam/uri.{Uri}

fn each(inputs: String, run: fn(String) -> a) -> Nil {
  use input <- list.each(string.split(inputs, " "))
  io.println(input <> " " <> string.inspect(run(input)))
}

pub fn main() {
  each(
    " // a: //:80 //h: //u:p@h:007/p?q?#f //[::1]:8 a/b:c mailto:a@b",
    uri.parse,
  )
  each("//h:x //a@b@c //[::1 //[::1]x //[] a#b#c é 1a:b :a ?a[]=1", uri.parse)
  each("HTTP://Ex.com:80 https://u@h:443/p?q#f ftp://h:80 //h?q a:b", fn(text) {
    use parsed <- result.map(uri.parse(text))
    #(uri.to_string(parsed), uri.origin(parsed))
  })
  each("p /p", fn(path) {
    uri.to_string(Uri(..uri.empty, host: Some("h"), path:))
  })
  each("g g/ /./g/. ../../../g //v@g/a/../b/ x://g:2 ?y #s ", fn(text) {
    let assert Ok(base) = uri.parse("http://u@a:1/b/c/d;p?q#f")
    let assert Ok(relative) = uri.parse(text)
    #(
      uri.merge(base, relative) |> result.map(uri.to_string),
      uri.merge(uri.empty, base),
    )
  })
  each(" / ../a/./b//../c a/../../b", uri.path_segments)
  each(" & a a=b=c a=1&&b a+b=c%2B a=%zz a=%4 %ff=1 a=é", uri.parse_query)
  each("% %4 %zz %ff %C3%a9+ %%41", uri.percent_decode)
  each("!\"#$%&'()*+,-./09:;<=>?@AZ[\\]^_`az{|}~\té", fn(text) {
    #(uri.percent_encode(text), uri.query_to_string([#(text, " "), #("", "")]))
  })
}
