#include <catch2/catch_test_macros.hpp>

#include "check/print/type_printer.hpp"
#include "check_support.hpp"

namespace xo::test {
namespace {

// The interface of the last public declaration.
std::string last_of(const std::string& source, const std::string& path = "main.gleam") {
  const std::string interface = Checked(source, path).interface();
  const size_t start = interface.rfind("pub ");
  return start == std::string::npos ? interface : interface.substr(start, interface.size() - start - 1);
}

ast::ExprId find_expr(const Checked& checked, std::string_view text) {
  const ast::Module& syntax = checked.syntax();
  for (const ast::ExprId expr : syntax.exprs.ids()) {
    if (checked.context.sources[syntax.file].slice(syntax.exprs[expr].span) == text) return expr;
  }
  throw std::logic_error(concat("no expression is written ", text));
}

std::string type_text(const Checked& checked, check::TypeId type) {
  return check::TypePrinter(checked.context, checked.project, checked.program, checked.project.entry, 100).print(type);
}

std::string type_of(const Checked& checked, std::string_view text) {
  return type_text(checked, checked.typed().expr_types[find_expr(checked, text)]);
}

check::Local local_named(const Checked& checked, std::string_view name) {
  for (const check::Local& local : checked.typed().locals) {
    if (checked.context.symbols[local.name] == name) return local;
  }
  throw std::logic_error(concat("no local is named ", name));
}

TEST_CASE("the interface lists the public declarations in source order") {
  CHECK(Checked(R"(
pub fn wrap(value item) { Box(item, 1) }
pub type Box(a) { Box(a, size: Int) Empty }
pub opaque type Id { Id(Int) }
pub type Boxes(b) = List(Box(b))
const hidden = []
pub const none = hidden
)")
            .interface() == R"(pub fn wrap(value item: a) -> Box(a)

pub type Box(a) {
  Box(a, size: Int)
  Empty
}

pub opaque type Id

pub type Boxes(b) = List(Box(b))

pub const none: List(a)
)");
}

TEST_CASE("the typed listing gives each expression its type") {
  const Checked checked("pub fn f(x: item) { [x] }");
  const std::string listing =
      check::print_typed(checked.context, checked.project, checked.program, checked.project.entry);
  CHECK(listing.contains(" : List(item)\n"));
  CHECK(listing.contains(" : item\n"));
}

TEST_CASE("declarations are generic whatever their order") {
  CHECK(last_of("pub fn f() { #(same(1), same(Nil)) } fn same(x) { x }") == "pub fn f() -> #(Int, Nil)");
  CHECK(last_of("pub const a = #([1, ..none], [Nil, ..none]) const none = []") ==
        "pub const a: #(List(Int), List(Nil))");
  CHECK(last_of("fn f(n) { let #(g) = table g(n + 1) <> \"\" } pub const table = #(f)") ==
        "pub const table: #(fn(Int) -> String)");
  CHECK(last_of("fn a(x) { let b = x b } pub fn b() { #(a(1), a(Nil)) }") == "pub fn b() -> #(Int, Nil)");
}

TEST_CASE("a recursive group shares what annotations do not name") {
  CHECK(last_of("fn f(_: a) -> Int { g(1) + g(Nil) } pub fn g(_: b) -> Int { f(1) + f(Nil) }") ==
        "pub fn g(_: b) -> Int");
  CHECK(last_of("fn f(x) { g(x) + 1 } pub fn g(y) { f(y <> \"\") }") == "pub fn g(y: String) -> Int");
  CHECK(last_of("fn f(x: a, n) { case n { 0 -> x _ -> g(x, n) } } pub fn g(y: a, n) { f(y, n - 1) }") ==
        "pub fn g(y: a, n: Int) -> a");
}

TEST_CASE("a lambda learns its parameters' types from its context") {
  const std::string prefix = "pub type P { P(x: Int) } fn with(v, f) { f(v) } ";
  CHECK(last_of(prefix + "pub fn f() { with(P(1), fn(p) { p.x }) }") == "pub fn f() -> Int");
  CHECK(last_of(prefix + "pub fn f() { use p <- with(P(1)) p.x }") == "pub fn f() -> Int");
  CHECK(last_of(prefix + "pub fn f() { P(1) |> fn(p) { p.x } }") == "pub fn f() -> Int");
  CHECK(last_of(prefix + "pub fn f() { P(1) |> with(_, fn(p) { p.x }) }") == "pub fn f() -> Int");
  CHECK(last_of(prefix + "pub fn f() { fn(g) { g(P(1)) }(fn(p) { p.x }) }") == "pub fn f() -> Int");
  CHECK(last_of(prefix + "pub fn f(y) { fn(g) { g(P(1)) }(fn(p) { y == p.x }) }") == "pub fn f(y: Int) -> Bool");
}

TEST_CASE("a lambda with its own type variables takes the type of its uses") {
  const Checked once("pub fn f() { let same = fn(x: a) -> a { x } same(1) + same(2) }");
  CHECK(type_text(once, local_named(once, "same").type) == "fn(Int) -> Int");
  CHECK(!local_named(once, "same").is_generic);

  const Checked twice("pub fn f() { let same = fn(x: a) -> a { x } #(same(1), same(Nil)) }");
  CHECK(twice.interface() == "pub fn f() -> #(Int, Nil)\n");
  CHECK(type_text(twice, local_named(twice, "same").type) == "fn(a) -> a");
  CHECK(local_named(twice, "same").is_generic);
}

TEST_CASE("variant inference follows variables, tuples and patterns, but not calls or lists") {
  const auto errors = [](const std::string& body) {
    return Checked("pub type T { A(a: Int) B(b: Int) } fn same(x) { x } pub fn f(t: T) { " + body + " }").errors();
  };
  CHECK(errors("let x = A(1) x.a").empty());
  CHECK(errors("let #(x, _) = #(A(1), t) let A(n) = x n").empty());
  CHECK(errors("let make = fn() { B(1) } make().b").empty());
  CHECK(errors("case t { A(..) -> A(..t, a: t.a) B(..) as b -> A(b.b) }").empty());
  CHECK(errors("let assert B(..) = t t.b").empty());
  CHECK(errors("same(A(1)).a") == "unknown-field@1");
  CHECK(errors("let assert [x] = [A(1)] x.a") == "unknown-field@1");
  CHECK(errors("{ 1 |> A }.a") == "unknown-field@1");
  CHECK(errors("case t { A(..) as x | B(..) as x -> x.a }") == "unknown-field@1");
}

TEST_CASE("a record update can change the type's arguments") {
  CHECK(last_of("pub type P(a, b) { P(x: a, y: b) } pub fn f(p: P(Int, c)) { P(..p, x: Nil) }") ==
        "pub fn f(p: P(Int, c)) -> P(Nil, c)");
}

TEST_CASE("a field comes before a module's member") {
  CHECK(
      last_of(
          "import gleam/list pub type L { L(length: Nil) } pub fn f(list: L) { #(list.length, list.is_empty([])) }") ==
      "pub fn f(list: L) -> #(Nil, Bool)");
  CHECK(last_of("import gleam pub type R { Ok } pub const a = #(Ok, gleam.Ok(1))") ==
        "pub const a: #(R, Result(Int, a))");
}

TEST_CASE("the tables say where each argument goes") {
  const Checked checked(R"(
pub type P { P(x: Int, y: Int) }
fn three(a a: Int, b b: Float, c c: fn() -> t) { #(a, b, c) }
pub fn f(p) {
  let _ = 1.5 |> three(c: fn() { Nil }, a: 1)
  let _ = P(..p, y: 2)
  use <- three(2, 2.5)
  "done"
})");
  REQUIRE(checked.errors().empty());
  const auto order = [&](std::string_view text) { return checked.typed().argument_orders[find_expr(checked, text)]; };
  CHECK(order("three(c: fn() { Nil }, a: 1)") == check::ArgumentOrder{1, check::piped_argument, 0});
  CHECK(order("P(..p, y: 2)") == check::ArgumentOrder{check::omitted_argument, 0});
  CHECK(order("three(2, 2.5)") == check::ArgumentOrder{0, 1, check::callback_argument});
  CHECK(type_of(checked, "three") == "fn(Int, Float, fn() -> Nil) -> #(Int, Float, fn() -> Nil)");
  CHECK(type_of(checked, "use <- three(2, 2.5)") == "#(Int, Float, fn() -> String)");
}

TEST_CASE("a segment's options become its layout") {
  const Checked checked("pub fn f(x) { let assert <<n:little-signed-16, \"a\", b:bytes-size(n * 2)>> = x b }");
  REQUIRE(checked.errors().empty());
  const auto& segments = checked.typed().segments;
  CHECK((segments[ast::SegmentId(0)].is_signed && segments[ast::SegmentId(0)].little_endian));
  CHECK(segments[ast::SegmentId(1)].kind == check::SegmentKind::Utf8);
  CHECK(segments[ast::SegmentId(2)].unit == 8);
  CHECK(segments[ast::SegmentId(2)].size == find_expr(checked, "n * 2"));
}

TEST_CASE("locals know whether they are mutable and captured") {
  const Checked checked("pub fn f(g, h, k) { let mut sum = 0 h(fn(n) { sum = n }) h(k(_, 1)) use <- g Nil }",
                        "main.xo");
  REQUIRE(checked.errors().empty());
  CHECK((local_named(checked, "sum").is_mutable && local_named(checked, "sum").is_captured));
  CHECK(local_named(checked, "k").is_captured);
  CHECK(!local_named(checked, "g").is_captured);
  CHECK(!local_named(checked, "n").is_mutable);
}

TEST_CASE("the forms of .xo have their types") {
  CHECK(last_of("pub fn f(n) { loop { if n > 1 { return [n] } } }", "main.xo") == "pub fn f(n: Int) -> List(Int)");
  CHECK(last_of("pub fn f(c, x) { if c { x } }", "main.xo") == "pub fn f(c: Bool, x: a) -> Nil");
  CHECK(last_of("pub fn f(c) { if c { 1 } }", "main.xo") == "pub fn f(c: Bool) -> Nil");
  CHECK(last_of("pub fn f(c, x) { if c { 1 } else { x } }", "main.xo") == "pub fn f(c: Bool, x: Int) -> Int");
  CHECK(last_of("import xo/array pub fn f(x) { let a = array.new(1, Nil) a[0] = x for y in a { return y } a[1] }",
                "main.xo") == "pub fn f(x: Nil) -> Nil");
  CHECK(last_of("pub fn f() { last.0 } let mut last = #(Ok(1), 2) last = #(Error(Nil), 3)", "main.xo") ==
        "pub fn f() -> Result(Int, Nil)");
}

TEST_CASE("length is not nesting") {
  constexpr int length = 10'000;
  const auto result_of = [](const std::string& prefix, const std::string& body) {
    return last_of(concat(prefix, "\npub fn f(x) { ", body, " }"));
  };
  CHECK(result_of("", "[" + repeat(10 * length, [](int) { return "x,"; }) + "1]") == "pub fn f(x: Int) -> List(Int)");
  CHECK(result_of("fn wrap(x) { [x] }", "let _ = x + 1" + repeat(length, [](int) { return " |> wrap"; }) + " x") ==
        "pub fn f(x: Int) -> Int");
  CHECK(result_of("", repeat(1'000, [](int) { return "use <- x\n"; }) + "1") ==
        "pub fn f(x: fn(fn() -> Int) -> Int) -> Int");
  CHECK(result_of(repeat(length, [](int n) { return concat("fn g", n, "(x) { g", n + 1, "(x) }\n"); }) +
                      concat("fn g", length, "(x) { g0(x + 1) <> \"\" }"),
                  "g0(x)") == "pub fn f(x: Int) -> String");
}

TEST_CASE("a chain of use has a limit") {
  const auto errors = [](int lines) {
    return Checked("pub fn f(x) {\n" + repeat(lines, [](int) { return "use <- x\n"; }) + "1 }").errors();
  };
  CHECK(errors(2'000).empty());
  CHECK(errors(100'000) == "nesting-too-deep@2002");
}

TEST_CASE("types that share their parts stay small") {
  const std::string doubling = repeat(200, [](int) { return "let x = #(x, x) let y = #(y, y)\n"; });
  CHECK(last_of("pub fn f(x, y) { " + doubling + " x == y }") == "pub fn f(x: a, y: a) -> Bool");
  CHECK(Checked("pub fn f(x, y) { " + doubling + " x + 1 }").first_error().notes.front().size() < 2000);
}

TEST_CASE("large matches are checked within the budget") {
  const auto errors = [](const std::string& subjects, const std::string& clauses) {
    return Checked(concat("pub type T { ", repeat(1'000, [](int n) { return concat('V', n, ' '); }),
                          "} pub fn f(x, y) { case ", subjects, " { ", clauses, " } }"))
        .errors();
  };
  CHECK(errors("x", repeat(10'000, [](int n) { return concat('"', n, "\" <> _ -> 1\n"); }) + "_ -> 2").empty());
  CHECK(
      errors("x", repeat(10'000, [](int n) { return concat(n, " -> 1 _ if y > ", n, " -> 2\n"); }) + "_ -> 2").empty());
  CHECK(
      errors("x, y", repeat(10'000, [](int n) { return concat(n, ", _ | _, ", n, " -> 1\n"); }) + "_, _ -> 2").empty());
  CHECK(errors("x, y", repeat(1'000, [](int n) { return concat('V', n, ", V", n, " -> 1\n"); })) ==
        "inexhaustive-case@1");
  CHECK(errors("x", concat('[', repeat(10'000, [](int) { return "1,"; }), "] -> 1")) == "inexhaustive-case@1");
  const auto diagonal = [](int row) {
    return repeat(100, [&](int n) { return concat(n > 0 ? "," : "", n == row ? "True" : "_"); }) + " -> 1\n";
  };
  CHECK(errors("x" + repeat(99, [](int) { return ",x"; }), repeat(101, diagonal)).empty());
}

}  // namespace
}  // namespace xo::test
