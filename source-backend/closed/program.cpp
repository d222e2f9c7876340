#include "source-backend/closed/program.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"
#include "core/boundary/direct.hpp"
#include "core/builder.hpp"
#include "core/integers.hpp"
#include "core/interface.hpp"
#include "source-backend/refusal.hpp"

namespace xo::source {
namespace {

constexpr size_t longest_type_name = 48;

bool is_for_processes(Primitive primitive) {
  using enum Primitive;
  const bool schedules =
      core::info_of(primitive).stage == core::Stage::Unwinding && primitive != Attempt && primitive != Unwind;
  return schedules || core::info_of(primitive).stage == core::Stage::Interpreter;
}

}  // namespace

class ClosedProgram::Reacher {
 public:
  Reacher(ClosedProgram& program, const Dialect& dialect)
      : program_(program), core_(program.core), dialect_(dialect), refusals_(program.context, dialect.name) {}

  void run() {
    find_tail_cycles();
    reach(core_.start);
    for (const core::Export& exported : core_.exports) {
      reach(exported.function);
      cross(exported.function);
    }
    for (const core::Hook hook : {core::Hook::EnterCall, core::Hook::LeaveCall}) {
      if (core_.is_library) reach(core_.hooks[hook]);
    }
    while (!pending_.empty()) {
      for (const FunctionId id : std::exchange(pending_, {})) visit(id);
    }
    for (const auto& [type, id] : program_.appliers_) {
      core_.functions[id] = applier(type, core_.functions[id].info);
      visit(id);
    }
    order();
  }

 private:
  void find_tail_cycles() {
    for (const FunctionId id : core_.functions.ids()) {
      const core::Function& function = core_.functions[id];
      for_each_tail_call(function, function.body, false, [&](NodeId call) {
        const Node& node = function.nodes[call];
        program_.cycles_.add(TailCycles::function(id),
                             node.op == Op::Call ? TailCycles::function(node.function())
                                                 : TailCycles::closures(function.nodes[node.children[0]].type.index));
      });
    }
    for (const TypeId type : IdRange<TypeId>{core_.types.size()}) {
      if (core_.types[type].kind != TypeKind::Function) continue;
      for (const core::Variant& closure : core_.types.variants(type)) {
        if (closure.code) program_.cycles_.add(TailCycles::closures(type.index), TailCycles::function(closure.code));
      }
    }
    program_.cycles_.settle();
  }

  void reach(FunctionId id, uint32_t offset = core::no_offset) {
    if (!id) return;
    if (current_) {
      uses_[current_].push_back(id);
      refusals_.note_use(id, core_.functions[current_].info, current_, offset);
    }
    if (reached_.insert(id).second && !program_.applied_types_.contains(id)) pending_.push_back(id);
  }

  void reach(TypeId type) {
    if (!seen_types_.insert(type).second) return;
    if (core_.types[type].kind == TypeKind::Slots) reach(core_.types[type].arguments[0]);
    if (!core_.types.has_variants(type)) return;
    program_.types.push_back(type);
    if (core_.types.is_list(type)) use_variant(type, core::cons_variant);
    if (core_.types[type].kind == TypeKind::Tuple) use_variant(type, 0);
  }

  void use_variant(TypeId type, uint32_t variant) {
    if (!core_.types.has_variants(type) || !program_.used_variants_.emplace(type, variant).second) return;
    reach(type);
    for (const TypeId field : program_.fields_of(type, variant)) reach(field);
  }

  void make_closure(TypeId type, uint32_t variant, uint32_t offset) {
    closures_made_.emplace(type, variant);
    use_variant(type, variant);
    // Making it does not call it, so that has no say in the order.
    const FunctionId maker = std::exchange(current_, {});
    const FunctionId code = core_.types.variants(type)[variant].code;
    if (maker && code) refusals_.note_use(code, core_.functions[maker].info, maker, offset);
    reach(code);
    current_ = maker;
  }

