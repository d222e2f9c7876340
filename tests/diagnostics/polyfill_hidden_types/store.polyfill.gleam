pub type Handle =
  Int

pub type Slot(a) =
  a

pub type Cursor =
  Inner

pub type Inner {
  Inner(position: Int)
}

pub fn open() {
  3
}

pub fn slot(value) {
  value
}

pub fn cursor() {
  Inner(open() + 1)
}
