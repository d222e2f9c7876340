#include "core/erlang/linker.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "base/text.hpp"
#include "core/erlang/lowering.hpp"
#include "erlang/parser.hpp"
#include "project/locate.hpp"

namespace xo::core {
namespace {

// In the order of Support.
constexpr auto support_modules =
    std::to_array<std::string_view>({"code", "guards", "segments", "convert", "control", "receive", "named"});

constexpr auto operator_functions = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"+", "plus"},
    {"-", "minus"},
    {"*", "times"},
    {"/", "over"},
    {"==", "equals"},
    {"/=", "differs"},
    {"=:=", "is_same"},
    {"=/=", "is_other"},
    {"<", "is_less"},
    {"=<", "is_at_most"},
    {">", "is_more"},
    {">=", "is_at_least"},
});

}  // namespace

const ErlangModule& ErlangLinker::module(const std::string& name, FileId user) {
  const auto [entry, is_new] = modules_.try_emplace(name, name);
  if (is_new && !name.contains('/')) find_sources(entry->second, user);
  return entry->second;
}

void ErlangLinker::find_sources(ErlangModule& module, FileId user) {
  std::optional<project::ErlangFile> bundled = loader_.erlang->bundled_module(module.name);
  // The text is searched, so that a module that gives way to the project's is not parsed.
  const bool replaces_package =
      bundled && whole.context.sources[bundled->id].text().contains("\n-xo_replaces_package(true).");
  if (auto file = replaces_package ? std::nullopt : loader_.erlang->own_module(module.name, user)) {
    parse(module, *std::move(file));
    // One that loads NIFs gives way to xo's module of its name, if there is one.
    if (!module.source || !module.source->loads_nifs) return;
  }
  if (bundled) {
    parse(module, *std::move(bundled));
  } else if (module.source) {
    return;
  }
  // `gleam@dict` is Erlang's name for `gleam/dict`.
  std::string path = module.name;
  std::ranges::replace(path, '@', '/');
  const std::string native = project::is_internal_module(path) ? path : concat("xo/internal/erlang/", path);
  if (project::has_runtime_module(native)) module.gleam = whole.runtime_module(native);
  module.is_bundled = module.source || module.gleam;
  if (!module.is_bundled) module.gleam = whole.late_module(path);
}

void ErlangLinker::parse(ErlangModule& module, project::ErlangFile file) {
  const auto note = [&](const project::ErlangFile& read) {
    whole.program.paths.resize(whole.context.sources.size());
    whole.program.paths[read.id] = read.relative_path;
    return read.id;
  };
  module.file = std::move(file);
  module.source = erlang::parse(whole.context, note(module.file), [&](FileId from, const std::string& path) {
    const std::optional<project::ErlangFile> header = loader_.erlang->header(from, path);
    return header ? note(*header) : FileId();
  });
}

TypeId ErlangLinker::fun_type(size_t arity) const {
  const std::vector<TypeId> parameters(arity, term_type());
  return whole.program.types.function(std::span(parameters), term_type());
}

FunctionId ErlangLinker::declare(const std::string& module, const erlang::Signature& signature, Location place) {
  Builder builder(whole.program, whole.context.symbols);
  for (size_t index = 0; index < signature.second; ++index) builder.parameter(term_type());
  Function& made = builder.function;
  made.info = {concat(module, ':', signature.first, '/', signature.second), place};
  made.info.preemption = Preemption::Allowed;
  made.info.favours_size = true;
  made.result = term_type();
  made.is_erlang = true;
  return whole.program.functions.add(std::move(made));
}

FunctionId ErlangLinker::function(const ErlangModule& home, const erlang::Signature& signature) {
  FunctionId& known = functions_[{home.name, signature.first, signature.second}];
  if (known) return known;
  known = declare(home.name, signature, home.source->functions.at(signature).place);
  whole.program.functions[known].is_pending = true;
  if (home.source->is_steady) whole.program.functions[known].info.preemption = Preemption::OnlyForDepth;
  whole.program.functions[known].is_user_code = home.file.origin == project::Origin::User;
  pending_[known] = {&home, home.name, signature};
  return known;
}

FunctionId ErlangLinker::entry(const std::string& name, const erlang::Signature& signature, Location place) {
  const ErlangModule& home = module(name, place.file);
  if (home.source && home.source->is_exported(signature)) return function(home, signature);
  FunctionId& known = entries_[{name, signature.first, signature.second}];
  if (known) return known;
  known = declare(name, signature, place);
  whole.program.functions[known].is_pending = true;
  pending_[known] = {nullptr, name, signature};
  return known;
}

