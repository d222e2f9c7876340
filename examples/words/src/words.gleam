//// Lists the most frequent words in files, directories or standard input.

import gleam/int
import gleam/io
import gleam/list
import gleam/string
import words/options.{type Options}
import words/tally.{type Tally}
import xo/file
import xo/process

const usage = "usage: words [--top COUNT] [--shortest LENGTH] [PATH...]"

/// A file that cannot be read does not stop the others.
type Progress {
  Progress(tally: Tally, has_failed: Bool)
}

pub fn main() -> Nil {
  case options.parse(process.arguments()) {
    Ok(options) -> run(options)
    Error(problem) -> {
      io.println_error("words: " <> problem <> "\n" <> usage)
      process.exit(2)
    }
  }
}

fn run(options: Options) -> Nil {
  let start = Progress(tally.new(), has_failed: False)
  let end = case options.paths {
    [] -> count_input(start)
    paths -> list.fold(paths, start, count_path)
  }
  end.tally
  |> tally.ranking(options.shortest)
  |> list.take(options.top)
  |> list.each(print_row)
  case end.has_failed {
    True -> process.exit(1)
    False -> Nil
  }
}

fn count_input(progress: Progress) -> Progress {
  case process.read_line() {
    Ok(line) -> count_input(count(progress, line))
    Error(process.EndOfInput) -> progress
    Error(process.NotUtf8(_)) -> fail(progress, "the input", file.NotUtf8)
    Error(process.Unreadable(name)) ->
      fail(progress, "the input", file.Other(name))
  }
}

fn count_path(progress: Progress, path: String) -> Progress {
  case file.read(path) {
    Ok(text) -> count(progress, text)
    Error(file.IsDirectory) -> count_directory(progress, path)
    Error(error) -> fail(progress, path, error)
  }
}

fn count_directory(progress: Progress, path: String) -> Progress {
  case file.list_directory(path) {
    Ok(names) ->
      names
      |> list.filter(fn(name) { !string.starts_with(name, ".") })
      |> list.map(fn(name) { path <> "/" <> name })
      |> list.fold(progress, count_path)
    Error(error) -> fail(progress, path, error)
  }
}

fn count(progress: Progress, text: String) -> Progress {
  Progress(..progress, tally: tally.add(progress.tally, text))
}

fn fail(progress: Progress, source: String, error: file.Error) -> Progress {
  io.println_error(
    "words: cannot read " <> source <> ": " <> file.describe(error),
  )
  Progress(..progress, has_failed: True)
}

fn print_row(row: #(String, Int)) -> Nil {
  let #(word, count) = row
  io.println(string.pad_start(int.to_string(count), 7, " ") <> " " <> word)
}
