import gleam/int
import gleam/io
import gleam/time/timestamp

pub fn main() {
  let total =
    int.range(0, 500_000, 0, fn(total, index) {
      let #(seconds, _) =
        timestamp.to_unix_seconds_and_nanoseconds(timestamp.system_time())
      total + int.min(seconds, index)
    })
  io.println(int.to_string(total))
}
