//// Drawing, input and sound for a game: a module with the functions
//// `init() -> State`, `update(State, Float) -> State` and `draw(State) -> Nil`.
////
//// Positions are in the units given to `screen`, from its top left corner,
//// with y downwards. Angles are in radians, clockwise. Files are named by
//// their path in the `assets` directory beside the game's module.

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
@external(erlang, "xo", "screen")
@external(javascript, "xo", "screen")
pub fn screen(width: Float, height: Float, background: Color) -> Nil

/// Fills a rectangle whose top left corner is at `x` and `y`.
@external(erlang, "xo", "rectangle")
@external(javascript, "xo", "rectangle")
pub fn rectangle(
  x: Float,
  y: Float,
  width: Float,
  height: Float,
  color: Color,
) -> Nil

/// Fills a rectangle with corners of this radius.
@external(erlang, "xo", "rounded_rectangle")
@external(javascript, "xo", "rounded_rectangle")
pub fn rounded_rectangle(
  x: Float,
  y: Float,
  width: Float,
  height: Float,
  radius: Float,
  color: Color,
) -> Nil

/// Fills a circle whose centre is at `x` and `y`.
@external(erlang, "xo", "circle")
@external(javascript, "xo", "circle")
pub fn circle(x: Float, y: Float, radius: Float, color: Color) -> Nil

/// Fills the shape that has these corners.
@external(erlang, "xo", "polygon")
@external(javascript, "xo", "polygon")
pub fn polygon(corners: List(#(Float, Float)), color: Color) -> Nil

/// Draws a line through the points, with round ends and joints.
@external(erlang, "xo", "line")
@external(javascript, "xo", "line")
pub fn line(points: List(#(Float, Float)), width: Float, color: Color) -> Nil

/// Draws one line of text, `size` high, with its middle at the height `y`.
@external(erlang, "xo", "text")
@external(javascript, "xo", "text")
pub fn text(
  text: String,
  x: Float,
  y: Float,
  size: Float,
  align: Align,
  color: Color,
) -> Nil

/// Draws an image, stretched over a rectangle. It appears once it has loaded.
@external(erlang, "xo", "sprite")
@external(javascript, "xo", "sprite")
pub fn sprite(
  file: String,
  x: Float,
  y: Float,
  width: Float,
  height: Float,
) -> Nil

/// Draws one sprite of a sheet. They count from 0, row by row, and go round
/// after the last.
@external(erlang, "xo", "tile")
@external(javascript, "xo", "tile")
pub fn tile(
  sheet: Sheet,
  index: Int,
  x: Float,
  y: Float,
  width: Float,
  height: Float,
) -> Nil

/// Moves all that `draw` draws. Transforms nest, and suit `use`:
///
/// ```gleam
/// use <- game.translate(ship.x, ship.y)
/// use <- game.rotate(ship.heading)
/// game.sprite("ship.png", -16.0, -16.0, 32.0, 32.0)
/// ```
@external(erlang, "xo", "translate")
@external(javascript, "xo", "translate")
pub fn translate(x: Float, y: Float, draw: fn() -> Nil) -> Nil

/// Turns all that `draw` draws about the origin.
@external(erlang, "xo", "rotate")
@external(javascript, "xo", "rotate")
pub fn rotate(angle: Float, draw: fn() -> Nil) -> Nil

/// Stretches all that `draw` draws from the origin. A negative factor mirrors.
@external(erlang, "xo", "scale")
@external(javascript, "xo", "scale")
pub fn scale(x: Float, y: Float, draw: fn() -> Nil) -> Nil

/// Multiplies the opacity of each thing that `draw` draws: 0.0 is invisible,
/// and 1.0 is unchanged.
@external(erlang, "xo", "fade")
@external(javascript, "xo", "fade")
pub fn fade(opacity: Float, draw: fn() -> Nil) -> Nil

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
@external(erlang, "xo", "is_down")
@external(javascript, "xo", "is_down")
pub fn is_down(button: Button) -> Bool

/// Whether the button went down since the last `update`.
@external(erlang, "xo", "was_pressed")
@external(javascript, "xo", "was_pressed")
pub fn was_pressed(button: Button) -> Bool

/// Where the mouse or finger was last, in the screen's units.
@external(erlang, "xo", "pointer")
@external(javascript, "xo", "pointer")
pub fn pointer() -> #(Float, Float)

/// How far a gamepad's left stick is pushed right and down, from -1.0 to 1.0.
@external(erlang, "xo", "left_stick")
@external(javascript, "xo", "left_stick")
pub fn left_stick() -> #(Float, Float)

/// The same for the right stick.
@external(erlang, "xo", "right_stick")
@external(javascript, "xo", "right_stick")
pub fn right_stick() -> #(Float, Float)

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
@external(erlang, "xo", "sound")
@external(javascript, "xo", "sound")
pub fn sound(file: String, volume: Float) -> Nil

/// Plays tones one after another, at a volume from 0.0 to 1.0.
@external(erlang, "xo", "tones")
@external(javascript, "xo", "tones")
pub fn tones(tones: List(Tone), volume: Float) -> Nil

/// The last score saved on this device, or 0.
@external(erlang, "xo", "saved_score")
@external(javascript, "xo", "saved_score")
pub fn saved_score() -> Int

/// Keeps a score for later visits, in place of the one before.
@external(erlang, "xo", "save_score")
@external(javascript, "xo", "save_score")
pub fn save_score(score: Int) -> Nil

/// Half a turn.
pub const pi = 3.141592653589793

/// The sine of an angle, to about twelve decimal places.
@external(erlang, "xo", "sin")
@external(javascript, "xo", "sin")
pub fn sin(angle: Float) -> Float

/// The cosine of an angle, to about twelve decimal places.
@external(erlang, "xo", "cos")
@external(javascript, "xo", "cos")
pub fn cos(angle: Float) -> Float
