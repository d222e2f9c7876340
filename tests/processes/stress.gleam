// Spawns, links, sends and kills at random, and checks all of it against a model.
// It takes a seed and a number of steps, and prints a hash of the order of events.
import gleam/dict.{type Dict}
import gleam/erlang/process.{type Pid, type Subject}
import gleam/int
import gleam/io
import gleam/list
import gleam/option
import gleam/result
import gleam/set.{type Set}
import gleam/string
import xo/process as program

type Order {
  Stream(to: Worker, count: Int)
  Item(from: Int, number: Int, payload: #(String, List(Int)))
  Compute(rounds: Int)
  Dive(depth: Int)
  Link(to: Pid, done: Subject(Nil))
  Unlink(from: Pid, done: Subject(Nil))
  Fail
  Exited
  /// The answer comes from `through`, so it follows all that was sent there.
  Flush(through: Worker, done: Subject(Nil))
  Answer(done: Subject(Nil))
  Report(to: Subject(Ledger))
}

type Worker {
  Worker(id: Int, pid: Pid, inbox: Subject(Order), traps: Bool)
}

type Ledger {
  Ledger(sent: Dict(Int, Int), received: Dict(Int, Int), exits: Int, hash: Int)
}

type Model {
  Model(
    seed: Int,
    spawned: Int,
    living: List(Worker),
    links: Set(#(Int, Int)),
    exits: Dict(Int, Int),
    hash: Int,
  )
}

fn mix(hash: Int, value: Int) -> Int {
  { hash * 31 + value } % 1_000_000_007
}

fn count(counts: Dict(Int, Int), key: Int) -> Int {
  result.unwrap(dict.get(counts, key), 0)
}

fn bump(counts: Dict(Int, Int), key: Int) -> Dict(Int, Int) {
  dict.upsert(counts, key, fn(old) { option.unwrap(old, 0) + 1 })
}

fn payload(from: Int, number: Int) -> #(String, List(Int)) {
  let large = number * 9_223_372_036_854_775_807
  #(string.repeat(int.to_string(from), number % 9), list.repeat(large, number % 5))
}

fn work(id: Int, selector: process.Selector(Order), ledger: Ledger, depth: Int) -> Ledger {
  let ledger = case process.selector_receive_forever(selector) {
    Stream(to, items) -> {
      use ledger, _ <- int.range(0, items, ledger)
      let number = count(ledger.sent, to.id)
      process.send(to.inbox, Item(id, number, payload(id, number)))
      Ledger(..ledger, sent: bump(ledger.sent, to.id))
    }
    Item(from, number, content) -> {
      assert number == count(ledger.received, from)
      assert content == payload(from, number)
      Ledger(..ledger, received: bump(ledger.received, from), hash: mix(ledger.hash, from))
    }
    Compute(rounds) -> Ledger(..ledger, hash: int.range(0, rounds, ledger.hash, mix))
    Dive(levels) -> dive(levels, fn() { work(id, selector, ledger, 1) })
    Link(pid, done) -> {
      assert process.link(pid)
      process.send(done, Nil)
      ledger
    }
    Unlink(pid, done) -> {
      process.unlink(pid)
      assert process.is_alive(pid)
      process.send(done, Nil)
      ledger
    }
    Fail -> panic as "asked to"
    Exited -> Ledger(..ledger, exits: ledger.exits + 1)
    Flush(through, done) -> {
      process.send(through.inbox, Answer(done))
      ledger
    }
    Answer(done) -> {
      process.send(done, Nil)
      ledger
    }
    Report(to) -> {
      process.send(to, ledger)
      ledger
    }
  }
  case depth {
    1 -> ledger
    _ -> work(id, selector, ledger, depth)
  }
}

/// Each level holds a value of its own while the innermost waits.
fn dive(levels: Int, bottom: fn() -> Ledger) -> Ledger {
  case levels {
    0 -> bottom()
    _ -> {
      let held = payload(levels, levels)
      let ledger = dive(levels - 1, bottom)
      assert held == payload(levels, levels)
      ledger
    }
  }
}

fn spawn(model: Model, traps: Bool) -> Model {
  let #(id, ready) = #(model.spawned, process.new_subject())
  let pid =
    process.spawn_unlinked(fn() {
      process.trap_exits(traps)
      let inbox = process.new_subject()
      process.send(ready, inbox)
      process.new_selector()
      |> process.select(inbox)
      |> process.select_trapped_exits(fn(_) { Exited })
      |> work(id, _, Ledger(dict.new(), dict.new(), 0, 0), 0)
    })
  process.monitor(pid)
  let worker = Worker(id, pid, process.receive_forever(ready), traps)
  Model(..model, spawned: id + 1, living: [worker, ..model.living])
}

fn pair(first: Worker, second: Worker) -> #(Int, Int) {
  #(int.min(first.id, second.id), int.max(first.id, second.id))
}

