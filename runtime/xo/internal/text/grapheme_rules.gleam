//// The rules of Unicode's annex 29 for where one grapheme cluster ends and the
//// next begins, as a machine that reads one code point at a time.
////
//// It follows Erlang in two corners. Spacing marks and the non-joiner
//// count as any other mark, so they do not end an emoji or an Indic conjunct.
//// And after an emoji and a joiner, only another emoji stays in the cluster.

import xo/internal/primitive.{and, shift_right}
import xo/internal/text/table
import xo/internal/text/unicode_tables.{class_changes, class_pages}

type Class {
  Other
  CarriageReturn
  LineFeed
  Control
  /// Marks and modifiers, which attach to what comes before.
  Extend
  /// A mark that joins two Indic consonants.
  Linker
  Joiner
  /// Attaches to what comes after.
  Prepend
  /// Half of a flag.
  Regional
  Pictograph
  Consonant
  /// The three parts of a Hangul syllable, and whole ones without and with the
  /// third part.
  Leading
  Vowel
  Trailing
  OpenSyllable
  ClosedSyllable
}

/// What the code points so far mean for the next one.
pub opaque type State {
  /// Nothing joins what came before.
  Closed
  Plain
  AfterCarriageReturn
  AfterPrepend
  AfterLeading
  AfterVowel
  AfterTrailing
  HalfFlag
  Emoji
  JoinedEmoji
  Conjunct
  LinkedConjunct
}

/// The state before any text.
pub fn start() -> State {
  Closed
}

/// Whether a code point belongs to the cluster so far, and the state after it.
pub fn step(state: State, codepoint: Int) -> #(Bool, State) {
  let class = class_of(codepoint)
  #(joins(state, class), next_state(state, class))
}

fn joins(state: State, class: Class) -> Bool {
  case state, class {
    AfterCarriageReturn, LineFeed | JoinedEmoji, Pictograph -> True
    AfterCarriageReturn, _ | JoinedEmoji, _ | Closed, _ -> False
    _, CarriageReturn | _, LineFeed | _, Control -> False
    _, Extend | _, Linker | _, Joiner -> True
    AfterPrepend, _ -> True
    AfterLeading, Leading | AfterLeading, Vowel -> True
    AfterLeading, OpenSyllable | AfterLeading, ClosedSyllable -> True
    AfterVowel, Vowel | AfterVowel, Trailing | AfterTrailing, Trailing -> True
    HalfFlag, Regional -> True
    LinkedConjunct, Consonant -> True
    _, _ -> False
  }
}

fn next_state(state: State, class: Class) -> State {
  case class, state {
    CarriageReturn, _ -> AfterCarriageReturn
    LineFeed, _ | Control, _ -> Closed
    Prepend, _ -> AfterPrepend
    Leading, _ -> AfterLeading
    Vowel, _ | OpenSyllable, _ -> AfterVowel
    Trailing, _ | ClosedSyllable, _ -> AfterTrailing
    Regional, HalfFlag -> Plain
    Regional, _ -> HalfFlag
    Pictograph, _ | Extend, Emoji | Linker, Emoji -> Emoji
    Joiner, Emoji -> JoinedEmoji
    Consonant, _ | Extend, Conjunct | Joiner, Conjunct -> Conjunct
    Linker, Conjunct | Linker, LinkedConjunct -> LinkedConjunct
    Extend, LinkedConjunct | Joiner, LinkedConjunct -> LinkedConjunct
    _, _ -> Plain
  }
}

fn class_of(codepoint: Int) -> Class {
  case class_code(codepoint) {
    0 -> Other
    1 if codepoint == 0x0D -> CarriageReturn
    1 if codepoint == 0x0A -> LineFeed
    1 -> Control
    2 -> Extend
    3 -> Linker
    4 -> Joiner
    5 -> Prepend
    6 -> Regional
    7 -> Pictograph
    8 -> Consonant
    9 -> Leading
    10 -> Vowel
    11 -> Trailing
    // Each open syllable is followed by its 27 closed forms.
    _ if { codepoint - 0xAC00 } % 28 == 0 -> OpenSyllable
    _ -> ClosedSyllable
  }
}

/// A row of `class_pages` is `page * 4096 + end`, for each page of 256 code
/// points in which the class changes. The page's rows of `class_changes` come
/// before the index `end`, and each is `offset * 16 + code`.
fn class_code(codepoint: Int) -> Int {
  let index = table.find_row(class_pages, 1, primitive.or(codepoint * 16, 4095))
  let row = table.number(class_pages, index)
  let offset = codepoint - shift_right(row, 12) * 256
  last_change(and(row, 4095) - 1, offset)
}

fn last_change(index: Int, offset: Int) -> Int {
  let change = table.narrow_number(class_changes, index)
  case shift_right(change, 4) <= offset {
    True -> and(change, 15)
    False -> last_change(index - 1, offset)
  }
}
