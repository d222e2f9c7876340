// Prints by how many microseconds a timer of 1 ms is late beside eight busy processes, at the 99th percentile.
import gleam/erlang/process
import gleam/int
import gleam/io
import gleam/list

@external(erlang, "erlang", "monotonic_time")
fn nanoseconds() -> Int

fn churn(numbers: List(Int)) -> Nil {
  list.map(numbers, fn(n) { { n * 31 + 7 } % 1009 }) |> list.sort(int.compare) |> churn
}

pub fn main() {
  use <- with_busy_processes(8)
  let alarm = process.new_subject()
  let delays =
    int.range(0, 1000, [], fn(delays, _) {
      let start = nanoseconds()
      process.send_after(alarm, 1, Nil)
      process.receive_forever(alarm)
      [{ nanoseconds() - start } / 1000 - 1000, ..delays]
    })
  let assert [late, ..] = list.sort(delays, int.compare) |> list.drop(989)
  io.println(int.to_string(late))
}

fn with_busy_processes(count: Int, body: fn() -> Nil) -> Nil {
  int.range(0, count, Nil, fn(_, _) {
    process.spawn(fn() { churn(int.range(0, 1000, [], list.prepend)) })
    Nil
  })
  body()
}
