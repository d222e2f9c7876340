//// For a gleam_stdlib from before `gleam_regexp`.

import xo/internal/regexp as engine

pub type Regex =
  engine.Compiled

fn compile(pattern: String, options: Options) -> Result(Regex, CompileError) {
  case engine.compile(pattern, options.case_insensitive, options.multi_line) {
    Ok(regex) -> Ok(regex)
    Error(problem) -> Error(CompileError(problem.message, problem.index))
  }
}

fn check(regex: Regex, string: String) -> Bool {
  engine.check(regex, string)
}

fn split(regex: Regex, string: String) -> List(String) {
  engine.split(regex, string)
}

fn scan(regex: Regex, string: String) -> List(Match) {
  engine.scan(regex, string, Match)
}

fn replace(regex: Regex, string: String, substitute: String) -> String {
  engine.replace(regex, string, substitute)
}
