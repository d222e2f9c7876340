import gleam/dynamic.{type Dynamic}
import gleam/string_tree.{type StringTree}
import xo/internal/bits
import xo/internal/json/iodata as _
import xo/internal/json/parser
import xo/internal/json/printer
import xo/internal/json/scan
import xo/internal/number/int_text

pub type Json =
  printer.Value

fn decode_string(source: String) -> Result(Dynamic, DecodeError) {
  case parser.parse(source) {
    Ok(value) -> Ok(dynamic.from_reflected(value))
    Error(scan.EndOfInput) -> Error(UnexpectedEndOfInput)
    Error(scan.Sequence(text, _)) -> Error(UnexpectedSequence(text))
    Error(scan.Byte(byte, _)) ->
      Error(UnexpectedByte("0x" <> int_text.in_base(byte, 16)))
  }
}

fn decode_to_dynamic(source: BitArray) -> Result(Dynamic, DecodeError) {
  case bits.has_whole_bytes(source) {
    True -> decode_string(bits.to_bytes(source))
    False -> Error(UnexpectedEndOfInput)
  }
}

fn do_to_string(json: Json) -> String {
  printer.to_string(json)
}

fn to_string_tree(json: Json) -> StringTree {
  string_tree.from_string(printer.to_string(json))
}

fn to_string_builder(json: Json) -> StringTree {
  to_string_tree(json)
}

fn do_null() -> Json {
  printer.Null
}

fn do_bool(value: Bool) -> Json {
  printer.Boolean(value)
}

fn do_int(value: Int) -> Json {
  printer.Integer(value)
}

fn do_float(value: Float) -> Json {
  printer.Number(value)
}

fn do_string(value: String) -> Json {
  printer.Text(value)
}

fn do_preprocessed_array(items: List(Json)) -> Json {
  printer.Array(items)
}

fn do_object(members: List(#(String, Json))) -> Json {
  printer.Object(members)
}
