// The program that `test` runs. xo/internal/testing drives it.
//
//   run_inside(main, fn() { run_one(0, ..., "test", one_test); generate(1, ..., more_test_) })
#include <utility>

#include "base/text.hpp"
#include "core/builder.hpp"
#include "core/erlang/linker.hpp"
#include "core/lower/program_lowering.hpp"

namespace xo::core {
namespace {

class TestProgram {
 public:
  explicit TestProgram(ProgramLowering& lowering)
      : lowering_(lowering), program_(lowering.program), list_(program_, lowering.context.symbols) {}

  NodeId call_from(Builder& start) {
    const std::vector<project::Test>& tests = lowering_.project.tests;
    NodeList steps;
    for (size_t index = 0; index < tests.size(); ++index) steps.push_back(run(tests[index], index));
    list_.function.info.name = "tests";
    list_.function.result = nil_type;
    list_.function.body = list_.sequence(std::move(steps), list_.nil());
    const NodeId all = value_of(start, program_.functions.add(std::move(list_.function)));
    const std::optional<project::Test>& main = lowering_.project.test_main;
    if (!main) return start.call(Hook::RunTests, {all});
    return start.call(Hook::RunTestsInside, {value_of(start, function_of(*main)), start.string(about(*main)), all});
  }

 private:
  std::string about(const project::Test& test) const {
    return concat(lowering_.project.tests.size(), '\t', test.place, '\t', test.name);
  }

  FunctionId function_of(const project::Test& test) {
    const FunctionId id = test.kind == project::Test::Kind::Erlang
                              ? lowering_.erlang().test(test.name)
                              : lowering_.entry_of(lowering_.checked.modules[test.module].functions[test.index]);
    if (!id) return {};
    program_.functions[id].info.inlining = Inlining::Never;
    return id;
  }

  NodeId value_of(Builder& builder, FunctionId id) {
    return builder.add({Op::FunctionValue, signature_of(program_.types, program_.functions[id]), id.index});
  }

  NodeId run(const project::Test& test, size_t index) {
    const NodeId position = list_.integer(static_cast<int64_t>(index));
    const NodeId text = list_.string(about(test));
    const FunctionId id = function_of(test);
    if (!id) return list_.nil();
    const NodeId body = value_of(list_, id);
    // As on the official target, JavaScript has no generators of tests.
    if (test.name.ends_with('_') && lowering_.options.target.is_script()) return list_.nil();
    if (test.name.ends_with('_')) return list_.call(Hook::GenerateTests, {position, text, body});
    return list_.call(
        Hook::RunTest,
        {position, text, list_.string(test.kind == project::Test::Kind::Program ? "program" : "test"), body});
  }

  ProgramLowering& lowering_;
  Program& program_;
  Builder list_;
};

}  // namespace

NodeId call_tests(ProgramLowering& lowering, Builder& start) {
  return TestProgram(lowering).call_from(start);
}

}  // namespace xo::core
