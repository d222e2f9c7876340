// One name is a whole subject in one alternative, and a field in another.
import gleam/io
import gleam/list
import gleam/string

type Term {
  Zero
  Name(String)
  Minus(Term)
}

fn pick(left: Term, right: Term) -> #(Term, Term) {
  case left, right {
    Zero, other | other, Zero -> #(other, Zero)
    Minus(x), y | x, Minus(y) -> #(x, y)
    _, _ -> pick(Minus(right), left)
  }
}

fn longer(one: String, other: String) -> String {
  case one, other {
    _, _ if one == other -> "same"
    "", text | text, "" -> text
    one, other -> one <> other
  }
}

pub fn main() {
  io.println(longer("", "a") <> longer("b", "") <> longer("c", "d"))
  let terms = [Zero, Name("a"), Minus(Name("b"))]
  use left <- list.each(terms)
  use right <- list.each(terms)
  io.println(string.inspect(pick(left, right)))
}
