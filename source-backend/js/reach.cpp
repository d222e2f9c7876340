// Finds what a program reaches, through its FFI files too. The public functions of the user's modules are kept as well,
// unless JavaScript cannot do them.
#include <algorithm>
#include <ranges>
#include <utility>

#include "core/instances/deferred.hpp"
#include "project/scripts.hpp"
#include "source-backend/js/program.hpp"
#include "source-backend/refusal.hpp"
#include "source-backend/runtime_files.hpp"

namespace xo::source::js {
namespace {

std::map<std::string, Replacement> read_replacements() {
  std::map<std::string, Replacement> found;
  const std::string table = runtime_file("emit/js/replacements.txt");
  for (const auto line : std::views::split(table, '\n')) {
    if (line.empty() || line.front() == '#') continue;
    std::vector<std::string_view> words;
    for (const auto word : std::views::split(line, ' ')) words.emplace_back(word);
    for (std::string_view word : std::span(words).subspan(2)) {
      const bool takes_type = word.ends_with(":type");
      word = word.substr(0, word.find(':'));
      const size_t mark = std::min(word.find_first_of("=+"), word.size());
      const std::string_view rest = word.substr(mark);
      found[concat(words[0], '.', word.substr(0, mark))] = {
          std::string(words[1]), std::string(rest.starts_with('=') ? rest.substr(1) : word.substr(0, mark)),
          std::string(rest.starts_with('+') ? rest.substr(1) : ""), takes_type};
    }
  }
  return found;
}

}  // namespace

class ScriptProgram::Reacher {
 public:
  explicit Reacher(ScriptProgram& program)
      : program_(program), core_(program.core), lowering_(program.lowering), scripts_(*program.project.scripts) {}

  void run() {
    if (core_.start) required_.push_back(core_.start);
    for (const core::Export& exported : core_.exports) required_.push_back(exported.function);
    std::vector<FunctionId> roots = required_;
    for (const ModuleId id : program_.project.modules.ids()) {
      if (program_.project.modules[id].origin != project::Origin::User || program_.project.modules[id].subject)
        continue;
      program_.wanted_modules.insert(id);
      roots.append_range(offers_of(id) | std::views::values);
    }
    for (const FunctionId id : roots) reach(id);
    while (!pending_.empty()) {
      for (const FunctionId id : std::exchange(pending_, {})) visit(id);
    }
    find_impossible();
    keep(roots);
    program_.is_sealed = !core_.is_library && !core_.follows_javascript && program_.linking.externals.empty() &&
                         !find_runtime("xo/internal/old/dynamic.unsafe_coerce");
    report();
    if (lowering_.context.diagnostics.has_errors()) return;
    find_implementations();
    find_needs(program_);
    find_tail_cycles();
    program_.compared_arities = find_compared_arities(program_);
  }

 private:
  FunctionId find_runtime(std::string_view name) const {
    for (const auto& [id, item] : program_.items) {
      if (item.replacement != nullptr && core_.functions[id].info.name == name) return id;
    }
    return {};
  }

  // By their names in JavaScript. One that needs an effect cannot be called from there.
  std::map<std::string, FunctionId> offers_of(ModuleId module, const project::ScriptLink* link = nullptr) {
    const ast::Module& syntax = program_.project.modules[module].syntax;
    const check::TypedModule& typed = lowering_.checked.modules[module];
    std::map<std::string, FunctionId> offers;
    const auto offer = [&](const ast::Declaration& declaration, const auto& id_of) {
      const std::string name = project::script_name_of(lowering_.context.symbols[declaration.name.symbol]);
      const bool is_wanted =
          link == nullptr || link->takes_all || std::ranges::contains(link->names, name, &project::ScriptName::text);
      if (declaration.is_public && is_wanted) public_.insert(offers[name] = id_of());
    };
    for (size_t index = 0; index < syntax.constants.size(); ++index)
      offer(syntax.constants[index], [&] { return lowering_.id_of(typed.constants[index]); });
    for (size_t index = 0; index < syntax.functions.size(); ++index) {
      if (syntax.functions[index].owner == ast::Owner::Module &&
          lowering_.checked.functions[typed.functions[index]].needs.empty())
        offer(syntax.functions[index], [&] { return lowering_.id_of(typed.functions[index]); });
    }
    lowering_.extend();
    return offers;
  }

  void reach(FunctionId id) {
    if (program_.items.try_emplace(id).second) pending_.push_back(id);
  }

  void use(Item& user, FunctionId id, TypeId signature, uint32_t offset) {
    user.uses.push_back({id = program_.resolve(id, signature), signature, offset});
    reach(id);
  }

