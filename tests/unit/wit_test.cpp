#include <catch2/catch_test_macros.hpp>
#include <string>

#include "base/text.hpp"
#include "check_support.hpp"
#include "wit/print.hpp"
#include "wit/read.hpp"

namespace {

// The printed model, or the fault's code, file, line and column.
std::string read_wit(const std::map<std::string, std::string>& texts, const std::string& path = "wit") {
  xo::Context context;
  xo::test::MemoryFiles files;
  files.texts = texts;
  const auto model = xo::wit::read(context, files, path);
  if (model) return xo::wit::print(*model);
  const xo::Diagnostic& fault = context.diagnostics.all().at(0);
  if (!fault.location.file) return std::string(name_of(fault.code));
  const xo::SourceFile& file = context.sources[fault.location.file];
  const auto [line, column] = file.position(fault.location.span.begin);
  return xo::concat(name_of(fault.code), ' ', file.path(), ':', line, ':', column);
}

// The code of the fault in a package's items, and the text that it marks.
std::string wit_fault(const std::string& items) {
  xo::Context context;
  const xo::FileId file = context.sources.add("a.wit", "package a:b;\n" + items);
  if (xo::wit::read(context, {&file, 1})) return "";
  const xo::Diagnostic& fault = context.diagnostics.all().at(0);
  return xo::concat(name_of(fault.code), ' ', context.sources[file].slice(fault.location.span));
}

std::string interface_fault(const std::string& items) {
  return wit_fault("interface i { " + items + " }");
}

TEST_CASE("WIT is printed as it is read", "[wit]") {
  const std::string text = R"(/// A shop.
package example:shop@1.2.0-rc.1+b5;

interface carts {
  use base:money/types@1.0.0.{amount, currency as unit};

  enum kind {
    food,
    /// Tools.
    DIY,
  }

  /// An item.
  ///
  ///   For sale.
  record item {
    price: amount,
    %type: option<kind>,
    sizes: list<u8, 3>,
  }

  flags marks {
    new,
  }

  variant change {
    add(tuple<item, u32>),
    clear,
  }

  resource cart {
    constructor(in: unit) -> result<cart, string>;
    apply: func(change: change) -> result<_, s8>;
    merge: static async func(a: borrow<basket>, b: cart) -> stream<f32>;
  }

  type basket = cart;
  type owned = own<cart>;
  resource receipt;

  stock: func(a: result, b: result<bool>) -> map<char, future>;
}

world till {
  use carts.{item};

  import base:money/types@1.0.0;
  import carts;

  import clock: interface {
    now: func() -> u64;
  }

  /// Picks one.
  export pick: func(all: list<item>) -> item;
}

package base:money@1.0.0 {
  interface types {
    type amount = s64;
    type currency = string;
  }
}
)";
  CHECK(read_wit({{"shop.wit", text}}, "shop.wit") == text);
  std::string from_windows = "\xEF\xBB\xBF";
  for (const char character : text) from_windows += character == '\n' ? "\r\n" : std::string(1, character);
  CHECK(read_wit({{"wit/shop.wit", from_windows}}) == text);
}

TEST_CASE("a WIT directory is one package, and its dependencies are in deps", "[wit]") {
  const std::string io = "package base:io@1.0.0; interface poll { resource token; } world all { import log: func(); }";
  CHECK(read_wit({{"wit/a.wit",
                   "use base:io/poll@1.0.0 as p; interface jobs { type b = a; type a = token; use p.{token}; }"},
                  {"wit/b.wit",
                   "package my:app; /** One\n * world. */ world app { export jobs; /* a /* b */ c */\n"
                   "include base:io/all@1.0.0 with { log as note } @unstable(feature = x) import gone; }"},
                  {"wit/notes.txt", "?"},
                  {"wit/deps/io/io.wit", io},
                  {"wit/deps/same.wit", "// A copy.\n" + io}}) == R"(package my:app;

interface jobs {
  use base:io/poll@1.0.0.{token};

  type a = token;
  type b = a;
}

/// One
/// world.
world app {
  import base:io/poll@1.0.0;
  import note: func();

  export jobs;
}

package base:io@1.0.0 {
  interface poll {
    resource token;
  }

  world all {
    import log: func();
  }
}
)");
  CHECK(read_wit({{"wit/a.wit", "package a:b;"}, {"wit/b.wit", "\n package a:c;"}}) ==
        "ambiguous-module wit/b.wit:2:10");
  CHECK(read_wit({{"wit/a.wit", "package a:b;"}, {"wit/deps/b.wit", "package a:b; world w {}"}}) ==
        "ambiguous-module wit/deps/b.wit:1:9");
  CHECK(read_wit({{"wit/a.wit", "world w {}"}}) == "missing-package wit/a.wit:1:1");
  CHECK(read_wit({{"wit/a.txt", ""}}) == "unreadable-file");
  CHECK(read_wit({}, "none.wit") == "unreadable-file");
  CHECK(read_wit({{"wit/a.wit", std::string((16 << 20) + 1, ' ')}}) == "file-too-large");
}

