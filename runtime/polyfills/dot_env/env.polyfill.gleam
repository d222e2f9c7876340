import gleam/result
import xo/internal/os/variables

fn get_string(key: String) -> Result(String, String) {
  result.replace_error(variables.get(key), "key " <> key <> " is not set")
}

fn get(key: String) -> Result(String, String) {
  get_string(key)
}

fn set(key: String, value: String) -> Result(Nil, String) {
  case variables.is_valid(key, value) {
    True -> Ok(variables.set(key, value))
    False -> Error("cannot set the environment variable " <> key)
  }
}
