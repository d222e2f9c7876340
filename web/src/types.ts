/** The sources of one program. */
export interface Program {
  /** The text or bytes of each file, by its relative path, such as `shapes/circle.gleam`. */
  files: Readonly<Record<string, string | Uint8Array>>;
  /** The path of the module to compile. Imports are looked for beside it. Or a project's directory, such as `.`. */
  entry: string;
  /** Further directories of `files` in which to look for imports, as `-I` gives. */
  searchPath?: readonly string[];
}

/** The options of the command line. */
export interface Options {
  /** `-O`. The default is 0. The others load Binaryen. */
  optLevel?: 0 | 1 | 2 | 3 | "z";
  /** `-m`, if the entry is a project's directory */
  module?: string;
  /** `-g` */
  debug?: boolean;
  /** `--emit` */
  emit?: "js" | "c" | "rust" | "ocaml";
  /** `--lib` */
  lib?: boolean;
  /** `--js` */
  js?: boolean;
  /** `--int-as-number` */
  intAsNumber?: boolean;
  /** `--also`, each as `NAME=FILE` */
  also?: readonly string[];
  /** `--html` */
  html?: boolean;
  /** `--component` */
  component?: boolean;
  /** `--wit` */
  wit?: string;
  /** `--world` */
  world?: string;
  /** `--gc` */
  gc?: boolean;
  /** `--split` */
  split?: boolean;
  /** `--no-tail-calls` */
  noTailCalls?: boolean;
  /** `--small-stack` */
  smallStack?: boolean;
  /** `--no-simplify` */
  noSimplify?: boolean;
  /** `--overflow` */
  overflow?: "grow" | "trap" | "wrap";
  /** `--check-leaks` */
  checkLeaks?: boolean;
  /** `--verify` */
  verify?: boolean;
}

export interface BuildOptions extends Options {
  /** `-o`, as a relative path. */
  output?: string;
}

export interface PrintOptions extends Options {
  /** Prints `typed` and `interface` as JSON. */
  json?: boolean;
}

export type Stage =
  | "tokens"
  | "ast"
  | "typed"
  | "interface"
  | "core"
  | "mono"
  | "closed"
  | "bytecode"
  | "mir"
  | "counted"
  | "lowered"
  | "wit"
  | "wat";

/** Lines and columns count from 1, and columns count code points. */
export interface Position {
  file: string;
  line: number;
  column: number;
}

/** Its end is exclusive. */
export interface Range extends Position {
  endLine: number;
  endColumn: number;
}

export interface Diagnostic {
  /** A name for the kind of fault, such as `import-cycle`. */
  code: string;
  severity: "error" | "warning";
  message: string;
  /** Null if the fault has no place in any source. */
  range: Range | null;
  /** The words to show at the range, or "". */
  label: string;
  related: { range: Range | null; label: string }[];
  notes: string[];
  /** The likely fix, or "". */
  hint: string;
  /** All of it, as the command prints it. */
  rendered: string;
}

export interface Checked {
  /** Whether there was no error. */
  ok: boolean;
  diagnostics: Diagnostic[];
  /** As `--timings` gives. The last phase is `total`. */
  timings: { phase: string; milliseconds: number }[];
}

export interface Built extends Checked {
  /** What the command would have written, by relative path. */
  files: Record<string, Uint8Array<ArrayBuffer>>;
}

export interface Printed extends Checked {
  text: string;
}

export interface Hover {
  range: Range;
  /** A declaration in Gleam syntax, or the type of an expression that has no name. */
  signature: string;
  /** Markdown, or "". */
  documentation: string;
}

export interface Definition {
  range: Range;
  /** The text of the file, if it is part of the standard library. */
  librarySource?: string;
}

export interface Completion {
  name: string;
  kind: "variable" | "function" | "constant" | "constructor" | "field" | "label" | "type" | "module" | "keyword";
  signature: string;
  documentation: string;
}

export interface Completions {
  /** The column at which the text that an item replaces begins. */
  column: number;
  /** All that could stand there, the nearest scope first. They are not matched against what is typed. */
  items: Completion[];
}

/** A fault in the program or the options is a diagnostic. A call is rejected only for a bad path or a bug in xo. */
export interface Compiler {
  check(program: Program, options?: Options): Promise<Checked>;
  build(program: Program, options?: BuildOptions): Promise<Built>;
  /** The program at one stage of its compilation. `wat` loads wabt. */
  print(program: Program, stage: Stage, options?: PrintOptions): Promise<Printed>;
  /** The `text` is the file as `xo-wasm format` would write it, or "" after a syntax error. */
  format(file: string, text: string): Promise<Printed>;
  hover(program: Program, position: Position): Promise<Hover | null>;
  definition(program: Program, position: Position): Promise<Definition | null>;
  completions(program: Program, position: Position): Promise<Completions>;
}

/** Takes what a program prints to standard output (1) or standard error (2). */
export type Print = (stream: 1 | 2, text: string) => void;

/** Its parts are to be shown in this order, after what the entry has printed. */
export interface Answer {
  diagnostics: Diagnostic[];
  /** A failure at run time with its stack trace, or "". */
  failure: string;
  /** Each value with its type, a line for each. */
  text: string;
  /** Not null if the entry ends the session. */
  exitStatus: number | null;
}

export interface Words {
  /** How many characters of each word have been typed. */
  typed: number;
  words: string[];
}

/** A session of `xo repl`. A call holds its thread until the entry has run. */
export interface Repl {
  /** Runs source, or a command such as `:type`. It can import or load the `files`. */
  enter: (text: string, files?: Program["files"]) => Answer;
  /** False while a bracket or a string is open, or an operator waits for its operand. */
  isComplete: (text: string) => boolean;
  /** The names that could finish a text. */
  complete: (before: string) => Words;
}
