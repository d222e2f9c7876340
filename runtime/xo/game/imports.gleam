//// What a host of games provides. Programs use `xo/game` instead.
////
//// A colour is 0xRRGGBB. docs/games.md says what each function must do.

@external(wasm, "xo/game", "screen")
pub fn screen(width: Float, height: Float, color: Int) -> Nil

@external(wasm, "xo/game", "rectangle")
pub fn rectangle(
  x: Float,
  y: Float,
  width: Float,
  height: Float,
  radius: Float,
  color: Int,
) -> Nil

@external(wasm, "xo/game", "vertex")
pub fn vertex(x: Float, y: Float) -> Nil

@external(wasm, "xo/game", "fill")
pub fn fill(color: Int) -> Nil

@external(wasm, "xo/game", "stroke")
pub fn stroke(width: Float, color: Int) -> Nil

@external(wasm, "xo/game", "text")
pub fn text(
  text: String,
  x: Float,
  y: Float,
  size: Float,
  anchor: Float,
  color: Int,
) -> Nil

@external(wasm, "xo/game", "sprite")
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

@external(wasm, "xo/game", "push")
pub fn push(
  x: Float,
  y: Float,
  angle: Float,
  scale_x: Float,
  scale_y: Float,
  opacity: Float,
) -> Nil

@external(wasm, "xo/game", "pop")
pub fn pop() -> Nil

@external(wasm, "xo/game", "is_down")
pub fn is_down(button: String) -> Bool

@external(wasm, "xo/game", "was_pressed")
pub fn was_pressed(button: String) -> Bool

@external(wasm, "xo/game", "axis")
pub fn axis(name: String) -> Float

@external(wasm, "xo/game", "sound")
pub fn sound(file: String, volume: Float) -> Nil

@external(wasm, "xo/game", "tone")
pub fn tone(
  wave: String,
  from: Float,
  to: Float,
  seconds: Float,
  volume: Float,
  delay: Float,
) -> Nil

@external(wasm, "xo/game", "saved_score")
pub fn saved_score() -> Int

@external(wasm, "xo/game", "save_score")
pub fn save_score(score: Int) -> Nil
