//// Spinning scraps that fly out from a point, slow down and vanish.

import gleam/float
import gleam/list
import xo/game.{type Color}

pub type Piece {
  /// Its place follows from its `age`, in seconds.
  Piece(
    origin: #(Float, Float),
    angle: Float,
    range: Float,
    age: Float,
    color: Color,
  )
}

const lifetime = 0.7

pub fn burst(origin: #(Float, Float), color: Color) -> List(Piece) {
  use color <- list.map(list.repeat(color, 20))
  let angle = 2.0 *. game.pi *. float.random()
  Piece(
    origin:,
    angle:,
    range: 30.0 +. 70.0 *. float.random(),
    age: 0.0,
    color:,
  )
}

pub fn update(pieces: List(Piece), seconds: Float) -> List(Piece) {
  list.map(pieces, fn(piece) { Piece(..piece, age: piece.age +. seconds) })
  |> list.filter(fn(piece) { piece.age <. lifetime })
}

pub fn draw(pieces: List(Piece)) -> Nil {
  use piece <- list.each(pieces)
  let left = 1.0 -. piece.age /. lifetime
  use <- game.translate(piece.origin.0, piece.origin.1)
  use <- game.rotate(piece.angle)
  use <- game.translate(piece.range *. { 1.0 -. left *. left *. left }, 0.0)
  use <- game.rotate(piece.range *. piece.age /. 6.0)
  use <- game.scale(left, left)
  game.polygon([#(-7.0, -6.0), #(9.0, 0.0), #(-5.0, 7.0)], piece.color)
}
