// The operators and library functions that programs use. None of these can fail, or make a number or a value huge:
// what could double a list, a string or a bit array in each round of a loop is cut short first.
import type { Dialect } from "./scope.ts";
import { parseTemplates, type Template } from "./templates.ts";
import { SIZED_INTEGERS } from "./types.ts";

const each = (words: string, lines: (word: string) => string): string => words.split(" ").map(lines).join("\n");

const GLEAM = `
  ${each("+ - + -", (operator) => `Int = { @[Int] ${operator} @[Int] }`)}
  ${each("/ %", (operator) => `Int = { let left = @[Int]; left ${operator} @[Int] }`)}
  ${each("2 3 8 -1 -4", (divisor) => `Int = { @[Int] / ${divisor} }\nInt = { @[Int] % ${divisor} }`)}
  Int = { @[Int] % 10007 * { @[Int] % 1009 } }
  Int = { -{ @[Int] } }
  ${each("min max bitwise_and bitwise_or bitwise_exclusive_or", (name) => `Int = int.${name}(@[Int], @[Int])`)}
  Int = int.absolute_value(@[Int])
  Int = int.bitwise_shift_right(@[Int], support.small(@[Int]))
  Int = int.bitwise_shift_left(@[Int] % 1000, support.small(@[Int]))
  Int = list.length(@[List(a)])
  Int = list.count(@[List(a)], @[fn(a) -> Bool])
  Int = int.sum(@[List(Int)])
  Int = string.length(@[String])
  Int = string.byte_size(@[String])
  Int = bit_array.bit_size(@[BitArray])
  Int = dict.size(@[Dict(k, a)])
  Int = set.size(@[Set(k)])
  ${each("round truncate", (name) => `Int = float.${name}(support.bounded(@[Float]))`)}
  ${each("+. -.", (operator) => `Float = { @[Float] ${operator} @[Float] }`)}
  Float = support.bounded(@[Float] *. @[Float])
  Float = { let left = @[Float]; left /. float.floor(@[Float]) }
  Float = int.to_float(@[Int] % 100_000)
  Float = float.ceiling(@[Float])
  ${each("< <= > >= == !=", (operator) => `Bool = { @[Int] ${operator} @[Int] }`)}
  ${each("<. >=.", (operator) => `Bool = { @[Float] ${operator} @[Float] }`)}
  ${each("== == == !=", (operator) => `Bool = { @[k] ${operator} @[k] }`)}
  ${each("&& || && ||", (operator) => `Bool = { @[Bool] ${operator} @[Bool] }`)}
  Bool = !{ @[Bool] }
  ${each("contains starts_with ends_with", (name) => `Bool = string.${name}(@[String], @[String])`)}
  ${each("any all", (name) => `Bool = list.${name}(@[List(a)], @[fn(a) -> Bool])`)}
  Bool = list.contains(@[List(k)], @[k])
  Bool = dict.has_key(@[Dict(k, a)], @[k])
  Bool = set.contains(@[Set(k)], @[k])
  Bool = { int.compare(@[Int], @[Int]) == @[Order] }
  Order = string.compare(@[String], @[String])
  ${each("<> <> <> <>", (operator) => `String = { @[String] ${operator} support.short(@[String]) }`)}
  String = { @[String] <> "-" <> support.short(@[String]) }
  String = int.to_string(@[Int])
  String = float.to_string(@[Float])
  String = string.slice(@[String], @[Int] % 5, support.small(@[Int]))
  ${each("drop_start drop_end", (name) => `String = string.${name}(@[String], support.small(@[Int]))`)}
  String = string.repeat(support.short(@[String]), support.small(@[Int]))
  ${each("reverse uppercase lowercase trim", (name) => `String = string.${name}(@[String])`)}
  String = support.short(string.join(list.take(@[List(String)], 4), @[String]))
  String = support.short(string.concat(@[List(String)]))
  String = string.replace(@[String], "a", "bc")
  String = string.pad_start(@[String], @[Int] % 7, "xy")
  String = support.short(bit_array.inspect(@[BitArray]))
  BitArray = bit_array.from_string(@[String])
  BitArray = bit_array.append(@[BitArray], support.short_bits(@[BitArray]))
  BitArray = support.short_bits(bit_array.concat(@[List(BitArray)]))
  BitArray = bit_array.pad_to_bytes(@[BitArray])
  BitArray = <<{ @[BitArray] }:bits, { @[Int] }>>
  BitArray = <<{ @[BitArray] }:bits, support.short_bits(@[BitArray]):bits>>
  BitArray = <<{ @[Int] }:size(3), { @[BitArray] }:bits, { @[Int] }:13>>
  BitArray = <<{ @[Int] }:16-little, { @[String] }:utf8>>
  BitArray = { let width = support.small(@[Int]); <<{ @[Int] }:size(width)-unit(5)>> }
  ${each("64 32 32-little", (size) => `BitArray = <<support.bounded(@[Float]):float-${size}>>`)}
  ${each("reverse reverse", (name) => `List(a) = list.${name}(@[List(a)])`)}
  ${each("take drop", (name) => `List(a) = list.${name}(@[List(a)], @[Int] % 4)`)}
  ${each("filter take_while drop_while", (name) => `List(a) = list.${name}(@[List(a)], @[fn(a) -> Bool])`)}
  List(a) = list.append(@[List(a)], support.few(@[List(a)]))
  List(a) = list.repeat(@[a], support.small(@[Int]))
  List(a) = support.few(list.flatten(@[List(List(a))]))
  List(a) = list.intersperse(support.few(@[List(a)]), @[a])
  List(a) = list.map(@[List(a)], @[fn(a) -> a])
  List(b) = list.map(@[List(a)], @[fn(a) -> b])
  List(b) = list.index_map(@[List(a)], @[fn(a, Int) -> b])
  List(b) = list.filter_map(@[List(a)], @[fn(a) -> Result(b, Nil)])
  List(b) = support.few(list.flat_map(list.take(@[List(a)], 3), @[fn(a) -> List(b)]))
  List(c) = list.map2(@[List(a)], @[List(b)], @[fn(a, b) -> c])
  List(a) = option.values(@[List(Option(a))])
  List(k) = list.unique(@[List(k)])
  List(Int) = list.sort(@[List(Int)], int.compare)
  List(String) = string.split(@[String], "a")
  List(String) = string.to_graphemes(@[String])
  List(#(a, b)) = list.zip(@[List(a)], @[List(b)])
  List(List(a)) = list.sized_chunk(@[List(a)], 2)
  #(List(a), List(a)) = list.partition(@[List(a)], @[fn(a) -> Bool])
  #(List(a), List(b)) = list.unzip(@[List(#(a, b))])
  Option(b) = option.map(@[Option(a)], @[fn(a) -> b])
  Option(a) = option.from_result(@[Result(a, Nil)])
  Result(b, c) = result.map(@[Result(a, c)], @[fn(a) -> b])
  Result(b, c) = result.try(@[Result(a, c)], @[fn(a) -> Result(b, c)])
  Result(a, b) = result.replace_error(@[Result(a, Nil)], @[b])
  Result(List(b), c) = list.try_map(@[List(a)], @[fn(a) -> Result(b, c)])
  ${each("first last", (name) => `Result(a, Nil) = list.${name}(@[List(a)])`)}
  Result(a, Nil) = list.find(@[List(a)], @[fn(a) -> Bool])
  Result(a, Nil) = dict.get(@[Dict(k, a)], @[k])
  Result(Int, Nil) = int.modulo(@[Int], @[Int])
  Result(String, Nil) = bit_array.to_string(@[BitArray])
  Result(BitArray, Nil) = bit_array.slice(bit_array.pad_to_bytes(@[BitArray]), @[Int] % 3, @[Int] % 3)
  ${each("insert insert", (name) => `Dict(k, a) = dict.${name}(@[Dict(k, a)], @[k], @[a])`)}
  Dict(k, a) = dict.delete(@[Dict(k, a)], @[k])
  Dict(k, a) = dict.merge(@[Dict(k, a)], @[Dict(k, a)])
  Dict(k, a) = dict.upsert(@[Dict(k, a)], @[k], @[fn(Option(a)) -> a])
  Dict(k, a) = dict.from_list(list.zip(@[List(k)], @[List(a)]))
  ${each("insert delete", (name) => `Set(k) = set.${name}(@[Set(k)], @[k])`)}
  ${each("union intersection difference", (name) => `Set(k) = set.${name}(@[Set(k)], @[Set(k)])`)}
  a = result.unwrap(@[Result(a, Nil)], @[a])
  a = option.lazy_unwrap(@[Option(a)], @[fn() -> a])
  a = support.hide(@[a])
  a = support.apply(@[b], @[fn(b) -> a])
  ${each("fold fold fold_right", (name) => `a =* list.${name}(list.take(@[List(b)], 3), @[a], @[fn(a, b) -> a])`)}
`;

