// error[recursive-constant] at line 4: two constants need each other
pub const first = second

pub const second = first
