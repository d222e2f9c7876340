#include "query/query.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <string>

#include "check_support.hpp"
#include "query/live_project.hpp"

namespace {

using namespace xo;

constexpr auto shapes = R"(//// Plane figures.

/// Something with an area.
pub type Shape {
  /// A round one.
  Circle(name: String, radius: Float)
  Square(name: String, side: Float)
}

pub opaque type Secret {
  Secret(code: Int)
}

pub type Box(a) {
  Box(content: a)
}

/// Doubles a number.
///
///     scale(1, by: 2)
pub fn scale(value: Int, by factor: Int) { value * factor * one }

pub fn secret() { Secret(1) }

const one = 1
)";

// A program in which `$` marks the cursor.
class Editor {
 public:
  explicit Editor(std::string text, const std::string& path = "main.gleam") : path_(path) {
    const size_t cursor = text.find('$');
    const SourceFile before("", text.substr(0, cursor));
    position_ = before.position(static_cast<uint32_t>(before.text().size()));
    files_.texts = {{"main.gleam", ""}, {"shapes.gleam", shapes}};
    files_.texts[path] = text.erase(cursor, 1);
  }

  Editor& with(const std::string& path, const std::string& text) {
    files_.texts[path] = text;
    return *this;
  }

  // Makes it a project that depends on the package `figures`, whose module is `figures/shapes`.
  Editor& in_project() {
    program_ = {.entry_path = "src/app.gleam", .directory = ""};
    files_.texts.try_emplace("src/app.gleam");
    return with("gleam.toml", "name = \"app\"\ndependencies.figures = \"1.0.0\"\n")
        .with("build/packages/figures/gleam.toml", "name = \"figures\"\n")
        .with("build/packages/figures/src/figures/shapes.gleam", shapes)
        .with("build/packages/figures/src/figures/internal.gleam", "");
  }

  query::Request request() const {
    live_ = std::make_shared<query::LiveProject>(files_, program_);
    return {*live_, path_, position_};
  }

  std::string signature() const { return query::hover(request()).value_or({.signature = "none"}).signature; }
  std::string documentation() const { return query::hover(request()).value().documentation; }

  std::string definition() const {
    const auto found = query::definition(request());
    return found ? concat(found->range.path, ':', found->range.begin.line, ':', found->range.begin.column) : "none";
  }

  query::Completions completions() const { return query::completions(request(), {"shapes"}); }

  std::string offered(std::optional<query::Kind> kind = {}) const {
    std::vector<query::Completion> items = completions().items;
    std::erase_if(items, [&](const query::Completion& item) { return kind && item.kind != kind; });
    return join(items, " ", [](const query::Completion& item) { return item.name; });
  }

 private:
  test::MemoryFiles files_;
  project::LoadRequest program_{.entry_path = "main.gleam"};
  mutable std::shared_ptr<query::LiveProject> live_;
  std::string path_;
  Position position_;
};

Editor in_main(const std::string& body) {
  return Editor(concat("import shapes.{type Shape, Circle}\npub fn main(shape: Shape) {\n", body, "\n}\n"));
}

constexpr auto script = R"(/// Has a text.
trait Show(a) { fn show(value: a) -> String }
effect Log { fn log(line: String) -> Nil }
let mut total = 0
)";

Editor in_script(const std::string& rest) {
  return Editor(script + rest, "script.xo");
}

}  // namespace

TEST_CASE("hover shows a declaration with its inferred types", "[query]") {
  CHECK(in_main("shapes.sc$ale(1, by: 2)").signature() == "fn scale(value: Int, by factor: Int) -> Int");
  CHECK(in_main("Cir$cle(\"\", 1.0)").signature() == "Circle(name: String, radius: Float) -> Shape");
  CHECK(in_main("let $pair = #(1, [2.0])").signature() == "pair: #(Int, List(Float))");
  CHECK(in_main("shapes.Box(1).cont$ent").signature() == "content: Int");
  CHECK(in_main("Circle(rad$ius: 1.0, name: \"\")").signature() == "radius: Float");
  CHECK(in_main("O$k(1)").signature() == "Ok(value) -> Result(value, error)");
  CHECK(in_main("1.$5").signature() == "Float");
  CHECK(in_main("sha$pes.secret()").signature() == "import shapes");
  CHECK(Editor("fn sw$ap(pair) { let #(a, b) = pair #(b, a) }").signature() == "fn swap(pair: #(a, b)) -> #(b, a)");
  CHECK(Editor("import shapes\nfn f(x: shapes.Sec$ret) { x }").signature() == "opaque type Secret");
  CHECK(Editor("fn f(x: Li$st(Int)) { x }").signature() == "type List(a)");
  CHECK(in_main("1  $  2").signature() == "none");
}