  FunctionId applier_of(TypeId type) {
    FunctionId& known = program_.appliers_[type];
    if (known) return known;
    known = core_.functions.add({.info = {.name = "apply." + snake_case(program_.describe(type)), .is_runtime = true}});
    program_.applied_types_[known] = type;
    return known;
  }

  core::Function applier(TypeId type, const core::FunctionInfo& info) {
    const core::TypeList signature = core_.types[type].arguments;
    core::Builder builder(core_, program_.context.symbols);
    builder.function.info = info;
    builder.function.result = signature.back();
    const VariableId closure = builder.parameter(type, program_.context.symbols.intern("closure"));
    for (const TypeId parameter : signature.first(signature.size() - 1)) builder.parameter(parameter);
    core::NodeList outcomes;
    const std::vector<core::Variant>& variants = core_.types.variants(type);
    for (uint32_t index = 0; index < variants.size(); ++index) {
      if (!closures_made_.contains({type, index}) || !variants[index].code) continue;
      core::NodeList arguments;
      for (uint32_t field = 0; field < variants[index].fields.size(); ++field)
        arguments.push_back(builder.field(builder.get(closure), index, field, variants[index].fields[field]));
      for (const VariableId parameter : std::span(builder.function.parameters).subspan(1))
        arguments.push_back(builder.get(parameter));
      outcomes.push_back(builder.when(index, builder.call(variants[index].code, signature.back(), arguments)));
    }
    if (outcomes.empty()) {
      builder.function.body = builder.unreachable(signature.back());
    } else {
      outcomes[outcomes.size() - 1] = builder.function.nodes[outcomes.back()].children[0];
      builder.function.body = builder.switch_on(builder.get(closure), signature.back(), outcomes);
    }
    return std::move(builder.function);
  }

  void cross(FunctionId id) {
    const core::TypeList signature = core_.types[signature_of(core_.types, core_.functions[id])].arguments;
    for (std::vector<TypeId> pending(signature.begin(), signature.end()); !pending.empty();) {
      const TypeId type = pending.back();
      pending.pop_back();
      if (!core_.types.has_variants(type) || std::ranges::contains(program_.host_types, type)) continue;
      program_.host_types.push_back(type);
      reach(type);
      if (!core::shows_parts(core_.types, type)) continue;
      const std::vector<core::Variant>& variants = core_.types.variants(type);
      if (core_.types[type].kind != TypeKind::Function) {
        for (uint32_t variant = 0; variant < variants.size(); ++variant) {
          use_variant(type, variant);
          pending.append_range(variants[variant].fields);
        }
        continue;
      }
      pending.append_range(core_.types[type].arguments);
      reach(applier_of(type));
      const auto own = std::ranges::find(variants, core::host_closure, &core::Variant::name);
      make_closure(type, static_cast<uint32_t>(own - variants.begin()), core::no_offset);
    }
  }

  void visit_import(FunctionId id, const core::FunctionInfo& info, const core::Import& import) {
    if (import.module == core::support_module && import.kind == core::Import::Kind::Direct) return;
    if (import.module == core::runtime_library && dialect_.has_system_call(import.name)) {
      program_.system_calls.insert(import.name);
    } else if (import.kind == core::Import::Kind::Wasm && core_.is_library) {
      program_.host_imports.push_back(id);
      cross(id);
    } else {
      refusals_.refuse(id, info, feature_of(info));
    }
  }