const sizedInteger = (type: string): string => `
  ${each("+ - * / %", (operator) => `${type} = { @[${type}] ${operator} @[${type}] }`)}
  ${each("+ * / %", (operator) => `${type} = { @[${type}] ${operator} ${type.startsWith("I") ? "-1" : "8"} }`)}
  ${each("and or xor", (name) => `${type} = bits.${name}(@[${type}], @[${type}])`)}
  ${each("shift_left shift_right", (name) => `${type} = bits.${name}(@[${type}], int.bitwise_and(@[Int], 71))`)}
  ${type} = bits.not(@[${type}])
  ${each(`Int Float F32 ${SIZED_INTEGERS.join(" ")}`, (source) => `${type} = ${type}(@[${source}])`)}
  Bool = { @[${type}] < @[${type}] }
  Int = { Int(@[${type}]) % 100_003 }
  F32 = F32(@[${type}])
`;

// Also what the official compiler does otherwise: the order of a dict, and skipping what is divided by a literal zero.
const XO = `
  ${each("/ %", (operator) => `Int = { @[Int] ${operator} 0 }`)}
  ${SIZED_INTEGERS.map(sizedInteger).join("")}
  ${each("+. -. +. -.", (operator) => `F32 = { @[F32] ${operator} @[F32] }`)}
  F32 = { F32(support.bounded(@[Float])) *. 0.3 }
  F32 = { @[F32] /. F32(@[I8]) }
  Float = support.bounded(Float(@[F32]))
  Bool = { @[F32] <=. @[F32] }
  String = support.short(string.inspect(@[k]))
  List(k) = dict.keys(@[Dict(k, a)])
  List(a) = dict.values(@[Dict(k, a)])
  List(k) = set.to_list(@[Set(k)])
  Dict(k, b) = dict.map_values(@[Dict(k, a)], @[fn(k, a) -> b])
  Dict(k, a) = dict.filter(@[Dict(k, a)], @[fn(k, a) -> Bool])
  Array(k) = array.copy(@[Array(k)])
  Array(k) = array.from_list(@[List(k)])
  Array(k) = array.new(support.small(@[Int]), @[k])
  Array(k) = array.initialise(support.small(@[Int]), @[fn(Int) -> k])
  List(k) = array.to_list(@[Array(k)])
  Result(k, Nil) = array.pop(@[Array(k)])
  Int = array.length(@[Array(k)])
  Bool = { @[Array(k)] == @[Array(k)] }
  Nil = array.push(@[Array(k)], @[k])
  Nil =* list.each(list.take(@[List(a)], 3), @[fn(a) -> b])
  k = { let items = array.from_list([@[k], ..@[List(k)]]); items[array.length(items) / 2] }
  a = [@[a], @[a]][support.small(@[Int]) % 2]
  Bytes = bytes.copy(@[Bytes])
  Bytes = bytes.from_bit_array(bit_array.pad_to_bytes(@[BitArray]))
  BitArray = bytes.to_bit_array(@[Bytes])
  List(Int) = bytes.to_list(@[Bytes])
  Nil = bytes.push(@[Bytes], int.bitwise_and(@[Int], 255))
`;