  void visit(FunctionId id) {
    Item& item = program_.items[id];
    const core::Function& function = core_.functions[id];
    item.module = module_of(function.info.location.file);
    item.replacement = function.info.is_runtime ? program_.replacement_of(function.info.name) : nullptr;
    if (item.replacement != nullptr) {
      if (!item.replacement->given_module.empty()) program_.module_named(item.replacement->given_module);
      return;
    }
    if (function.chosen_by) return visit_method(item, id);
    if (const std::optional<core::Import>& import = function.info.import) {
      if (import->kind == core::Import::Kind::JavaScript) follow(program_.link_of(function));
      item.is_refused = import->kind != core::Import::Kind::JavaScript &&
                        (import->kind != core::Import::Kind::Wasm || !core_.is_library);
      return;
    }
    item.is_refused = !function.body || function.info.hook == core::Hook::Spawn;
    if (item.is_refused) return;
    if (program_.explains_failures_) explain_failures(id);
    const Routine routine = program_.shaped(id, {});
    for_each_node(routine, [&](NodeId each) { visit(item, routine, routine[each]); });
  }

  void explain_failures(FunctionId id) {
    core::Function function = core_.functions[id];
    for (const NodeId each : function.nodes.ids()) {
      if (function.nodes[each].is(Primitive::Explain) || function.nodes[each].is(Primitive::ExplainAs))
        core::expand_deferred(core_, lowering_.context.symbols, function, each);
    }
    core_.functions[id] = std::move(function);
  }

  void visit_method(Item& item, FunctionId method) {
    for (const auto& [key, function] : core_.impls) {
      if (key.first == method)
        use(item, function, signature_of(core_.types, core_.functions[function]), core::no_offset);
    }
  }

  void visit(Item& item, const Routine& routine, const Node& node) {
    if (node.op == Op::Call || node.op == Op::Constant || node.op == Op::FunctionValue)
      use(item, node.function(), program_.signature_at(routine.function, node), node.offset);
    if ((node.op == Op::Global || node.op == Op::SetGlobal) && item.globals.insert(node.global()).second) {
      if (const FunctionId initial = core_.globals[node.global()].initial)
        use(item, initial, signature_of(core_.types, core_.functions[initial]), node.offset);
    }
    // Text and bit arrays are not windows on buffers here.
    const auto is_window = [](TypeId type) { return type == core::string_type || type == core::bit_array_type; };
    item.is_refused |=
        (node.op == Op::Field && is_window(routine[node.children[0]].type)) ||
        (node.op == Op::Construct && is_window(node.type) && routine[node.children[0]].op != Op::Bytes) ||
        (node.op == Op::Primitive && pattern_of(core_, routine, node).empty());
    if (node.is(Primitive::View)) program_.module_named("xo/internal/dynamic/reflect");
  }

  ModuleId module_of(FileId file) {
    for (const ModuleId id : program_.project.modules.ids_from(modules_by_file_.size()))
      modules_by_file_[program_.project.modules[id].syntax.file] = id;
    const auto found = modules_by_file_.find(file);
    return found == modules_by_file_.end() ? ModuleId() : found->second;
  }

  // Visits each link that one leads to.
  void walk_links(const project::ScriptLink& first, std::set<project::ScriptId>& seen, const auto& visit) {
    for (std::vector pending{&first}; !pending.empty();) {
      const project::ScriptLink& link = *pending.back();
      pending.pop_back();
      if (!link.target) continue;
      const project::Script& script = scripts_.all[link.target];
      if (script.kind == project::Script::Kind::Module) visit(program_.module_named(script.path), link);
      if (!seen.insert(link.target).second) continue;
      for (const project::ScriptLink& next : script.links) pending.push_back(&next);
    }
  }

  void follow(const project::ScriptLink& first) {
    walk_links(first, followed_, [&](ModuleId module, const project::ScriptLink& link) {
      for (const FunctionId id : offers_of(module, &link) | std::views::values) reach(id);
    });
  }

  void find_impossible() {
    Graph users(core_.functions.size());
    std::vector<uint32_t> refused;
    for (const auto& [id, item] : program_.items) {
      for (const Item::Use& use : item.uses) users[use.function.index].push_back(id.index);
      if (item.is_refused) refused.push_back(id.index);
    }
    const std::vector<bool> impossible = reached_from(users, refused);
    for (auto& [id, item] : program_.items) item.is_impossible = item.is_refused || impossible[id.index];
  }

