// An actor is a process that keeps some state and answers messages. When it
// fails, its supervisor starts another, which takes over its name.
import gleam/erlang/process.{type Name, type Subject}
import gleam/int
import gleam/io
import gleam/otp/actor
import gleam/otp/static_supervisor as supervisor
import gleam/otp/supervision

type Message {
  Deposit(amount: Int)
  Balance(reply: Subject(Int))
  Break
}

fn handle(total: Int, message: Message) -> actor.Next(Int, Message) {
  case message {
    Deposit(amount) -> actor.continue(total + amount)
    Balance(reply) -> {
      process.send(reply, total)
      actor.continue(total)
    }
    Break -> panic as "the till has jammed"
  }
}

fn start_till(name: Name(Message), opened: Subject(Nil)) {
  let started =
    actor.new(0) |> actor.on_message(handle) |> actor.named(name) |> actor.start
  process.send(opened, Nil)
  started
}

pub fn main() {
  let name = process.new_name("till")
  let opened = process.new_subject()
  let assert Ok(_) =
    supervisor.new(supervisor.OneForOne)
    |> supervisor.add(supervision.worker(fn() { start_till(name, opened) }))
    |> supervisor.start
  let till = process.named_subject(name)

  process.receive_forever(opened)
  process.send(till, Deposit(30))
  process.send(till, Deposit(12))
  io.println("The till holds " <> int.to_string(actor.call(till, 100, Balance)))

  process.send(till, Break)
  process.receive_forever(opened)
  io.println(
    "A new one holds " <> int.to_string(actor.call(till, 100, Balance)),
  )
}
