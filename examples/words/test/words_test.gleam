import words/options.{Options}
import words/tally

pub fn words_are_counted_whatever_their_case_test() {
  let counted = tally.add(tally.new(), "Été, ÉTÉ: a dry été. A day")
  assert tally.ranking(counted, 1)
    == [#("été", 3), #("a", 2), #("day", 1), #("dry", 1)]
  assert tally.ranking(counted, 4) == []
}

pub fn options_may_come_between_paths_test() {
  assert options.parse(["a", "--top", "3", "b"])
    == Ok(Options(top: 3, shortest: 1, paths: ["a", "b"]))
}

pub fn a_count_must_be_a_number_test() {
  assert options.parse(["--top"]) == Error("--top needs a number above zero")
}
