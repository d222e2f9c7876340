import xo/process

pub fn exit(status: Int) -> Nil {
  process.exit(status)
}