FunctionId ErlangLinker::test(const std::string& name) {
  const ErlangModule& home = module(name.substr(0, name.rfind('.')), {});
  const erlang::Signature signature{name.substr(name.rfind('.') + 1), 0};
  return home.source && home.source->functions.contains(signature) ? function(home, signature) : FunctionId();
}

FunctionId ErlangLinker::missing(const std::string& module, const erlang::Signature& signature, Location place) {
  FunctionId& known = missing_[{module, signature.first, signature.second}];
  if (!known) known = declare(module, signature, place);
  return known;
}

void ErlangLinker::complete(FunctionId id) {
  const Pending& pending = pending_.at(id);
  ErlangLowering lowering(*this, pending.home, std::move(whole.program.functions[id]));
  if (pending.home != nullptr) {
    const erlang::Module& source = *pending.home->source;
    lowering.define(source.functions.at(pending.signature));
    const bool is_entry = source.is_exported(pending.signature) && pending.signature != source.on_load;
    if (source.on_load && !source.loads_nifs && is_entry) lowering.load_first(*source.on_load);
  } else {
    lowering.forward(pending.module, pending.signature.first);
  }
  whole.program.functions[id] = std::move(lowering.function);
}

void ErlangLinker::complete_external(FunctionId id, const ast::External& external) {
  Function& declared = whole.program.functions[id];
  const ErlangModule& home = module(external.module, declared.info.location.file);
  const erlang::Signature signature{external.name, declared.parameters.size()};
  const check::FunctionId in_gleam = gleam_function(home, signature);
  if (!has(home, signature) || (in_gleam && whole.id_of(in_gleam) == id)) {
    declared.lacks_otp = home.is_bundled;
    return;
  }
  declared.nodes = {};
  ErlangLowering lowering(*this, nullptr, std::move(declared));
  lowering.forward(external.module, external.name);
  declared = std::move(lowering.function);
  declared.declaration.clear();
}

bool ErlangLinker::has(const ErlangModule& home, const erlang::Signature& signature) {
  return gleam_function(home, signature) || (home.source && home.source->is_exported(signature)) ||
         (home.name == "erlang" && guard(signature));
}

// In the runtime, one of several arities is named `name_2`.
check::FunctionId ErlangLinker::gleam_function(const ErlangModule& home, const erlang::Signature& signature) const {
  if (!home.gleam) return {};
  const std::string numbered = concat(signature.first, '_', signature.second);
  for (const check::FunctionId id : whole.checked.modules[home.gleam].functions) {
    const ast::Function& candidate = whole.syntax_of(id);
    const std::string_view name = whole.context.symbols[candidate.name.symbol];
    if (candidate.is_public && !candidate.attributes.primitive && candidate.parameters.size() == signature.second &&
        whole.checked.functions[id].constraints.empty() &&
        (name == signature.first || (home.is_bundled && name == numbered)))
      return id;
  }
  return {};
}

check::FunctionId ErlangLinker::support(Support home, std::string_view name) {
  if (!support_.contains(home)) {
    const project::ModuleId module =
        whole.runtime_module(concat("xo/internal/term/", support_modules[std::to_underlying(home)]));
    for (const check::FunctionId id : whole.checked.modules[module].functions) {
      if (whole.syntax_of(id).is_public) support_[home][whole.context.symbols[whole.syntax_of(id).name.symbol]] = id;
    }
  }
  const auto found = support_[home].find(name);
  return found == support_[home].end() ? check::FunctionId() : found->second;
}

check::FunctionId ErlangLinker::guard(const erlang::Signature& signature) {
  const auto spelled =
      std::ranges::find(operator_functions, signature.first, &std::pair<std::string_view, std::string_view>::first);
  return support(Support::Guards, concat(spelled == operator_functions.end() ? signature.first : spelled->second, '_',
                                         signature.second));
}

check::FunctionId ErlangLinker::conversion(TypeId from, TypeId to) {
  if (!is_term(from) && !is_term(to)) return {};
  support(Support::Convert, {});
  for (const check::FunctionId id : std::views::values(support_[Support::Convert])) {
    if (whole.program.types[whole.convert(whole.checked.functions[id].type)].arguments == TypeList{from, to}) return id;
  }
  return {};
}

}  // namespace xo::core
