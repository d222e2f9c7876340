import xo/internal/number/hyperbolic
import xo/internal/number/math
import xo/internal/number/trigonometry
import xo/internal/number/wide
import xo/internal/primitive

fn do_sin(x: Float) -> Float {
  trigonometry.sine(x)
}

fn do_cos(x: Float) -> Float {
  trigonometry.cosine(x)
}

fn do_tan(x: Float) -> Float {
  trigonometry.tangent(x)
}

fn do_asin(x: Float) -> Float {
  trigonometry.arcsine(x)
}

fn do_acos(x: Float) -> Float {
  trigonometry.arccosine(x)
}

fn do_atan(x: Float) -> Float {
  trigonometry.arctangent(x, 1.0)
}

fn do_atan2(y: Float, x: Float) -> Float {
  trigonometry.arctangent(y, x)
}

fn do_sinh(x: Float) -> Float {
  hyperbolic.sine(x)
}

fn do_cosh(x: Float) -> Float {
  hyperbolic.cosine(x)
}

fn do_tanh(x: Float) -> Float {
  hyperbolic.tangent(x)
}

fn do_asinh(x: Float) -> Float {
  hyperbolic.inverse_sine(x)
}

fn do_acosh(x: Float) -> Float {
  hyperbolic.inverse_cosine(x)
}

fn do_atanh(x: Float) -> Float {
  hyperbolic.inverse_tangent(x)
}

fn do_exponential(x: Float) -> Float {
  math.exponential(x)
}

fn do_natural_logarithm(x: Float) -> Float {
  math.logarithm_to(x, wide.from(1.0))
}

fn do_logarithm_2(x: Float) -> Float {
  math.logarithm_to(x, math.log_of_two)
}

fn do_logarithm_10(x: Float) -> Float {
  math.logarithm_to(x, math.log_of_ten)
}

fn do_truncate_float(x: Float) -> Float {
  // On Erlang it is an integer, which has no negative zero.
  primitive.truncate(x) +. 0.0
}

fn do_floor(x: Float) -> Float {
  primitive.floor(x)
}

fn do_ceiling(x: Float) -> Float {
  primitive.ceiling(x)
}

fn do_pi() -> Float {
  3.141592653589793
}
