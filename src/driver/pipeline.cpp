#include "driver/pipeline.hpp"

#include <algorithm>

#include "base/bug.hpp"
#include "base/text.hpp"
#include "bytecode/compiler.hpp"
#include "bytecode/constants.hpp"
#include "check/print/print.hpp"
#include "core/boundary/game.hpp"
#include "core/builder.hpp"
#include "core/passes.hpp"
#include "driver/requests.hpp"
#include "mir/passes.hpp"
#include "project/entry.hpp"
#include "syntax/print.hpp"

namespace xo::driver {
namespace {

mir::DebugLevel debug_level(const Options& options) {
  if (!options.debug) return mir::DebugLevel::None;
  if (!options.target.shows_variables) return mir::DebugLevel::Lines;
  return options.level == OptLevel::O0 ? mir::DebugLevel::AllVariables : mir::DebugLevel::LiveVariables;
}

mir::Form form_at(std::optional<Stage> stage) {
  if (stage == Stage::Mir) return mir::Form::Slots;
  return stage == Stage::Counted ? mir::Form::Counted : mir::Form::Memory;
}

bool is_computed(const core::Function& function) {
  const auto calls = [](const core::Node& node) { return node.op == core::Op::Call || node.op == core::Op::Apply; };
  return function.may_compute && !function.info.is_runtime && std::ranges::any_of(function.nodes, calls);
}

class Pipeline {
 public:
  explicit Pipeline(const Compilation& compilation)
      : compilation_(compilation), context_(compilation.context), options_(compilation.options) {}

  // Each of these says whether to go on.

  bool analyse() {
    project_ = project::load(context_, compilation_.files, load_request(options_));
    compilation_.phase_ended("load");
    if (!project_) return false;
    if (lists(Stage::Tokens, [&] { return syntax::print_tokens(context_, entry().file, entry().dialect); }))
      return false;
    if (lists(Stage::Ast, [&] { return syntax::print_ast(context_, entry()); })) return false;

    checker_ = std::make_unique<check::Checker>(context_, *project_);
    checker_->check_new_modules();
    if (!context_.diagnostics.has_errors()) check::verify_no_error_types(checker_->program.types);
    return passed("check") && !lists(Stage::Typed, [&] { return print_checked(check::Detail::Everything); }) &&
           !lists(Stage::Interface, [&] { return print_checked(check::Detail::Interface); });
  }

  bool translate() {
    core::Program& generic = lower();
    if (options_.game && !context_.diagnostics.has_errors()) core::check_hooks(context_, generic);
    if (!passed("lower") || lists(Stage::Core, [&] { return core::print(context_, generic, core::Listed::UserCode); }))
      return false;
    if (options_.target.is_interpreted() && generic.is_library) {
      refuse_library(generic);
      return false;
    }
    generic.world = options_.world;
    outcome.interface = std::make_shared<core::Interface>(core::monomorphise(context_, generic));
    core::Program core = std::move(generic);
    // Later stages reuse this memory, which is quicker than touching more.
    lowering_.reset();
    checker_.reset();
    project_.reset();
    if (!passed("monomorphise", core, Stage::Mono)) return false;
    core::close(core);
    if (!passed("close")) return false;
    bytecode::compute_constants(context_, core);
    core::identify_closures(context_, core);
    if (!context_.diagnostics.has_errors()) core::drop_unread_casts(context_, core);
    if (core.spawns) core::add_polls(core);
    if (!passed("compute constants", core, Stage::Closed)) return false;
    if (options_.target.is_interpreted()) return make_bytecode(core);
    outcome.documentation = std::move(core.documentation);
    if (options_.target.output == Output::Closed) {
      outcome.closed = std::make_shared<core::Program>(std::move(core));
      return true;
    }

    compilation_.before_mir(core);
    auto program = std::make_shared<mir::Program>();
    mir::build(context_, core, *program, debug_level(options_));
    core = {};
    outcome.program = program;
    return passed("build MIR", *program) && run_passes(*program);
  }

  void hand_over(const std::function<void(core::ProgramLowering&)>& translate) {
    const core::Program& generic = lower();
    if (!passed("lower")) return;
    translate(*lowering_);
    if (passed("emit") && std::ranges::any_of(generic.functions, is_computed)) try_constants();
  }

  void list_missing() {
    core::list_missing(context_, lower(), core::Lacking::Anything);
    for (const Diagnostic& misfit : checker_->program.misfits)
      context_.diagnostics.report(misfit.code, {}, "") = misfit;
  }

