//// A game is `init`, `update` and `draw`. Change a number or a colour
//// while it runs, and the balls carry on. Click to add one.

import gleam/float
import gleam/int
import gleam/list
import xo/game.{Color}

const gravity = 700.0

const radius = 22.0

pub type Ball {
  Ball(x: Float, y: Float, dx: Float, dy: Float, color: Int)
}

pub fn init() -> List(Ball) {
  use balls, index <- int.range(from: 1, to: 8, with: [])
  let step = int.to_float(index)
  [ball(80.0 *. step, 40.0 *. step, index), ..balls]
}

fn ball(x: Float, y: Float, index: Int) -> Ball {
  let color = case index % 3 {
    0 -> 0xFFAFF3
    1 -> 0x8EBCFF
    _ -> 0x6FD8DD
  }
  Ball(x:, y:, dx: 400.0 *. float.random() -. 200.0, dy: 0.0, color:)
}

pub fn update(balls: List(Ball), seconds: Float) -> List(Ball) {
  let balls = list.map(balls, move(_, seconds))
  let #(x, y) = game.pointer()
  case game.was_pressed(game.Pointer) {
    True -> [ball(x, y, list.length(balls)), ..balls]
    False -> balls
  }
}

fn move(ball: Ball, seconds: Float) -> Ball {
  let Ball(x:, y:, dx:, dy:, ..) = ball
  let dx = rebound(x, dx, 640.0)
  let dy = rebound(y, dy, 560.0)
  let pull = gravity *. seconds
  let y = y +. { dy +. pull /. 2.0 } *. seconds
  Ball(..ball, x: x +. dx *. seconds, y:, dx:, dy: dy +. pull)
}

fn rebound(position: Float, speed: Float, wall: Float) -> Float {
  case position <. radius, position >. wall -. radius {
    True, _ -> float.absolute_value(speed)
    _, True -> float.negate(float.absolute_value(speed))
    _, _ -> speed
  }
}

pub fn draw(balls: List(Ball)) -> Nil {
  game.screen(640.0, 560.0, Color(0x1B1733))
  use ball <- list.each(balls)
  game.circle(ball.x, ball.y, radius, Color(ball.color))
}
