#include "core/instances/missing.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "core/builder.hpp"
#include "core/passes.hpp"

namespace xo::core {
namespace {

constexpr size_t most_others_shown = 12;

std::string_view module_of(const Function& function) {
  return std::string_view(function.info.name).substr(0, function.info.name.find('.'));
}

std::string polyfill_path(const Context& context, const Program& program, const Function& function) {
  if (!program.polyfill_directory.empty())
    return concat(program.polyfill_directory, module_of(function), ".polyfill.gleam");
  const std::string_view source = context.sources[function.info.location.file].path();
  return concat(source.substr(0, source.rfind('.')), ".polyfill.gleam");
}

std::string lacks_implementation(const Function& function) {
  // Without the number of its instance.
  const std::string_view name = std::string_view(function.info.name).substr(0, function.info.name.find('\''));
  if (function.info.import) return concat("the virtual machine cannot call the foreign function `", name, '`');
  if (function.is_erlang) return concat("there is no Erlang function `", name, "`, in the project or in xo");
  return concat('`', name, "` has no implementation for this target");
}

std::string list_others(const Program& program, std::span<const Missing> missing, const Missing& shown) {
  std::vector<std::string_view> names;
  for (const Missing& other : missing) {
    if (&other != &shown) names.emplace_back(program.functions[other.function].info.name);
  }
  std::ranges::sort(names);
  std::string text = "It also reaches these, which have none either:";
  for (const std::string_view name : std::span(names).first(std::min(names.size(), most_others_shown)))
    append(text, "\n  ", name);
  if (names.size() > most_others_shown)
    append(text, "\n  and ", names.size() - most_others_shown, " more, which `check --polyfills` lists");
  return text;
}

std::vector<bool> reached_from_user_code(Program& program) {
  std::vector<bool> reached;
  std::vector<FunctionId> pending;
  const auto reach = [&](FunctionId id) {
    reached.resize(program.functions.size());
    if (!reached[id.index]) pending.push_back(id);
    reached[id.index] = true;
  };
  if (program.start) reach(program.start);
  for (const FunctionId id : program.functions.ids()) {
    if (program.functions[id].is_user_code) reach(id);
  }
  while (!pending.empty()) {
    const Function& function = program.functions[pending.back()];
    if (function.is_pending) program.runtime->complete(pending.back());
    pending.pop_back();
    for (const Node& node : function.nodes) {
      if (node.op == Op::Call || node.op == Op::Constant || node.op == Op::FunctionValue) reach(node.function());
    }
  }
  reached.resize(program.functions.size());
  return reached;
}

}  // namespace

void MissingFunctions::report() {
  const std::vector<Missing> missing = std::exchange(noted_, {});
  // An Erlang function that could not be read would be missing too.
  if (missing.empty() || context_.diagnostics.has_errors()) return;
  const Missing& first =
      *std::ranges::min_element(missing, {}, [](const Missing& each) { return std::ranges::count(each.chain, '\n'); });
  const Function& function = program_.functions[first.function];
  const Code error = function.info.import ? Code::UnsupportedFeature : Code::NoImplementation;
  Diagnostic& report = context_.diagnostics.report(program_.is_test ? Code::NeedsPolyfill : error,
                                                   function.info.location, lacks_implementation(function));
  if (!function.is_user_code && first.caller)
    report.related.push_back({program_.functions[first.caller].info.location, "this is what needs it"});
  report.notes.push_back(concat("The program reaches it through:\n", first.chain));
  if (missing.size() > 1) report.notes.push_back(list_others(program_, missing, first));
  if (program_.is_test) report.notes.emplace_back("A test that calls such a function fails.");
  if (function.is_erlang) {
    const Function& external = program_.functions[first.external ? first.external : first.function];
    if (first.external)
      report.hint = concat("write `", external.info.name, "` in `", polyfill_path(context_, program_, external), '`');
  } else if (program_.target.host == Host::None || program_.target.host == Host::Source) {
    report.hint = concat("give it a Gleam body, or write it in `", polyfill_path(context_, program_, function), '`');
  } else {
    report.hint = concat("write it in `", polyfill_path(context_, program_, function), "`, or ",
                         program_.target.host == Host::C ? R"(call C with `@external(c, "library", "symbol")`)"
                                                         : R"(import it with `@external(wasm, "module", "name")`)");
    if (program_.target.host == Host::Wasm)
      report.notes.emplace_back("An `@external(javascript, ...)` counts only with `--js`.");
  }
}

Function MissingFunctions::stand_in(Function function, const Chain& chain) {
  if (!std::ranges::contains(noted_, chain.back().generic, &Missing::function)) {
    Missing& missing = noted_.emplace_back(chain.back().generic, describe(program_, chain));
    FunctionId last;
    for (const Instance& call : chain) {
      if (call.generic && program_.functions[call.generic].is_user_code) missing.caller = call.generic;
      if (call.generic && program_.functions[call.generic].is_erlang && !missing.external) missing.external = last;
      last = call.generic;
    }
  }

  Builder builder(program_, context_.symbols);
  const auto [file, span] = function.info.location;
  const std::string message = lacks_implementation(function);
  builder.function = std::move(function);
  builder.function.info.import.reset();
  NodeId site = builder.add(
      {.op = Op::Site, .type = word_type, .target = file.index, .value = context_.sources[file].line_of(span.begin)});
  NodeId failure = builder.call(Hook::Fail, {site, builder.string(message)});
  builder.function.body = builder.sequence({failure}, builder.unreachable(builder.function.result));
  return std::move(builder.function);
}

void list_missing(Context& context, Program& program, Lacking listed) {
  const std::vector<bool> reached = reached_from_user_code(program);
  std::map<std::string_view, std::vector<const Function*>> by_module;
  for (const FunctionId id : program.functions.ids()) {
    const Function& function = program.functions[id];
    if (!reached[id.index] || function.body) continue;
    if (function.is_erlang)
      context.diagnostics.report(Code::NeedsPolyfill, function.info.location, lacks_implementation(function));
    if (!function.declaration.empty() && (listed == Lacking::Anything || function.lacks_otp))
      by_module[module_of(function)].push_back(&function);
  }
  for (const auto& [module, functions] : by_module) {
    const Function& first = *functions.front();
    Diagnostic& warning = context.diagnostics.report(
        Code::NeedsPolyfill, first.info.location,
        concat('`', module, "` has ", functions.size(),
               functions.size() == 1 ? " function that needs" : " functions that need", " a polyfill"));
    warning.notes.push_back(join(functions, "\n", [](const Function* each) { return each->declaration; }));
    warning.hint = concat("write them in `", polyfill_path(context, program, first), '`');
  }
}

}  // namespace xo::core
