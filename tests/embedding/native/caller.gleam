import gleam/io
import gleam/string

pub type Colour {
  Red
  Green
}

@external(c, "c", "puts")
fn puts(text: String) -> Nil

@external(c, "c", "strlen")
fn length(text: String) -> Int

/// The same symbol, at another type.
@external(c, "c", "strlen")
fn length_of_bytes(bytes: BitArray, unused: Bool) -> Int

@external(c, "m", "pow")
fn power(base: Float, exponent: Float) -> Float

@external(c, "./helper.so", "start")
fn start(a: Int, b: Int) -> Int

@external(c, "./helper.so", "bytes")
fn invert(flag: Bool) -> Bool

@external(c, "./helper.so", "other")
fn other(colour: Colour) -> Colour

@external(c, "./helper.so", "shout")
fn shout(text: String) -> String

@external(c, "./helper.so", "reverse")
fn reverse(bytes: BitArray) -> BitArray

pub fn main() {
  io.println("first")
  puts("second")
  io.println("third")
  let hello = string.slice("hello, world", 0, 5)
  #(length(hello), power(2.0, 3.0), start(3, 4), invert(False), invert(True), other(Red))
  |> string.inspect
  |> io.println
  #(shout("shout"), reverse(<<1, 2, 3>>), length_of_bytes(<<"abc", 0>>, True))
  |> string.inspect
  |> io.println
}
