//// The wall of each level.

pub type Brick {
  /// The position is that of its centre. A strong brick takes two hits.
  Brick(x: Float, y: Float, row: Int, is_strong: Bool)
}

pub const width = 52.0

pub const height = 24.0

const first_x = 60.0

const first_y = 132.0

const walls = #(
  "
###########
###########
###########
###########
###########
###########",
  "
.....@.....
...##@##...
.####@####.
@@@@@.@@@@@
.####@####.
...##@##...
.....@.....",
  "
@@@.###.@@@
@#@.###.@#@
@@@.###.@@@
...........
###.@@@.###
###.@#@.###
###.@@@.###",
)

/// Levels count from 1, and the walls repeat.
pub fn for_level(level: Int) -> List(Brick) {
  let plan = case level % 3 {
    1 -> walls.0
    2 -> walls.1
    _ -> walls.2
  }
  lay(plan, Brick(first_x, first_y -. height, -1, False))
}

fn lay(plan: String, place: Brick) -> List(Brick) {
  let next = Brick(..place, x: place.x +. width)
  case plan {
    "#" <> rest -> [place, ..lay(rest, next)]
    "@" <> rest -> [Brick(..place, is_strong: True), ..lay(rest, next)]
    "." <> rest -> lay(rest, next)
    "\n" <> rest ->
      lay(rest, Brick(first_x, place.y +. height, place.row + 1, False))
    _ -> []
  }
}
