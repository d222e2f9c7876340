// Loops that walk a borrowed tree, and go on with trees that only they refer to.
import gleam/int
import gleam/io

type Tree {
  Leaf(String)
  Left(Tree, String)
  Jump(Int)
  Both(Tree, Tree)
}

type Holder {
  Holder(tree: Tree, name: String)
}

fn grow(n: Int) -> Holder {
  let name = "n" <> int.to_string(n)
  case n {
    0 -> Holder(Leaf(name), name)
    _ if n % 3 == 0 -> Holder(Both(Leaf(name), Jump(n - 1)), name)
    _ -> Holder(Left(Left(Jump(n - 1), name), name), name)
  }
}

fn walk(tree: Tree, seen: String, finish: fn(String) -> String) -> String {
  case tree {
    Leaf(name) -> finish(seen <> name)
    Left(inner, name) -> walk(inner, seen <> name <> " ", finish)
    Jump(n) -> walk(grow(n).tree, seen, finish)
    Both(first, second) -> walk(second, walk(first, seen, finish), finish)
  }
}

fn last_leaf(tree: Tree) -> String {
  case tree {
    Leaf(name) -> name
    Left(inner, _) | Both(_, inner) -> last_leaf(inner)
    Jump(n) -> last_leaf(grow(n).tree)
  }
}

pub fn main() {
  let holder = grow(4)
  io.println(walk(holder.tree, "", fn(text) { text <> "; " }))
  io.println(walk(holder.tree, holder.name, fn(text) { "(" <> text <> ")" }))
  io.println(last_leaf(holder.tree) <> last_leaf(grow(100_000).tree))
}
