// error[private-type-leak] at line 6: the inferred type of a public constant is private
type Key {
  Key
}

pub const keys = [Key]