TEST_CASE("broken WIT is refused at its place", "[wit]") {
  CHECK(wit_fault("interface i { f: func() }") == "syntax-error }");
  CHECK(wit_fault("/* /* */") == "syntax-error /*");
  CHECK(wit_fault("// \xFF") == "invalid-utf8 \xFF");
  // NOLINTNEXTLINE(misc-misleading-bidirectional): that is the fault.
  CHECK(wit_fault("// \xE2\x80\xAE") == "unexpected-character \xE2\x80\xAE");
  CHECK(wit_fault("package c:d;") == "syntax-error c:d");
  CHECK(wit_fault("package c:d@1.02.0 {}") == "syntax-error 1.02.0");
  CHECK(wit_fault("world w { import c:d/e@1.0.0; }") == "missing-package c:d/e@1.0.0");
  CHECK(wit_fault("world w { import w; }") == "unknown-module-member w");
  CHECK(wit_fault("world w { include w; }") == "import-cycle w");
  CHECK(wit_fault("interface i { use j.{t}; } interface j { use i.{t}; }") == "import-cycle i");
  CHECK(wit_fault("interface i {} world w { import i; import i; }") == "duplicate-name i");
  CHECK(wit_fault("interface i {} world v { import i; } world w { import i; include v; }").empty());
  CHECK(wit_fault("world v { import f: func(); } world w { import f: func(); include v; }") == "duplicate-name v");
  CHECK(wit_fault("world v {} world w { include v with { f as g } }") == "unknown-module-member f");
  CHECK(wit_fault("interface i { resource r; } interface j { use i.{r}; } interface k { use j.{r}; }"
                  "world w { export i; export k; }") == "type-mismatch w");
  CHECK(interface_fault("get_all: func();") == "name-case get_all");
  CHECK(interface_fault("f: func(type: u8);") == "reserved-word type");
  CHECK(interface_fault("type a = b;") == "unknown-type b");
  CHECK(interface_fault("type a = u8; A: func();") == "duplicate-name A");
  CHECK(interface_fault("record a { b: list<b> } record b { a: a }") == "infinite-type a");
  CHECK(interface_fault("record a {}") == "syntax-error a");
  CHECK(interface_fault("type a = u8; f: func(a: borrow<a>);") == "type-mismatch a");
  CHECK(interface_fault("resource r; f: func() -> list<borrow<r>>;") == "type-mismatch list<borrow<r>>");
  CHECK(interface_fault("resource r { constructor(); constructor(a: u8); }") == "duplicate-name constructor");
  CHECK(interface_fault("resource r { constructor() -> u8; }") == "type-mismatch u8");
  CHECK(interface_fault("resource r { f: func(self: u8); }") == "duplicate-name self");
  CHECK(interface_fault("type a = map<f32, u8>;") == "type-mismatch f32");
  CHECK(interface_fault("@since(version = 1.0.0) @unstable(feature = a) f: func();") == "invalid-attribute unstable");
}

TEST_CASE("WIT past a limit is refused", "[wit]") {
  std::string nested = "type a = ";
  std::string chain = "type t0 = u8;";
  std::string doubling = chain;
  std::string flags = "flags a { ";
  std::string worlds = "world w0 {";
  for (int index = 1; index < 2000; ++index) {
    nested += "list<";
    xo::append(chain, "type t", index, " = t", index - 1, ';');
    xo::append(doubling, "type t", index, " = tuple<t", index - 1, ", t", index - 1, ">;");
    xo::append(flags, 'x', index, ',');
    xo::append(worlds, "import x", index, ": func();");
  }
  worlds += '}';
  for (int index = 1; index < 2000; ++index) xo::append(worlds, "world w", index, " { include w0; }");
  CHECK(interface_fault(nested) == "nesting-too-deep list");
  CHECK(interface_fault(chain) == "nesting-too-deep t99");
  CHECK(interface_fault(doubling) == "type-too-large tuple<t14, t14>");
  CHECK(interface_fault(flags + '}') == "type-too-large x33");
  CHECK(wit_fault(worlds) == "file-too-large w0");
}

}  // namespace
