import gleam/dynamic.{type Dynamic}
import gleam/result
import xo/file

fn read_file_text(path: String) -> Result(String, Dynamic) {
  use error <- result.map_error(file.read(path))
  dynamic.string(file.describe(error))
}
