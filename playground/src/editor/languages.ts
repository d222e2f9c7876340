// Highlighting for Gleam, for .xo and for the compiler's listings. Tokens are enough: the compiler knows the rest.
import { type Language, StreamLanguage, type StringStream } from "@codemirror/language";

const words = (list: string) => new Set(list.split(" "));
const GLEAM_WORDS = words("as assert case const echo else fn if import let opaque panic pub todo type use");
/** The words of .xo are names too, so each has what must follow it, if anything. */
const XO_WORDS =
  /^(?:(?:break|continue|for|in|mut|return|while)\b|(?:handle|loop)(?=\s*\{)|(?:effect|impl|trait|where|with)(?=\s+(?:\w+\.)?[A-Z]))/;

interface State {
  inString: boolean;
  /** For each open bracket, the indentation of its line. */
  open: number[];
}

function readString(stream: StringStream, state: State): string {
  stream.match(/^(?:[^"\\]|\\.?)*/);
  state.inString = !stream.eat('"');
  return "string";
}

function readToken(isXo: boolean, stream: StringStream, state: State): string | null {
  if (state.inString || stream.eat('"')) return readString(stream, state);
  if (stream.eatSpace()) return null;
  if (stream.match(/^\/\/.*/)) return "comment";
  if (isXo && stream.sol() && stream.match(/^#!.*/)) return "comment";
  if (stream.match(/^0[xob][\da-f_]+|^\d[\d_]*(\.(?!\.)[\d_]*(e-?\d+)?)?/i)) return "number";
  if (stream.match(/^@\w+/)) return "meta";
  if (stream.match(/^[A-Z]\w*/)) return "typeName";
  if (stream.match(/^\w+(?=:)/)) return "propertyName";
  const isField = /(?<!\.)\.$/.test(stream.string.slice(Math.max(stream.pos - 2, 0), stream.pos));
  if (isXo && !isField && stream.match(XO_WORDS)) return "keyword";
  if (stream.match(/^\w+/)) {
    if (GLEAM_WORDS.has(stream.current())) return "keyword";
    return stream.peek() === "(" ? "variableName.function" : "variableName";
  }
  if (stream.match(/^[-+*/%<>=!|&?]+\.?|^\.\./)) return "operator";
  const character = stream.next()!;
  if ("([{".includes(character)) state.open = [...state.open, stream.indentation()];
  if (")]}".includes(character)) state.open = state.open.slice(0, -1);
  return "punctuation";
}

function sourceLanguage(name: "gleam" | "xo"): Language {
  return StreamLanguage.define<State>({
    name,
    startState: () => ({ inString: false, open: [] }),
    token: (stream, state) => readToken(name === "xo", stream, state),
    indent({ inString, open }, text, { unit }) {
      if (inString) return null;
      return open.length === 0 ? 0 : open.at(-1)! + (/^[)\]}]/.test(text) ? 0 : unit);
    },
    languageData: {
      commentTokens: { line: "//" },
      closeBrackets: { brackets: ["(", "[", "{", '"'] },
      indentOnInput: /^\s*[)\]}]$/,
    },
  });
}

export const gleam = sourceLanguage("gleam");
export const xo = sourceLanguage("xo");

const LISTING_WORDS = words(
  "at block borrowed br br_if br_table branch call case const data else end export fn func function global if import join jump " +
    "let local loop match memory module param pub result return return_call switch table tail type unreachable",
);

export const listing = StreamLanguage.define({
  name: "listing",
  token(stream) {
    if (stream.eatSpace()) return null;
    if (stream.match(/^(;;|\/\/).*|^\(;.*?;\)/)) return "comment";
    if (stream.match(/^"(?:[^"\\]|\\.)*"?/)) return "string";
    if (stream.match(/^-?\d[\w.]*/)) return "number";
    if (stream.match(/^[$@][^\s(),]+/)) return "variableName.function";
    if (stream.match(/^[A-Z]\w*|^[if](32|64)(?![.\w])/)) return "typeName";
    if (stream.match(/^%\d+/)) return "propertyName";
    if (stream.match(/^[\w./]+/)) return LISTING_WORDS.has(stream.current()) ? "keyword" : "variableName";
    stream.next();
    return "punctuation";
  },
});
