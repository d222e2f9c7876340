//// Stands in for the package of this name. `xo test` finds and runs the tests
//// itself.

import xo/internal/testing

/// Does nothing under `xo test`, and otherwise fails to say how tests are run.
@blame_caller
pub fn main() -> Nil {
  testing.require_runner()
}
