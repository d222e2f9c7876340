import gleam/dict.{type Dict}
import xo/internal/os/variables

fn get_all_env() -> Dict(String, String) {
  variables.all()
}

fn get_env(name: String) -> Result(String, Nil) {
  variables.get(name)
}

fn set_env(name: String, value: String) -> Nil {
  variables.set(name, value)
}

fn unset_env(name: String) -> Nil {
  variables.unset(name)
}
