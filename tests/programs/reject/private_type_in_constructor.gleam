// error[private-type-leak] at line 8: a public constructor holds a private type
type Key {
  Key
}

pub type Lock {
  Open
  Locked(key: Key)
}
