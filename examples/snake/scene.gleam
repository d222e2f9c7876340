//// How it all looks.

import garden.{type Cell, type Garden}
import gleam/int
import gleam/list
import xo/game.{Center, Color, Left, Right}

pub const skin = Color(0x7BE07B)

pub const red = Color(0xFF5A5F)

pub const gold = Color(0xFFD166)

const night = Color(0x0A1A17)

const muted = Color(0x86B3A3)

const white = Color(0xFFFFFF)

const cell_size = 35.0

const lawn_x = 22.5

const lawn_y = 82.5

const middle = 320.0

pub fn centre(cell: Cell) -> #(Float, Float) {
  let along = fn(index) { cell_size *. { int.to_float(index) +. 0.5 } }
  #(lawn_x +. along(cell.column), lawn_y +. along(cell.row))
}

pub fn draw_lawn() -> Nil {
  game.screen(640.0, 700.0, night)
  game.rounded_rectangle(14.0, 74.0, 612.0, 612.0, 16.0, Color(0x28584A))
  game.rounded_rectangle(17.0, 77.0, 606.0, 606.0, 13.0, Color(0x123029))
  let is_light = fn(cell: Cell) { int.is_even(cell.column + cell.row) }
  use cell <- list.each(list.filter(garden.cells(), is_light))
  let #(x, y) = centre(cell)
  game.rounded_rectangle(x -. 17.0, y -. 17.0, 34.0, 34.0, 7.0, Color(0x163930))
}

pub fn draw_status(garden: Garden, best: Int) -> Nil {
  draw_figure("SCORE", garden.score, 28.0, Left)
  draw_figure("LEVEL", garden.level(garden), middle, Center)
  draw_figure("BEST", best, 612.0, Right)
}

fn draw_figure(label: String, value: Int, x: Float, align: game.Align) -> Nil {
  game.text(label, x, 23.0, 12.0, align, muted)
  game.text(int.to_string(value), x, 48.0, 26.0, align, white)
}

pub fn draw_apple(cell: Cell, clock: Float) -> Nil {
  let #(x, y) = centre(cell)
  let pulse = 1.0 +. 0.07 *. game.sin(5.0 *. clock)
  use <- game.translate(x, y)
  use <- game.scale(pulse, pulse)
  game.fade(0.12, fn() { game.circle(0.0, 0.0, 22.0, red) })
  game.line([#(0.0, -8.0), #(-2.0, -15.0)], 2.5, Color(0xB08050))
  game.circle(-3.0, 1.0, 11.0, red)
  game.circle(3.0, 1.0, 11.0, red)
  game.polygon(
    [#(0.0, -10.0), #(3.0, -17.0), #(11.0, -18.0), #(8.0, -11.0)],
    Color(0x4FBF67),
  )
  game.fade(0.55, fn() { game.circle(-6.5, -3.0, 2.8, white) })
}

/// The rules move a whole cell at a time. The picture glides, because the head
/// and the tail are each drawn part of the way along their move.
pub fn draw_snake(garden: Garden, is_alive: Bool, clock: Float) -> Nil {
  let assert [neck, ..] as body = list.map(garden.body, centre)
  let head = between(neck, centre(garden.head), garden.progress)
  let spine = shorten([head, ..body], garden.progress)
  game.translate(0.0, 4.0, fn() { game.line(spine, 27.0, night) })
  game.line(spine, 27.0, Color(0x3FB564))
  game.line(spine, 19.0, skin)
  game.line(spine, 5.0, Color(0xB2F2A0))

  use <- game.translate(head.0, head.1)
  use <- game.rotate(case garden.heading {
    garden.Right -> 0.0
    garden.Down -> game.pi /. 2.0
    garden.Left -> game.pi
    garden.Up -> game.pi *. 1.5
  })
  draw_head(is_alive, clock)
}

fn shorten(
  points: List(#(Float, Float)),
  progress: Float,
) -> List(#(Float, Float)) {
  case points {
    [tail, left_behind] -> [tail, between(left_behind, tail, progress)]
    [point, ..rest] -> [point, ..shorten(rest, progress)]
    [] -> []
  }
}

fn between(
  from: #(Float, Float),
  to: #(Float, Float),
  part: Float,
) -> #(Float, Float) {
  #(from.0 +. { to.0 -. from.0 } *. part, from.1 +. { to.1 -. from.1 } *. part)
}

/// It faces right.
fn draw_head(is_alive: Bool, clock: Float) -> Nil {
  let tip = 10.0 +. 13.0 *. game.sin(4.0 *. clock)
  game.line(
    [#(0.0, 0.0), #(tip, 0.0), #(tip +. 4.0, -3.0)],
    2.5,
    Color(0xFF8FA3),
  )
  game.line([#(tip, 0.0), #(tip +. 4.0, 3.0)], 2.5, Color(0xFF8FA3))
  game.circle(0.0, 0.0, 16.5, Color(0x3FB564))
  game.circle(0.0, 0.0, 13.5, skin)
  use y <- list.each([-8.0, 8.0])
  game.circle(2.0, y, 6.5, white)
  case is_alive {
    True -> game.circle(4.0, y, 3.2, night)
    False -> {
      game.line([#(-1.0, y -. 3.0), #(5.0, y +. 3.0)], 2.0, night)
      game.line([#(-1.0, y +. 3.0), #(5.0, y -. 3.0)], 2.0, night)
    }
  }
}

pub fn draw_card(
  heading: String,
  detail: String,
  prompt: String,
  clock: Float,
) -> Nil {
  game.fade(0.88, fn() {
    game.rounded_rectangle(75.0, 187.0, 490.0, 246.0, 20.0, night)
  })
  game.text(heading, middle, 269.0, 64.0, Center, Color(0x2A8A4C))
  game.text(heading, middle, 264.0, 64.0, Center, white)
  game.text(detail, middle, 332.0, 19.0, Center, muted)
  use <- game.fade(0.7 +. 0.3 *. game.sin(4.0 *. clock))
  game.text(prompt, middle, 382.0, 22.0, Center, gold)
}
