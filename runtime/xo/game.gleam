//// Drawing, input and sound for a game: a module with the functions
//// `init() -> State`, `update(State, Float) -> State` and `draw(State) -> Nil`.
////
//// Positions are in the units given to `screen`, from its top left corner,
//// with y downwards. Angles are in radians, clockwise. Files are named by
//// their path in the `assets` directory beside the game's module.

import gleam/float
import gleam/int
import xo/game/imports

// Drawing

/// Red, green and blue, as in `Color(0xFF8800)`. See `fade` for opacity.
pub type Color {
  Color(rgb: Int)
}

/// Which part of a text is at the position given.
pub type Align {
  Left
  Center
  Right
}

/// An image that is a grid of sprites of one size.
pub type Sheet {
  Sheet(file: String, columns: Int, rows: Int)
}

/// Sets the size of the screen and clears it. Call it first in `draw`. The host
/// scales the screen to fit its window. Without it, the screen is 800 by 600
/// and black.
pub fn screen(width: Float, height: Float, background: Color) -> Nil {
  imports.screen(width, height, background.rgb)
}

/// Fills a rectangle whose top left corner is at `x` and `y`.
pub fn rectangle(
  x: Float,
  y: Float,
  width: Float,
  height: Float,
  color: Color,
) -> Nil {
  imports.rectangle(x, y, width, height, 0.0, color.rgb)
}

/// Fills a rectangle with corners of this radius.
pub fn rounded_rectangle(
  x: Float,
  y: Float,
  width: Float,
  height: Float,
  radius: Float,
  color: Color,
) -> Nil {
  imports.rectangle(x, y, width, height, radius, color.rgb)
}

/// Fills a circle whose centre is at `x` and `y`.
pub fn circle(x: Float, y: Float, radius: Float, color: Color) -> Nil {
  let size = 2.0 *. radius
  imports.rectangle(x -. radius, y -. radius, size, size, radius, color.rgb)
}

/// Fills the shape that has these corners.
pub fn polygon(corners: List(#(Float, Float)), color: Color) -> Nil {
  trace(corners)
  imports.fill(color.rgb)
}

/// Draws a line through the points, with round ends and joints.
pub fn line(points: List(#(Float, Float)), width: Float, color: Color) -> Nil {
  trace(points)
  imports.stroke(width, color.rgb)
}

fn trace(points: List(#(Float, Float))) -> Nil {
  case points {
    [] -> Nil
    [#(x, y), ..rest] -> {
      imports.vertex(x, y)
      trace(rest)
    }
  }
}

/// Draws one line of text, `size` high, with its middle at the height `y`.
pub fn text(
  text: String,
  x: Float,
  y: Float,
  size: Float,
  align: Align,
  color: Color,
) -> Nil {
  let anchor = case align {
    Left -> 0.0
    Center -> 0.5
    Right -> 1.0
  }
  imports.text(text, x, y, size, anchor, color.rgb)
}

/// Draws an image, stretched over a rectangle. It appears once it has loaded.
pub fn sprite(
  file: String,
  x: Float,
  y: Float,
  width: Float,
  height: Float,
) -> Nil {
  imports.sprite(file, 0, 0, 1, 1, x, y, width, height)
}

/// Draws one sprite of a sheet. They count from 0, row by row, and go round
/// after the last.
pub fn tile(
  sheet: Sheet,
  index: Int,
  x: Float,
  y: Float,
  width: Float,
  height: Float,
) -> Nil {
  let Sheet(file:, columns:, rows:) = sheet
  let count = columns * rows
  let index = { index % count + count } % count
  let #(column, row) = #(index % columns, index / columns)
  imports.sprite(file, column, row, columns, rows, x, y, width, height)
}

// Transforms

/// Moves all that `draw` draws. Transforms nest, and suit `use`:
///
/// ```gleam
/// use <- game.translate(ship.x, ship.y)
/// use <- game.rotate(ship.heading)
/// game.sprite("ship.png", -16.0, -16.0, 32.0, 32.0)
/// ```
pub fn translate(x: Float, y: Float, draw: fn() -> Nil) -> Nil {
  imports.push(x, y, 0.0, 1.0, 1.0, 1.0)
  draw()
  imports.pop()
}

/// Turns all that `draw` draws about the origin.
pub fn rotate(angle: Float, draw: fn() -> Nil) -> Nil {
  imports.push(0.0, 0.0, angle, 1.0, 1.0, 1.0)
  draw()
  imports.pop()
}

/// Stretches all that `draw` draws from the origin. A negative factor mirrors.
pub fn scale(x: Float, y: Float, draw: fn() -> Nil) -> Nil {
  imports.push(0.0, 0.0, 0.0, x, y, 1.0)
  draw()
  imports.pop()
}

/// Multiplies the opacity of each thing that `draw` draws: 0.0 is invisible,
/// and 1.0 is unchanged.
pub fn fade(opacity: Float, draw: fn() -> Nil) -> Nil {
  imports.push(0.0, 0.0, 0.0, 1.0, 1.0, opacity)
  draw()
  imports.pop()
}

// Input

/// Something that a player can press.
pub type Button {
  ArrowLeft
  ArrowRight
  ArrowUp
  ArrowDown
  Space
  Enter
  Escape
  /// Any key, by the web's code for its place on the keyboard, such as "KeyW",
  /// "Digit1" or "ShiftLeft".
  Key(code: String)
  /// The mouse's main button, a finger or a pen.
  Pointer
  PadLeft
  PadRight
  PadUp
  PadDown
  /// The lowest of a gamepad's four face buttons.
  PadA
  /// The face button on the right.
  PadB
  /// The face button on the left.
  PadX
  /// The highest face button.
  PadY
  PadStart
  /// Any button of a gamepad, by its number in the web's standard layout.
  Pad(number: Int)
}

/// Whether the button is held.
pub fn is_down(button: Button) -> Bool {
  imports.is_down(name(button))
}

/// Whether the button went down since the last `update`.
pub fn was_pressed(button: Button) -> Bool {
  imports.was_pressed(name(button))
}

fn name(button: Button) -> String {
  case button {
    ArrowLeft -> "ArrowLeft"
    ArrowRight -> "ArrowRight"
    ArrowUp -> "ArrowUp"
    ArrowDown -> "ArrowDown"
    Space -> "Space"
    Enter -> "Enter"
    Escape -> "Escape"
    Key(code) -> code
    Pointer -> "Pointer"
    PadA -> "Pad0"
    PadB -> "Pad1"
    PadX -> "Pad2"
    PadY -> "Pad3"
    PadStart -> "Pad9"
    PadUp -> "Pad12"
    PadDown -> "Pad13"
    PadLeft -> "Pad14"
    PadRight -> "Pad15"
    Pad(number) -> "Pad" <> int.to_string(number)
  }
}

/// Where the mouse or finger was last, in the screen's units.
pub fn pointer() -> #(Float, Float) {
  #(imports.axis("PointerX"), imports.axis("PointerY"))
}

/// How far a gamepad's left stick is pushed right and down, from -1.0 to 1.0.
pub fn left_stick() -> #(Float, Float) {
  #(imports.axis("Pad0"), imports.axis("Pad1"))
}

/// The same for the right stick.
pub fn right_stick() -> #(Float, Float) {
  #(imports.axis("Pad2"), imports.axis("Pad3"))
}

