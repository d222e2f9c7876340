//// The routes.

import gleam/dynamic/decode
import gleam/http.{Get, Post, Put}
import gleam/json.{type Json}
import gleam/list
import gleam/option.{None}
import gleam/result
import gleam/string
import notes/store.{type Store}
import simplifile
import wisp.{type Request, type Response}

const longest_note = 10_000

const month_in_seconds = 2_592_000

pub fn handle(request: Request, store: Store, static: String) -> Response {
  use <- wisp.log_request(request)
  use <- wisp.rescue_crashes
  use request <- wisp.handle_head(request)
  use request <- wisp.csrf_known_header_protection(request)
  use <- wisp.serve_static(request, under: "/static", from: static)

  case request.method, wisp.path_segments(request) {
    Get, [] -> page(static <> "/index.html")
    Get, ["name"] -> respond(json.string(author(request)), 200)
    Put, ["name"] -> set_name(request)
    Get, ["notes"] ->
      respond(json.array(store.latest(store), store.note_to_json), 200)
    Post, ["notes"] -> require_field(request, "text", add(request, store, _))
    Post, ["upload"] -> upload(request, store)
    _, _ -> wisp.not_found()
  }
}

fn page(path: String) -> Response {
  wisp.response(200)
  |> wisp.set_header("content-type", "text/html; charset=utf-8")
  |> wisp.set_body(wisp.File(path:, offset: 0, limit: None))
}

fn author(request: Request) -> String {
  wisp.get_cookie(request, "name", wisp.Signed) |> result.unwrap("Anonymous")
}

fn set_name(request: Request) -> Response {
  use name <- require_field(request, "name")
  wisp.no_content()
  |> wisp.set_cookie(request, "name", name, wisp.Signed, month_in_seconds)
}

fn add(request: Request, store: Store, text: String) -> Response {
  case string.byte_size(text) > longest_note {
    True -> wisp.content_too_large()
    False ->
      respond(store.note_to_json(store.add(store, author(request), text)), 201)
  }
}

/// The text of the file becomes a note.
fn upload(request: Request, store: Store) -> Response {
  use form <- wisp.require_form(request)
  case list.key_find(form.files, "file") {
    Ok(file) ->
      case simplifile.read(file.path) {
        Ok(text) -> add(request, store, text)
        Error(_) -> wisp.bad_request("The file is not text")
      }
    Error(Nil) -> wisp.bad_request("Expected a file")
  }
}

fn require_field(
  request: Request,
  name: String,
  next: fn(String) -> Response,
) -> Response {
  use body <- wisp.require_json(request)
  case decode.run(body, decode.at([name], decode.string)) {
    Ok("") | Error(_) -> wisp.bad_request("Expected the field " <> name)
    Ok(value) -> next(value)
  }
}

fn respond(body: Json, status: Int) -> Response {
  wisp.json_response(json.to_string(body), status)
}
