// Tail calls between functions with few and with many arguments, directly and
// through closures, whose results do not fit in registers. Together they would
// need several gigabytes of stack.
import gleam/float
import gleam/int
import gleam/io

type Outcome =
  #(Int, Int, Int, Int, Float, Float, Float, String)

type Step {
  Step(fn(Int, Step) -> Outcome)
}

fn narrow(n: Int, again: Step) -> Outcome {
  case n {
    0 -> #(1, 2, 3, 4, 0.5, 1.5, 2.5, "done")
    _ -> wide(n - 1, n, n, n, n, n, n, n, n, n, n, n, 0.25, "text", again)
  }
}

fn wide(n, a, b, c, d, e, f, g, h, i, j, k, x, text, again: Step) -> Outcome {
  let Step(step) = again
  let sum = a + b + c + d + e + f + g + h + i + j + k
  case sum == 11 * { n + 1 } && x == 0.25 && text == "text", n % 3 {
    False, _ -> #(n, 0, 0, 0, 0.0, 0.0, 0.0, "an argument was lost")
    True, 0 -> narrow(n, again)
    True, 1 -> step(n, again)
    True, _ -> wide(n - 1, n, n, n, n, n, n, n, n, n, n, n, x, text, again)
  }
}

pub fn main() {
  let #(a, b, c, d, x, y, z, text) = narrow(20_000_000, Step(narrow))
  io.println(int.to_string(a * 1000 + b * 100 + c * 10 + d))
  io.println(float.to_string(x +. y +. z))
  io.println(text)
}
