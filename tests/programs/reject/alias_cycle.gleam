// error[recursive-alias] at line 2: two aliases are defined by each other
pub type Tree =
  List(Forest)

pub type Forest =
  List(Tree)
