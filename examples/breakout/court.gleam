//// The rules. They draw and play nothing, but say what happened as events.

import bricks.{type Brick, Brick}
import gleam/float
import gleam/int
import gleam/list
import xo/game

pub type Court {
  Court(
    paddle: Paddle,
    ball: Ball,
    bricks: List(Brick),
    level: Int,
    lives: Int,
    score: Int,
    /// The bricks hit since the ball left the paddle. Each is worth more.
    streak: Int,
  )
}

pub type Paddle {
  /// `x` is its centre, and `reach` is half of its width.
  Paddle(x: Float, reach: Float)
}

pub type Ball {
  /// A ball that has no speed is waiting on the paddle.
  Ball(x: Float, y: Float, dx: Float, dy: Float)
}

pub type Event {
  Flew(Ball)
  HitWall
  HitPaddle
  HitBrick(brick: Brick, streak: Int)
  LostBall(Ball)
  ClearedLevel
}

pub const width = 640.0

pub const height = 720.0

pub const left = 20.0

pub const right = 620.0

pub const top = 76.0

pub const paddle_y = 660.0

pub const radius = 8.0

/// In this many seconds, even the fastest ball cannot jump over anything.
const longest_step = 0.01

pub fn new() -> Court {
  let paddle = Paddle(x: width /. 2.0, reach: 56.0)
  let bricks = bricks.for_level(1)
  Court(paddle, on(paddle), bricks, level: 1, lives: 3, score: 0, streak: 0)
}

fn on(paddle: Paddle) -> Ball {
  Ball(paddle.x, paddle_y -. radius, 0.0, 0.0)
}

pub fn is_waiting(court: Court) -> Bool {
  court.ball.dy == 0.0
}

pub fn update(
  court: Court,
  seconds: Float,
  paddle_x: Float,
  serve: Bool,
) -> #(Court, List(Event)) {
  let reach = court.paddle.reach
  let x = float.clamp(paddle_x, left +. reach, right -. reach)
  let court = Court(..court, paddle: Paddle(x, reach))
  case is_waiting(court), serve {
    True, False -> #(Court(..court, ball: on(court.paddle)), [])
    True, True -> #(launch(court, x, float.random() -. 0.5), [HitPaddle])
    False, _ -> fly(court, seconds, [Flew(court.ball)])
  }
}

/// Sends the ball up from the paddle, at an angle from the vertical. It is
/// faster with each level, and as the wall thins.
fn launch(court: Court, x: Float, angle: Float) -> Court {
  let pace = 520 + 40 * court.level - 3 * list.length(court.bricks)
  let speed = int.to_float(int.min(pace, 800))
  let #(dx, dy) = #(speed *. game.sin(angle), 0.0 -. speed *. game.cos(angle))
  Court(..court, ball: Ball(x, paddle_y -. radius, dx, dy), streak: 0)
}

fn fly(
  court: Court,
  seconds: Float,
  events: List(Event),
) -> #(Court, List(Event)) {
  case seconds >. 0.0 && !is_waiting(court) {
    True -> {
      let #(court, more) = step(court, float.min(seconds, longest_step))
      fly(court, seconds -. longest_step, list.append(more, events))
    }
    False -> #(court, events)
  }
}

fn step(court: Court, seconds: Float) -> #(Court, List(Event)) {
  let Court(ball:, paddle:, ..) = court
  let x = ball.x +. ball.dx *. seconds
  let y = ball.y +. ball.dy *. seconds
  let turned_across = Court(..court, ball: Ball(..ball, dx: 0.0 -. ball.dx))
  let turned_along = Court(..court, ball: Ball(..ball, dy: 0.0 -. ball.dy))
  let is_caught =
    ball.dy >. 0.0
    && touches(x -. paddle.x, paddle.reach)
    && touches(y -. paddle_y -. 7.0, 7.0)

  case list.find(court.bricks, is_hit(_, x, y)) {
    // A ball that was already level with the brick came from the side.
    Ok(brick) ->
      case touches(ball.y -. brick.y, bricks.height /. 2.0) {
        True -> strike(turned_across, brick)
        False -> strike(turned_along, brick)
      }
    _ if x <. left +. radius || x >. right -. radius -> #(turned_across, [
      HitWall,
    ])
    _ if y <. top +. radius -> #(turned_along, [HitWall])
    // The further from the paddle's centre, the flatter the bounce.
    _ if is_caught -> {
      let angle = { x -. paddle.x } /. paddle.reach
      #(launch(court, ball.x, angle), [HitPaddle])
    }
    _ if y >. height -> {
      let court = Court(..court, ball: on(paddle), lives: court.lives - 1)
      #(court, [LostBall(ball)])
    }
    _ -> #(Court(..court, ball: Ball(..ball, x:, y:)), [])
  }
}

fn is_hit(brick: Brick, x: Float, y: Float) -> Bool {
  touches(x -. brick.x, bricks.width /. 2.0)
  && touches(y -. brick.y, bricks.height /. 2.0)
}

/// Whether the ball, this far from a thing's centre, is within its reach.
fn touches(distance: Float, reach: Float) -> Bool {
  float.absolute_value(distance) <. reach +. radius
}

fn strike(court: Court, brick: Brick) -> #(Court, List(Event)) {
  let others = list.filter(court.bricks, fn(other) { other != brick })
  let streak = court.streak + 1
  let court = Court(..court, streak:, score: court.score + 10 * streak)
  let hit = HitBrick(brick, streak)
  case brick.is_strong, others {
    True, _ -> {
      let bricks = [Brick(..brick, is_strong: False), ..others]
      #(Court(..court, bricks:), [hit])
    }
    False, [] -> #(next_level(court), [hit, ClearedLevel])
    False, _ -> #(Court(..court, bricks: others), [hit])
  }
}

fn next_level(court: Court) -> Court {
  let level = court.level + 1
  let reach = float.max(court.paddle.reach -. 4.0, 36.0)
  let paddle = Paddle(..court.paddle, reach:)
  Court(
    ..court,
    level:,
    paddle:,
    ball: on(paddle),
    bricks: bricks.for_level(level),
  )
}
