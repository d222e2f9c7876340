//// Runs other programs. Arguments reach a program exactly as they are: only `shell` involves a shell.
////
//// ```xo
//// let assert Ok(log) = command.new("git", ["log", "--oneline"]) |> command.in_directory("project") |> command.read
//// ```

import xo/stream.{type Stream}

pub type Command

/// A program that `start` has started.
pub type Child

pub type Status {
  Exited(code: Int)
  Signalled(signal: Int)
}

pub type Outcome {
  Outcome(status: Status, output: BitArray, errors: BitArray)
}

pub type Error

pub type Signal {
  Hangup
  Interrupt
  Quit
  Kill
  Terminate
  User1
  User2
  Stop
  Continue
}

/// A name without a slash is looked for on this program's `PATH`. A relative path starts from this program's directory.
@external(erlang, "xo", "new")
@external(javascript, "xo", "new")
pub fn new(program: String, arguments: List(String)) -> Command

/// A script for `/bin/sh`. Give it other people's text as arguments, which are `"$1"`, `"$2"` and so on.
@external(erlang, "xo", "shell")
@external(javascript, "xo", "shell")
pub fn shell(script: String, arguments: List(String)) -> Command

@external(erlang, "xo", "in_directory")
@external(javascript, "xo", "in_directory")
pub fn in_directory(command: Command, directory: String) -> Command

@external(erlang, "xo", "with_variable")
@external(javascript, "xo", "with_variable")
pub fn with_variable(command: Command, name: String, value: String) -> Command

@external(erlang, "xo", "without_variable")
@external(javascript, "xo", "without_variable")
pub fn without_variable(command: Command, name: String) -> Command

/// It gets only the variables that `with_variable` gives it.
@external(erlang, "xo", "without_environment")
@external(javascript, "xo", "without_environment")
pub fn without_environment(command: Command) -> Command

/// For `run`, `read` and `start`: its standard error goes into its output, in the order that it writes them.
@external(erlang, "xo", "with_errors_in_output")
@external(javascript, "xo", "with_errors_in_output")
pub fn with_errors_in_output(command: Command) -> Command

/// Gives it the input, and collects all that it writes. Any status is `Ok`.
@external(erlang, "xo", "run")
@external(javascript, "xo", "run")
pub fn run(command: Command, input input: BitArray) -> Result(Outcome, Error)

/// The output as text, of a program that has no input and must succeed.
@external(erlang, "xo", "read")
@external(javascript, "xo", "read")
pub fn read(command: Command) -> Result(String, Error)

/// It has this program's own input, output and errors.
@external(erlang, "xo", "run_in_terminal")
@external(javascript, "xo", "run_in_terminal")
pub fn run_in_terminal(command: Command) -> Result(Status, Error)

/// Its standard error is this program's. If this process ends, the streams close and the program goes on.
@external(erlang, "xo", "start")
@external(javascript, "xo", "start")
pub fn start(command: Command) -> Result(Child, Error)

/// What the child reads. Close it to end that.
@external(erlang, "xo", "input")
@external(javascript, "xo", "input")
pub fn input(child: Child) -> Stream

/// What the child writes. It stops while much of that is unread.
@external(erlang, "xo", "output")
@external(javascript, "xo", "output")
pub fn output(child: Child) -> Stream

/// The system's number for it.
@external(erlang, "xo", "id")
@external(javascript, "xo", "id")
pub fn id(child: Child) -> Int

/// It gives the status once, and leaves the streams open.
@external(erlang, "xo", "wait")
@external(javascript, "xo", "wait")
pub fn wait(child: Child) -> Result(Status, Error)

@external(erlang, "xo", "wait_within")
@external(javascript, "xo", "wait_within")
pub fn wait_within(child: Child, milliseconds: Int) -> Result(Status, Error)

/// If the child has ended, nothing is sent.
@external(erlang, "xo", "signal")
@external(javascript, "xo", "signal")
pub fn signal(child: Child, signal: Signal) -> Result(Nil, Error)

/// A few words for a message.
@external(erlang, "xo", "describe")
@external(javascript, "xo", "describe")
pub fn describe(error: Error) -> String
