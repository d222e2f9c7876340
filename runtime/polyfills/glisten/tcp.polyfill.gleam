//// Before version 9, `listen` passes Erlang's own options off as `TcpOption`s, which no cast can make them.

import gleam/dict
import gleam/dynamic.{type Dynamic}
import gleam/erlang/atom
import gleam/list

@external(erlang, "gen_tcp", "listen")
fn listen_with_terms(
  port: Int,
  terms: List(Dynamic),
) -> Result(ListenSocket, SocketReason)

@external(erlang, "gleam@function", "identity")
fn as_term(value: a) -> Dynamic

pub fn listen(
  port: Int,
  given: List(options.TcpOption),
) -> Result(ListenSocket, SocketReason) {
  let family = case list.contains(given, options.Ipv6) {
    True -> [as_term(atom.create("inet6"))]
    False -> []
  }
  options.to_dict(list.append(options.default_options, given))
  |> dict.fold(family, fn(terms, name, value) {
    [as_term(#(name, value)), ..terms]
  })
  |> listen_with_terms(port, _)
}
