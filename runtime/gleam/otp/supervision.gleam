//// How a supervisor starts, restarts and stops a child.

import gleam/otp/actor
import gleam/result

/// When a child that has ended is started again.
pub type Restart {
  /// Always.
  Permanent
  /// Only after an abnormal end.
  Transient
  /// Never.
  Temporary
}

pub type ChildType {
  /// When it is told to stop, it is killed after so many milliseconds.
  Worker(shutdown_ms: Int)
  /// It may take any time to stop.
  Supervisor
}

pub type ChildSpecification(data) {
  ChildSpecification(
    /// It must link the child to its caller, as `actor.start` does.
    start: fn() -> Result(actor.Started(data), actor.StartError),
    restart: Restart,
    /// Whether its end for good can stop the supervisor. See `static_supervisor.auto_shutdown`.
    significant: Bool,
    child_type: ChildType,
  )
}

/// A permanent child that has five seconds to stop.
pub fn worker(
  run start: fn() -> Result(actor.Started(data), actor.StartError),
) -> ChildSpecification(data) {
  ChildSpecification(start, Permanent, False, Worker(5000))
}

/// A permanent child that is itself a supervisor.
pub fn supervisor(
  run start: fn() -> Result(actor.Started(data), actor.StartError),
) -> ChildSpecification(data) {
  ChildSpecification(start, Permanent, False, Supervisor)
}

pub fn significant(
  child: ChildSpecification(data),
  significant: Bool,
) -> ChildSpecification(data) {
  ChildSpecification(..child, significant:)
}

/// How long a worker has to stop. It does nothing to a supervisor.
pub fn timeout(
  child: ChildSpecification(data),
  ms ms: Int,
) -> ChildSpecification(data) {
  case child.child_type {
    Supervisor -> child
    Worker(_) -> ChildSpecification(..child, child_type: Worker(ms))
  }
}

pub fn restart(
  child: ChildSpecification(data),
  restart: Restart,
) -> ChildSpecification(data) {
  ChildSpecification(..child, restart:)
}

pub fn map_data(
  child: ChildSpecification(a),
  transform: fn(a) -> b,
) -> ChildSpecification(b) {
  let start = fn() {
    use actor.Started(pid, data) <- result.map(child.start())
    actor.Started(pid, transform(data))
  }
  ChildSpecification(start, child.restart, child.significant, child.child_type)
}