  void keep(const std::vector<FunctionId>& roots) {
    std::set<FunctionId> kept;
    std::vector<FunctionId> pending;
    const auto add = [&](FunctionId id) {
      if (kept.insert(id).second) pending.push_back(id);
    };
    const auto offer = [&](FunctionId id) {
      if (!program_.items.at(id).is_impossible || std::ranges::contains(required_, id)) add(id);
    };
    std::ranges::for_each(roots, offer);
    for (size_t next = 0; next < pending.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows meanwhile.
      const FunctionId id = pending[next];
      const Item& item = program_.items.at(id);
      for (const Item::Use& use : item.uses) {
        if (!kept.contains(use.function)) users_[use.function] = {id, use.offset};
        program_.items.at(use.function).is_exported |= program_.items.at(use.function).module != item.module;
        add(use.function);
      }
      const core::Function& function = core_.functions[id];
      if (item.replacement != nullptr || !function.info.import ||
          function.info.import->kind != core::Import::Kind::JavaScript)
        continue;
      program_.linking.externals.emplace_back(&program_.link_of(function), function.info.location);
      walk_links(program_.link_of(function), program_.scripts, [&](ModuleId module, const project::ScriptLink& link) {
        program_.wanted_modules.insert(module);
        for (const auto& [name, offered] : offers_of(module, &link)) {
          offer(offered);
          if (!kept.contains(offered))
            refusals_[{std::string(program_.name_of(module)), name}] = "It needs what JavaScript does not have.";
        }
      });
    }
    std::erase_if(program_.items, [&](const auto& entry) { return !kept.contains(entry.first); });
    for (auto& [id, item] : program_.items) {
      item.is_public = public_.contains(id);
      item.is_exported |= item.is_public || std::ranges::contains(required_, id);
    }
    program_.linking.refusal = [refusals = std::move(refusals_)](const std::string& module, const std::string& name) {
      return refusals.contains({module, name}) ? refusals.at({module, name}) : "";
    };
  }

  // Each is named by the first of the runtime's functions on the way to it.
  void report() {
    Refusals refusals(lowering_.context, "JavaScript");
    for (const auto& [id, item] : program_.items) {
      if (!item.is_refused) continue;
      const core::Function& function = core_.functions[id];
      FunctionId first = id;
      while (users_.contains(first) && core_.functions[first].info.is_runtime &&
             core_.functions[users_[first].first].info.is_runtime)
        first = users_[first].first;
      if (const auto user = users_.find(first); user != users_.end())
        refusals.note_use(first, core_.functions[user->second.first].info, user->second.first, user->second.second);
      if (function.declaration.empty() || function.info.is_runtime) {
        refusals.refuse(first, core_.functions[first].info, feature_of(core_.functions[first].info));
      } else {
        lowering_.context.diagnostics
            .report(Code::UnsupportedFeature, function.info.location,
                    concat('`', function.info.name, "` has no implementation for JavaScript"))
            .hint = R"(give it a Gleam body, or an `@external(javascript, "./file.mjs", "name")`)";
      }
    }
  }

  void find_implementations() {
    for (const auto& [key, function] : core_.impls) {
      if (!program_.items.contains(key.first)) continue;
      const TypeId signature = signature_of(core_.types, core_.functions[function]);
      const TypeId chosen = program_.arguments_of(key.first, signature).at(core_.functions[key.first].chosen_by);
      program_.implementations.push_back({key.first, function, program_.type_name(chosen)});
      program_.items.at(key.first).is_exported = true;
    }
  }

  // Any closure with the right number of parameters may be the one that is called.
  void find_tail_cycles() {
    TailCycles& cycles = program_.cycles;
    for (const auto& [id, item] : program_.items) {
      const core::Function& function = core_.functions[id];
      if (item.replacement != nullptr) continue;
      const auto add_calls = [&](TailCycles::Caller caller, NodeId body) {
        for_each_tail_call(function, body, false, [&](NodeId each) {
          const Node& call = function.nodes[each];
          if (call.op == Op::Apply) return cycles.add(caller, TailCycles::closures(call.children.size() - 1));
          cycles.add(caller,
                     TailCycles::function(program_.resolve(call.function(), program_.signature_at(function, call))));
        });
      };
      add_calls(TailCycles::function(id), function.body);
      for (const NodeId each : function.nodes.ids()) {
        const Node& node = function.nodes[each];
        if (node.op != Op::Lambda && node.op != Op::FunctionValue) continue;
        const TailCycles::Caller lambda{TailCycles::Caller::Kind::Lambda, id.index, each.index};
        cycles.add(TailCycles::closures(core_.types[node.type].arguments.size() - 1),
                   node.op == Op::Lambda ? lambda : TailCycles::function(program_.resolve(node.function(), node.type)));
        if (node.op == Op::Lambda) add_calls(lambda, function.nodes[node.children[0]].children.back());
      }
    }
    for (const Implementation& each : program_.implementations)
      cycles.add(TailCycles::function(each.method), TailCycles::function(each.function));
    cycles.settle();
  }