  void visit(FunctionId id) {
    const core::FunctionInfo info = core_.functions[current_ = id].info;
    if (info.hook == core::Hook::Spawn) return refusals_.refuse(id, info, "processes");
    const bool links_lists = program_.tail_group(id) == 0 && builds_list(core_.types, core_.functions[id], id);
    const Shaping shaping{dialect_.needs_loops || links_lists ? id : FunctionId(), links_lists};
    Routine& routine = program_.routines[id] = structure(core_.types, core_.functions[id], shaping);
    if (info.import) visit_import(id, info, *info.import);
    reach(routine.function.result);
    for (const VariableId parameter : routine.function.parameters) reach(routine.function.variables[parameter].type);
    for_each_node(routine, [&](NodeId each) {
      Node& node = routine.function.nodes[each];
      reach(node.type);
      if (node.op == Op::Apply) {
        node.op = Op::Call;
        node.target = applier_of(routine[node.children[0]].type).index;
      }
      if (node.is(Primitive::Attempt)) reach(applier_of(routine[node.children[0]].type));
      if (node.op == Op::Primitive && is_for_processes(node.primitive())) refusals_.refuse(id, info, "processes");
      visit(routine, node);
    });
    for_each_statement(routine.body, [&](const Statement& statement) {
      if (statement.variable) reach(routine.function.variables[statement.variable].type);
    });
  }

  void visit(const Routine& routine, const Node& node) {
    if (node.op == Op::Call || node.op == Op::Constant) reach(node.function(), node.offset);
    if (node.op == Op::Construct) use_variant(node.type, node.variant);
    if (node.op == Op::Field) use_variant(routine[node.children[0]].type, node.variant);
    if (node.op == Op::Site) program_.paths_.try_emplace(node.target, std::ssize(program_.paths_));
    if (node.op == Op::Construct && core_.types[node.type].kind == TypeKind::Function)
      make_closure(node.type, node.variant, node.offset);
    if (const auto hook = hook_for_ints(program_, routine, node)) {
      const FunctionId user = std::exchange(current_, {});
      reach(core_.hooks[*hook]);
      current_ = user;
    } else if (node.op == Op::Primitive && core::effect_of(node.primitive()) == core::Effect::Fails) {
      reach(core_.hooks[core::Hook::Overflow]);
    }
    const bool is_global = node.op == Op::Global || node.op == Op::SetGlobal;
    if (is_global && !std::ranges::contains(program_.globals, node.global())) {
      program_.globals.push_back(node.global());
      reach(core_.globals[node.global()].type);
      reach(core_.globals[node.global()].initial);
    }
  }

  void order() {
    Graph graph(core_.functions.size());
    for (const auto& [user, used] : uses_) {
      for (const FunctionId each : used) graph[user.index].push_back(each.index);
    }
    for (Component& component : components(graph)) {
      if (!program_.routines.contains(FunctionId(component.front()))) continue;
      std::ranges::sort(component);
      std::vector<FunctionId>& group = program_.groups.emplace_back();
      for (const uint32_t member : component) group.emplace_back(member);
      if (is_cycle(graph, component)) program_.recursive.insert_range(group);
    }
  }

