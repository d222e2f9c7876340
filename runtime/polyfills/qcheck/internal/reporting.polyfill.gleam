import gleam/dynamic.{type Dynamic}
import gleam/result
import xo/internal/erlang/file

fn read_file(path: String) -> Result(BitArray, Dynamic) {
  result.map_error(file.read_file(path), dynamic.from_reflected)
}
