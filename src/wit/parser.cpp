#include <algorithm>
#include <charconv>
#include <ranges>
#include <utility>

#include "base/text.hpp"
#include "wit/lexer.hpp"
#include "wit/syntax.hpp"

namespace xo::wit::syntax {
namespace {

class Parser {
 public:
  Parser(FileId file, std::string_view text) : lexer_(file, text), token_(lexer_.next()) {}

  std::vector<Block> file() {
    std::vector<Block> blocks(1);
    for (bool is_first = true; token_.kind != TokenKind::End; is_first = false) {
      if (!at("package")) {
        package_item(blocks.front());
        continue;
      }
      Package package = package_name();
      if (is_first && take(";")) {
        blocks.front().package = std::move(package);
        continue;
      }
      if (at(";")) fail(Code::SyntaxError, package.location, "a file's own package must be named first, and once");
      if (!take("{")) expected(is_first ? "`;`" : "`{`");
      Block& nested = blocks.emplace_back(std::move(package));
      while (!take("}")) package_item(nested);
    }
    return blocks;
  }

 private:
  // What stands before an item.
  struct Lead {
    std::string docs;
    bool is_stable = true;
  };

  bool at(std::string_view text) const { return token_.kind != TokenKind::Name && token_.text == text; }

  Token advance() {
    append(spelling_, token_.text, ' ');
    last_end_ = token_.location.span.end;
    return std::exchange(token_, lexer_.next());
  }

  bool take(std::string_view text) {
    if (!at(text)) return false;
    advance();
    return true;
  }

  [[noreturn]] void expected(std::string_view what) const {
    const std::string found = token_.kind == TokenKind::End ? "the end of the file" : concat('`', token_.text, '`');
    fail(Code::SyntaxError, token_.location, concat("expected ", what, ", but found ", found));
  }

  void expect(std::string_view text) {
    if (!take(text)) expected(concat('`', text, '`'));
  }

  Location since(Location start) const { return {start.file, {start.span.begin, last_end_}}; }

  Name name() {
    if (token_.kind == TokenKind::Keyword) {
      fail(Code::ReservedWord, token_.location, concat("expected a name, but `", token_.text, "` is a keyword of WIT"),
           concat("As a name, it is written `%", token_.text, "`."));
    }
    if (token_.kind != TokenKind::Name) expected("a name");
    const Token token = advance();
    return {std::string(token.text), token.location};
  }

  // Up to `closing`, with commas between them and perhaps after the last.
  template <typename Item>
  std::vector<Item> separated(std::string_view closing, const auto& item) {
    std::vector<Item> items;
    while (!take(closing)) {
      items.push_back(item());
      if (!at(closing) && !take(",")) expected(concat("`,` or `", closing, '`'));
    }
    return items;
  }

  std::string version() {
    if (token_.kind != TokenKind::Number || !is_version(token_.text)) expected("a version, such as `1.0.0`");
    return std::string(advance().text);
  }

  void refuse_nesting(std::string_view mark) const {
    if (at(mark)) fail(Code::UnsupportedFeature, token_.location, "nested namespaces and packages are not supported");
  }

  static std::string lower_case(const Name& name) {
    if (std::ranges::any_of(name.text, [](char letter) { return letter >= 'A' && letter <= 'Z'; }))
      fail(Code::NameCase, name.location, "the name of a package must be in lower case");
    return name.text;
  }

  Package package_name() {
    Package package{.docs = advance().docs, .location = token_.location};
    package.name_space = lower_case(name());
    expect(":");
    package.name = lower_case(name());
    refuse_nesting(":");
    refuse_nesting("/");
    if (take("@")) package.version = version();
    package.location = since(package.location);
    return package;
  }

  // What follows `namespace:`.
  Path foreign_path(const Name& name_space) {
    const Name package = name();
    refuse_nesting(":");
    if (at(";")) {
      fail(Code::SyntaxError, since(name_space.location), "expected an interface or a world, such as `wasi:io/poll`",
           "Only a function, or an interface that is written in place, can be given a name of its own.");
    }
    expect("/");
    Name item = name();
    refuse_nesting("/");
    std::string full = concat(name_space.text, ':', package.text);
    if (take("@")) append(full, '@', version());
    item.location = since(name_space.location);
    return {std::move(full), std::move(item)};
  }

  Path path() {
    Name first = name();
    return take(":") ? foreign_path(first) : Path{.name = std::move(first)};
  }