TEST_CASE("hover shows an external type by its own name, whatever a polyfill makes of it", "[query]") {
  const auto signature = [](const std::string& text) {
    return Editor(text)
        .with("pile.gleam", "pub type Pile(a)\npub fn one(item: a) -> Pile(a)")
        .with("pile.polyfill.gleam", "pub type Pile(a) = List(a)\npub fn one(item) { [item] }")
        .signature();
  };
  CHECK(signature("import pile\npub fn f() { let $x = pile.one(1) x }") == "x: pile.Pile(Int)");
  CHECK(signature("import pile\npub fn f() { pile.$one(1) }") == "fn one(item: a) -> Pile(a)");
}

TEST_CASE("hover shows documentation", "[query]") {
  CHECK(in_main("shapes.$scale").documentation() == "Doubles a number.\n\n    scale(1, by: 2)");
  CHECK(in_main("case shape { $Circle(..) -> 1 _ -> 2 }").documentation() == "A round one.");
  CHECK(Editor("import shapes.{type Sh$ape}").documentation() == "Something with an area.");
  CHECK(Editor("import sh$apes").documentation() == "Plane figures.");
}

TEST_CASE("queries work beside errors", "[query]") {
  CHECK(in_main("let n = 1\nn <> missing\n$n").signature() == "n: Int");
  CHECK(Editor("fn broken() { ( }\nfn whole(n) { $n + 1 }").signature() == "n: Int");
  CHECK(in_main("$missing").signature() == "none");
}

TEST_CASE("a definition is where the name was introduced", "[query]") {
  CHECK(in_main("let x = 1\nlet x = x + 1\n$x").definition() == "main.gleam:4:5");
  CHECK(in_main("let x = 1\nlet x = $x + 1\nx").definition() == "main.gleam:3:5");
  CHECK(in_main("$shape").definition() == "main.gleam:2:13");
  CHECK(in_main("shape.$name").definition() == "shapes.gleam:6:10");
  CHECK(in_main("shapes.$Square").definition() == "shapes.gleam:7:3");
  CHECK(Editor("import shapes.{type Shape as S}\nfn f(x: $S) { x }").definition() == "shapes.gleam:4:10");
  CHECK(Editor("let mut total = 0\nfn add() { $total = total + 1 }", "script.xo").definition() == "script.xo:1:9");
  CHECK(in_main("$True").definition() == "none");
}

TEST_CASE("a definition in the standard library comes with its source", "[query]") {
  const query::Definition found = query::definition(Editor("import gleam/list\nconst f = list.$map").request()).value();
  const SourceFile source("", found.library_source.value());
  CHECK(source.slice(source.line_span(found.range.begin.line)).starts_with("pub fn map("));
  CHECK(!query::definition(in_main("shapes.$scale").request()).value().library_source);
}

TEST_CASE("a position counts code points, whatever the line ends", "[query]") {
  CHECK(in_main("let n = #(\"é😀\", $shape)").signature() == "shape: Shape");
  CHECK(Editor("\xEF\xBB\xBF"
               "fn f(n) {\r\n\tn + 1\r\n\t$n\r\n}")
            .definition() == "main.gleam:1:6");
}

