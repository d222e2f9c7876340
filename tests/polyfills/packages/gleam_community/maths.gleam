@external(javascript, "../maths.mjs", "do_sin")
pub fn do_sin(x: Float) -> Float

@external(erlang, "absent", "do_cos")
pub fn do_cos(x: Float) -> Float

@external(erlang, "absent", "do_tan")
pub fn do_tan(x: Float) -> Float

@external(erlang, "absent", "do_asin")
pub fn do_asin(x: Float) -> Float

@external(erlang, "absent", "do_acos")
pub fn do_acos(x: Float) -> Float

@external(erlang, "absent", "do_atan")
pub fn do_atan(x: Float) -> Float

@external(erlang, "absent", "do_sinh")
pub fn do_sinh(x: Float) -> Float

@external(erlang, "absent", "do_cosh")
pub fn do_cosh(x: Float) -> Float

@external(erlang, "absent", "do_tanh")
pub fn do_tanh(x: Float) -> Float

@external(erlang, "absent", "do_asinh")
pub fn do_asinh(x: Float) -> Float

@external(erlang, "absent", "do_acosh")
pub fn do_acosh(x: Float) -> Float

@external(erlang, "absent", "do_atanh")
pub fn do_atanh(x: Float) -> Float

@external(erlang, "absent", "do_exponential")
pub fn do_exponential(x: Float) -> Float

@external(erlang, "absent", "do_natural_logarithm")
pub fn do_natural_logarithm(x: Float) -> Float

@external(erlang, "absent", "do_logarithm_2")
pub fn do_logarithm_2(x: Float) -> Float

@external(erlang, "absent", "do_logarithm_10")
pub fn do_logarithm_10(x: Float) -> Float

@external(erlang, "absent", "do_truncate_float")
pub fn do_truncate_float(x: Float) -> Float

@external(erlang, "absent", "do_floor")
pub fn do_floor(x: Float) -> Float

@external(erlang, "absent", "do_ceiling")
pub fn do_ceiling(x: Float) -> Float

@external(erlang, "absent", "do_atan2")
pub fn do_atan2(y: Float, x: Float) -> Float

@external(erlang, "absent", "do_pi")
pub fn do_pi() -> Float
