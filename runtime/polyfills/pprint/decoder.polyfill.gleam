//// As on Erlang, a record's fields have no labels.

import gleam/dynamic.{type Dynamic}
import gleam/list
import xo/internal/dynamic/reflect

fn decode_custom_type(value: Dynamic) -> Result(Type, Nil) {
  case dynamic.shape(value) {
    reflect.RecordView(name, fields) -> {
      let fields = list.map(fields, dynamic.from_reflected)
      Ok(TCustom(name, list.map(fields, Positional)))
    }
    _ -> Error(Nil)
  }
}

fn decode_tuple(value: Dynamic) -> Result(List(Dynamic), Nil) {
  case dynamic.shape(value) {
    reflect.TupleView(fields) -> Ok(list.map(fields, dynamic.from_reflected))
    _ -> Error(Nil)
  }
}

fn decode_nil(value: Dynamic) -> Result(Nil, Nil) {
  case dynamic.shape(value) {
    reflect.NilView -> Ok(Nil)
    _ -> Error(Nil)
  }
}