TEST_CASE("completion offers the variables in scope, the nearest first", "[query]") {
  using enum query::Kind;
  CHECK(in_main("let a = 1\n{ let hidden = 2 hidden }\nlet b = $\nlet later = 3").offered(Variable) == "a shape");
  CHECK(in_main("case shape { Circle(radius: r, ..) -> $\n other -> 1.0 }").offered(Variable) == "r shape");
  CHECK(in_main("use item <- each\nfn(inner) { i$ }").offered(Variable) == "inner item shape");
  CHECK(Editor("let top = 1\nfor i in 1..3 { $ }", "script.xo").offered(Variable) == "i top");
  CHECK(in_main("$").offered(Constructor) == "Circle False True Nil Ok Error");
  CHECK(in_main("$").offered(Module) == "shapes");
  CHECK(!in_main("$").offered(Keyword).contains("while"));
  CHECK(Editor("$", "script.xo").offered(Keyword).contains("while"));
}

TEST_CASE("completion after a dot offers what can be reached", "[query]") {
  CHECK(in_main("shapes.$").offered() == "Circle Square Box scale secret");
  CHECK(in_main("shape.$").offered() == "name");
  CHECK(in_main("case shape { Circle(..) -> shape.$\n _ -> 1.0 }").offered() == "name radius");
  CHECK(in_main("shapes.secret().$").offered().empty());
  CHECK(in_main("shapes.Box(1.0).$").completions().items.at(0).signature == "content: Float");
  CHECK(in_main("let x: shapes.$ = 1").offered() == "Shape Secret Box");
  CHECK(in_main("case shape {\n shapes.$\n}").offered() == "Circle Square Box");
}

TEST_CASE("completion repairs half-typed code", "[query]") {
  CHECK(in_main("main([#(shape.$ // note").offered() == "name");
  CHECK(in_main("case shape.$").offered() == "name");
  CHECK(Editor("import shapes\nfn f(box: shapes.Box(a)) {\n  box.$\n\nfn g() { 1 }").offered() == "content");
  CHECK(in_main("let = =\nshapes.s$").offered(query::Kind::Function) == "scale secret");
}

TEST_CASE("completion knows imports, types and labels", "[query]") {
  const Editor path("import gleam/li$");
  CHECK(path.offered().starts_with("shapes "));
  CHECK(path.offered().contains(" gleam/list "));
  CHECK(!path.offered().contains("internal"));
  CHECK(path.completions().begin.column == 8);
  CHECK(Editor("import shapes.{type $}").offered() == "Shape Secret Box");
  CHECK(Editor("import shapes.{Circle, s$}").offered(query::Kind::Function) == "scale secret");
  CHECK(Editor("type Mine\nfn f(x: $) { x }").offered().starts_with("Mine Int Float"));
  CHECK(in_main("Circle(name: \"\", $)").offered(query::Kind::Label) == "radius:");
}

TEST_CASE("completion offers nothing where no known name fits", "[query]") {
  for (const char* body : {"\"sha$\"", "1 // sha$", "let sha$ = 1", "1.$", "12$", "fn(s$) { 1 }"}) {
    CHECK(in_main(body).offered().empty());
  }
  CHECK(Editor("type T$").offered().empty());
  CHECK(Editor("type T { O$ }").offered().empty());
}

TEST_CASE("hover and definition know the forms of .xo", "[query]") {
  const auto trait = "trait Show(a) {\n  fn show(value: a) -> String\n}";
  CHECK(in_script("impl Sh$ow(Float) { fn show(_) { \"\" } }").signature() == trait);
  CHECK(in_script("fn f(x: a) where Sh$ow(a) { show(x) }").definition() == "script.xo:2:7");
  CHECK(in_script("fn f(x: a) where Sh$ow(a) { show(x) }").documentation() == "Has a text.");
  CHECK(in_script("impl Show(Float) { fn sh$ow(x) { \"\" } }").signature() == "fn show(x: Float) -> String");
  CHECK(in_script("fn $f(x) { show(x) }").signature() == "fn f(x: a) -> String where Show(a)");
  CHECK(in_script("handle { log(\"\") } with L$og { fn log(_) { Nil } }").definition() == "script.xo:3:8");
  CHECK(in_script("handle { log(\"\") } with Log { fn l$og(_) { Nil } }").definition() == "script.xo:3:17");
  CHECK(in_script("handle { log(\"\") } with Log { fn log(line) { $line Nil } }").signature() == "line: String");
  CHECK(in_script("fn f() { $g(1)\n fn g(n) { n } }").definition() == "script.xo:6:5");
  CHECK(in_script("fn f() { $total }").signature() == "mut total: Int");
  CHECK(in_script("let byte = U$8(300)").signature() == "fn U8(number) -> U8");
  CHECK(in_script("fn f(x: F$32) { x }").signature() == "type F32");
}

