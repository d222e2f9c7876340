import gleam/bool
import gleam/dict
import gleam/function
import gleam/int
import gleam/io.{debug}
import gleam/list
import gleam/option
import gleam/result
import gleam/string

pub fn main() {
  debug([list.range(1, 3), list.range(1, -1), list.concat([[1], [], [2]])])
  debug([list.at([4, 5], 1), list.at([4, 5], 2), list.at([4, 5], -1)])
  debug([list.pop([1, 2, 3, 4], int.is_even), list.pop([1], int.is_even)])
  debug([int.digits(305, 10), int.digits(-6, 2), int.digits(0, 9)])
  debug([int.undigits([3, 0, 5], 10), int.undigits([2], 2), int.undigits([], 1)])
  debug(Ok("7") |> result.then(int.parse) |> result.nil_error)
  debug(result.unwrap_both(Error(bool.to_int(True))))
  debug([string.drop_left("abc", 1), string.drop_right("abc", 1)])
  debug([string.pad_left("a", 2, "."), string.pad_right("a", 2, ".")])
  debug([string.trim_left(" a "), string.trim_right(" a ")])
  debug(dict.update(dict.new(), "k", option.unwrap(_, 2)))
  debug(function.compose(function.constant(2), int.negate)(Nil))
  debug(function.curry2(function.flip(int.subtract))(1)(5))
  function.tap(function.curry3(int.clamp)(9)(1)(3), debug)
}