  ScriptProgram& program_;
  core::Program& core_;
  core::ProgramLowering& lowering_;
  const project::Scripts& scripts_;
  std::vector<FunctionId> required_;
  std::vector<FunctionId> pending_;
  std::set<FunctionId> public_;
  std::set<project::ScriptId> followed_;
  std::map<FileId, ModuleId> modules_by_file_;
  // The first, and the offset of its use.
  std::map<FunctionId, std::pair<FunctionId, uint32_t>> users_;
  std::map<std::pair<std::string, std::string>, std::string> refusals_;
};

ScriptProgram::ScriptProgram(core::ProgramLowering& lowering)
    : lowering(lowering), project(lowering.project), core(lowering.program), replacements_(read_replacements()) {
  Reacher(*this).run();
  const auto views_failures = [&](FunctionId id) { return core.functions[id].info.hook == core::Hook::ViewFailure; };
  if (!is_sealed || lowering.context.diagnostics.has_errors() ||
      std::ranges::none_of(items | std::views::keys, views_failures))
    return;
  // It gets the term that the other engines give, in place of an Error.
  explains_failures_ = true;
  replacements_.erase("xo/internal/failure/term.of");
  items.clear();
  implementations.clear();
  cycles = {};
  Reacher(*this).run();
}

const Replacement* ScriptProgram::replacement_of(const std::string& name) const {
  const auto found = replacements_.find(name);
  return found == replacements_.end() ? nullptr : &found->second;
}

const project::ScriptLink& ScriptProgram::link_of(const core::Function& external) const {
  return project.scripts->externals.at({external.info.location.file, external.info.location.span.begin});
}

Routine ScriptProgram::shaped(FunctionId id, Shaping shaping) {
  core::Function function = core.functions[id];
  for (Node& node : function.nodes) {
    const bool calls_runtime = node.op == Op::Call && core.functions[node.function()].info.is_runtime;
    const Replacement* own = calls_runtime ? replacement_of(core.functions[node.function()].info.name) : nullptr;
    if (own != nullptr && own->name == "false")
      node = {.op = Op::Construct, .type = core::bool_type, .variant = core::false_variant};
    // The others serve processes, and failures that are not JavaScript's own.
    const bool may_be_seen = node.is(Primitive::Explain) && !linking.externals.empty();
    if (node.op == Op::Primitive && core::trigger_of(node.primitive()) && !may_be_seen)
      node = {Op::Construct, core::nil_type};
  }
  return structure(core.types, std::move(function), shaping);
}

TypeId ScriptProgram::signature_at(const core::Function& function, const Node& use) {
  if (use.op == Op::FunctionValue) return use.type;
  core::TypeList parameters;
  for (const NodeId child : use.children) parameters.push_back(function.nodes[child].type);
  return core.types.function(std::move(parameters), use.type);
}

core::Substitution ScriptProgram::arguments_of(FunctionId function, TypeId signature) {
  core::Substitution substitution;
  core.types.match(signature_of(core.types, core.functions[function]), signature, substitution);
  return substitution;
}

FunctionId ScriptProgram::resolve(FunctionId function, TypeId signature) {
  const TypeId chooser = core.functions[function].chosen_by;
  if (!chooser) return function;
  const auto found =
      core.impls.find({function, core.types[arguments_of(function, signature).at(chooser)].constructor()});
  return found == core.impls.end() ? function : found->second;
}

ModuleId ScriptProgram::module_named(std::string_view name) {
  for (const ModuleId id : project.modules.ids()) {
    if (name_of(id) == name) return id;
  }
  return lowering.runtime_module(name);
}

std::string ScriptProgram::type_name(TypeId type) const {
  const core::Type& source = core.types[type];
  if (core::is_number(type)) return std::string(core::format_of(type).name);
  if (source.kind != TypeKind::Data)
    return concat(source.kind == TypeKind::Tuple ? "#" : "fn", source.arguments.size());
  const core::Definition& definition = core.types.definition(type);
  return definition.module == "gleam" ? definition.name : concat(definition.module, '.', definition.name);
}

bool ScriptProgram::is_transparent(TypeId type) const {
  const std::string name = type_name(type);
  return name == "gleam/dynamic.Dynamic" || name == "xo/internal/dynamic/reflect.Reflected";
}

}  // namespace xo::source::js
