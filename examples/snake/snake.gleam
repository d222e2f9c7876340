//// Snake. Play it with `xo-wasm run --html snake.gleam`.
////
//// This module has the hooks and the menus. `garden` has the rules, `controls`
//// reads the player, `scene` draws, and `confetti` celebrates.

import confetti.{type Piece}
import controls
import garden.{type Garden}
import gleam/int
import gleam/list
import gleam/option.{type Option, None}
import scene
import xo/game.{Sawtooth, Sine, Tone, Triangle}

pub type State {
  State(
    phase: Phase,
    garden: Garden,
    confetti: List(Piece),
    swipe: Option(#(Float, Float)),
    best: Int,
    clock: Float,
  )
}

pub type Phase {
  Title
  Playing
  Paused
  GameOver(since: Float)
}

/// A player who is still swiping should get to see the score.
const seconds_before_replay = 0.5

const gulp = [Tone(Sine, 380.0, 760.0, 0.1)]

const fanfare = [
  Tone(Triangle, 587.0, 587.0, 0.09),
  Tone(Triangle, 740.0, 740.0, 0.09),
  Tone(Triangle, 880.0, 880.0, 0.3),
]

const thud = [Tone(Sawtooth, 160.0, 30.0, 0.45)]

pub fn init() -> State {
  State(Title, garden.new(), [], None, game.saved_score(), 0.0)
}

pub fn update(state: State, seconds: Float) -> State {
  let clock = state.clock +. seconds
  let state =
    State(..state, clock:, confetti: confetti.update(state.confetti, seconds))
  let #(start, pause) = #(controls.start(), controls.pause())
  case state.phase {
    Title if start -> State(..state, phase: Playing)
    Playing if pause -> State(..state, phase: Paused)
    Playing -> play(state, seconds)
    Paused if start || pause -> State(..state, phase: Playing)
    GameOver(since) if start && clock >. since +. seconds_before_replay ->
      State(..state, phase: Playing, garden: garden.new(), swipe: None)
    _ -> state
  }
}

fn play(state: State, seconds: Float) -> State {
  let #(turns, swipe) = controls.turns(state.swipe)
  let #(garden, outcome) =
    list.fold(turns, state.garden, garden.turn) |> garden.update(seconds)
  let before = state.garden
  let state = State(..state, garden:, swipe:)
  case outcome {
    garden.Slithered -> state
    garden.Ate -> eat(state, garden.level(garden) > garden.level(before))
    garden.Ended -> {
      game.tones(thud, 0.2)
      State(..scatter(state, scene.skin), phase: GameOver(state.clock))
    }
  }
}

fn eat(state: State, is_new_level: Bool) -> State {
  let best = int.max(state.best, state.garden.score)
  game.save_score(best)
  let #(tune, color) = case is_new_level {
    True -> #(fanfare, scene.gold)
    False -> #(gulp, scene.red)
  }
  game.tones(tune, 0.25)
  State(..scatter(state, color), best:)
}

fn scatter(state: State, color: game.Color) -> State {
  let pieces = confetti.burst(scene.centre(state.garden.head), color)
  State(..state, confetti: list.append(pieces, state.confetti))
}

pub fn draw(state: State) -> Nil {
  let State(garden:, clock:, ..) = state
  scene.draw_lawn()
  scene.draw_status(garden, state.best)
  scene.draw_apple(garden.apple, clock)
  let is_alive = case state.phase {
    GameOver(_) -> False
    _ -> True
  }
  scene.draw_snake(garden, is_alive, clock)
  confetti.draw(state.confetti)
  case state.phase {
    Title -> {
      let help = "Turn with the arrow keys, or swipe"
      scene.draw_card("SNAKE", help, "Space or tap to play", clock)
    }
    Playing -> Nil
    Paused ->
      scene.draw_card(
        "PAUSED",
        "Take your time",
        "Space or tap to go on",
        clock,
      )
    GameOver(since) -> {
      use <- game.fade({ clock -. since } /. seconds_before_replay)
      let score = "You scored " <> int.to_string(garden.score)
      scene.draw_card("GAME OVER", score, "Space or tap to play again", clock)
    }
  }
}
