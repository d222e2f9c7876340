import gleam/dynamic.{type Dynamic}

pub type Sign {
  Positive
  Negative
}

@external(erlang, "tom_ffi", "nan_to_dynamic")
pub fn nan_to_dynamic(sign: Sign) -> Dynamic

@external(erlang, "tom_ffi", "nan_from_dynamic")
pub fn nan_from_dynamic(data: Dynamic) -> Result(Sign, Sign)

@external(erlang, "tom_ffi", "infinity_to_dynamic")
pub fn infinity_to_dynamic(sign: Sign) -> Dynamic

@external(erlang, "tom_ffi", "infinity_from_dynamic")
pub fn infinity_from_dynamic(data: Dynamic) -> Result(Sign, Sign)
