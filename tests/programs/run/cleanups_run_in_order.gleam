import gleam/io
import gleam/string
import xo/failure

fn report(body: fn() -> a) -> Nil {
  io.println(case failure.rescue(body) {
    Ok(value) -> "gave " <> string.inspect(value)
    Error(caught) -> failure.message(caught)
  })
}

fn say(text: String) -> fn() -> Nil {
  fn() { io.println(text) }
}

pub fn main() {
  report(fn() {
    use <- failure.defer(say("outer"))
    use <- failure.on_crash(say("never"))
    use <- failure.defer(say("inner"))
    1
  })
  report(fn() {
    use <- failure.defer(say("outer"))
    use <- failure.on_crash(say("crashed"))
    use <- failure.defer(say("inner"))
    panic as "first"
  })
  // A clean-up's own failure replaces the first, and the rest still run.
  report(fn() {
    use <- failure.defer(say("outer"))
    use <- failure.defer(fn() { panic as "second" })
    panic as "first"
  })
  // One that it catches does not.
  report(fn() {
    use <- failure.on_crash(fn() { report(fn() { panic as "second" }) })
    panic as "first"
  })
  // It runs once, even if it is what fails.
  report(fn() {
    use <- failure.defer(fn() {
      io.println("once")
      panic as "late"
    })
    2
  })
  // A failure that is caught further in is none of its business.
  use <- failure.on_crash(say("never"))
  report(fn() { todo })
}
