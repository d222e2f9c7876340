import gleam/dynamic.{type Dynamic}
import gleam/string_tree.{type StringTree}

pub type Json

pub type DecodeError {
  UnexpectedByte(String)
  UnexpectedSequence(String)
  UnexpectedEndOfInput
}

@external(erlang, "absent", "decode_to_dynamic")
pub fn decode_to_dynamic(bytes: BitArray) -> Result(Dynamic, DecodeError)

@external(erlang, "absent", "do_to_string")
pub fn do_to_string(value: Json) -> String

@external(erlang, "absent", "to_string_tree")
pub fn to_string_tree(value: Json) -> StringTree

@external(erlang, "absent", "do_null")
pub fn do_null() -> Json

@external(erlang, "absent", "do_bool")
pub fn do_bool(value: Bool) -> Json

@external(erlang, "absent", "do_int")
pub fn do_int(value: Int) -> Json

@external(erlang, "absent", "do_float")
pub fn do_float(value: Float) -> Json

@external(erlang, "absent", "do_string")
pub fn do_string(value: String) -> Json

@external(erlang, "absent", "do_preprocessed_array")
pub fn do_preprocessed_array(items: List(Json)) -> Json

@external(erlang, "absent", "do_object")
pub fn do_object(members: List(#(String, Json))) -> Json
