import gleeunit
import project_name
import xo/http

pub fn main() -> Nil {
  gleeunit.main()
}

fn get(path: String) -> http.Response(BitArray) {
  http.request(http.Get, "http://localhost" <> path)
  |> http.set_body(<<>>)
  |> project_name.handle
}

pub fn greeting_test() {
  assert get("/hello/Ada").body == <<"Hello, Ada!\n">>
}

pub fn unknown_path_test() {
  assert get("/nowhere").status == 404
}
