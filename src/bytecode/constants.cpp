// Computes constants while compiling, so that every back end sees only data.
//
//   const squares = list.map([1, 2], fn(n) { n * n })   =>   const squares = [1, 4]
//
// A constant runs when it is first needed, and once. So their order does not matter, and a cycle is an error only if it
// is really followed.
#include "bytecode/constants.hpp"

#include "base/text.hpp"
#include "bytecode/machine.hpp"
#include "bytecode/quote.hpp"

namespace xo::bytecode {
namespace {

constexpr Limits limits{.steps = 100'000'000, .stack_bytes = size_t{64} << 20, .heap_bytes = size_t{256} << 20};
constexpr size_t most_related_places = 4;

class Evaluator {
 public:
  Evaluator(Context& context, core::Program& program)
      : context_(context),
        compiler_(context, program, Purpose::Constants),
        machine_(compiler_.image(), host_, limits) {}

  bool compute(core::FunctionId constant) {
    const Outcome outcome = machine_.run(compiler_.compile(constant));
    if (outcome.ending != Ending::Returned) {
      report(constant, outcome);
      return false;
    }
    const auto quoted = quote(compiler_, context_.symbols, constant, outcome.value);
    if (!quoted) {
      complain(constant, Code::InvalidConstant, quoted.error()).hint =
          "convert it to a value that a constant can hold, or bind it with `let`, which runs when the program starts";
    }
    return quoted.has_value();
  }

 private:
  const core::Function& function(core::FunctionId id) const { return compiler_.program.functions[id]; }

  // Without its module, or the number of its instance.
  std::string name_of(core::FunctionId id) const {
    const std::string& name = function(id).info.name;
    const size_t start = name.find('.') + 1;
    return concat('`', name.substr(start, name.find_first_of("'/", start) - start), '`');
  }

  Diagnostic& complain(core::FunctionId constant, Code code, std::string_view fault) {
    return context_.diagnostics.report(code, function(constant).info.location,
                                       concat("the constant ", name_of(constant), ' ', fault));
  }

  Location line_at(FileId file, uint32_t line) const {
    Span span = context_.sources[file].line_span(line);
    span.begin += static_cast<uint32_t>(context_.sources[file].slice(span).find_first_not_of(" \t"));
    return {file, span};
  }

  // It blames the innermost constant that was running, and shows the user's calls from there inwards.
  void report(core::FunctionId constant, const Outcome& outcome) {
    std::vector<Related> calls;
    const bool is_cycle = outcome.ending == Ending::NeededItself;
    core::FunctionId blamed;
    machine_.trace([&](const Safepoint& call) {
      const core::FunctionId id = compiler_.function_of(call.routine);
      if (function(id).is_constant && !blamed) {
        blamed = id;
        // A cycle goes on to where the same constant first started.
        return is_cycle;
      }
      if (id == blamed) return false;
      if (function(id).is_user_code && call.line > 0 && calls.size() < most_related_places) {
        Related place{line_at(function(id).info.location.file, call.line), concat("in ", name_of(id))};
        if (calls.empty() || calls.back().location.span.begin != place.location.span.begin)
          calls.push_back(std::move(place));
      }
      return true;
    });
    explain(blamed ? blamed : constant, outcome).related = std::move(calls);
  }

  Diagnostic& explain(core::FunctionId constant, const Outcome& outcome) {
    const auto with_hint = [&](Code code, std::string_view fault) -> Diagnostic& {
      Diagnostic& error = complain(constant, code, fault);
      error.hint = "a constant is computed while compiling; `let` computes a value when the program starts";
      return error;
    };
    switch (outcome.ending) {
      case Ending::NeededItself: return complain(constant, Code::RecursiveConstant, "is defined in terms of itself");
      case Ending::Exited:
      case Ending::UsedTheSystem:
        return with_hint(Code::ImpureConstant, "does input or output, or calls a foreign function");
      case Ending::UsedAVariable: return with_hint(Code::ImpureConstant, "uses a module's variable");
      case Ending::OutOfSteps:
        return with_hint(Code::RunawayConstant, concat("takes more than ", limits.steps / 1'000'000, " million steps"));
      case Ending::StackOverflow: return with_hint(Code::RunawayConstant, "recurses too deeply");
      case Ending::OutOfMemory:
        return with_hint(Code::RunawayConstant, concat("needs more than ", limits.heap_bytes >> 20, " MiB of memory"));
      default: break;
    }
    Diagnostic& error = complain(constant, Code::FailedConstant, "fails");
    error.notes.push_back(machine_.describe(outcome));
    return error;
  }

  Context& context_;
  Compiler compiler_;
  Host host_;
  Machine machine_;
};

}  // namespace

void compute_constants(Context& context, core::Program& program, core::FunctionId first) {
  std::vector<core::FunctionId> computed;
  for (const core::FunctionId id : program.functions.ids_from(first.index)) {
    const core::Function& function = program.functions[id];
    if (function.may_compute && !is_plain_data(function)) computed.push_back(id);
  }
  if (computed.empty()) return;
  Evaluator evaluator(context, program);
  for (const core::FunctionId constant : computed) {
    if (!evaluator.compute(constant)) return;
  }
}

}  // namespace xo::bytecode
