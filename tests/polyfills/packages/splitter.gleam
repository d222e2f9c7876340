pub type Splitter

@external(erlang, "absent", "make")
pub fn make(patterns: List(String)) -> Splitter

@external(erlang, "absent", "split")
pub fn split(by: Splitter, text: String) -> #(String, String, String)

@external(erlang, "absent", "split_before")
pub fn split_before(by: Splitter, text: String) -> #(String, String)

@external(erlang, "absent", "split_after")
pub fn split_after(by: Splitter, text: String) -> #(String, String)

@external(erlang, "absent", "would_split")
pub fn would_split(by: Splitter, text: String) -> Bool
