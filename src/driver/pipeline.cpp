#include "driver/pipeline.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "bytecode/compiler.hpp"
#include "bytecode/constants.hpp"
#include "check/print/print.hpp"
#include "core/boundary/game.hpp"
#include "core/passes.hpp"
#include "driver/runtime_modules.hpp"
#include "mir/passes.hpp"
#include "project/entry.hpp"
#include "syntax/print.hpp"

namespace xo::driver {
namespace {

// Only native debuggers are told of variables.
mir::DebugLevel debug_level(const Options& options) {
  if (!options.debug) return mir::DebugLevel::None;
  if (options.target == ast::Target::Wasm) return mir::DebugLevel::Lines;
  return options.level == OptLevel::O0 ? mir::DebugLevel::AllVariables : mir::DebugLevel::LiveVariables;
}

class Pipeline {
 public:
  explicit Pipeline(const Compilation& compilation)
      : compilation_(compilation), context_(compilation.context), options_(compilation.options) {}

  // Each of these says whether to go on.

  bool analyse() {
    project_ = project::load(context_, compilation_.files, load_request(context_.symbols, options_));
    compilation_.phase_ended("load");
    if (!project_) return false;
    if (lists(Stage::Tokens, [&] { return syntax::print_tokens(context_, entry().file, entry().dialect); }))
      return false;
    if (lists(Stage::Ast, [&] { return syntax::print_ast(context_, entry()); })) return false;

    checked_ = check::check(context_, *project_);
    return passed("check") && !lists(Stage::Typed, [&] { return print_checked(check::Detail::Everything); }) &&
           !lists(Stage::Interface, [&] { return print_checked(check::Detail::Interface); });
  }

  bool translate() {
    core::Program core = lower();
    if (options_.game && !context_.diagnostics.has_errors()) core::check_hooks(context_, core);
    // Later stages reuse this memory, which is quicker than touching more.
    checked_ = {};
    project_.reset();
    if (!passed("lower") || lists(Stage::Core, [&] { return core::print(context_, core, core::Listed::UserCode); }))
      return false;
    if (options_.vm && core.is_library) {
      refuse_library(core);
      return false;
    }
    outcome.interface = std::make_shared<core::Interface>(core::monomorphise(context_, core));
    if (!passed("monomorphise", core, Stage::Mono)) return false;
    core::close(core);
    if (!passed("close")) return false;
    bytecode::compute_constants(context_, core);
    core::identify_closures(context_, core);
    if (!passed("compute constants", core, Stage::Closed)) return false;
    if (options_.vm) return make_bytecode(core);

    auto program = std::make_shared<mir::Program>();
    mir::build(context_, core, *program, debug_level(options_));
    core = {};
    if (!passed("build MIR", *program)) return false;
    mir::simplify(context_, *program, options_.level);
    if (!passed("simplify", *program)) return false;
    mir::unbox(context_, *program, options_.level);
    if (!passed("unbox", *program, Stage::Mir)) return false;
    mir::mark_tail_calls(*program);
    if (!options_.gc) mir::count_references(*program, options_.level);
    if (!passed("count references", *program, Stage::Counted)) return false;
    outcome.program = std::move(program);
    return true;
  }

  void list_missing() {
    core::list_missing(context_, lower());
    for (const Diagnostic& misfit : checked_.misfits) context_.diagnostics.report(misfit.code, {}, "") = misfit;
  }

  Outcome outcome;

 private:
  const ast::Module& entry() const { return project_->modules[project_->entry].syntax; }

  std::string print_checked(check::Detail detail) const {
    if (options_.print_json) return check::print_json(context_, *project_, checked_, project_->entry, detail);
    const auto print = detail == check::Detail::Interface ? check::print_interface : check::print_typed;
    return print(context_, *project_, checked_, project_->entry);
  }

  core::Program lower() { return core::lower(context_, *project_, checked_, lower_options(options_)); }

  void refuse_library(const core::Program& core) {
    const bool is_game = std::ranges::any_of(core.exports, project::is_game_hook, &core::Export::name);
    context_.diagnostics
        .report(Code::UnsupportedFeature, {},
                concat('`', options_.entry_path, "` is a library, and the virtual machine runs only commands"))
        .hint = is_game ? "play a game with `xo-wasm run --html`"
                        : "a command has a `pub fn main()` in Gleam or top-level statements in `.xo`; "
                          "`xo repl` can call a library's functions";
  }

  bool make_bytecode(core::Program& core) {
    outcome.image = std::make_shared<bytecode::Image>(bytecode::compile(context_, core));
    return passed("bytecode") && !lists(Stage::Bytecode, [&] { return bytecode::disassemble(*outcome.image); });
  }

  bool passed(std::string_view phase) {
    compilation_.phase_ended(phase);
    return !context_.diagnostics.has_errors();
  }

  bool passed(std::string_view phase, core::Program& program, Stage stage) {
    if (!passed(phase)) return false;
    if (options_.verify) core::verify(program);
    return !lists(stage, [&] { return core::print(context_, program, core::Listed::Everything); });
  }

  bool passed(std::string_view phase, mir::Program& program, std::optional<Stage> stage = {}) {
    if (!passed(phase)) return false;
    if (options_.verify) mir::verify(program);
    return !stage || !lists(*stage, [&] { return mir::print(context_, program); });
  }

  // Says whether this is the stage to print, and so the last.
  bool lists(Stage stage, const std::function<std::string()>& print) {
    if (options_.print_stage != stage) return false;
    if (!context_.diagnostics.has_errors()) outcome.listing = print();
    return true;
  }

  const Compilation& compilation_;
  Context& context_;
  const Options& options_;
  std::optional<project::Project> project_;
  check::Program checked_;
};

}  // namespace

void check(const Compilation& compilation) {
  auto pipeline = std::make_shared<Pipeline>(compilation);
  if (pipeline->analyse() && compilation.options.list_missing) pipeline->list_missing();
  compilation.discard(pipeline);
}

Outcome compile(const Compilation& compilation) {
  Pipeline pipeline(compilation);
  if (pipeline.analyse()) pipeline.translate();
  return std::move(pipeline.outcome);
}

}  // namespace xo::driver
