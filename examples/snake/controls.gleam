//// What the player wants, by keyboard, gamepad or swipe.

import garden.{type Direction, Down, Left, Right, Up}
import gleam/float
import gleam/list
import gleam/option.{type Option, None, Some}
import xo/game.{Key}

const arrows = [
  #(Left, [game.ArrowLeft, Key("KeyA"), game.PadLeft]),
  #(Right, [game.ArrowRight, Key("KeyD"), game.PadRight]),
  #(Up, [game.ArrowUp, Key("KeyW"), game.PadUp]),
  #(Down, [game.ArrowDown, Key("KeyS"), game.PadDown]),
]

const shortest_swipe = 28.0

pub fn start() -> Bool {
  list.any([game.Space, game.Enter, game.Pointer, game.PadA], game.was_pressed)
}

pub fn pause() -> Bool {
  list.any([game.Escape, Key("KeyP"), game.PadStart], game.was_pressed)
}

/// Takes the place where the current swipe began, and gives it back updated.
pub fn turns(
  origin: Option(#(Float, Float)),
) -> #(List(Direction), Option(#(Float, Float))) {
  let pressed =
    list.filter(arrows, fn(arrow) { list.any(arrow.1, game.was_pressed) })
    |> list.map(fn(arrow) { arrow.0 })
  let pushed = direction(game.left_stick(), 0.6)
  let #(swiped, origin) = swipe(origin)
  #(list.flatten([pressed, pushed, swiped]), origin)
}

fn swipe(
  origin: Option(#(Float, Float)),
) -> #(List(Direction), Option(#(Float, Float))) {
  let here = game.pointer()
  case game.is_down(game.Pointer), game.was_pressed(game.Pointer), origin {
    False, _, _ -> #([], None)
    True, False, Some(#(x, y)) ->
      case direction(#(here.0 -. x, here.1 -. y), shortest_swipe) {
        [] -> #([], origin)
        // One stroke of a finger can make several turns.
        swiped -> #(swiped, Some(here))
      }
    True, _, _ -> #([], Some(here))
  }
}

/// The way that a movement mostly goes, if it is long enough.
fn direction(movement: #(Float, Float), shortest: Float) -> List(Direction) {
  let #(x, y) = movement
  let #(across, along) = #(float.absolute_value(x), float.absolute_value(y))
  case across >. along {
    _ if across <. shortest && along <. shortest -> []
    True if x <. 0.0 -> [Left]
    True -> [Right]
    False if y <. 0.0 -> [Up]
    False -> [Down]
  }
}
