// An address is often another's text, so a port beyond 64 bits is no failure.
import gleam/io
import gleam/result
import gleam/string
import gleam/uri

fn show_port(address: String) -> Nil {
  uri.parse(address)
  |> result.map(fn(parsed) { parsed.port })
  |> string.inspect
  |> io.println
}

pub fn main() {
  show_port("http://host:9223372036854775807/")
  show_port("http://host:9223372036854775808/")
}
