#include "repl/repl.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"
#include "check/entries.hpp"
#include "project/locate.hpp"
#include "project/paths.hpp"
#include "repl/documentation.hpp"
#include "repl/growing_program.hpp"

namespace xo::repl {
namespace {

constexpr std::array<std::string_view, 6> commands{":doc", ":help", ":load", ":quit", ":reload", ":type"};
constexpr std::string_view blanks = " \t\r\n";
constexpr size_t longest_type = 2000;

constexpr std::string_view help = R"(Type an expression, `let`, `fn`, `type`, `const` or `import`, as in an .xo file.
An entry goes on while a bracket or a string is open, or its line ends with an operator.
`it` is the last value that was shown, and an entry that starts with `|>` pipes it on.

  :type EXPRESSION   show its type, without running it
  :load FILE         enter a .gleam or .xo file, with its private names too
  :doc NAME          show the documentation of a value, a type or a module
  :reload            read the loaded files and the imported modules again
  :help              show this
  :quit              leave, as Ctrl-D does

Tab completes a name, and Ctrl-C stops an entry.
)";

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(blanks)));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string type_text(const Context& context, const GrowingProgram& program, ModuleId entry, check::TypeId type,
                      std::span<const check::Constraint> constraints = {}) {
  check::TypePrinter printer(context, program.project(), program.checked(), entry, longest_type);
  std::string text = printer.print(type);
  for (std::string_view separator = " where "; const auto [trait, subject] : constraints) {
    append(text, std::exchange(separator, ", "), context.symbols[program.checked().traits[trait].name], '(',
           printer.print(subject), ')');
  }
  return text;
}

// The values come in the order in which lowering asked for them.
std::string describe(const Context& context, const GrowingProgram& program, ModuleId entry, std::string_view values) {
  const ast::Module& syntax = program.project().modules[entry].syntax;
  const check::Program& checked = program.checked();
  const check::TypedModule& typed = checked.modules[entry];
  std::string out;
  const auto add_type = [&](check::TypeId type) { append(out, " : ", type_text(context, program, entry, type), '\n'); };
  const auto add_value = [&](Symbol name, check::TypeId type) {
    if (name) append(out, context.symbols[name], " = ");
    out += values.substr(0, values.find('\n'));
    values.remove_prefix(values.find('\n') + 1);
    add_type(type);
  };
  for (size_t index = 0; index < syntax.functions.size(); ++index) {
    if (syntax.functions[index].owner != ast::Owner::Module) continue;
    const check::Function& function = checked.functions[typed.functions[index]];
    append(out, context.symbols[syntax.functions[index].name.symbol], " : ",
           type_text(context, program, entry, function.type, function.constraints), '\n');
  }
  for (size_t index = 0; index < syntax.constants.size(); ++index)
    add_value(syntax.constants[index].name.symbol, checked.constants[typed.constants[index]].type);
  for (const check::GlobalId id : check::globals_of(checked, entry))
    add_value(checked.globals[id].name, checked.globals[id].type);
  if (const ast::ExprId shown = check::shown_statement(syntax)) add_value({}, typed.expr_types[shown]);
  return out;
}

}  // namespace

Repl::Repl(Context& context, const FileSystem& files, driver::Options options, bytecode::Host& host)
    : context_(context),
      files_(files),
      program_(std::make_unique<GrowingProgram>(context, files, std::move(options), host)) {}

Repl::~Repl() = default;

Answer Repl::finish(Answer answer) {
  answer.diagnostics = std::exchange(context_.diagnostics, {}).all();
  return answer;
}

std::string Repl::next_path() {
  return concat("entry-", ++entry_count_, ".xo");
}

Answer Repl::enter(std::string_view text) {
  const std::string_view content = trim(text);
  if (content.empty()) return finish();
  if (starts_with_pipe(content)) return evaluate(next_path(), concat(check::last_value_name, ' ', content));
  if (!content.starts_with(':')) return evaluate(next_path(), std::string(text));
  const size_t end = std::min(content.size(), content.find_first_of(blanks));
  return carry_out(content.substr(0, end), trim(content.substr(end)));
}

// A command may be cut short, as in `:t`.
Answer Repl::carry_out(std::string_view command, std::string_view operand) {
  const auto is = [&](std::string_view name) { return name.starts_with(command); };
  if (is(":help")) return finish({.text = std::string(help)});
  if (is(":quit")) return finish({.exit_status = 0});
  if (is(":load") && !operand.empty()) return load(std::string(operand));
  if (is(":type") && !operand.empty()) return show_type(operand);
  if (is(":doc") && !operand.empty()) return show_documentation(operand);
  if (is(":reload")) return reload();
  std::string fault = concat("there is no command `", command, '`');
  for (const auto& [name, needed] : {std::pair(":load", "a file"), {":type", "an expression"}, {":doc", "a name"}}) {
    if (is(name)) fault = concat('`', command, "` needs ", needed);
  }
  context_.diagnostics.report(Code::Usage, {}, std::move(fault)).hint = "`:help` lists the commands";
  return finish();
}