  ClosedProgram& program_;
  core::Program& core_;
  const Dialect& dialect_;
  Refusals refusals_;
  FunctionId current_;
  std::set<FunctionId> reached_;
  std::vector<FunctionId> pending_;
  std::map<FunctionId, std::vector<FunctionId>> uses_;
  std::set<TypeId> seen_types_;
  std::set<std::pair<TypeId, uint32_t>> closures_made_;
};

ClosedProgram::ClosedProgram(Context& context, const driver::Outcome& outcome, const Dialect& dialect)
    : context(context), core(*outcome.closed), documentation_(outcome.documentation), layouts_(core.types) {
  Reacher(*this, dialect).run();
}

core::TypeList ClosedProgram::fields_of(TypeId type, uint32_t variant) const {
  const bool is_used = used_variants_.contains({type, variant}) || is_predefined(type);
  return is_used ? core.types.variants(type)[variant].fields : core::TypeList();
}

std::string_view ClosedProgram::label_of(TypeId type, uint32_t variant, size_t field) const {
  constexpr auto window = std::to_array<std::string_view>({"buffer", "start", "stop"});
  if (type == core::string_type || type == core::bit_array_type) return window[field];
  if (type == core::codepoint_type) return "value";
  const std::vector<std::string>& labels = core.types.variants(type)[variant].labels;
  return field < labels.size() ? std::string_view(labels[field]) : "";
}

bool ClosedProgram::is(TypeId type, std::string_view module, std::string_view name) const {
  if (core.types[type].kind != TypeKind::Data) return false;
  return core.types.definition(type).module == module && core.types.definition(type).name == name;
}

bool ClosedProgram::is_predefined(TypeId type) const {
  if (type == core::string_type || type == core::bit_array_type || type == core::codepoint_type) return true;
  return core.types[type].kind == TypeKind::Data && core.types.definition(type).module == "xo/internal/integer/parts";
}

std::string ClosedProgram::describe(TypeId type) const {
  const core::Type& source = core.types[type];
  if (core::is_number(type)) return std::string(core::format_of(type).name);
  std::string name = source.kind == TypeKind::Data ? core.types.definition(type).name : "Row";
  if (source.kind == TypeKind::Tuple) name = "Tuple";
  if (source.kind == TypeKind::Function) name = "Fn";
  for (const TypeId& argument : source.arguments) {
    if (name.size() > longest_type_name || source.depth > longest_type_name) break;
    const bool is_result = source.kind == TypeKind::Function && &argument == &source.arguments.back();
    const std::string_view link = &argument == source.arguments.begin() ? "Of" : "And";
    append(name, is_result ? "To" : link, describe(argument));
  }
  return name.substr(0, longest_type_name);
}

std::string ClosedProgram::describe(TypeId type, uint32_t variant) const {
  const std::string& name = core.types.variants(type)[variant].name;
  if (core.types[type].kind == TypeKind::Data && !name.empty() && name.front() >= 'A' && name.front() <= 'Z')
    return name;
  return name == core::host_closure ? "Host" : camel_case(name.contains('.') ? flattened(name) : "value");
}

uint32_t ClosedProgram::tail_group(FunctionId function) const {
  const auto applied = applied_types_.find(function);
  return cycles_.group_of(applied == applied_types_.end() ? TailCycles::function(function)
                                                          : TailCycles::closures(applied->second.index));
}

std::string ClosedProgram::site_paths() const {
  std::vector<std::string_view> paths(paths_.size());
  for (const auto [file, place] : paths_) paths[place] = core.paths[FileId(file)];
  return join(paths, "", [](std::string_view path) { return concat(path, '\n'); });
}

std::string ClosedProgram::place_of(FunctionId function) const {
  const auto [file, span] = core.functions[function].info.location;
  return concat(core.paths[file], ':', context.sources[file].line_of(span.begin));
}

std::string_view ClosedProgram::documentation_of(std::string_view name) const {
  const auto found = documentation_.find(std::string(without_instance(name)));
  return found == documentation_.end() ? std::string_view() : found->second;
}

std::string_view ClosedProgram::documentation_of(TypeId type, std::string_view variant) const {
  if (core.types[type].kind != TypeKind::Data) return {};
  const core::Definition& definition = core.types.definition(type);
  return documentation_of(concat(definition.module, '.', definition.name, variant.empty() ? "" : ".", variant));
}

std::optional<core::Hook> hook_for_ints(const ClosedProgram& program, const Routine& routine, const Node& node) {
  if (node.op != Op::Primitive || node.children.empty() || !program.is_growing(routine[node.children[0]].type))
    return {};
  const std::optional<core::Hook> hook = core::general_form(node.primitive());
  // The language's runtime knows the form of an Int well enough for the others.
  return hook && *hook <= core::Hook::CompareInts && !node.is(Primitive::Identical) ? hook : std::nullopt;
}

std::optional<std::string_view> literal_of(const ClosedProgram& program, const Routine& routine, const Node& node) {
  if (node.op != Op::Construct || node.type != core::string_type) return std::nullopt;
  const Node& bytes = routine[node.children[0]];
  const Node& start = routine[node.children[1]];
  const Node& end = routine[node.children[2]];
  if (bytes.op != Op::Bytes || start.op != Op::Number || end.op != Op::Number) return std::nullopt;
  return program.context.symbols[Symbol(bytes.target)].substr(start.value, end.value - start.value);
}

}  // namespace xo::source
