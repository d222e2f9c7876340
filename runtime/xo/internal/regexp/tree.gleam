//// A parsed regular expression, and what can be told from it without a text.

import gleam/list
import xo/internal/regexp/character_set.{type Set}

/// The upper bound of a repetition that has none.
pub const unbounded = 0x1_0000_0000

pub type Node {
  Literal(codepoint: Int)
  OneOf(Set)
  Sequence(List(Node))
  Choice(List(Node))
  Repeat(body: Node, least: Int, most: Int, is_greedy: Bool)
  Capture(group: Int, body: Node)
  /// Once the body has matched, no other way of matching it is tried.
  Atomic(body: Node)
  Look(body: Node, is_behind: Bool, must_match: Bool)
  At(Anchor)
  Reference(group: Int, ignores_case: Bool)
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
}

pub type Flags {
  Flags(
    ignores_case: Bool,
    multi_line: Bool,
    dot_matches_all: Bool,
    ignores_space: Bool,
    prefers_lazy: Bool,
  )
}

/// `groups` counts the whole match, which is group 0.
pub type Pattern {
  Pattern(root: Node, groups: Int)
}

/// `index` counts bytes of the pattern.
pub type Problem {
  Problem(message: String, index: Int)
}

pub fn can_be_empty(node: Node) -> Bool {
  case node {
    Literal(_) | OneOf(_) -> False
    Sequence(items) -> list.all(items, can_be_empty)
    Choice(options) -> list.any(options, can_be_empty)
    Repeat(body:, least:, ..) -> least == 0 || can_be_empty(body)
    Capture(body:, ..) | Atomic(body:) -> can_be_empty(body)
    Look(..) | At(_) | Reference(..) -> True
  }
}

/// True only if every match starts at the start of the text.
pub fn is_anchored(node: Node) -> Bool {
  case node {
    At(TextStart) -> True
    Sequence([Sequence([]), ..rest]) -> is_anchored(Sequence(rest))
    Sequence([body, ..]) | Capture(body:, ..) | Atomic(body:) ->
      is_anchored(body)
    Choice(options) -> list.all(options, is_anchored)
    _ -> False
  }
}

/// At least the characters that a match can start with.
pub fn first_characters(node: Node) -> Set {
  case node {
    Literal(codepoint) -> character_set.only(codepoint)
    OneOf(set) -> set
    Sequence(items) -> {
      let #(optional, rest) = list.split_while(items, can_be_empty)
      first_characters(Choice(list.append(optional, list.take(rest, 1))))
    }
    Choice(options) -> character_set.Union(list.map(options, first_characters))
    Repeat(body:, ..) | Capture(body:, ..) | Atomic(body:) ->
      first_characters(body)
    Look(..) | At(_) -> character_set.Union([])
    Reference(..) -> character_set.any
  }
}
