import gleam/dict.{type Dict}
import xo/internal/os/variables

fn all() -> Dict(String, String) {
  variables.all()
}

fn get(name: String) -> Result(String, Nil) {
  variables.get(name)
}

fn set(name: String, value: String) -> Nil {
  variables.set(name, value)
}

fn unset(name: String) -> Nil {
  variables.unset(name)
}
