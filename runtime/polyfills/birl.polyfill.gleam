//// Times and offsets are in microseconds.

import gleam/option.{type Option}
import xo/internal/calendar
import xo/internal/erlang/erlang
import xo/internal/os
import xo/internal/variables

const microseconds_in_a_day = 86_400_000_000

fn ffi_now() -> Int {
  os.clock() / 1000
}

fn ffi_monotonic_now() -> Int {
  erlang.monotonic_time() / 1000
}

/// In minutes.
fn ffi_local_offset() -> Int {
  os.utc_offset() / 60
}

fn local_timezone() -> Option(String) {
  option.from_result(variables.get("TZ"))
}

fn ffi_weekday(time: Int, offset: Int) -> Int {
  calendar.weekday(calendar.floor_divide(time + offset, microseconds_in_a_day))
}

fn ffi_to_parts(
  time: Int,
  offset: Int,
) -> #(#(Int, Int, Int), #(Int, Int, Int, Int)) {
  let days = calendar.floor_divide(time + offset, microseconds_in_a_day)
  let milliseconds = { time + offset - days * microseconds_in_a_day } / 1000
  let seconds = milliseconds / 1000
  let clock = #(seconds / 3600, seconds / 60 % 60, seconds % 60, milliseconds % 1000)
  #(calendar.to_date(days), clock)
}

fn ffi_from_parts(
  parts: #(#(Int, Int, Int), #(Int, Int, Int, Int)),
  offset: Int,
) -> Int {
  let #(date, #(hours, minutes, seconds, milliseconds)) = parts
  let seconds = { hours * 60 + minutes } * 60 + seconds
  let midnight = calendar.to_days(date) * microseconds_in_a_day
  midnight + { seconds * 1000 + milliseconds } * 1000 - offset
}
