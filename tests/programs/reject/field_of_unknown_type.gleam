// error[type-not-known] at line 11: the lambda comes before its argument's type is known
pub type User {
  User(name: String)
}

fn apply(f, value) {
  f(value)
}

pub fn main() {
  apply(fn(user) { user.name }, User("Ada"))
}