// A product is cut down at once, so that a loop cannot square it again and again.
const GROWING = `
  Int = { @[Int] * @[Int] % 1_000_000_000_000_000_000_000_000_000_000_000_000_007 }
  Int = { @[Int] * @[Int] % 2_305_843_009_213_693_951 }
  Int = int.bitwise_and(@[Int] * 0x9E37_79B9_7F4A_7C15 + @[Int], 0xFFFF_FFFF_FFFF_FFFF)
  Int = { @[Int] * 4_611_686_018_427_387_904 / 3_000_000_000_000_000_000 }
  Int = int.bitwise_shift_left(@[Int] % 1000, int.bitwise_and(@[Int], 127))
  Int = int.bitwise_shift_right(@[Int], @[Int] % 70)
  Int = int.bitwise_not(@[Int])
  Int = float.truncate(support.bounded(@[Float]) *. 1.0e15)
  Result(Int, Nil) = int.parse(int.to_string(@[Int] % 100_000_000_000_000_000_000) <> "7")
  String = int.to_base16(@[Int])
  BitArray = <<{ @[Int] }:size(133)-little>>
`;

const WRAPPING = `
  ${each("* * / %", (operator) => `Int = { @[Int] ${operator} @[Int] }`)}
  ${each("I64 U64 U32 Float F32", (source) => `Int = Int(@[${source}])`)}
  ${each("shift_left shift_right", (name) => `Int = bits.${name}(@[Int], int.bitwise_and(@[Int], 71))`)}
  Float = Float(@[Int])
`;

/** By the name of the result's type, which is empty for those that can have any. */
function index(lines: string): Map<string, Template[]> {
  return Map.groupBy(parseTemplates(lines), ({ result }) => result.name.replace(/^[a-z]$/, ""));
}

export const LIBRARY: Record<Dialect, Map<string, Template[]>> = {
  gleam: index(GLEAM + GROWING),
  xo: index(GLEAM + GROWING + XO),
  wrapping: index(GLEAM + XO + WRAPPING),
};
