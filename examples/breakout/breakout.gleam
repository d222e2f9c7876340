//// Breakout. Play it with `xo-wasm run --html breakout.gleam`.
////
//// This module has the hooks, the controls and the menus. `court` has the
//// rules, `scene` draws them, and `effects` adds sparks and sound.

import court.{type Court}
import effects.{type Effects}
import gleam/int
import gleam/list
import scene
import xo/game

pub type State {
  State(
    phase: Phase,
    court: Court,
    effects: Effects,
    best: Int,
    pointer_x: Float,
    clock: Float,
  )
}

pub type Phase {
  Title
  Playing
  Paused
  GameOver
}

const key_speed = 620.0

const start_buttons = [game.Space, game.Enter, game.Pointer, game.PadA]

const pause_buttons = [game.Escape, game.Key("KeyP"), game.PadStart]

const left_buttons = [game.ArrowLeft, game.Key("KeyA"), game.PadLeft]

const right_buttons = [game.ArrowRight, game.Key("KeyD"), game.PadRight]

pub fn init() -> State {
  State(Title, court.new(), effects.none, game.saved_score(), 0.0, 0.0)
}

pub fn update(state: State, seconds: Float) -> State {
  let start = list.any(start_buttons, game.was_pressed)
  let pause = list.any(pause_buttons, game.was_pressed)
  let state = case state.phase {
    Title | GameOver if start ->
      State(..state, phase: Playing, court: court.new())
    Playing if pause -> State(..state, phase: Paused)
    Playing -> play(state, seconds, start)
    Paused if start || pause -> State(..state, phase: Playing)
    _ -> state
  }
  State(
    ..state,
    effects: effects.update(state.effects, seconds),
    pointer_x: game.pointer().0,
    clock: state.clock +. seconds,
  )
}

fn play(state: State, seconds: Float, serve: Bool) -> State {
  let #(court, events) =
    court.update(state.court, seconds, steer(state, seconds), serve)
  let best = int.max(state.best, court.score)
  case best > state.best {
    True -> game.save_score(best)
    False -> Nil
  }
  let phase = case court.lives {
    0 -> GameOver
    _ -> Playing
  }
  let effects = list.fold(events, state.effects, effects.react)
  State(..state, phase:, court:, effects:, best:)
}

/// Where the player wants the paddle. The pointer counts only when it moves, so
/// a resting mouse does not fight the keys.
fn steer(state: State, seconds: Float) -> Float {
  let #(pointer_x, _) = game.pointer()
  let push = case
    list.any(left_buttons, game.is_down),
    list.any(right_buttons, game.is_down)
  {
    True, False -> -1.0
    False, True -> 1.0
    _, _ -> game.left_stick().0
  }
  case pointer_x == state.pointer_x {
    True -> state.court.paddle.x +. push *. key_speed *. seconds
    False -> pointer_x
  }
}

pub fn draw(state: State) -> Nil {
  scene.draw_backdrop(state.clock)
  scene.draw_status(state.court, state.best)
  effects.draw(state.effects, fn() { scene.draw_court(state.court) })
  let banner = fn(heading, detail, prompt) {
    scene.draw_banner(heading, detail, prompt, state.clock)
  }
  case state.phase {
    Title ->
      banner(
        "BREAKOUT",
        "Steer with ← → or the pointer",
        "Space or tap to play",
      )
    Playing -> scene.draw_hint(state.court, state.clock)
    Paused -> banner("PAUSED", "Take your time", "Space or tap to go on")
    GameOver -> {
      let score = "You scored " <> int.to_string(state.court.score)
      banner("GAME OVER", score, "Space or tap to play again")
    }
  }
}
