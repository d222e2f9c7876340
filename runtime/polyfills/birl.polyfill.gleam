//// Times and offsets are in microseconds.

import gleam/list
import gleam/option.{type Option}
import gleam/result
import gleam/string
import xo/internal/number/calendar
import xo/internal/os
import xo/internal/os/files
import xo/internal/os/variables
import xo/internal/text/search
import xo/internal/text/utf8

const microseconds_in_a_day = 86_400_000_000

const zone_regions = "Africa America Antarctica Arctic Asia Atlantic Australia Brazil Canada Chile Etc Europe Indian Mexico Pacific US"

fn ffi_now() -> Int {
  os.clock() / 1000
}

fn ffi_monotonic_now() -> Int {
  os.monotonic_clock() / 1000
}

/// In minutes.
fn ffi_local_offset() -> Int {
  os.utc_offset() / 60
}

fn local_timezone() -> Option(String) {
  option.from_result({
    use <- result.lazy_or(result.try(variables.get("TZ"), zone_in))
    case files.read("/etc/timezone"), files.read_link("/etc/localtime") {
      Ok(line), _ -> Ok(search.trim_end(utf8.repair(line)))
      _, Ok(path) -> zone_in(utf8.repair(path))
      _, _ -> Error(Nil)
    }
  })
}

/// The end of a path, from the name of a region on.
fn zone_in(path: String) -> Result(String, Nil) {
  let regions = search.split(zone_regions, " ")
  let parts = list.flat_map(search.split(path, ":"), search.split(_, "/"))
  case list.drop_while(parts, fn(part) { !list.contains(regions, part) }) {
    [] -> Error(Nil)
    parts -> Ok(string.join(parts, "/"))
  }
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
