pub type Handle

pub type Slot(a)

pub type Cursor

@external(erlang, "store", "open")
pub fn open() -> Handle

@external(erlang, "store", "slot")
pub fn slot(value: a) -> Slot(a)

@external(erlang, "store", "cursor")
pub fn cursor() -> Cursor