  Lead lead() {
    Lead lead{token_.docs};
    std::vector<std::string> gates;
    while (take("@")) {
      const Name gate = name();
      if (gate.text == "external-id") fail(Code::UnsupportedFeature, gate.location, "`@external-id` is not supported");
      if (gate.text != "since" && gate.text != "unstable" && gate.text != "deprecated")
        fail(Code::InvalidAttribute, gate.location, "expected `since`, `unstable` or `deprecated`");
      const std::string sort = gate.text == "deprecated" ? gate.text : "since";
      if (std::ranges::contains(gates, sort))
        fail(Code::InvalidAttribute, gate.location, "this gate conflicts with the one before it");
      gates.push_back(sort);
      gate_argument(gate.text == "unstable" ? "feature" : "version");
      if (gate.text == "unstable") lead.is_stable = false;
      if (lead.docs.empty()) lead.docs = token_.docs;
    }
    return lead;
  }

  void gate_argument(std::string_view field) {
    expect("(");
    if (token_.text != field) expected(concat('`', field, '`'));
    advance();
    expect("=");
    if (field == "version") {
      version();
    } else {
      name();
    }
    expect(")");
  }

  std::optional<Kind> kind_at(Kind first, Kind last) const {
    for (auto kind = static_cast<uint8_t>(first); kind <= static_cast<uint8_t>(last); ++kind) {
      if (at(keyword_of(static_cast<Kind>(kind)))) return static_cast<Kind>(kind);
    }
    return std::nullopt;
  }

  Type type(uint32_t depth = 1) {
    if (depth > type_depth_limit) {
      fail(Code::NestingTooDeep, token_.location, concat("this type is more than ", type_depth_limit, " levels deep"));
    }
    Type result{.kind = kind_at(Kind::Bool, Kind::Result), .location = token_.location};
    if (!result.kind) {
      if (token_.kind != TokenKind::Name) expected("a type");
      return {.kind = Kind::Alias, .name = name().text, .location = result.location};
    }
    advance();
    const Kind kind = *result.kind;
    if (kind == Kind::Result || kind == Kind::Future || kind == Kind::Stream) {
      optional_arguments(result, depth);
    } else if (kind >= Kind::List) {
      arguments(result, depth);
    }
    result.location = since(result.location);
    return result;
  }

  void optional_arguments(Type& outer, uint32_t depth) {
    const bool is_result = outer.kind == Kind::Result;
    outer.arguments.resize(is_result ? 2 : 1);
    if (!take("<")) return;
    if (is_result && take("_")) {
      if (!at(",")) expected("`,`");
    } else {
      outer.arguments[0] = type(depth + 1);
    }
    if (is_result && take(",")) outer.arguments[1] = type(depth + 1);
    expect(">");
  }

  void arguments(Type& outer, uint32_t depth) {
    expect("<");
    if (at(">")) expected("a type");
    if (outer.kind == Kind::Tuple) {
      outer.arguments = separated<Type>(">", [&] { return type(depth + 1); });
      return;
    }
    outer.arguments.push_back(type(depth + 1));
    if (outer.kind == Kind::Map) {
      expect(",");
      outer.arguments.push_back(type(depth + 1));
    } else if (outer.kind == Kind::List && take(",")) {
      outer.kind = Kind::FixedList;
      const std::string_view digits = token_.text;
      if (is_digits(digits) && digits.front() != '0')
        std::from_chars(digits.data(), digits.data() + digits.size(), outer.length);
      if (outer.length == 0) expected("a length from 1 to 4294967295");
      advance();
    }
    expect(">");
  }

  // A parameter is written as the field of a record is.
  Member member(Kind of) {
    Member result{.docs = token_.docs};
    result.name = name();
    if (of == Kind::Record) {
      expect(":");
      result.type = type();
    } else if (of == Kind::Variant && take("(")) {
      result.type = type();
      expect(")");
    }
    return result;
  }

  Function signature(Function function) {
    if (function.role != Role::Constructor) {
      function.is_async = take("async");
      expect("func");
    }
    expect("(");
    function.parameters = separated<Member>(")", [&] { return member(Kind::Record); });
    if (take("->")) function.result = type();
    expect(";");
    return function;
  }

