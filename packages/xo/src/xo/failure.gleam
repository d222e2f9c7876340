//// Catching a failure, and cleaning up after one.
////
//// A failure is a `panic`, a `todo`, a failed assertion, an overflow, an index
//// out of bounds, or an exception from JavaScript. Running out of stack or of
//// memory is none, and neither is `process.exit`.

import gleam/dynamic.{type Dynamic}

pub type Failure

/// Runs `body`, and gives its value or its failure. After a failure, all that
/// only `body` held is freed. What it did to arrays and variables stays done.
@external(erlang, "xo", "rescue")
@external(javascript, "xo", "rescue")
pub fn rescue(body: fn() -> a) -> Result(a, Failure)

/// Runs `body` and then `cleanup`, whether or not `body` fails.
@external(erlang, "xo", "defer")
@external(javascript, "xo", "defer")
pub fn defer(cleanup: fn() -> b, body: fn() -> a) -> a

/// Runs `body`, and `cleanup` only if that fails. The failure then goes on,
/// unless `cleanup` fails too, and so replaces it.
@external(erlang, "xo", "on_crash")
@external(javascript, "xo", "on_crash")
pub fn on_crash(cleanup: fn() -> b, body: fn() -> a) -> a

/// Fails again, with the first position and message.
@external(erlang, "xo", "raise")
@external(javascript, "xo", "raise")
pub fn raise(failure: Failure) -> a

/// What would be printed after the position, such as `panic: too hot`.
@external(erlang, "xo", "message")
@external(javascript, "xo", "message")
pub fn message(failure: Failure) -> String

/// The path of the source that failed. It is empty if no line is to blame.
@external(erlang, "xo", "file")
@external(javascript, "xo", "file")
pub fn file(failure: Failure) -> String

/// It is 0 if no line is to blame.
@external(erlang, "xo", "line")
@external(javascript, "xo", "line")
pub fn line(failure: Failure) -> Int

/// What would be printed, such as `boiler.gleam:3: panic: too hot`.
@external(erlang, "xo", "to_string")
@external(javascript, "xo", "to_string")
pub fn to_string(failure: Failure) -> String

/// The value that the official compiler raises, with the values that a failed
/// assertion saw. Only a program that calls this keeps those.
@external(erlang, "xo", "to_dynamic")
@external(javascript, "xo", "to_dynamic")
pub fn to_dynamic(failure: Failure) -> Dynamic