// Sound

/// The character of a tone, from the softest to the harshest.
pub type Wave {
  Sine
  Triangle
  Square
  Sawtooth
}

/// A note that slides between two pitches, in hertz, as it dies away.
pub type Tone {
  Tone(wave: Wave, from: Float, to: Float, seconds: Float)
}

/// Plays a file, at a volume from 0.0 to 1.0.
pub fn sound(file: String, volume: Float) -> Nil {
  imports.sound(file, volume)
}

/// Plays tones one after another, at a volume from 0.0 to 1.0.
pub fn tones(tones: List(Tone), volume: Float) -> Nil {
  schedule(tones, volume, 0.0)
}

fn schedule(tones: List(Tone), volume: Float, delay: Float) -> Nil {
  case tones {
    [] -> Nil
    [Tone(wave:, from:, to:, seconds:), ..rest] -> {
      let wave = case wave {
        Sine -> "sine"
        Triangle -> "triangle"
        Square -> "square"
        Sawtooth -> "sawtooth"
      }
      imports.tone(wave, from, to, seconds, volume, delay)
      schedule(rest, volume, delay +. seconds)
    }
  }
}

// The saved score

/// The last score saved on this device, or 0.
pub fn saved_score() -> Int {
  imports.saved_score()
}

/// Keeps a score for later visits, in place of the one before.
pub fn save_score(score: Int) -> Nil {
  imports.save_score(score)
}

// Angles

/// Half a turn.
pub const pi = 3.141592653589793

/// The sine of an angle, to about twelve decimal places.
pub fn sin(angle: Float) -> Float {
  let turns = float.floor(angle /. { 2.0 *. pi } +. 0.5)
  let x = angle -. turns *. 2.0 *. pi
  x *. sine_series(x *. x, 24.0, 1.0)
}

/// The cosine of an angle, to about twelve decimal places.
pub fn cos(angle: Float) -> Float {
  sin(angle +. pi /. 2.0)
}

/// Taylor's series for sin(x) / x, summed from the term in x to the power `n`.
fn sine_series(square: Float, n: Float, sum: Float) -> Float {
  case n >. 0.0 {
    True ->
      sine_series(square, n -. 2.0, 1.0 -. sum *. square /. { n *. n +. n })
    False -> sum
  }
}
