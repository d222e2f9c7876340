// error[inexhaustive-case] at line 3: lists of one element are not handled
pub fn main(items: List(Int)) {
  case items {
    [] -> 0
    [_, _, ..] -> 2
  }
}
