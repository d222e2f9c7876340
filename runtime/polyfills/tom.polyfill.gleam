import gleam/dynamic.{type Dynamic}
import xo/internal/dynamic/reflect

/// On Erlang these are atoms, which no decoder of numbers takes.
type Special {
  PositiveNan
  NegativeNan
  PositiveInfinity
  NegativeInfinity
}

fn hide(special: Special) -> Dynamic {
  dynamic.from_reflected(reflect.reflect(special))
}

fn sign_of(data: Dynamic, from_sign: fn(Sign) -> Dynamic) -> Result(Sign, Sign) {
  case data == from_sign(Positive), data == from_sign(Negative) {
    True, _ -> Ok(Positive)
    _, True -> Ok(Negative)
    _, _ -> Error(Positive)
  }
}

fn nan_to_dynamic(sign: Sign) -> Dynamic {
  case sign {
    Positive -> hide(PositiveNan)
    Negative -> hide(NegativeNan)
  }
}

fn infinity_to_dynamic(sign: Sign) -> Dynamic {
  case sign {
    Positive -> hide(PositiveInfinity)
    Negative -> hide(NegativeInfinity)
  }
}

fn nan_from_dynamic(data: Dynamic) -> Result(Sign, Sign) {
  sign_of(data, nan_to_dynamic)
}

fn infinity_from_dynamic(data: Dynamic) -> Result(Sign, Sign) {
  sign_of(data, infinity_to_dynamic)
}
