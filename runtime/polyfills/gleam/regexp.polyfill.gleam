import xo/internal/regexp as engine

pub type Regexp =
  engine.Compiled

fn do_compile(
  pattern: String,
  with with: Options,
) -> Result(Regexp, CompileError) {
  case engine.compile(pattern, with.case_insensitive, with.multi_line) {
    Ok(regexp) -> Ok(regexp)
    Error(problem) -> Error(CompileError(problem.message, problem.index))
  }
}

fn do_check(regexp: Regexp, string: String) -> Bool {
  engine.check(regexp, string)
}

fn do_split(regexp: Regexp, string: String) -> List(String) {
  engine.split(regexp, string)
}

fn do_scan(regexp: Regexp, string: String) -> List(Match) {
  engine.scan(regexp, string, Match)
}

fn replace(
  each pattern: Regexp,
  in string: String,
  with substitute: String,
) -> String {
  engine.replace(pattern, string, substitute)
}

fn match_map(
  each pattern: Regexp,
  in string: String,
  with substitute: fn(Match) -> String,
) -> String {
  use content, groups <- engine.map(pattern, string)
  substitute(Match(content, groups))
}
