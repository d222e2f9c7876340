#include <catch2/catch_test_macros.hpp>

#include "parsing.hpp"

using namespace xo;
using namespace xo::testing;

namespace {

// The outline of a function's statements on one line, with each node's parts in square brackets.
std::string tree(std::string_view body, syntax::ParseOptions options = as_gleam) {
  Parsed parsed(in_function(body), options);
  CHECK(parsed.findings().empty());
  std::string outline = parsed.outline();
  constexpr std::string_view head = "fn f()\n  block\n";
  constexpr size_t outermost = 4;
  std::string out;
  size_t open = outermost;
  for (std::string_view rest = std::string_view(outline).substr(head.size()); !rest.empty();) {
    size_t indentation = rest.find_first_not_of(' ');
    size_t end = rest.find('\n');
    if (indentation > open) {
      out += '[';
    } else if (!out.empty()) {
      append(out, repeat("]", (open - indentation) / 2), "; ");
    }
    out += rest.substr(indentation, end - indentation);
    open = indentation;
    rest.remove_prefix(end + 1);
  }
  return out + repeat("]", (open - outermost) / 2);
}

// A text that is its own outline.
void check_round_trip(const std::string& text, syntax::ParseOptions options = as_gleam) {
  Parsed parsed(text, options);
  CHECK(parsed.findings().empty());
  CHECK(parsed.outline() == text);
}

}  // namespace

TEST_CASE("operators of one precedence form one run", "[parser]") {
  CHECK(tree("a - b + c") == "operators[a; - b; + c]");
  CHECK(tree("a + b * c - d") == "operators[a; + operators[b; * c]; - d]");
  CHECK(tree("a || b && c == d < e <> f") ==
        "operators[a; || operators[b; && operators[c; == operators[d; < operators[e; <> f]]]]]");
  CHECK(tree("a * b + c == d") == "operators[operators[operators[a; * b]; + c]; == d]");
  CHECK(tree("a <> b + 1 |> f |> g") == "operators[a; <> pipeline[operators[b; + 1]; |> f; |> g]]");
  CHECK(tree("-a.b * !c(d)") == "operators[negate[field b[a]]; * not[call[c; d]]]");
  CHECK(tree("a -1") == "a; -1");
}

TEST_CASE("calls have labels, shorthands, holes and trailing commas", "[parser]") {
  CHECK(tree("m.f(1, a: 2, b:,)(3).0.1") == "element 1[element 0[call[call[field f[m]; 1; a: 2; b: b]; 3]]]");
  CHECK(tree("f(1, to: _)") == "capture[call[f; 1; to: _]]");
  CHECK(tree("R(..r, a: 1, b:)") == "update[R; .. r; a: 1; b: b]");
  CHECK(tree("R(..r)") == "update[R; .. r]");
}

TEST_CASE("collections", "[parser]") {
  CHECK(tree("#() #(1.5, \"a\",)") == "tuple; tuple[1.5; \"a\"]");
  CHECK(tree("[] [1, 2, ..rest,]") == "list; list[1; 2; .. rest]");
  CHECK(tree("<<>> <<-1:8, x:size(n * 2)-unit(4)-little>>") ==
        "bits; bits[-1; :size[8]; x; :size[operators[n; * 2]]; :unit[4]; :little]");
}

TEST_CASE("a message takes no operators, and an echoed value takes all", "[parser]") {
  CHECK(tree("panic as a <> b") == "operators[panic[as a]; <> b]");
  CHECK(tree("todo as f(a) todo") == "todo[as call[f; a]]; todo");
  CHECK(tree("echo a + 1 as b") == "echo[operators[a; + 1]; as b]");
  CHECK(tree("a |> echo as b |> f |> echo c") == "pipeline[a; |> echo[as b]; |> f; |> echo]; c");
  CHECK(tree("assert a == b as c") == "assert[operators[a; == b]; as c]");
  CHECK(tree("let assert Ok(a): R = b as c") == "let assert Ok(a): R[b; as c]");
}

TEST_CASE("blocks, functions and use", "[parser]") {
  CHECK(tree("{} fn(a: Int, _) -> b {}") == "block; fn(a: Int, _) -> b[block]");
  CHECK(tree("use <- f use a: Int, #(b, _) <- g(1) a") == "use[<- f]; use a: Int, #(b, _)[<- call[g; 1]]; a");
}

