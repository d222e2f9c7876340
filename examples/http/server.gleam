//// An HTTP server, as a component:
////
////     xo-wasm build --component -Oz server.gleam
////     npx jco serve --host 127.0.0.1 server.wasm

import gleam/bit_array
import gleam/int
import gleam/uri
import xo/http.{type Request, type Response, Get, Post, Response}

pub fn handle(request: Request(BitArray)) -> Response(BitArray) {
  let assert Ok(address) = uri.parse(request.url)
  case request.method, uri.path_segments(address.path) {
    Get, [] -> text(200, "Try GET /hello/Ada, or POST /size")
    Get, ["hello", name] ->
      case uri.percent_decode(name) {
        Ok(name) -> text(200, "Hello, " <> name <> "!")
        Error(Nil) -> text(400, "That is not a name")
      }
    Post, ["size"] ->
      text(200, int.to_string(bit_array.byte_size(request.body)) <> " bytes")
    _, _ -> text(404, "Not found")
  }
}

fn text(status: Int, line: String) -> Response(BitArray) {
  let headers = [#("content-type", "text/plain; charset=utf-8")]
  Response(status:, headers:, body: <<line:utf8, "\n">>)
}
