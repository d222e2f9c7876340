//// Signals from the system, such as that of Ctrl-C.
////
//// ```xo
//// let assert Ok(trap) = signal.trap([signal.Interrupt, signal.Terminate])
//// let _ = signal.next(trap)
//// io.println("stopping")
//// ```

pub type Signal {
  /// SIGHUP: the terminal has gone.
  HangUp
  /// SIGINT: Ctrl-C.
  Interrupt
  /// SIGQUIT: Ctrl-\.
  Quit
  /// SIGTERM: a request to stop.
  Terminate
  /// SIGUSR1.
  User1
  /// SIGUSR2.
  User2
  /// SIGTSTP: Ctrl-Z.
  Suspend
  /// SIGCONT: the program goes on after it was suspended.
  Continue
  /// SIGWINCH: the terminal has a new size.
  Resize
}

/// It holds the signals that have come and have not been taken.
pub type Trap

pub type Error

/// These signals do nothing else until the trap is released, or the process that set it ends.
@external(erlang, "xo", "trap")
@external(javascript, "xo", "trap")
pub fn trap(wanted: List(Signal)) -> Result(Trap, Error)

/// Waits for a signal. Only the calling process waits.
@external(erlang, "xo", "next")
@external(javascript, "xo", "next")
pub fn next(trap: Trap) -> Result(Signal, Error)

@external(erlang, "xo", "next_within")
@external(javascript, "xo", "next_within")
pub fn next_within(trap: Trap, milliseconds: Int) -> Result(Signal, Error)

/// Its signals do what they did before.
@external(erlang, "xo", "release")
@external(javascript, "xo", "release")
pub fn release(trap: Trap) -> Nil