  void resource_functions(Definition& resource) {
    while (!take("}")) {
      Lead before = lead();
      Function function{.role = Role::Constructor, .docs = std::move(before.docs)};
      if (at("constructor")) {
        function.name.location = advance().location;
      } else {
        function.name = name();
        expect(":");
        function.role = take("static") ? Role::Static : Role::Method;
      }
      function = signature(std::move(function));
      if (before.is_stable) resource.functions.push_back(std::move(function));
    }
  }

  Definition definition(Kind kind, std::string docs) {
    advance();
    Definition result{.kind = kind, .name = name(), .docs = std::move(docs)};
    if (kind == Kind::Alias) {
      expect("=");
      result.members.push_back({.type = type()});
      expect(";");
    } else if (kind != Kind::Resource) {
      expect("{");
      if (at("}")) fail(Code::SyntaxError, result.name.location, concat("this `", keyword_of(kind), "` is empty"));
      result.members = separated<Member>("}", [&] { return member(kind); });
    } else if (take("{")) {
      resource_functions(result);
    } else {
      expect(";");
    }
    return result;
  }

  std::vector<Rename> renames(bool must_rename) {
    expect("{");
    if (at("}")) expected("a name");
    return separated<Rename>("}", [&] {
      const Name from = name();
      if (must_rename && !at("as")) expected("`as`");
      return Rename{from, take("as") ? name() : from};
    });
  }

  // Whether there is a `use` or a type here, which both interfaces and worlds may have.
  bool type_item(Body& body, const std::string& docs) {
    if (const auto kind = kind_at(Kind::Record, Kind::Alias)) {
      body.definitions.push_back(definition(*kind, docs));
      return true;
    }
    if (!take("use")) return false;
    Path from = path();
    expect(".");
    body.uses.emplace_back(std::move(from), renames(false));
    expect(";");
    return true;
  }

  Body interface_body() {
    Body stable;
    Body unstable;
    expect("{");
    while (!take("}")) {
      Lead before = lead();
      Body& body = before.is_stable ? stable : unstable;
      if (type_item(body, before.docs)) continue;
      if (token_.kind != TokenKind::Name && token_.kind != TokenKind::Keyword) expected("a type, a function or `}`");
      Function function{.name = name(), .docs = std::move(before.docs)};
      expect(":");
      body.functions.push_back(signature(std::move(function)));
    }
    return stable;
  }

  Extern extern_item(const std::string& docs) {
    Extern result{.is_export = advance().text == "export", .docs = docs};
    Name first = name();
    if (!take(":")) {
      result.item = Path{.name = std::move(first)};
    } else if (take("interface")) {
      result.item = Interface{std::move(first), interface_body(), docs};
      return result;
    } else if (at("func") || at("async")) {
      result.item = signature({.name = std::move(first), .docs = docs});
      return result;
    } else {
      result.item = foreign_path(first);
    }
    expect(";");
    return result;
  }

  World world(std::string docs) {
    World stable{.name = name(), .docs = std::move(docs)};
    World unstable;
    expect("{");
    while (!take("}")) {
      const Lead before = lead();
      World& into = before.is_stable ? stable : unstable;
      if (at("import") || at("export")) {
        into.externs.push_back(extern_item(before.docs));
      } else if (take("include")) {
        Use& include = into.includes.emplace_back(path());
        if (take("with")) {
          include.names = renames(true);
        } else {
          expect(";");
        }
      } else if (!type_item(into.body, before.docs)) {
        expected("`import`, `export`, `include`, `use`, a type or `}`");
      }
    }
    return stable;
  }

  void package_item(Block& stable) {
    spelling_.clear();
    Lead before = lead();
    Block unstable;
    Block& block = before.is_stable ? stable : unstable;
    if (take("interface")) {
      Name title = name();
      block.interfaces.emplace_back(std::move(title), interface_body(), std::move(before.docs));
    } else if (take("world")) {
      block.worlds.push_back(world(std::move(before.docs)));
    } else if (take("use")) {
      const Path used = path();
      block.uses.emplace_back(used, take("as") ? name() : used.name);
      expect(";");
    } else {
      expected("`interface`, `world` or `use`");
    }
    block.spellings.push_back(spelling_);
  }

  Lexer lexer_;
  Token token_;
  uint32_t last_end_ = 0;
  std::string spelling_;
};

}  // namespace

std::vector<Block> parse(FileId file, std::string_view text) {
  return Parser(file, text).file();
}

}  // namespace xo::wit::syntax
