// error[unknown-label] at line 9: the record has no such field
pub type User {
  User(name: String, age: Int)
}

pub fn birthday(user: User) {
  User(
    ..user,
    years: 1,
  )
}
