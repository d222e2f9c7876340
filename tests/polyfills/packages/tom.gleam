import gleam/dynamic.{type Dynamic}

pub type Sign {
  Positive
  Negative
}

@external(erlang, "absent", "nan_to_dynamic")
pub fn nan_to_dynamic(sign: Sign) -> Dynamic

@external(erlang, "absent", "nan_from_dynamic")
pub fn nan_from_dynamic(data: Dynamic) -> Result(Sign, Sign)

@external(erlang, "absent", "infinity_to_dynamic")
pub fn infinity_to_dynamic(sign: Sign) -> Dynamic

@external(erlang, "absent", "infinity_from_dynamic")
pub fn infinity_from_dynamic(data: Dynamic) -> Result(Sign, Sign)
