//// What OTP tells an application.

import gleam/erlang/node.{type Node}

pub type StartType {
  Normal
  Takeover(previous: Node)
  Failover(previous: Node)
}

/// The `priv` directory of a package. A program that calls it needs a polyfill.
@external(erlang, "gleam_erlang_ffi", "priv_directory")
pub fn priv_directory(name: String) -> Result(String, Nil)
