import gleam/int
import gleam/io
import gleam/list
import gleam/option.{Some}

pub type Shape {
  Circle(radius: Float)
  Named(name: String, inner: Shape)
}

fn describe(count: Int, name: String) -> Int {
  let total = count * 2
  let ratio = int.to_float(count) /. 2.0
  let greeting = "hello, " <> name
  let items = [1, 2, total]
  let shape = Some(Named(greeting, Circle(ratio)))
  let total = {
    let ratio = 0
    total + 1 + ratio
  }
  io.println(greeting)
  io.println(string_of(shape))
  check(total) + list.length(items)
}

fn string_of(shape) {
  case shape {
    Some(Named(name, _)) -> name <> "!"
    _ -> "?"
  }
}

fn check(n: Int) -> Int {
  case n > 10 {
    True -> panic as "too big"
    False -> n
  }
}

pub fn main() {
  list.each([3, 21], fn(n) {
    let size = describe(n, "number " <> int.to_string(n))
    io.println(int.to_string(size))
  })
}
