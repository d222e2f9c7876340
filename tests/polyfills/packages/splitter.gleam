pub type Splitter

@external(erlang, "splitter_ffi", "make")
pub fn make(patterns: List(String)) -> Splitter

@external(erlang, "splitter_ffi", "split")
pub fn split(by: Splitter, text: String) -> #(String, String, String)

@external(erlang, "splitter_ffi", "split_before")
pub fn split_before(by: Splitter, text: String) -> #(String, String)

@external(erlang, "splitter_ffi", "split_after")
pub fn split_after(by: Splitter, text: String) -> #(String, String)

@external(erlang, "splitter_ffi", "would_split")
pub fn would_split(by: Splitter, text: String) -> Bool
