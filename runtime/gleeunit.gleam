//// Stands in for the package of this name. `xo test` finds the tests.

@traced

import xo/internal/testing

/// Runs the tests under `xo test`, and otherwise fails to say how they are run.
/// Unlike the package's, it returns, so that `main` can clean up after them.
@blame_caller
pub fn main() -> Nil {
  testing.run_waiting()
}