TEST_CASE("clauses have alternatives and guards", "[parser]") {
  CHECK(tree("case a {}") == "case[a]");
  CHECK(tree("case a, b { 1, x | x, -2, if x > 0 -> 1 _, _ -> 2 }") ==
        "case[a; b; clause 1, x | x, -2[if operators[x; > 0]; -> 1]; clause _, _[-> 2]]");
  CHECK(Parsed(in_function("case a { _ if !{ a.b.0 <> c == \"\" } || [1, ..a] != m.R(x: #(1)) -> 1 }"))
            .findings()
            .empty());
}

TEST_CASE("patterns", "[parser]") {
  for (std::string_view pattern : {"[a, _b, ..rest] as all", "m.R(1.5, x: [], ..)", "R(..)", "#(\"a\" as b, -1)",
                                   "\"a\" as b <> _ as c", "<<1, a:size({ n + 1 } * 8)-signed, _:bits>>"}) {
    CHECK(tree(concat("let ", pattern, " = v")) == concat("let ", pattern, "[v]"));
  }
  CHECK(tree("let R(a:, b: [c, ..]) = v") == "let R(a: a, b: [c, .._])[v]");
}

TEST_CASE("declarations", "[parser]") {
  check_round_trip(
      "import a/b.{type T as U, c as d, E}\n"
      "@target(javascript)\n"
      "import a/c as e\n"
      "import f as _\n"
      "@external(erlang, \"m\", \"t\")\n"
      "pub type Handle\n"
      "@internal\n"
      "pub type Pair(a, b) = #(fn(a, _) -> m.T(b), #())\n"
      "@external(wasm, \"m\", \"f\")\n"
      "@external(c, \"m\", \"g\")\n"
      "@deprecated(\"Use g\")\n"
      "pub fn f(a, to b: Int, with _c) -> Int\n");
  check_round_trip("@primitive\n@blame_caller\n@inline\n@never_inline\n@instance(hash)\nfn f()\n", as_runtime);
  check_round_trip("@pure\n@traced\n@scratch\n@direct_imports\n@support_imports\n@built_in(cell)\ntype T\n",
                   as_runtime);
  CHECK(Parsed("pub opaque type T(a) {\n@deprecated(\"x\")\nA(a, b: Int,) B }").outline() ==
        "pub opaque type T(a)\n  @deprecated(\"x\")\n  A(a, b: Int)\n  B\n");
}

TEST_CASE("an import is known by its alias or its last part", "[parser]") {
  Parsed parsed("import a/b import c as d import e as _f");
  const auto& imports = parsed.module.imports;
  REQUIRE(imports.size() == 3);
  CHECK(parsed.context.symbols[imports[0].local_name.symbol] == "b");
  CHECK(parsed.context.symbols[imports[1].local_name.symbol] == "d");
  CHECK(!imports[2].local_name);
}

TEST_CASE("constants take every form that Gleam allows them", "[parser]") {
  CHECK(Parsed("import m const a: T = #([1, ..m.b], m.R(x: -1.0, y:), R(..a, x: \"a\" <> b, y), <<a <> b:utf8, 1:8>>)")
            .findings()
            .empty());
}

TEST_CASE("documentation belongs to the next declaration or variant", "[parser]") {
  Parsed parsed("//// Module\n/// One\n@internal\n/// Two\npub fn f() {}\n/// T\ntype T {\n  /// A\n  A\n  B\n}");
  CHECK(parsed.module.functions.at(0).documentation == " One\n Two\n");
  CHECK(parsed.module.types.at(0).documentation == " T\n");
  CHECK(parsed.module.types.at(0).variants.at(0).documentation == " A\n");
  CHECK(parsed.module.types.at(0).variants.at(1).documentation.empty());
}

TEST_CASE("spans cover their text", "[parser]") {
  Parsed parsed("pub fn f(a) -> Int { m.g(a, [1]) + 2 }");
  std::string spans = syntax::print_ast(parsed.context, parsed.module, [&](ast::ExprId id) {
    return std::string(parsed.context.sources[parsed.file].slice(parsed.module.exprs[id].span));
  });
  CHECK(spans ==
        "pub fn f(a) -> Int\n"
        "  block : { m.g(a, [1]) + 2 }\n"
        "    operators : m.g(a, [1]) + 2\n"
        "      call : m.g(a, [1])\n"
        "        field g : m.g\n"
        "          m : m\n"
        "        a : a\n"
        "        list : [1]\n"
        "          1 : 1\n"
        "      + 2 : 2\n");
  CHECK(parsed.context.sources[parsed.file].slice(parsed.module.functions.at(0).span) == "pub fn f(a) -> Int");
}

