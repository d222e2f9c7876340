import gleam/float
import gleam/int
import xo/game.{Color}

const size = 600.0

const reach = 30.0

/// In units of the screen for each second.
const speed = 300.0

pub type State {
  State(player: #(Float, Float), coin: #(Float, Float), score: Int)
}

pub fn init() -> State {
  State(player: #(100.0, 300.0), coin: #(500.0, 300.0), score: 0)
}

pub fn update(state: State, seconds: Float) -> State {
  let across = direction(game.ArrowLeft, game.ArrowRight)
  let down = direction(game.ArrowUp, game.ArrowDown)
  step(state, across *. speed *. seconds, down *. speed *. seconds)
}

fn direction(back: game.Button, forth: game.Button) -> Float {
  case game.is_down(back), game.is_down(forth) {
    True, False -> -1.0
    False, True -> 1.0
    _, _ -> 0.0
  }
}

/// The rules. They read no input, so a test can play by them.
pub fn step(state: State, across: Float, down: Float) -> State {
  let x = float.clamp(state.player.0 +. across, 0.0, size)
  let y = float.clamp(state.player.1 +. down, 0.0, size)
  let is_near = fn(one, other) { float.absolute_value(one -. other) <. reach }
  case is_near(x, state.coin.0) && is_near(y, state.coin.1) {
    True -> {
      let coin = #(float.random() *. size, float.random() *. size)
      State(player: #(x, y), coin:, score: state.score + 1)
    }
    False -> State(..state, player: #(x, y))
  }
}

pub fn draw(state: State) -> Nil {
  game.screen(size, size, Color(0x1B1733))
  game.circle(state.coin.0, state.coin.1, 10.0, Color(0xF2C063))
  game.circle(state.player.0, state.player.1, 20.0, Color(0xFFAFF3))
  let score = int.to_string(state.score)
  game.text(score, size /. 2.0, 40.0, 32.0, game.Center, Color(0xFFFFFF))
}
