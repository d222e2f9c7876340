import gleam/option.{type Option}

pub type Regexp

pub type Options {
  Options(case_insensitive: Bool, multi_line: Bool)
}

pub type Match {
  Match(text: String, groups: List(Option(String)))
}

pub type CompileError {
  CompileError(message: String, index: Int)
}

@external(erlang, "gleam_regexp_ffi", "do_compile")
pub fn do_compile(source: String, how: Options) -> Result(Regexp, CompileError)

@external(erlang, "gleam_regexp_ffi", "do_check")
pub fn do_check(regexp: Regexp, text: String) -> Bool

@external(erlang, "gleam_regexp_ffi", "do_split")
pub fn do_split(regexp: Regexp, text: String) -> List(String)

@external(erlang, "gleam_regexp_ffi", "do_scan")
pub fn do_scan(regexp: Regexp, text: String) -> List(Match)

@external(erlang, "gleam_regexp_ffi", "replace")
pub fn replace(regexp: Regexp, text: String, template: String) -> String

@external(erlang, "gleam_regexp_ffi", "match_map")
pub fn match_map(regexp: Regexp, text: String, by: fn(Match) -> String) -> String
