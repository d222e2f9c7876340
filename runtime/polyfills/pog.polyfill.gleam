//// The count of a statement such as `create table` is declared as an `Int`, where
//// Erlang gives an atom. Here it is 0.

import gleam/dynamic.{type Dynamic}
import gleam/dynamic/decode
import gleam/result

@external(erlang, "pog_ffi", "query")
fn query_with_any_count(
  connection: Connection,
  sql: String,
  arguments: List(Value),
  timeout: Int,
) -> Result(#(Dynamic, List(Dynamic)), QueryError)

@external(erlang, "pog_ffi", "query_extended")
fn query_extended_with_any_count(
  connection: SingleConnection,
  sql: String,
) -> Result(#(Dynamic, List(Dynamic)), QueryError)

fn counted(answer: #(Dynamic, List(Dynamic))) -> #(Int, List(Dynamic)) {
  #(result.unwrap(decode.run(answer.0, decode.int), 0), answer.1)
}

fn run_query(
  connection: Connection,
  sql: String,
  arguments: List(Value),
  timeout: Int,
) -> Result(#(Int, List(Dynamic)), QueryError) {
  result.map(query_with_any_count(connection, sql, arguments, timeout), counted)
}

fn run_query_extended(
  connection: SingleConnection,
  sql: String,
) -> Result(#(Int, List(Dynamic)), QueryError) {
  result.map(query_extended_with_any_count(connection, sql), counted)
}
