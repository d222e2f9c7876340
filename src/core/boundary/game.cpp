// Keeps a game's state in a global, between calls of its hooks.
//
//   fn update(state, seconds)    =>    fn update(seconds):
//                                        state = global; global = blank
//                                        global = update(state, seconds)
//
// The global lets go first, so that the state is not shared and is updated in place. A failure therefore loses it.
#include <algorithm>
#include <array>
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

// None unless all the hooks that there are share a state.
TypeId state_of(Program& program, const GameHooks& hooks) {
  if (!hooks.init || (!hooks.update && !hooks.draw)) return {};
  Types& types = program.types;
  auto has_type = [&](const Export* hook, TypeList parameters, TypeId result) {
    if (!hook) return true;
    const Function& function = program.functions[hook->function];
    Substitution substitution;
    return !function.is_constant &&
           fits(types, signature_of(types, function), types.function(std::move(parameters), result), substitution);
  };
  // Any of them may be generic where another is not, as `init` is if it starts with an empty list.
  TypeList candidates{program.functions[hooks.init->function].result};
  for (const Export* hook : {hooks.update, hooks.draw}) {
    if (hook) candidates.push_back(types[signature_of(types, program.functions[hook->function])].arguments[0]);
  }
  for (TypeId candidate : candidates) {
    Substitution nothing;
    TypeId state = types.substitute(candidate, nothing);
    if (has_type(hooks.init, {}, state) && has_type(hooks.update, {state, float_type}, state) &&
        has_type(hooks.draw, {state}, nil_type)) {
      return state;
    }
  }
  return {};
}

std::string hexadecimal(uint64_t number) {
  std::string digits(16, '0');
  for (size_t index = digits.size(); index-- > 0; number >>= 4) digits[index] = "0123456789abcdef"[number & 15];
  return digits;
}

}  // namespace

// Takes the hooks out of `offered`, if they have a state.
void Boundary::wrap_hooks(std::vector<Export>& offered) {
  auto find = [&](std::string_view name) {
    auto found = std::ranges::find(offered, name, &Export::name);
    return found == offered.end() ? nullptr : &*found;
  };
  GameHooks hooks{find("init"), find("update"), find("draw")};
  TypeId state = state_of(program_, hooks);
  if (!state) return;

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
    if (hook != hooks.init) arguments.push_back(glue.get(glue.keep(get_state(glue))));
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

// A snapshot is the fingerprint of the state's type, and then the state as a message.
void Boundary::add_snapshots(TypeId state, const std::function<NodeId(Glue&)>& get_state,
                             const std::function<NodeId(Glue&, NodeId)>& set_state) {
  HostTypeId type = types_.describe(state, Style::Snapshot);
  GameState& game = interface_.game.emplace(types_[type].text);
  if (HostTypeId obstacle = types_.obstacle(type)) {
    game.obstacle = types_[obstacle].text;
    return;
  }
  uint64_t fingerprint = types_.fingerprint(type);
  game.fingerprint = hexadecimal(fingerprint);
  TypeId pair = program_.types.intern(TypeKind::Tuple, {int_type, state});
  HostTypeId marked = types_.describe(pair, Style::Snapshot);
  auto mark = [&](Glue& glue) { return glue.integer(std::bit_cast<int64_t>(fingerprint)); };

  offer_support(snapshot_export, [&](Glue& glue) {
    return give(glue, call(glue, Routine::Encode, marked, {glue.construct(pair, 0, {mark(glue), get_state(glue)})}));
  });
  offer_support(restore_export, [&](Glue& glue) {
    NodeId address = glue.get(glue.parameter(size_type()));
    NodeId bytes = receive(glue, address, glue.get(glue.parameter(size_type())));
    NodeId read = call(glue, Routine::Decode, marked, {glue.call(Hook::CheckSnapshot, {bytes, mark(glue)})});
    return set_state(glue, glue.field(read, 0, 1, state));
  });
}

}  // namespace xo::core
