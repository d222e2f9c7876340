//// A shared notice board. This reads the settings and starts the supervisor.

import envoy
import gleam/erlang/process
import gleam/http/request
import gleam/int
import gleam/otp/static_supervisor as supervisor
import gleam/result
import mist
import notes/live
import notes/router
import notes/store.{type Store}
import wisp
import wisp/wisp_mist

pub fn main() -> Nil {
  wisp.configure_logger()
  let assert Ok(port) = int.parse(setting("PORT", or: "8000"))
    as "PORT must be a number"
  let name = process.new_name("store")

  // A new store has no listeners, so the server restarts with it, and the
  // pages connect again.
  let assert Ok(_) =
    supervisor.new(supervisor.RestForOne)
    |> supervisor.add(store.supervised(name, setting("DATABASE", "notes.db")))
    |> supervisor.add(
      mist.supervised(server(process.named_subject(name), port)),
    )
    |> supervisor.start
  process.sleep_forever()
}

fn setting(name: String, or default: String) -> String {
  result.unwrap(envoy.get(name), default)
}

fn server(
  store: Store,
  port: Int,
) -> mist.Builder(mist.Connection, mist.ResponseData) {
  let assert Ok(priv) = wisp.priv_directory("notes")
  let secret = setting("SECRET_KEY_BASE", or: wisp.random_string(64))
  let routes =
    wisp_mist.handler(router.handle(_, store, priv <> "/static"), secret)

  mist.new(fn(request) {
    case request.path_segments(request) {
      ["live"] -> live.connect(request, store)
      _ -> routes(request)
    }
  })
  |> mist.bind("127.0.0.1")
  |> mist.port(port)
}
