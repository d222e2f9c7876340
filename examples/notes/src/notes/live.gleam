//// The WebSocket, which sends each new note as JSON.

import gleam/erlang/process.{type Subject}
import gleam/http/request.{type Request}
import gleam/http/response.{type Response}
import gleam/json
import gleam/option.{Some}
import mist
import notes/store.{type Note, type Store}

pub fn connect(
  request: Request(mist.Connection),
  store: Store,
) -> Response(mist.ResponseData) {
  mist.websocket(
    request:,
    handler: forward,
    on_init: fn(_) {
      let listener = process.new_subject()
      store.subscribe(store, listener)
      #(listener, Some(process.select(process.new_selector(), listener)))
    },
    on_close: store.unsubscribe(store, _),
  )
}

fn forward(
  listener: Subject(Note),
  message: mist.WebsocketMessage(Note),
  connection: mist.WebsocketConnection,
) -> mist.Next(Subject(Note), Note) {
  case message {
    mist.Custom(note) -> {
      let text = json.to_string(store.note_to_json(note))
      case mist.send_text_frame(connection, text) {
        Ok(Nil) -> mist.continue(listener)
        Error(_) -> mist.stop()
      }
    }
    mist.Text(_) | mist.Binary(_) -> mist.continue(listener)
    mist.Closed | mist.Shutdown -> mist.stop()
  }
}
