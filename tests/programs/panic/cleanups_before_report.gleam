// panics at line 10: the cause
import gleam/io
import xo/failure

pub fn main() {
  use <- failure.defer(fn() { io.println("deferred") })
  use <- failure.on_crash(fn() { io.println("crashed") })
  io.println("working")
  use <- failure.defer(fn() { failure.rescue(fn() { panic as "another" }) })
  panic as "the cause"
}
