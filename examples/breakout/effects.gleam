//// Sparks, shaking and sound. None of it affects the rules.

import court.{type Event}
import gleam/float
import gleam/int
import gleam/list
import scene
import xo/game.{type Color, Square, Tone, Triangle}

pub type Effects {
  /// `shake` is how many seconds the court will still shake for.
  Effects(sparks: List(Spark), shake: Float)
}

pub type Spark {
  /// It shrinks as its `life`, in seconds, runs out.
  Spark(x: Float, y: Float, dx: Float, dy: Float, life: Float, color: Color)
}

pub const none = Effects([], 0.0)

const gravity = 700.0

const fanfare = [
  Tone(Triangle, 523.0, 523.0, 0.12),
  Tone(Triangle, 659.0, 659.0, 0.12),
  Tone(Triangle, 784.0, 784.0, 0.12),
  Tone(Triangle, 1047.0, 1047.0, 0.5),
]

pub fn react(effects: Effects, event: Event) -> Effects {
  game.tones(sound(event), 0.15)
  let Effects(sparks:, shake:) = effects
  case event {
    court.Flew(ball) -> {
      let trail = Spark(ball.x, ball.y, 0.0, -60.0, 0.25, scene.accent)
      Effects([trail, ..sparks], shake)
    }
    court.HitBrick(brick, _) ->
      Effects(burst(sparks, 14, brick.x, brick.y, scene.color_of(brick)), 0.1)
    court.LostBall(ball) ->
      Effects(burst(sparks, 40, ball.x, ball.y, scene.accent), 0.4)
    _ -> effects
  }
}

fn sound(event: Event) -> List(game.Tone) {
  case event {
    court.Flew(_) -> []
    court.HitWall -> [Tone(Triangle, 200.0, 180.0, 0.06)]
    court.HitPaddle -> [Tone(Triangle, 260.0, 390.0, 0.1)]
    court.HitBrick(_, streak) -> {
      let pitch = int.to_float(400 + 50 * int.min(streak, 20))
      [Tone(Square, pitch, pitch, 0.08)]
    }
    court.LostBall(_) -> [Tone(game.Sawtooth, 240.0, 40.0, 0.6)]
    court.ClearedLevel -> fanfare
  }
}

fn burst(
  sparks: List(Spark),
  count: Int,
  x: Float,
  y: Float,
  color: Color,
) -> List(Spark) {
  case count {
    0 -> sparks
    _ -> {
      let dx = between(-180.0, 180.0)
      let dy = between(-320.0, 60.0)
      let spark = Spark(x, y, dx, dy, between(0.3, 0.8), color)
      burst([spark, ..sparks], count - 1, x, y, color)
    }
  }
}

fn between(low: Float, high: Float) -> Float {
  low +. float.random() *. { high -. low }
}

pub fn update(effects: Effects, seconds: Float) -> Effects {
  Effects(
    age(effects.sparks, seconds),
    float.max(effects.shake -. seconds, 0.0),
  )
}

fn age(sparks: List(Spark), seconds: Float) -> List(Spark) {
  case sparks {
    [] -> []
    [spark, ..rest] if spark.life <=. seconds -> age(rest, seconds)
    [Spark(x:, y:, dx:, dy:, life:, color:), ..rest] -> {
      let #(x, y) = #(x +. dx *. seconds, y +. dy *. seconds)
      let dy = dy +. gravity *. seconds
      [
        Spark(x:, y:, dx:, dy:, life: life -. seconds, color:),
        ..age(rest, seconds)
      ]
    }
  }
}

/// Draws the sparks and then the court, and shakes them both.
pub fn draw(effects: Effects, draw_court: fn() -> Nil) -> Nil {
  let Effects(sparks:, shake:) = effects
  use <- game.translate(24.0 *. shake *. game.sin(90.0 *. shake), 0.0)
  list.each(sparks, fn(spark) {
    use <- game.fade(3.0 *. spark.life)
    game.circle(
      spark.x,
      spark.y,
      float.min(24.0 *. spark.life, 4.5),
      spark.color,
    )
  })
  draw_court()
}