TEST_CASE("the statements of .xo", "[parser]") {
  CHECK(tree("let mut a = 1 a = a + 1", as_xo) == "let mut a[1]; assign[a; = operators[a; + 1]]");
  CHECK(tree("a[i][0] = b [1]", as_xo) == "assign[index[index[a; i]; 0]; = b]; list[1]");
  CHECK(tree("if a { 1 } else if b {} else { 3 }", as_xo) == "if[a; then block[1]; b; then block; else block[3]]");
  CHECK(tree("loop { break } while a { continue }", as_xo) == "loop[block[break]]; loop[while a; block[continue]]");
  CHECK(tree("for #(a, _) in b {} for i in 1..n - 1 {}", as_xo) ==
        "for #(a, _)[in b; block]; for i[in 1; .. operators[n; - 1]; block]");
  CHECK(tree("return a + 1\nreturn\nb", as_xo) == "return[operators[a; + 1]]; return; b");
  CHECK(tree("case a { 1 -> b = 2\n[c] -> return }", as_xo) ==
        "case[a; clause 1[-> assign[b; = 2]]; clause [c][-> return]]");
  CHECK(Parsed("#!xo\nlet a = 1\nfn f() {}\nfn() {}\n", as_xo).outline() ==
        "fn f()\n  block\nlet a\n  1\nfn()\n  block\n");
}

TEST_CASE("the words of .xo are keywords only where an expression starts", "[parser]") {
  CHECK(tree("loop(handle, for: a.while, return:, in: with)", as_xo) ==
        "call[loop; handle; for: field while[a]; return: return; in: with]");
  CHECK(tree("let mut = 1", as_xo) == "let mut[1]");
  CHECK(tree("return(break, for, while) loop {}") == "call[return; break; for; while]; loop; block");
}

TEST_CASE("nesting is limited", "[parser]") {
  struct Form {
    std::string_view before, opening, inside, closing, after;
  };
  for (Form form : {Form{"", "[", "1", "]", ""}, Form{"", "{", "1", "}", ""}, Form{"", "f(", "1", ")", ""},
                    Form{"", "!", "a", "", ""}, Form{"", "", "a", ".b", ""}, Form{"", "", "a", "()", ""},
                    Form{"", "fn() {", "1", "}", ""}, Form{"", "case a { _ -> ", "1", "}", ""},
                    Form{"let ", "#(", "a", ")", " = 1"}, Form{"let a: ", "T(", "a", ")", " = 1"}}) {
    auto nest = [&](size_t depth) {
      return Parsed(in_function(
          concat(form.before, repeat(form.opening, depth), form.inside, repeat(form.closing, depth), form.after)));
    };
    CAPTURE(form.opening, form.closing);
    CHECK(nest(syntax::nesting_limit).findings().empty());
    CHECK(nest(syntax::nesting_limit + 1).findings().starts_with("nesting-too-deep"));
    CHECK(nest(100000).context.diagnostics.all().size() == 1);
  }
}

TEST_CASE("accesses count towards the nesting of what they enclose", "[parser]") {
  std::string accesses = repeat(".a", 600);
  CHECK(Parsed(in_function(concat("[x", accesses, ", x", accesses, "]"))).findings().empty());
  CHECK(Parsed(in_function(concat("[x", accesses, ", x]", accesses))).findings() == "nesting-too-deep .");
}

TEST_CASE("length is not nesting", "[parser]") {
  constexpr size_t length = 100000;
  for (const std::string& body :
       {concat('[', repeat("1,", length), ']'), repeat("let a = 1 ", length), concat('a', repeat(" |> f", length)),
        concat('a', repeat(" <> b * c", length)), concat("case a {", repeat(" 1 -> 2", length), '}'),
        repeat("use a <- f ", length), concat(repeat("if a {} else ", length), "{}")}) {
    CHECK(Parsed(in_function(body), as_xo).findings().empty());
  }
}
