pub type Parts =
  #(#(Int, Int, Int), #(Int, Int, Int, Int))

@external(erlang, "birl_ffi", "to_parts")
pub fn ffi_to_parts(time: Int, offset: Int) -> Parts

@external(erlang, "birl_ffi", "from_parts")
pub fn ffi_from_parts(parts: Parts, offset: Int) -> Int

@external(erlang, "birl_ffi", "weekday")
pub fn ffi_weekday(time: Int, offset: Int) -> Int