/// Gives the model without the worker and those that it takes with it, and the ones that must end.
fn doom(state: #(Model, List(Worker)), worker: Worker) -> #(Model, List(Worker)) {
  let #(model, doomed) = state
  let model = Model(..model, living: list.filter(model.living, fn(each) { each != worker }))
  use #(model, doomed), other <- list.fold(model.living, #(model, [worker, ..doomed]))
  case set.contains(model.links, pair(worker, other)) && list.contains(model.living, other), other.traps {
    False, _ -> #(model, doomed)
    True, True -> #(Model(..model, exits: bump(model.exits, other.id)), doomed)
    True, False -> doom(#(model, doomed), other)
  }
}

fn await_ends(state: #(Model, List(Worker))) -> Model {
  case state {
    #(model, []) -> model
    #(model, doomed) -> {
      let assert process.ProcessDown(pid:, reason:, ..) =
        process.new_selector() |> process.select_monitors(fn(down) { down }) |> process.selector_receive_forever
      assert reason != process.Normal
      assert !process.is_alive(pid)
      let assert #([ended], others) = list.partition(doomed, fn(each) { each.pid == pid })
      await_ends(#(Model(..model, hash: mix(model.hash, ended.id)), others))
    }
  }
}

fn random(model: Model, bound: Int) -> #(Model, Int) {
  let seed = model.seed * 48_271 % 2_147_483_647
  #(Model(..model, seed:), seed % bound)
}

fn pick(model: Model) -> #(Model, Worker) {
  let #(model, index) = random(model, list.length(model.living))
  let assert [worker, ..] = list.drop(model.living, index)
  #(model, worker)
}

fn step(model: Model) -> Model {
  let model = case model.living {
    [] -> spawn(model, False)
    _ -> model
  }
  let #(model, first) = pick(model)
  let #(model, second) = pick(model)
  let #(model, size) = random(model, 100)
  let #(model, choice) = random(model, 40)
  let tell = fn(order) {
    process.send(first.inbox, order)
    model
  }
  let has_room = list.length(model.living) < 24
  case choice {
    0 | 1 | 2 | 3 | 4 | 5 if has_room -> spawn(model, size < 30)
    6 -> {
      process.kill(first.pid)
      await_ends(doom(#(model, []), first))
    }
    7 -> await_ends(doom(#(tell(Fail), []), first))
    8 | 9 | 10 -> {
      process.call_forever(first.inbox, Link(second.pid, _))
      Model(..model, links: set.insert(model.links, pair(first, second)))
    }
    11 | 12 | 13 -> {
      process.call_forever(first.inbox, Unlink(second.pid, _))
      Model(..model, links: set.delete(model.links, pair(first, second)))
    }
    14 | 15 | 16 | 17 -> tell(Compute(size * 1000))
    18 | 19 -> tell(Dive(size))
    _ -> tell(Stream(second, size))
  }
}

/// An exit signal may still be on its way from another thread.
fn ledger_of(worker: Worker, exits: Int) -> Ledger {
  let ledger = process.call_forever(worker.inbox, Report)
  assert ledger.exits <= exits
  case ledger.exits < exits {
    True -> ledger_of(worker, exits)
    False -> ledger
  }
}

fn audit(model: Model) -> Int {
  list.each(model.living, fn(sender) {
    use receiver <- list.each(model.living)
    process.call_forever(sender.inbox, Flush(receiver, _))
  })
  let ledgers = list.map(model.living, fn(each) { #(each.id, ledger_of(each, count(model.exits, each.id))) })
  use hash, #(sender, sending) <- list.fold(ledgers, model.hash)
  list.each(ledgers, fn(each) {
    assert count(sending.sent, each.0) == count({ each.1 }.received, sender)
  })
  mix(hash, sending.hash)
}

pub fn main() {
  let assert Ok([seed, steps]) = list.try_map(program.arguments(), int.parse)
  let model = int.range(0, steps, Model(seed, 0, [], set.new(), dict.new(), 0), fn(model, _) { step(model) })
  let hash = audit(model)
  io.println(int.to_string(model.spawned) <> " spawned, order " <> int.to_string(hash))
}
