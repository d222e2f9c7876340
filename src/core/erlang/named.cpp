// Decides which functions a call can find by a name that it computes, as `Module:init(State)` and `apply/3` do.
//
// A module can be found if reached code outside the runtime has its name as an atom, a string or a constructor. So can
// a module of tests. One of its functions can be found if some call names it, or if a call computes the function's name
// too and the program has that, or it could be a test. `module_info` lets all be found, but for OTP's.
#include <algorithm>
#include <ranges>

#include "base/text.hpp"
#include "core/erlang/linker.hpp"
#include "core/erlang/lowering.hpp"

namespace xo::core {

// A file's name may have 255 bytes, with an ending such as `.polyfill.gleam`.
constexpr size_t longest_module_name = 240;

void ErlangLinker::note_names_in(const Function& function) {
  calls_any_name_ |= function.info.hook == Hook::AnyNamedFunction;
  const FileId file = function.info.location.file;
  const bool is_of_runtime = !file || whole.is_runtime_file(file);
  if (is_of_runtime && !function.is_erlang) return;
  const auto note = [&](std::string_view text) {
    std::string atom = atom_of_constructor(text);
    const auto is_plain = [](char letter) {
      return letter == '_' || letter == '@' || std::isalnum(static_cast<unsigned char>(letter)) != 0;
    };
    const bool fits_file = !atom.empty() && atom.size() <= longest_module_name;
    if (!is_of_runtime && fits_file && std::ranges::all_of(atom, is_plain)) module_names_.emplace(atom, file);
    atoms_.insert(std::move(atom));
  };
  for (const Node& node : function.nodes) {
    if (node.op == Op::Bytes) note(whole.context.symbols[Symbol(node.target)]);
    if (node.op == Op::Construct && node.children.empty() && whole.program.types[node.type].kind == TypeKind::Data)
      note(whole.program.types.definition(node.type).variants[node.variant].name);
  }
}

std::vector<erlang::Signature> ErlangLinker::exports_of(const ErlangModule& module) {
  std::vector<erlang::Signature> found;
  if (module.source) {
    for (const erlang::Signature& signature : std::views::keys(module.source->functions)) {
      if (module.source->is_exported(signature)) found.push_back(signature);
    }
  }
  if (module.name == "erlang") {
    support(Support::Guards, {});
    for (const auto& [name, id] : support_[Support::Guards]) {
      const erlang::Signature signature{name.substr(0, name.rfind('_')), whole.syntax_of(id).parameters.size()};
      if (guard(signature) == id) found.push_back(signature);
    }
  }
  if (!module.gleam) return found;
  for (const check::FunctionId id : whole.checked.modules[module.gleam].functions) {
    const size_t arity = whole.syntax_of(id).parameters.size();
    std::string name(whole.context.symbols[whole.syntax_of(id).name.symbol]);
    if (const std::string suffix = concat('_', arity); module.is_bundled && name.ends_with(suffix))
      name.resize(name.size() - suffix.size());
    if (gleam_function(module, {name, arity})) found.emplace_back(name, arity);
  }
  return found;
}

bool ErlangLinker::name_more(std::span<const FunctionId> reached) {
  for (const FunctionId id : reached) {
    if (scanned_.insert(id).second) note_names_in(whole.program.functions[id]);
  }
  const bool lists_exports =
      called_names_.contains({"module_info", 1}) || (calls_any_name_ && atoms_.contains("module_info"));
  // A framework other than gleeunit may read the names of tests from their files.
  const bool may_call_tests = calls_any_name_ && !whole.project.test_main;
  std::set<std::string> test_modules;
  if (lists_exports || may_call_tests) {
    for (const project::ModuleId id : whole.project.test_modules) {
      std::string name(whole.context.symbols[whole.project.modules[id].name]);
      std::ranges::replace(name, '/', '@');
      module_names_.emplace(name, whole.project.modules[id].syntax.file);
      test_modules.insert(name);
    }
  }
  const size_t known = named_.size() + named_modules_.size();
  for (const auto& [name, user] : module_names_) {
    const ErlangModule& home = module(name, user);
    if (home.source || home.gleam) named_modules_.insert(name);
    for (const erlang::Signature& signature : exports_of(home)) {
      if (called_names_.contains(signature) || (calls_any_name_ && atoms_.contains(signature.first)) ||
          (lists_exports && !home.is_bundled) || (signature.second == 0 && test_modules.contains(name)))
        named_[{name, signature.first, signature.second}] = entry(name, signature, {user});
    }
  }
  if (named_.size() + named_modules_.size() == known) return false;
  write_named_functions();
  return true;
}

void ErlangLinker::write_named_functions() {
  const FunctionId id = whole.function_of(Hook::NamedFunctions);
  Function blank{.info = whole.program.functions[id].info, .result = nil_type};
  ErlangLowering lowering(*this, nullptr, std::move(blank));
  NodeList steps;
  for (const std::string& module : named_modules_) steps.push_back(lowering.offer(module));
  for (const auto& [key, function] : named_) {
    const auto& [module, name, arity] = key;
    steps.push_back(lowering.offer(module, {name, arity}, function));
  }
  lowering.function.body = lowering.sequence(std::move(steps), lowering.nil());
  whole.program.functions[id] = std::move(lowering.function);
}

}  // namespace xo::core