TEST_CASE("completion knows the forms of .xo", "[query]") {
  using enum query::Kind;
  CHECK(in_script("impl $").offered() == "Show");
  CHECK(in_script("fn f(x: a) where $ { x }").offered() == "Show");
  CHECK(in_script("handle { 1 } with $").offered() == "Log");
  CHECK(in_script("trait S$(a) {}").offered().empty());
  CHECK(in_script("fn f(x: $) { x }").offered().starts_with("Int Float"));
  CHECK(in_script("fn f(x: $) { x }").offered().contains(" U8 "));
  CHECK(!Editor("fn f(x: $) { x }").offered().contains("U8"));
  CHECK(in_script("fn f(n) { let m = $\n fn later() { 1 } }").offered(Variable) == "later n total");
  for (const char* name : {" show ", " log ", " U8 "})
    CHECK(concat(' ', in_script("let x = $").offered(Function), ' ').contains(name));
}

TEST_CASE("queries see the packages of a project", "[query]") {
  // Nothing imports the second.
  for (const char* path : {"src/app.gleam", "test/app/trial.gleam"}) {
    const auto editor = [&](const std::string& body) {
      return Editor(concat("import figures/shapes\npub fn main() {\n", body, "\n}\n"), path).in_project();
    };
    CHECK(editor("shapes.sc$ale(1, by: 2)").signature() == "fn scale(value: Int, by factor: Int) -> Int");
    CHECK(editor("shapes.Cir$cle").definition() == "build/packages/figures/src/figures/shapes.gleam:6:3");
    CHECK(editor("shapes.$").offered(query::Kind::Function) == "scale secret");
  }
  const std::string modules = Editor("import $", "test/trial.gleam").in_project().offered();
  CHECK(modules.starts_with("app figures/shapes shapes "));
  CHECK(modules.contains(" gleam/list "));
}

TEST_CASE("queries see a project's polyfills", "[query]") {
  Editor editor("fn secret() { Secret(on$e) }", "polyfills/figures/shapes.polyfill.gleam");
  editor.in_project().with("src/app.gleam", "import figures/shapes\n");
  CHECK(editor.definition() == "build/packages/figures/src/figures/shapes.gleam:25:7");
}

TEST_CASE("every prefix of an .xo program can be asked about", "[query]") {
  const std::string text = concat(script, "impl Show(List(a)) where Show(a) { fn show(x) { show(x[0]) } }\n",
                                  "handle { for i in 1..2 { log(show([U8(i)?])) } } with Log { fn log(s) { Nil } }");
  size_t answers = 0;
  for (size_t size = 0; size <= text.size(); ++size) {
    answers += Editor(text.substr(0, size) + "$", "script.xo").completions().items.size();
    answers += Editor(std::string(text).insert(size, "$"), "script.xo").signature() != "none" ? 1 : 0;
  }
  CHECK(answers > text.size());
}

TEST_CASE("every prefix of a program can be asked about", "[query]") {
  const std::string text = concat(shapes, "fn f(s: Shape) { case s { Circle(radius: r, ..) -> Box(r).content } }");
  size_t answers = 0;
  for (size_t size = 0; size <= text.size(); ++size) {
    const Editor editor(text.substr(0, size) + "$");
    const query::Completions completions = editor.completions();
    CHECK(std::ranges::none_of(completions.items, [](const auto& item) { return item.name.contains("ursor"); }));
    answers += completions.items.size();
    answers += Editor(std::string(text).insert(size, "$")).definition() != "none" ? 1 : 0;
  }
  CHECK(answers > text.size());
}
