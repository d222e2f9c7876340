// Leaves so many processes waiting for a message.
import gleam/erlang/process
import gleam/int
import gleam/list
import xo/process as program

pub fn main() {
  let assert Ok([count]) = program.arguments() |> list.try_map(int.parse)
  let ready = process.new_subject()
  use _, _ <- int.range(0, count, Nil)
  process.spawn(fn() {
    let inbox = process.new_subject()
    process.send(ready, Nil)
    process.send(ready, process.receive_forever(inbox))
  })
  process.receive_forever(ready)
}
