// Keeps a game's state in a global, between calls of its hooks.
//
//   fn update(state, seconds)    =>    fn update(seconds):
//                                        state = global; global = blank
//                                        global = update(state, seconds)
//
// The global lets go first, so that the state is not shared and is updated in place. A failure therefore loses it.
#include "core/boundary/game.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/text.hpp"
#include "core/boundary/boundary.hpp"
#include "project/entry.hpp"

namespace xo::core {
namespace {

// Whether some instance of `generic` is `concrete`.
bool fits(const Types& types, TypeId generic, TypeId concrete, Substitution& substitution) {
  const Type& pattern = types[generic];
  const Type& wanted = types[concrete];
  if (!pattern.is_generic) return generic == concrete;
  if (auto [entry, is_new] = substitution.emplace(generic, concrete); !is_new) return entry->second == concrete;
  return pattern.kind == TypeKind::Parameter ||
         (pattern.kind == wanted.kind && pattern.identity == wanted.identity &&
          std::ranges::equal(pattern.arguments, wanted.arguments,
                             [&](TypeId left, TypeId right) { return fits(types, left, right, substitution); }));
}

// The declarations that have the names of hooks.
struct GameHooks {
  const Export* init = nullptr;
  const Export* update = nullptr;
  const Export* draw = nullptr;
};

GameHooks find_hooks(const std::vector<Export>& exports) {
  auto find = [&](std::string_view name) {
    auto found = std::ranges::find(exports, name, &Export::name);
    return found == exports.end() ? nullptr : &*found;
  };
  return {find("init"), find("update"), find("draw")};
}

struct Misfit {
  const Export* hook;
  TypeId expected;
};

// One way to read the hooks, and those of them that do not agree with it.
struct HookShape {
  // None if the game keeps all of its state in module variables.
  TypeId state;
  std::vector<Misfit> misfits;
};

HookShape shape_with(Program& program, const GameHooks& hooks, TypeId state) {
  Types& types = program.types;
  HookShape shape{state};
  auto expect = [&](const Export* hook, TypeList parameters, TypeId result) {
    if (hook == nullptr) return;
    const Function& function = program.functions[hook->function];
    const TypeId expected = types.function(std::move(parameters), result);
    Substitution substitution;
    if (function.is_constant || !fits(types, signature_of(types, function), expected, substitution))
      shape.misfits.emplace_back(hook, expected);
  };
  const TypeId result = state ? state : nil_type;
  expect(hooks.init, {}, result);
  expect(hooks.update, state ? TypeList{state, float_type} : TypeList{float_type}, result);
  expect(hooks.draw, state ? TypeList{state} : TypeList{}, nil_type);
  return shape;
}

// The first that most of the hooks agree with.
HookShape closest_shape(Program& program, const GameHooks& hooks) {
  std::vector<HookShape> shapes;
  const TypeId first = program.functions[hooks.init->function].result;
  // An `init` that never returns can give anything.
  if (first == nil_type || program.types[first].kind == TypeKind::Parameter)
    shapes.push_back(shape_with(program, hooks, {}));
  // Any of them may be generic where another is not, as `init` is if it starts with an empty list.
  for (const Export* hook : {hooks.init, hooks.update, hooks.draw}) {
    if (hook == nullptr) continue;
    const Function& function = program.functions[hook->function];
    const bool takes_state = hook != hooks.init && !function.parameters.empty();
    const TypeId state = takes_state ? function.variables[function.parameters[0]].type : function.result;
    Substitution nothing;
    shapes.push_back(shape_with(program, hooks, program.types.substitute(state, nothing)));
  }
  return std::ranges::min(shapes, {}, [](const HookShape& shape) { return shape.misfits.size(); });
}

// Core numbers its type parameters, as in `t12`, which means nothing to a reader.
std::string show_declared(Types& types, const Function& function) {
  std::string text = types.show(function.is_constant ? function.result : signature_of(types, function));
  for (size_t at = 0; (at = text.find('t', at)) != std::string::npos; ++at) {
    if (at == 0 || text[at - 1] == ' ' || text[at - 1] == '(')
      text.replace(at, text.find_first_not_of("0123456789", at + 1) - at, "_");
  }
  return text;
}

std::string hexadecimal(uint64_t number) {
  std::string digits(16, '0');
  for (size_t index = digits.size(); index-- > 0; number >>= 4) digits[index] = "0123456789abcdef"[number & 15];
  return digits;
}

}  // namespace

void check_hooks(Context& context, Program& program) {
  const GameHooks hooks = find_hooks(program.exports);
  if (hooks.init == nullptr || hooks.update == nullptr || hooks.draw == nullptr) return;
  for (const auto [hook, expected] : closest_shape(program, hooks).misfits) {
    const Function& function = program.functions[hook->function];
    Diagnostic& error = context.diagnostics.report(Code::NotAGame, function.info.location,
                                                   concat("the game's hook `", hook->name, "` has the wrong type"));
    error.notes.push_back(
        concat("expected: ", program.types.show(expected), "\n   found: ", show_declared(program.types, function)));
    error.hint = "a game has `init() -> State`, `update(State, Float) -> State` and `draw(State) -> Nil`";
  }
}

// Takes the hooks out of `offered`, if they have a state.
void Boundary::wrap_hooks(std::vector<Export>& offered) {
  const GameHooks hooks = find_hooks(offered);
  if (hooks.init == nullptr || (hooks.update == nullptr && hooks.draw == nullptr)) return;
  const HookShape shape = closest_shape(program_, hooks);
  if (!shape.misfits.empty()) return;
  const bool passes_state = static_cast<bool>(shape.state);
  const TypeId state = passes_state ? shape.state : nil_type;

  GlobalId kept = program_.globals.add({"game state", state});
  GlobalId is_kept = program_.globals.add({"game has state", bool_type});
  auto set = [](Glue& glue, GlobalId global, NodeList value) {
    return glue.add({.op = Op::SetGlobal, .type = nil_type, .target = global.index, .children = std::move(value)});
  };
  auto get_state = [&](Glue& glue) {
    NodeId missing = glue.failure(state, "the game has no state: call init, or restore a snapshot");
    return glue.branch(glue.add({Op::Global, bool_type, is_kept.index}), glue.add({Op::Global, state, kept.index}),
                       missing);
  };
  auto set_state = [&](Glue& glue, NodeId value) {
    glue.run(set(glue, kept, {value}));
    return set(glue, is_kept, {glue.boolean(true)});
  };

  for (const Export* hook : {hooks.init, hooks.update, hooks.draw}) {
    if (!hook) continue;
    const FunctionInfo& info = program_.functions[hook->function].info;
    Glue glue = start(concat(info.name, "/export"), info.location);
    HostExport described{{hook->name}, HostExport::Kind::Function, hook->documentation};
    NodeList arguments;
    if (hook != hooks.init) {
      const VariableId current = glue.keep(get_state(glue));
      if (passes_state) arguments.push_back(glue.get(current));
    }
    if (hook == hooks.update) {
      arguments.push_back(glue.get(glue.parameter(float_type, context_.symbols.intern("seconds"))));
      glue.run(set(glue, is_kept, {glue.boolean(false)}));
      glue.run(set(glue, kept, {}));
    }
    NodeId result = glue.call(hook->function, hook == hooks.draw ? nil_type : state, std::move(arguments));
    Function wrapper = glue.finish(hook == hooks.draw ? result : set_state(glue, result));
    describe(described, wrapper, Style::Natural);
    add_export(hook->name, std::move(wrapper));
    interface_.exports.push_back(std::move(described));
  }
  add_snapshots(state, get_state, set_state);
  std::erase_if(offered, [](const Export& exported) { return project::is_game_hook(exported.name); });
}

// A variable that cannot change is left to the code that binds it, which may since have been edited.
std::vector<GlobalId> Boundary::variables_to_save() {
  std::vector<GlobalId> saved;
  for (const GlobalId id : program_.globals.ids()) {
    Global& global = program_.globals[id];
    if (!global.is_program_state) continue;
    Substitution nothing;
    global.type = program_.types.substitute(global.type, nothing);
    if (global.is_mutable || types_.holds_mutable(types_.describe(global.type, Style::Snapshot))) saved.push_back(id);
  }
  return saved;
}

// A snapshot is one message: a fingerprint of the types in it, the state, and then the module variables.
void Boundary::add_snapshots(TypeId state, const std::function<NodeId(Glue&)>& get_state,
                             const std::function<NodeId(Glue&, NodeId)>& set_state) {
  const std::vector<GlobalId> variables = variables_to_save();
  TypeList parts{int_type, state};
  std::string names;
  for (const GlobalId id : variables) {
    parts.push_back(program_.globals[id].type);
    append(names, ' ', program_.globals[id].name);
  }
  const TypeId whole = program_.types.intern(TypeKind::Tuple, parts);
  const HostTypeId type = types_.describe(whole, Style::Snapshot);
  GameState& game = interface_.game.emplace(program_.types.show(state));
  if (HostTypeId obstacle = types_.obstacle(type)) {
    game.obstacle = types_[obstacle].text;
    return;
  }
  const uint64_t fingerprint = types_.fingerprint(type, names);
  game.fingerprint = hexadecimal(fingerprint);
  const auto mark = [&](Glue& glue) { return glue.integer(std::bit_cast<int64_t>(fingerprint)); };
  const auto forget_arrays = [&](Glue& glue) {
    if (types_.holds_mutable(type)) glue.run(glue.call(Hook::ForgetShared, {}));
  };

  offer_support(snapshot_export, [&](Glue& glue) {
    NodeList values{mark(glue), get_state(glue)};
    for (const GlobalId id : variables) values.push_back(glue.add({Op::Global, program_.globals[id].type, id.index}));
    const VariableId bytes = glue.keep(call(glue, Routine::Encode, type, {glue.construct(whole, 0, values)}));
    forget_arrays(glue);
    return give(glue, program_.ints_grow ? glue.call(Hook::SealSnapshot, {glue.get(bytes)}) : glue.get(bytes), type);
  });
  offer_support(restore_export, [&](Glue& glue) {
    const NodeId address = glue.get(glue.parameter(size_type()));
    const NodeId bytes = receive(glue, address, glue.get(glue.parameter(size_type())), type);
    // The last try may have failed half way.
    forget_arrays(glue);
    const VariableId read =
        glue.keep(call(glue, Routine::Decode, type, {glue.call(Hook::CheckSnapshot, {bytes, glue.widen(mark(glue))})}));
    forget_arrays(glue);
    const auto part = [&](uint32_t index) { return glue.field(glue.get(read), 0, index, parts[index]); };
    for (uint32_t index = 2; const GlobalId id : variables) {
      program_.globals[id].is_mutable = true;
      glue.run(glue.add({.op = Op::SetGlobal, .type = nil_type, .target = id.index, .children = {part(index++)}}));
    }
    return set_state(glue, part(1));
  });
}

}  // namespace xo::core
