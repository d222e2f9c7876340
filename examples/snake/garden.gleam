//// The rules, on a grid. They draw and play nothing.

import gleam/int
import gleam/list
import gleam/result

pub type Garden {
  Garden(
    head: Cell,
    /// From the neck to the tail, and then the cell that the tail is leaving.
    body: List(Cell),
    heading: Direction,
    /// Turns still to make, so that two quick presses both count.
    turns: List(Direction),
    /// How much of the move into `head` is done, from 0.0 to 1.0.
    progress: Float,
    apple: Cell,
    eaten: Int,
    score: Int,
  )
}

pub type Cell {
  Cell(column: Int, row: Int)
}

pub type Direction {
  Left
  Right
  Up
  Down
}

pub type Outcome {
  Slithered
  Ate
  /// The snake has crashed, or has filled the garden.
  Ended
}

/// The number of cells along each side.
pub const size = 17

const apples_per_level = 5

const most_turns = 2

pub fn new() -> Garden {
  Garden(
    head: Cell(6, 12),
    body: [Cell(5, 12), Cell(4, 12), Cell(3, 12), Cell(2, 12)],
    heading: Right,
    turns: [],
    progress: 1.0,
    apple: Cell(12, 12),
    eaten: 0,
    score: 0,
  )
}

pub fn level(garden: Garden) -> Int {
  1 + garden.eaten / apples_per_level
}

/// Asks for a turn. Going straight on or straight back is not one.
pub fn turn(garden: Garden, direction: Direction) -> Garden {
  let last = list.last(garden.turns) |> result.unwrap(garden.heading)
  let is_turn = is_level(direction) != is_level(last)
  case is_turn && list.length(garden.turns) < most_turns {
    True -> Garden(..garden, turns: list.append(garden.turns, [direction]))
    False -> garden
  }
}

fn is_level(direction: Direction) -> Bool {
  direction == Left || direction == Right
}

pub fn update(garden: Garden, seconds: Float) -> #(Garden, Outcome) {
  let cells_per_second = int.to_float(int.min(6 + level(garden), 16))
  let progress = garden.progress +. seconds *. cells_per_second
  case progress <. 1.0 {
    True -> #(Garden(..garden, progress:), Slithered)
    False -> advance(Garden(..take_turn(garden), progress: progress -. 1.0))
  }
}

fn take_turn(garden: Garden) -> Garden {
  case garden.turns {
    [heading, ..turns] -> Garden(..garden, heading:, turns:)
    [] -> garden
  }
}

fn advance(garden: Garden) -> #(Garden, Outcome) {
  let head = neighbour(garden.head, garden.heading)
  let length = list.length(garden.body)
  let body = list.take([garden.head, ..garden.body], length)
  // The tail moves on in time for the head to take its place.
  let is_free =
    is_inside(head) && !list.contains(list.take(body, length - 1), head)
  case is_free {
    False -> #(Garden(..garden, progress: 1.0), Ended)
    True if head == garden.apple -> eat(Garden(..garden, head:, body:))
    True -> #(Garden(..garden, head:, body:), Slithered)
  }
}

/// The snake grows by leaving its tail where it is for one move.
fn eat(garden: Garden) -> #(Garden, Outcome) {
  let tail = list.drop(garden.body, list.length(garden.body) - 1)
  let body = list.append(garden.body, tail)
  let score = garden.score + 10 * level(garden)
  let garden = Garden(..garden, body:, score:, eaten: garden.eaten + 1)
  let free = free_cells([garden.head, ..body])
  case list.drop(free, int.random(list.length(free))) {
    [apple, ..] -> #(Garden(..garden, apple:), Ate)
    [] -> #(garden, Ended)
  }
}

fn free_cells(taken: List(Cell)) -> List(Cell) {
  list.filter(cells(), fn(cell) { !list.contains(taken, cell) })
}

pub fn cells() -> List(Cell) {
  use _, index <- list.index_map(list.repeat(Nil, size * size))
  Cell(index % size, index / size)
}

fn neighbour(cell: Cell, direction: Direction) -> Cell {
  case direction {
    Left -> Cell(..cell, column: cell.column - 1)
    Right -> Cell(..cell, column: cell.column + 1)
    Up -> Cell(..cell, row: cell.row - 1)
    Down -> Cell(..cell, row: cell.row + 1)
  }
}

fn is_inside(cell: Cell) -> Bool {
  cell.column >= 0 && cell.column < size && cell.row >= 0 && cell.row < size
}
