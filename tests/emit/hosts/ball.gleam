import gleam/int
import xo/game.{Color}

pub opaque type Ball {
  Ball(x: Float, frames: List(Float))
}

pub fn init() -> Ball {
  Ball(10.0, [])
}

pub fn update(ball: Ball, seconds: Float) -> Ball {
  case game.is_down(game.ArrowRight) {
    True -> Ball(ball.x +. 100.0 *. seconds, [seconds, ..ball.frames])
    False -> ball
  }
}

pub fn draw(ball: Ball) -> Nil {
  game.rectangle(ball.x, 2.0, 3.0, 4.0, Color(255))
  game.text(
    "é " <> int.to_string(count(ball.frames)),
    0.0,
    0.0,
    9.0,
    game.Left,
    Color(1),
  )
}

fn count(items: List(a)) -> Int {
  case items {
    [] -> 0
    [_, ..rest] -> 1 + count(rest)
  }
}
