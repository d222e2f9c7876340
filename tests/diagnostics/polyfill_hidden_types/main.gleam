import store

pub fn wrong_type() -> String {
  store.open()
}

pub fn as_its_representation() {
  store.open() + 1
}

pub fn wrong_argument() -> store.Slot(String) {
  store.slot(1)
}

pub fn field() {
  store.cursor().position
}

pub fn no_clauses() {
  case store.cursor() {
  }
}
