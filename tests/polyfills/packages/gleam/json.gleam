import gleam/dynamic.{type Dynamic}
import gleam/string_tree.{type StringTree}

pub type Json

pub type DecodeError {
  UnexpectedByte(String)
  UnexpectedSequence(String)
  UnexpectedEndOfInput
}

@external(erlang, "gleam_json_ffi", "decode_to_dynamic")
pub fn decode_to_dynamic(bytes: BitArray) -> Result(Dynamic, DecodeError)

@external(erlang, "gleam_json_ffi", "do_to_string")
pub fn do_to_string(value: Json) -> String

@external(erlang, "gleam_json_ffi", "to_string_tree")
pub fn to_string_tree(value: Json) -> StringTree

@external(erlang, "gleam_json_ffi", "do_null")
pub fn do_null() -> Json

@external(erlang, "gleam_json_ffi", "do_bool")
pub fn do_bool(value: Bool) -> Json

@external(erlang, "gleam_json_ffi", "do_int")
pub fn do_int(value: Int) -> Json

@external(erlang, "gleam_json_ffi", "do_float")
pub fn do_float(value: Float) -> Json

@external(erlang, "gleam_json_ffi", "do_string")
pub fn do_string(value: String) -> Json

@external(erlang, "gleam_json_ffi", "do_preprocessed_array")
pub fn do_preprocessed_array(items: List(Json)) -> Json

@external(erlang, "gleam_json_ffi", "do_object")
pub fn do_object(members: List(#(String, Json))) -> Json
