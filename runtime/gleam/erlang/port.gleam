//// Erlang's handle on something outside the program. Nothing in xo opens one.

pub type Port
