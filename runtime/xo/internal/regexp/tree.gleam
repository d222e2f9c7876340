//// A parsed regular expression.

import gleam/list
import xo/internal/regexp/character_set.{type Set}

/// The upper bound of a repetition that has none.
pub const unbounded = 0x1_0000_0000

pub const nothing = Sequence([])

pub const failure = Choice([])

pub type Node {
  Literal(codepoint: Int)
  OneOf(Set)
  Sequence(List(Node))
  Choice(List(Node))
  Repeat(body: Node, least: Int, most: Int, is_greedy: Bool)
  Capture(group: Int, body: Node)
  /// Once the body has matched, no other way of matching it is tried.
  Atomic(body: Node)
  /// A look-ahead, or with a body that is `Behind`, a look-behind.
  Look(body: Node, must_match: Bool)
  /// Matches text that ends here. `index` is its place in the pattern.
  Behind(options: List(Node), index: Int)
  At(Anchor)
  /// The text that a group has matched, again.
  Reference(group: Int, ignores_case: Bool)
  /// The pattern of a group, again.
  Call(group: Int)
  /// The condition is a `Look`, a `HasMatched` or an `IsInCall`.
  If(condition: Node, yes: Node, no: Node)
  HasMatched(group: Int)
  /// Whether the latest call is to a group, or with 0, whether there is any.
  IsInCall(group: Int)
  /// Leaves the text so far out of the match.
  Keep
  /// Backtracking to here ends the attempt. If it `skips`, the next starts here.
  Prune(skips: Bool)
}

pub type Anchor {
  TextStart
  TextEnd
  /// At the end, or before a line feed that is last.
  LastLineEnd
  LineStart
  LineEnd
  WordEdge
  NotWordEdge
  SearchStart
}

/// `index` counts bytes of the pattern.
pub type Problem {
  Problem(message: String, index: Int)
}

/// Whether a node, or any that is written inside it, is wanted.
pub fn contains(node: Node, is_wanted: fn(Node) -> Bool) -> Bool {
  is_wanted(node) || list.any(children(node), contains(_, is_wanted))
}

pub fn children(node: Node) -> List(Node) {
  case node {
    Sequence(nodes) | Choice(nodes) | Behind(options: nodes, ..) -> nodes
    Repeat(body:, ..) | Capture(body:, ..) | Atomic(body:) | Look(body:, ..) -> [body]
    If(condition, yes, no) -> [condition, yes, no]
    _ -> []
  }
}
