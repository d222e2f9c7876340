//// The actor that owns the database, and tells its listeners of each new note.

import gleam/dynamic/decode.{type Decoder}
import gleam/erlang/process.{type Name, type Subject}
import gleam/json.{type Json}
import gleam/list
import gleam/otp/actor
import gleam/otp/supervision.{type ChildSpecification}
import gleam/result
import sqlight

pub type Note {
  Note(id: Int, author: String, text: String)
}

pub type Store =
  Subject(Message)

pub opaque type Message {
  Add(author: String, text: String, reply: Subject(Note))
  Latest(reply: Subject(List(Note)))
  Subscribe(listener: Subject(Note))
  Unsubscribe(listener: Subject(Note))
}

type State {
  State(database: sqlight.Connection, listeners: List(Subject(Note)))
}

const schema = "create table if not exists notes (
  id integer primary key, author text not null, text text not null
)"

const timeout = 5000

pub fn supervised(name: Name(Message), path: String) -> ChildSpecification(Nil) {
  use <- supervision.worker
  actor.new_with_initialiser(timeout, fn(_) {
    open(path)
    |> result.map(fn(database) { actor.initialised(State(database, [])) })
    |> result.map_error(fn(error) { error.message })
  })
  |> actor.on_message(handle)
  |> actor.named(name)
  |> actor.start
}

pub fn add(store: Store, author: String, text: String) -> Note {
  actor.call(store, timeout, Add(author, text, _))
}

/// The last hundred notes, newest first.
pub fn latest(store: Store) -> List(Note) {
  actor.call(store, timeout, Latest)
}

pub fn subscribe(store: Store, listener: Subject(Note)) -> Nil {
  actor.send(store, Subscribe(listener))
}

pub fn unsubscribe(store: Store, listener: Subject(Note)) -> Nil {
  actor.send(store, Unsubscribe(listener))
}

pub fn note_to_json(note: Note) -> Json {
  json.object([
    #("id", json.int(note.id)),
    #("author", json.string(note.author)),
    #("text", json.string(note.text)),
  ])
}

fn open(path: String) -> Result(sqlight.Connection, sqlight.Error) {
  use database <- result.try(sqlight.open(path))
  sqlight.exec(schema, database) |> result.replace(database)
}

/// If the database fails, the actor crashes and the supervisor starts another.
fn handle(state: State, message: Message) -> actor.Next(State, Message) {
  case message {
    Add(author:, text:, reply:) -> {
      let assert Ok([note]) =
        "insert into notes (author, text) values (?, ?) returning *"
        |> query(state, [sqlight.text(author), sqlight.text(text)])
      list.each([reply, ..state.listeners], process.send(_, note))
      actor.continue(state)
    }
    Latest(reply:) -> {
      let assert Ok(notes) =
        query("select * from notes order by id desc limit 100", state, [])
      process.send(reply, notes)
      actor.continue(state)
    }
    Subscribe(listener:) ->
      actor.continue(State(..state, listeners: [listener, ..state.listeners]))
    Unsubscribe(listener:) -> {
      let listeners = list.filter(state.listeners, fn(one) { one != listener })
      actor.continue(State(..state, listeners:))
    }
  }
}

fn query(
  sql: String,
  state: State,
  arguments: List(sqlight.Value),
) -> Result(List(Note), sqlight.Error) {
  sqlight.query(sql, state.database, arguments, row_decoder())
}

fn row_decoder() -> Decoder(Note) {
  use id <- decode.field(0, decode.int)
  use author <- decode.field(1, decode.string)
  use text <- decode.field(2, decode.string)
  decode.success(Note(id:, author:, text:))
}