  // Anything else that lowering finds is for a build to report.
  void check_erlang() {
    const auto calls_erlang = [](const project::Module& module) {
      return module.origin != project::Origin::Runtime &&
             std::ranges::any_of(module.syntax.functions, project::erlang_external);
    };
    if (std::ranges::none_of(project_->modules, calls_erlang)) return;
    const Diagnostics earlier = context_.diagnostics;
    core::Program& program = lower();
    context_.diagnostics = earlier;
    core::list_missing(context_, program, core::Lacking::Erlang);
  }

  Outcome outcome;

 private:
  const ast::Module& entry() const { return project_->modules[project_->entry].syntax; }

  std::string print_checked(check::Detail detail) const {
    if (options_.print_json) return check::print_json(context_, *project_, checker_->program, project_->entry, detail);
    const auto print = detail == check::Detail::Interface ? check::print_interface : check::print_typed;
    return print(context_, *project_, checker_->program, project_->entry);
  }

  core::Program& lower() { return lower(lower_options(options_)); }

  core::Program& lower(const core::LowerOptions& settings) {
    lowering_ = std::make_unique<core::ProgramLowering>(
        context_, *project_, checker_->program, settings,
        module_loader(context_, compilation_.files, options_, *project_, *checker_));
    lowering_->run();
    return lowering_->program;
  }

  // The host computes them as it loads, but they follow the rules of every other target.
  void try_constants() {
    const Diagnostics earlier = context_.diagnostics;
    core::Program& program = lower({.overflow = options_.overflow, .target = virtual_machine});
    context_.diagnostics = earlier;
    core::Builder start(program, context_.symbols);
    core::NodeList steps;
    for (const core::FunctionId id : program.functions.ids()) {
      const core::Function& function = program.functions[id];
      if (is_computed(function)) steps.push_back(start.add({core::Op::Constant, function.result, id.index}));
    }
    start.function.result = core::nil_type;
    start.function.body = start.sequence(std::move(steps), start.nil());
    program.start = program.functions.add(std::move(start.function));
    program.exports.clear();
    program.scripts = nullptr;
    core::monomorphise(context_, program);
    if (context_.diagnostics.has_errors()) return;
    core::close(program);
    bytecode::compute_constants(context_, program);
  }

  void refuse_library(const core::Program& core) {
    const bool is_game = std::ranges::any_of(core.exports, project::is_game_hook, &core::Export::name);
    context_.diagnostics
        .report(Code::UnsupportedFeature, {},
                concat('`', options_.entry_path, "` is a library, and the virtual machine runs only commands"))
        .hint = is_game ? "play a game with `xo-wasm run --html`"
                        : "a command has a `pub fn main()` in Gleam or top-level statements in `.xo`; "
                          "`xo repl` can call a library's functions";
  }

  bool run_passes(mir::Program& program) {
    const bool optimises = options_.level != OptLevel::O0 || (options_.simplifies && !options_.debug);
    const mir::Job job{program, context_.symbols, options_.level, optimises};
    const mir::Form last_form = form_at(options_.print_stage);
    for (const mir::Pass& pass : mir::passes()) {
      if (pass.form > last_form || !pass.applies(job)) continue;
      pass.run(job);
      program.form = pass.form;
      if (!passed(pass.name, program)) return false;
    }
    if (options_.print_stage) outcome.listing = mir::print(context_, program);
    return true;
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

  bool passed(std::string_view phase, mir::Program& program) {
    if (!passed(phase)) return false;
    if (!options_.verify) return true;
    try {
      mir::verify(program);
    } catch (const Bug& fault) {
      bug(concat("after `", phase, "`, ", fault.what()));
    }
    compilation_.phase_ended("verify MIR");
    return true;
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
  std::unique_ptr<check::Checker> checker_;
  std::unique_ptr<core::ProgramLowering> lowering_;
};

}  // namespace

void check(const Compilation& compilation) {
  auto pipeline = std::make_shared<Pipeline>(compilation);
  if (pipeline->analyse()) compilation.options.list_missing ? pipeline->list_missing() : pipeline->check_erlang();
  compilation.discard(pipeline);
}

void compile_generic(const Compilation& compilation, const std::function<void(core::ProgramLowering&)>& translate) {
  Pipeline pipeline(compilation);
  if (pipeline.analyse()) pipeline.hand_over(translate);
}

Outcome compile(const Compilation& compilation) {
  Pipeline pipeline(compilation);
  if (pipeline.analyse()) pipeline.translate();
  return std::move(pipeline.outcome);
}

}  // namespace xo::driver
