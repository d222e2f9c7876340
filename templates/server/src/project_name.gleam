import gleam/int
import gleam/io
import gleam/list
import gleam/result
import gleam/uri
import xo/http.{type Request, type Response, Get, Response}
import xo/http/server
import xo/process
import xo/socket

pub fn main() -> Nil {
  let asked = list.first(process.arguments()) |> result.try(int.parse)
  let error = case socket.listen("127.0.0.1", result.unwrap(asked, 8000)) {
    Ok(listener) -> {
      let port = socket.listener_address(listener).port
      io.println("Listening on http://127.0.0.1:" <> int.to_string(port))
      server.serve(listener, handle)
    }
    Error(error) -> error
  }
  io.println_error("Cannot serve: " <> socket.describe(error))
  process.exit(1)
}

pub fn handle(request: Request(BitArray)) -> Response(BitArray) {
  let path = uri.parse(request.url) |> result.map(fn(address) { address.path })
  case request.method, result.map(path, uri.path_segments) {
    Get, Ok([]) -> text(200, "Try /hello/Ada")
    Get, Ok(["hello", name]) -> text(200, "Hello, " <> name <> "!")
    _, _ -> text(404, "Not found")
  }
}

fn text(status: Int, line: String) -> Response(BitArray) {
  let headers = [#("content-type", "text/plain; charset=utf-8")]
  Response(status:, headers:, body: <<line:utf8, "\n">>)
}
