// wisp's hello world, on the port that PORT names.
import envoy
import gleam/erlang/process
import gleam/int
import gleam/result
import mist
import wisp
import wisp/wisp_mist

fn handle(request: wisp.Request) -> wisp.Response {
  let request = wisp.method_override(request)
  use <- wisp.rescue_crashes
  use _ <- wisp.handle_head(request)
  wisp.html_response("<h1>Hello, Joe!</h1>", 200)
}

pub fn main() {
  wisp.configure_logger()
  let assert Ok(port) = result.try(envoy.get("PORT"), int.parse)
  let assert Ok(_) =
    wisp_mist.handler(handle, wisp.random_string(64))
    |> mist.new
    |> mist.bind("127.0.0.1")
    |> mist.port(port)
    |> mist.start
  process.sleep_forever()
}
