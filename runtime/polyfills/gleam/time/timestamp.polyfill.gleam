import xo/internal/os

fn get_system_time() -> #(Int, Int) {
  let nanoseconds = os.clock()
  #(nanoseconds / 1_000_000_000, nanoseconds % 1_000_000_000)
}
