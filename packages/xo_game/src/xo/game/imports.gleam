//// What a host of games provides. Programs use `xo/game` instead.
////
//// A colour is 0xRRGGBB. docs/games.md says what each function must do.

@external(erlang, "xo_game", "screen")
@external(javascript, "xo/game", "screen")
pub fn screen(width: Float, height: Float, color: Int) -> Nil

@external(erlang, "xo_game", "rectangle")
@external(javascript, "xo/game", "rectangle")
pub fn rectangle(
  x: Float,
  y: Float,
  width: Float,
  height: Float,
  radius: Float,
  color: Int,
) -> Nil

@external(erlang, "xo_game", "vertex")
@external(javascript, "xo/game", "vertex")
pub fn vertex(x: Float, y: Float) -> Nil

@external(erlang, "xo_game", "fill")
@external(javascript, "xo/game", "fill")
pub fn fill(color: Int) -> Nil

@external(erlang, "xo_game", "stroke")
@external(javascript, "xo/game", "stroke")
pub fn stroke(width: Float, color: Int) -> Nil

@external(erlang, "xo_game", "text")
@external(javascript, "xo/game", "text")
pub fn text(
  text: String,
  x: Float,
  y: Float,
  size: Float,
  anchor: Float,
  color: Int,
) -> Nil

@external(erlang, "xo_game", "sprite")
@external(javascript, "xo/game", "sprite")
pub fn sprite(
  file: String,
  column: Int,
  row: Int,
  columns: Int,
  rows: Int,
  x: Float,
  y: Float,
  width: Float,
  height: Float,
) -> Nil

@external(erlang, "xo_game", "push")
@external(javascript, "xo/game", "push")
pub fn push(
  x: Float,
  y: Float,
  angle: Float,
  scale_x: Float,
  scale_y: Float,
  opacity: Float,
) -> Nil

@external(erlang, "xo_game", "pop")
@external(javascript, "xo/game", "pop")
pub fn pop() -> Nil

@external(erlang, "xo_game", "is_down")
@external(javascript, "xo/game", "is_down")
pub fn is_down(button: String) -> Bool

@external(erlang, "xo_game", "was_pressed")
@external(javascript, "xo/game", "was_pressed")
pub fn was_pressed(button: String) -> Bool

@external(erlang, "xo_game", "axis")
@external(javascript, "xo/game", "axis")
pub fn axis(name: String) -> Float

@external(erlang, "xo_game", "sound")
@external(javascript, "xo/game", "sound")
pub fn sound(file: String, volume: Float) -> Nil

@external(erlang, "xo_game", "tone")
@external(javascript, "xo/game", "tone")
pub fn tone(
  wave: String,
  from: Float,
  to: Float,
  seconds: Float,
  volume: Float,
  delay: Float,
) -> Nil

@external(erlang, "xo_game", "saved_score")
@external(javascript, "xo/game", "saved_score")
pub fn saved_score() -> Int

@external(erlang, "xo_game", "save_score")
@external(javascript, "xo/game", "save_score")
pub fn save_score(score: Int) -> Nil
