#include "project/glob.hpp"

#include <catch2/catch_test_macros.hpp>
#include <string>
#include <vector>

#include "check_support.hpp"

namespace {

using xo::project::Glob;

struct GlobExample {
  std::string pattern;
  std::vector<std::string> matching;
  std::vector<std::string> others;
};

TEST_CASE("a glob matches the names that it does for the official compiler", "[project]") {
  const std::vector<GlobExample> examples{
      {"app/*", {"app/a", "app/a/b"}, {"app", "apple/a"}},
      {"app?x", {"app/x", "app_x"}, {"appx", "app__x"}},
      {"app/**", {"app/a", "app/a/b"}, {"app"}},
      {"**/raw", {"raw", "a/raw", "a/b/raw"}, {"draw", "a/draw"}},
      {"app/**/raw", {"app/raw", "app/a/b/raw"}, {"app/draw", "appraw"}},
      {"app**/raw", {"app/raw", "apple/a/raw"}, {"appraw"}},
      {"**/", {"a", "a/b"}, {}},
      {"app/{raw,impl/*}", {"app/raw", "app/impl/a"}, {"app/impl", "app/rawimpl/a", "app/"}},
      {"{a,b{1,2}}_{x,y}", {"a_x", "b2_y"}, {"b_x", "a1_x"}},
      {"{**/raw,x}", {"raw", "a/raw", "x"}, {"draw"}},
      {"app{,/raw}", {"app/raw"}, {"app"}},
      {"app{,{}}", {"app"}, {}},
      {"a,b", {"a,b"}, {"a"}},
      {"v[0-9a]", {"v0", "v9", "va"}, {"vb", "v"}},
      {"v[!0-9][^a]", {"vab", "v//"}, {"v1b", "vaa"}},
      {"[]a-][-b]", {"]-", "ab", "-b"}, {"bb"}},
      {"[{,]x[a-é]", {"{xz", ",xa"}, {"ax1"}},
      {"[[:alpha:]]", {"a]"}, {"b"}},
      {R"(\a\*\{)", {"a*{"}, {"ab{"}},
      {"", {}, {"a"}},
  };
  for (const auto& [pattern, matching, others] : examples) {
    INFO(pattern);
    const Glob glob = Glob::parse(pattern).value();
    for (const std::string& name : matching) CHECK((glob.matches(name) ? name : "") == name);
    for (const std::string& name : others) CHECK((glob.matches(name) ? name : "").empty());
  }
}

TEST_CASE("a malformed glob is refused", "[project]") {
  for (const char* pattern : {"a{b", "a}", "{a}}{", "[a", "[]", "[!]", "[a-", "[z-a]", "a\\"}) {
    INFO(pattern);
    CHECK(!Glob::parse(pattern));
  }
}

TEST_CASE("a glob of many choices does not try their combinations", "[project]") {
  const Glob glob = Glob::parse(xo::test::repeat(200, [](int) { return "{a,*}"; }) + "b").value();
  CHECK(!glob.matches(std::string(200, 'a')));
}

}  // namespace
