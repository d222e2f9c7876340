import xo/internal/os

fn local_time_offset_seconds() -> Int {
  os.utc_offset()
}
