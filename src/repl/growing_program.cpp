#include "repl/growing_program.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "bytecode/constants.hpp"
#include "driver/requests.hpp"
#include "project/paths.hpp"

namespace xo::repl {
namespace {

// A variable cannot hold a generic function, and people expect `let same = fn(x) { x }` to work.
void declare_lone_lambda(ast::Module& syntax) {
  const auto* let =
      syntax.statements.size() == 1 ? std::get_if<ast::Let>(&syntax.exprs[syntax.statements[0]].node) : nullptr;
  if (let == nullptr || let->kind != ast::LetKind::Plain || let->annotation) return;
  const ast::Pattern& pattern = syntax.patterns[let->pattern];
  const auto* variable = std::get_if<ast::VariablePattern>(&pattern.node);
  const auto* lambda = std::get_if<ast::Lambda>(&syntax.exprs[let->value].node);
  // In a declared function, that would be the function itself.
  const auto has_its_name = [&](const ast::Expr& expr) {
    const auto* use = std::get_if<ast::Variable>(&expr.node);
    return use != nullptr && use->name == variable->name;
  };
  if (variable == nullptr || lambda == nullptr || std::ranges::any_of(syntax.exprs, has_its_name)) return;
  syntax.functions.push_back(
      {{pattern.span, {variable->name, pattern.span}}, lambda->parameters, lambda->result, lambda->body});
  syntax.statements.clear();
}

}  // namespace

GrowingProgram::GrowingProgram(Context& context, const FileSystem& files, driver::Options options, bytecode::Host& host)
    : context_(context),
      files_(files),
      options_(std::move(options)),
      request_(driver::load_request(options_)),
      project_{.directory = options_.project_directory},
      checker_(context, project_),
      lowering_(context, project_, checker_.program, driver::lower_options(options_),
                driver::module_loader(context, files, options_, project_, checker_)),
      instances_(context, lowering_.program),
      compiler_(context, lowering_.program, bytecode::Purpose::Program),
      machine_(compiler_.image(), host) {
  look_beside(options_.project_directory ? "" : "repl.xo");
}

std::string GrowingProgram::look_beside(std::string path) {
  if (request_.directory) workspace_ = project::Workspace::open(context_, files_, *request_.directory);
  return std::exchange(request_.entry_path, std::move(path));
}

ModuleId GrowingProgram::add(const std::string& path, std::string text) {
  const size_t known = project_.modules.size();
  const size_t earlier_errors = context_.diagnostics.error_count();
  const ModuleId entry = project::load_entry(context_, files_, request_, workspace_ ? &*workspace_ : nullptr, project_,
                                             path, std::move(text));
  checker_.begin_trial();
  if (entry) {
    declare_lone_lambda(project_.modules[entry].syntax);
    checker_.check_new_modules();
  }
  const bool is_sound = context_.diagnostics.error_count() == earlier_errors;
  checker_.end_trial(is_sound);
  if (!is_sound) {
    project_.modules.resize(known);
    return {};
  }
  for (const ModuleId id : project_.modules.ids_from(known)) {
    if (id != entry) waiting_.push_back(id);
  }
  return entry;
}

// Gives none after an error.
std::vector<bytecode::RoutineId> GrowingProgram::compile(std::span<const core::FunctionId> roots) {
  const size_t earlier_errors = context_.diagnostics.error_count();
  const auto has_failed = [&] { return context_.diagnostics.error_count() > earlier_errors; };
  std::vector<bytecode::RoutineId> routines;
  instances_.extend(roots, [&](const Growth& growth) {
    core::close(lowering_.program, growth.first);
    for (const core::FunctionId function : growth.changed) compiler_.recompile(function);
    if (!has_failed()) bytecode::compute_constants(context_, lowering_.program, growth.first);
    if (has_failed()) return false;
    // A later entry may spawn what is made now.
    core::add_polls(lowering_.program, growth.first);
    for (const core::FunctionId root : growth.roots) routines.push_back(compiler_.compile(root));
    return true;
  });
  return routines;
}

bool GrowingProgram::finishes(const bytecode::Outcome& outcome, Run& run) const {
  if (outcome.ending == bytecode::Ending::Returned) return true;
  if (outcome.ending == bytecode::Ending::Exited) {
    run.exit_status = static_cast<int>(outcome.value);
  } else {
    run.failure = concat(machine_.describe(outcome), '\n', machine_.show_trace());
  }
  return false;
}

// The runtime's own cannot fail, and are left for the next entry.
void GrowingProgram::withdraw_waiting_modules() {
  std::erase_if(waiting_, [&](ModuleId id) {
    project::Module& module = project_.modules[id];
    return module.is_withdrawn = module.origin != project::Origin::Runtime;
  });
}

void GrowingProgram::withdraw_own_modules() {
  withdraw_waiting_modules();
  for (project::Module& module : project_.modules) module.is_withdrawn |= module.origin != project::Origin::Runtime;
  look_beside(request_.entry_path);
}

void GrowingProgram::pass_over() {
  const Diagnostics before = context_.diagnostics;
  lowering_.extend();
  context_.diagnostics = before;
}

Run GrowingProgram::run(ModuleId entry) {
  const size_t earlier_errors = context_.diagnostics.error_count();
  lowering_.extend();
  if (context_.diagnostics.error_count() > earlier_errors) {
    withdraw_waiting_modules();
    return {};
  }
  Run run = run_lowered(entry);
  // Instances may call the entry's impls, which are gone with it.
  if (!run.answers && !project_.modules[entry].syntax.impls.empty()) instances_.withdraw();
  return run;
}

Run GrowingProgram::run_lowered(ModuleId entry) {
  std::vector roots{lowering_.function_of(core::Hook::TakeAnswers), lowering_.initialisers[entry],
                    lowering_.function_of(core::Hook::ForgetHandlers)};
  for (const ModuleId id : waiting_) {
    if (lowering_.initialisers[id]) roots.push_back(lowering_.initialisers[id]);
  }
  const std::vector<bytecode::RoutineId> routines = compile(roots);

  Run run;
  // An entry that was interrupted has left its own.
  if (!routines.empty()) machine_.run(routines[2]);
  size_t next = 3;
  const auto initialise = [&](ModuleId id) {
    return !lowering_.initialisers[id] || finishes(machine_.run(routines[next++]), run);
  };
  if (!routines.empty()) waiting_.erase(waiting_.begin(), std::ranges::find_if_not(waiting_, initialise));
  if (routines.empty() || !waiting_.empty()) {
    withdraw_waiting_modules();
    return run;
  }

  const bytecode::Outcome outcome = machine_.run(routines[1]);
  const bool has_returned = finishes(outcome, run);
  const bytecode::Outcome answers = machine_.run(routines[0]);
  if (!has_returned || !finishes(answers, run)) return run;
  if (std::bit_cast<int64_t>(outcome.value) != core::entry_finished)
    return {.exit_status = static_cast<int>(outcome.value)};
  checker_.accept(entry);
  return {std::string(bytecode::text_of(answers.value))};
}

}  // namespace xo::repl