Answer Repl::load(const std::string& path) {
  auto text = files_.read(path);
  if (!project::dialect_of(path)) {
    context_.diagnostics.report(Code::NotASourceFile, {}, concat('`', path, "` is not a .gleam or .xo file"));
  } else if (!text) {
    context_.diagnostics.report(Code::UnreadableFile, {}, concat("cannot read `", path, "`: ", text.error().reason));
  } else {
    if (!std::ranges::contains(loaded_, path)) loaded_.push_back(path);
    const std::string usual = program_->look_beside(path);
    Answer answer = evaluate(path, std::move(*text));
    program_->look_beside(usual);
    return answer;
  }
  return finish();
}

Answer Repl::evaluate(const std::string& path, std::string text) {
  const ModuleId entry = program_->add(path, std::move(text));
  if (!entry) return finish();
  Run run = program_->run(entry);
  if (run.answers && !std::ranges::contains(loaded_, path)) note_imports(entry);
  return finish({.failure = std::move(run.failure),
                 .text = run.answers ? describe(context_, *program_, entry, *run.answers) : "",
                 .exit_status = run.exit_status});
}

void Repl::note_imports(ModuleId entry) {
  const project::Module& module = program_->project().modules[entry];
  for (size_t index = 0; index < module.imports.size(); ++index) {
    if (!module.imports[index] || program_->project().modules[module.imports[index]].origin == project::Origin::Runtime)
      continue;
    const std::string_view text = context_.sources[module.syntax.file].slice(module.syntax.imports[index].span);
    std::erase(imports_, text);
    imports_.emplace_back(text);
  }
}

// What was entered before keeps the meaning that it had.
Answer Repl::reload() {
  program_->withdraw_own_modules();
  Answer all;
  const auto add = [&](Answer answer) {
    all.diagnostics.append_range(answer.diagnostics);
    all.failure += answer.failure;
    all.text += answer.text;
    if (answer.exit_status) all.exit_status = answer.exit_status;
  };
  for (const std::string& import : std::vector(imports_)) add(evaluate(next_path(), import));
  for (const std::string& path : loaded_) add(load(path));
  return all;
}

Answer Repl::show_documentation(std::string_view name) {
  if (std::optional<std::string> text = documentation_of(*program_, name, next_path()))
    return finish({.text = *std::move(text)});
  context_.diagnostics = {};
  context_.diagnostics.report(Code::Usage, {}, concat("there is nothing named `", name, '`')).hint =
      "name a value or a type, as in `list.map`, or a module, as in `xo/array`";
  return finish();
}

Answer Repl::show_type(std::string_view text) {
  const ModuleId entry = program_->add(next_path(), std::string(text));
  if (!entry) return finish();
  program_->pass_over();
  if (const ast::ExprId shown = check::shown_statement(program_->project().modules[entry].syntax)) {
    const check::TypeId type = program_->checked().modules[entry].expr_types[shown];
    return finish({.text = type_text(context_, *program_, entry, type) + '\n'});
  }
  context_.diagnostics.report(Code::Usage, {}, "`:type` needs an expression");
  return finish();
}

Completions Repl::complete(std::string_view before) const {
  constexpr std::string_view name_characters = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  const auto last_word = [](std::string_view text, std::string_view characters) {
    return text.substr(text.find_last_not_of(characters) + 1);
  };
  Completions found;
  std::string_view start = last_word(before, name_characters);
  const auto offer = [&](std::string_view word) {
    if (word.starts_with(start)) found.words.emplace_back(word);
  };
  const auto offer_names = [&](const auto& declarations, bool only_exported) {
    for (const auto& [name, declared] : declarations) {
      if (!only_exported || (declared.is_public && !declared.is_imported)) offer(context_.symbols[name]);
    }
  };
  const check::Environment& environment = program_->environment();
  const std::string_view rest = before.substr(0, before.size() - start.size());
  const std::string_view path = last_word(before, concat(name_characters, '/'));
  if (rest == ":") {
    start = before;
    std::ranges::for_each(commands, offer);
  } else if (trim(before.substr(0, before.size() - path.size())) == "import") {
    start = path;
    std::ranges::for_each(project::standard_modules(), offer);
    if (program_->workspace()) {
      for (const auto& [name, places] : program_->workspace()->files()) offer(name);
    }
  } else if (rest.ends_with('.') && !rest.ends_with("..")) {
    const Symbol alias = context_.symbols.find(last_word(rest.substr(0, rest.size() - 1), name_characters));
    if (const ModuleId* module = environment.session_imports.find(alias); module != nullptr && *module) {
      offer_names(environment.namespaces[*module].values, true);
      offer_names(environment.namespaces[*module].types, true);
    }
  } else {
    offer_names(environment.session.values, false);
    offer_names(environment.session.types, false);
    for (const auto& [alias, module] : environment.session_imports) offer(concat(context_.symbols[alias], '.'));
  }
  std::ranges::sort(found.words);
  found.words.erase(std::ranges::unique(found.words).begin(), found.words.end());
  found.typed = start.size();
  return found;
}

}  // namespace xo::repl
