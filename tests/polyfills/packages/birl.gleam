pub type Parts =
  #(#(Int, Int, Int), #(Int, Int, Int, Int))

@external(erlang, "foreign", "to_parts")
pub fn ffi_to_parts(time: Int, offset: Int) -> Parts

@external(erlang, "foreign", "from_parts")
pub fn ffi_from_parts(parts: Parts, offset: Int) -> Int

@external(erlang, "foreign", "weekday")
pub fn ffi_weekday(time: Int, offset: Int) -> Int
