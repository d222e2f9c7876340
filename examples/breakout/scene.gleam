//// How it all looks.

import bricks.{type Brick}
import court.{type Court}
import gleam/bool
import gleam/int
import gleam/list
import xo/game.{type Color, Center, Color, Left, Right}

pub const accent = Color(0x5EEAD4)

const night = Color(0x0B0D1F)

const floor = Color(0x151936)

const muted = Color(0x8B93C7)

const white = Color(0xFFFFFF)

const middle = 320.0

pub fn color_of(brick: Brick) -> Color {
  case brick.row {
    _ if brick.is_strong -> Color(0xB6BEDC)
    0 -> Color(0xFF5277)
    1 -> Color(0xFF8F4D)
    2 -> Color(0xFFD04D)
    3 -> Color(0x5FE08B)
    4 -> Color(0x4DB8FF)
    5 -> Color(0x9B7BFF)
    _ -> Color(0xE879F9)
  }
}

pub fn draw_backdrop(clock: Float) -> Nil {
  game.screen(court.width, court.height, night)
  game.rounded_rectangle(16.0, 72.0, 608.0, 640.0, 16.0, Color(0x2B3166))
  game.rounded_rectangle(18.0, 74.0, 604.0, 636.0, 14.0, floor)
  draw_stars(48.0, clock)
}

/// Sines of large multiples scatter the stars without storing them.
fn draw_stars(star: Float, clock: Float) -> Nil {
  case star >. 0.0 {
    True -> {
      let x = middle +. 285.0 *. game.sin(star *. star)
      game.fade(0.3 +. 0.25 *. game.sin(clock +. star), fn() {
        game.circle(x, 76.0 +. 13.0 *. star, 1.5, muted)
      })
      draw_stars(star -. 1.0, clock)
    }
    False -> Nil
  }
}

pub fn draw_status(court: Court, best: Int) -> Nil {
  draw_figure("SCORE", court.score, 28.0, Left)
  draw_figure("BEST", best, 170.0, Left)
  draw_figure("LEVEL", court.level, 470.0, Right)
  game.text("BALLS", 612.0, 22.0, 12.0, Right, muted)
  use #(life, x) <- list.each([#(1, 604.0), #(2, 582.0), #(3, 560.0)])
  game.circle(x, 46.0, 7.0, case life <= court.lives {
    True -> accent
    False -> floor
  })
}

fn draw_figure(label: String, value: Int, x: Float, align: game.Align) -> Nil {
  game.text(label, x, 22.0, 12.0, align, muted)
  game.text(int.to_string(value), x, 47.0, 26.0, align, white)
}

pub fn draw_court(court: Court) -> Nil {
  let court.Court(paddle:, ball:, ..) = court
  list.each(court.bricks, fn(brick) {
    draw_block(brick.x, brick.y -. 10.0, 24.0, 20.0, 5.0, color_of(brick))
  })
  draw_block(paddle.x, court.paddle_y, paddle.reach, 14.0, 7.0, accent)
  use <- bool.guard(when: court.lives == 0, return: Nil)
  game.fade(0.15, fn() { game.circle(ball.x, ball.y, 15.0, accent) })
  game.circle(ball.x, ball.y, court.radius, white)
}

/// A glossy block, centred on `x`, whose top is at `y`.
fn draw_block(
  x: Float,
  y: Float,
  reach: Float,
  height: Float,
  radius: Float,
  color: Color,
) -> Nil {
  let #(x, width) = #(x -. reach, 2.0 *. reach)
  game.rounded_rectangle(x, y, width, height, radius, color)
  use <- game.fade(0.35)
  game.rounded_rectangle(x +. 5.0, y +. 3.0, width -. 10.0, 4.0, 2.0, white)
}

pub fn draw_hint(court: Court, clock: Float) -> Nil {
  case court.is_waiting(court) {
    True -> draw_prompt("Space or tap to serve", clock)
    False -> Nil
  }
}

pub fn draw_banner(
  heading: String,
  detail: String,
  prompt: String,
  clock: Float,
) -> Nil {
  game.fade(0.85, fn() { game.rectangle(18.0, 330.0, 604.0, 240.0, night) })
  game.text(heading, middle, 409.0, 72.0, Center, Color(0xFF5277))
  game.text(heading, middle, 404.0, 72.0, Center, white)
  game.text(detail, middle, 472.0, 19.0, Center, muted)
  draw_prompt(prompt, clock)
}

fn draw_prompt(prompt: String, clock: Float) -> Nil {
  use <- game.fade(0.7 +. 0.3 *. game.sin(4.0 *. clock))
  game.text(prompt, middle, 520.0, 22.0, Center, accent)
}
