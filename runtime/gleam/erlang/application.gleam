//// What OTP tells an application.

import gleam/erlang/node.{type Node}
import xo/internal/os/packages

pub type StartType {
  Normal
  Takeover(previous: Node)
  Failover(previous: Node)
}

/// The `priv` directory of a package: in the project that the program is run from, or beside the program.
pub fn priv_directory(name: String) -> Result(String, Nil) {
  packages.priv_directory(name)
}
