// Turns Core's trees into control-flow graphs.
//
//   let y = switch c { True: 1; else: 2 }       b0: switch c { True: b1, else b2 }
//   f(y)                                   =>   b1: jump b3(1)    b2: jump b3(2)
//                                               b3(y): r = f(y); return r
//
// A block where paths meet gets a parameter for each mutable variable in scope; `tidy` removes those not needed.
// Constructors of constants become constants, at every level, and so a constant's body is just a value.
#include <algorithm>
#include <deque>
#include <map>
#include <unordered_map>
#include <utility>

#include "base/bug.hpp"
#include "base/stable_places.hpp"
#include "base/text.hpp"
#include "mir/build/scopes.hpp"
#include "mir/optimise/optimise.hpp"
#include "mir/passes.hpp"

namespace xo::mir {
namespace {

using core::Node;
using core::NodeId;
using core::VariableId;

class ProgramBuilder {
 public:
  ProgramBuilder(Context& context, core::Program& source, Program& program, DebugLevel debug)
      : context(context), source(source), program(program), debug(debug) {}

  void run();
  // The value of a constant; none if evaluating it fails.
  Value value_of(FunctionId constant);
  // The immutable global of a constant that is a number or a Bool; none for other constants.
  GlobalId global_of(FunctionId constant);
  // Sites are numbered `line * paths + path`, where `path` is the place of its file in `site_paths`.
  Value site(const Node& node) {
    return program.constants.number((node.value * path_count_) + paths_.at(node.target), node.type);
  }
  Value site_paths();

  Context& context;
  core::Program& source;
  Program& program;
  const DebugLevel debug;

 private:
  void number_paths();
  void name_constants();
  void build_function(FunctionId id);
  void add_export(const core::Export& exported);

  std::map<uint32_t, int64_t> paths_;
  int64_t path_count_ = 0;
  std::unordered_map<FunctionId, GlobalId> scalar_constants_;
};

class FunctionBuilder {
 public:
  FunctionBuilder(ProgramBuilder& whole, const core::Function& source)
      : whole_(whole),
        constants_(whole.program.constants),
        source_(source),
        values_(source.variables.size()),
        scopes_(whole.program, whole.context.symbols, source,
                source.is_constant ? std::min(whole.debug, DebugLevel::Lines) : whole.debug) {}

  Function run() && {
    function_ = {.info = source_.info, .results = {source_.result}, .scope = scopes_.current};
    current_ = function_.blocks.add({});
    for (VariableId parameter : source_.parameters)
      bind(parameter, add_parameter(current_, source_.variables[parameter].type), source_.info.location.span.begin);
    if (source_.body) deliver(source_.body, nullptr);
    return std::move(function_);
  }

 private:
  // A place that several paths lead to. Its block is made by the first.
  struct Meeting {
    TypeList types;
    size_t mutable_count = 0;
    BlockId block;
    // What can be seen before the paths part, and on all that have arrived.
    ScopeId outer_scope;
    ScopeId scope;
  };
  struct Target : Meeting {
    NodeId handler;
    // The handlers of its join that have been jumped to and not yet built.
    std::deque<Target*>* pending = nullptr;
  };

  Value add_parameter(BlockId block, TypeId type) {
    Value parameter = function_.add_local(type);
    function_.blocks[block].parameters.push_back(parameter);
    return parameter;
  }

  void bind(VariableId variable, Value value, uint32_t offset) {
    values_[variable] = value;
    scopes_.bind(function_.blocks[current_], variable, value, offset);
  }

  void append(const Node& origin, Instruction instruction) {
    instruction.place = scopes_.place_at(origin.offset);
    function_.blocks[current_].instructions.push_back(std::move(instruction));
  }

  Value emit(const Node& node, Instruction instruction, ValueList operands = {}) {
    const Value result = function_.add_local(node.type);
    instruction.results = {result};
    instruction.operands = std::move(operands);
    append(node, std::move(instruction));
    return result;
  }

  // After this there is no current block, and nothing more is evaluated, until one is entered.
  void end(const Node& origin, Terminator terminator, ScopeId staying = {}) {
    Block& block = function_.blocks[std::exchange(current_, {})];
    terminator.place = scopes_.place_at(origin.offset);
    scopes_.keep_until_exit(block, staying, values_);
    block.terminator = std::move(terminator);
  }

  void jump(const Node& origin, Meeting& meeting, ValueList arguments) {
    meeting.scope = meeting.block ? scopes_.common(meeting.scope, scopes_.current) : scopes_.current;
    std::span<const VariableId> carried = std::span(mutables_).first(meeting.mutable_count);
    if (!meeting.block) {
      meeting.block = function_.blocks.add({});
      for (TypeId type : meeting.types) add_parameter(meeting.block, type);
      for (VariableId variable : carried) add_parameter(meeting.block, source_.variables[variable].type);
    }
    for (VariableId variable : carried) arguments.push_back(values_[variable]);
    end(origin, Terminator::jump(meeting.block, std::move(arguments)), meeting.outer_scope);
  }

  // Gives the block's parameters.
  ValueList enter(const Meeting& meeting) {
    current_ = meeting.block;
    scopes_.current = meeting.scope;
    mutables_.resize(meeting.mutable_count);
    const ValueList& parameters = function_.blocks[current_].parameters;
    for (size_t index = 0; index < mutables_.size(); ++index)
      values_[mutables_[index]] = parameters[meeting.types.size() + index];
    return parameters;
  }

  // Evaluates a node and takes its value to a meeting, or returns it if that is null.
  void deliver(NodeId id, Meeting* destination) {
    const Node& node = source_.nodes[id];
    if (node.op == core::Op::Switch) return deliver_switch(node, destination);
    if (node.op == core::Op::Join) return deliver_join(node, destination);
    if (node.op == core::Op::Sequence) {
      if (evaluate_all(node.children.first(node.children.size() - 1))) deliver(node.children.back(), destination);
      return;
    }
    Value value = evaluate(id);
    if (!current_) return;
    if (destination) return jump(node, *destination, {value});
    end(node, Terminator::returning({value}));
  }

  void deliver_switch(const Node& node, Meeting* destination) {
    Value subject = evaluate(node.children[0]);
    if (!current_) return;
    std::span<const NodeId> cases = node.children.from(1).first(node.children.size() - 2);
    if (subject.is_constant()) {
      auto taken =
          std::ranges::find(cases, constants_[subject].value, [&](NodeId id) { return source_.nodes[id].value; });
      return deliver(taken == cases.end() ? node.children.back() : source_.nodes[*taken].children[0], destination);
    }
    BlockId origin = current_;
    Terminator terminator{.kind = Exit::Switch, .operands = {subject}, .place = scopes_.place_at(node.offset)};
    ScopeId visible = scopes_.current;
    std::vector<VariableId> scope = mutables_;
    ValueList before;
    for (VariableId variable : scope) before.push_back(values_[variable]);
    auto build_outcome = [&](NodeId outcome) {
      mutables_ = scope;
      scopes_.current = visible;
      for (size_t index = 0; index < scope.size(); ++index) values_[scope[index]] = before[index];
      BlockId start = current_ = function_.blocks.add({});
      deliver(outcome, destination);
      return start;
    };
    for (NodeId id : cases)
      terminator.cases.push_back({source_.nodes[id].value, build_outcome(source_.nodes[id].children[0])});
    terminator.target = build_outcome(node.children.back());
    std::ranges::sort(terminator.cases, {}, &Case::key);
    function_.blocks[origin].terminator = std::move(terminator);
  }

  void deliver_join(const Node& node, Meeting* destination) {
    std::deque<Target*> pending;
    for (NodeId id : node.children.from(1)) {
      const Node& handler = source_.nodes[id];
      Target& target = targets_[handler.label()] = {
          {.mutable_count = mutables_.size(), .outer_scope = scopes_.current}, id, &pending};
      for (NodeId parameter : handler.children.first(handler.children.size() - 1))
        target.types.push_back(source_.nodes[parameter].type);
    }
    deliver(node.children[0], destination);
    for (; !pending.empty(); pending.pop_front()) {
      const core::NodeList& parts = source_.nodes[pending.front()->handler].children;
      ValueList arguments = enter(*pending.front());
      // More paths may arrive later.
      scopes_.current = pending.front()->outer_scope;
      for (size_t index = 0; index + 1 < parts.size(); ++index)
        bind(source_.nodes[parts[index]].variable(), arguments[index], node.offset);
      deliver(parts.back(), destination);
    }
  }

  std::optional<ValueList> evaluate_all(std::span<const NodeId> nodes) {
    ValueList values;
    for (NodeId node : nodes) {
      values.push_back(evaluate(node));
      if (!current_) return std::nullopt;
    }
    return values;
  }

  // The result means nothing if control does not come back.
  Value evaluate(NodeId id) {
    const Node& node = source_.nodes[id];
    if (node.op == core::Op::Switch || node.op == core::Op::Join) {
      Meeting after{.types = {node.type}, .mutable_count = mutables_.size(), .outer_scope = scopes_.current};
      deliver(id, &after);
      return after.block ? enter(after)[0] : Value();
    }
    if (node.op == core::Op::Return) {
      deliver(node.children[0], nullptr);
      return {};
    }
    std::optional<ValueList> operands = evaluate_all(node.children);
    return operands ? evaluate_operation(node, std::move(*operands)) : Value();
  }

  Value evaluate_operation(const Node& node, ValueList operands) {
    switch (node.op) {
      case core::Op::Number: return constants_.number(node.value, node.type);
      case core::Op::Bytes: return constants_.number(node.target, node.type);
      case core::Op::Site: return whole_.site(node);
      case core::Op::Variable: return values_[node.variable()];
      case core::Op::Let:
        if (source_.variables[node.variable()].is_mutable) mutables_.push_back(node.variable());
        bind(node.variable(), operands[0], node.offset);
        return nil();
      case core::Op::Assign:
        values_[node.variable()] = operands[0];
        scopes_.assign(function_.blocks[current_], node.variable(), operands[0], node.offset);
        return nil();
      case core::Op::Global: return emit(node, {.op = Op::Global, .global = node.global()});
      case core::Op::SetGlobal: return set_global(node, std::move(operands));
      case core::Op::Constant: return read_constant(node);
      case core::Op::Call: return emit(node, {.op = Op::Call, .callee = node.function()}, std::move(operands));
      case core::Op::Apply: return emit(node, {.op = Op::Apply}, std::move(operands));
      case core::Op::Primitive: return evaluate_primitive(node, std::move(operands));
      case core::Op::Construct:
        if (!std::ranges::all_of(operands, &Value::is_constant))
          return emit(node, {.op = Op::Construct, .variant = node.variant}, std::move(operands));
        return constants_.intern({node.type, node.variant, std::move(operands)});
      case core::Op::Field:
        if (operands[0].is_constant()) return constants_[operands[0]].fields[node.target];
        return emit(node, {.op = Op::Field, .variant = node.variant, .field = node.target}, std::move(operands));
      case core::Op::Sequence: return operands.back();
      case core::Op::Jump: return jump_to_handler(node, std::move(operands));
      case core::Op::Unreachable: end(node, {}); return {};
      default: bug(concat(source_.info.name, " is not closed Core"));
    }
  }

  Value evaluate_primitive(const Node& node, ValueList operands) {
    const TypeId address = core::address_type_of(whole_.program.target);
    // So that a test of a fact about the build leaves no code, at any level.
    if (node.primitive() == Primitive::Not && operands[0].is_constant())
      return constants_.number(constants_[operands[0]].value ^ 1, core::bool_type);
    if (node.is(Primitive::Pack) && operands[0].is_constant())
      return constants_.intern({core::int_type, INT64_MIN, std::move(operands)});
    switch (node.primitive()) {
      case Primitive::SitePaths: return whole_.site_paths();
      case Primitive::IsInterpreted: return constants_.number(core::false_variant, core::bool_type);
      case Primitive::SlotsFill:
        return emit(node, {.op = Op::Primitive, .primitive = Primitive::SlotsSet, .fills_blank = true},
                    std::move(operands));
      case Primitive::Peek:
      case Primitive::Poke: return access(node, core::u32_type, operands);
      case Primitive::PeekAddress:
      case Primitive::PokeAddress: return access(node, address, operands);
      default: return emit(node, {.op = Op::Primitive, .primitive = node.primitive()}, std::move(operands));
    }
  }

  // The operands are an address, an offset, and the value if it is a store.
  Value access(const Node& node, TypeId stored, const ValueList& operands) {
    if (!operands[1].is_constant()) bug(concat(source_.info.name, " reaches memory at an offset that is not constant"));
    const auto offset = static_cast<uint32_t>(constants_[operands[1]].value);
    if (operands.size() == 2) return emit(node, {.op = Op::Load, .offset = offset, .stored = stored}, {operands[0]});
    append(node, {.op = Op::Store, .offset = offset, .stored = stored, .operands = {operands[0], operands[2]}});
    return nil();
  }

  Value nil() { return constants_.number(0, core::nil_type); }

  Value jump_to_handler(const Node& node, ValueList arguments) {
    Target& target = targets_.at(node.label());
    if (!target.block) target.pending->push_back(&target);
    jump(node, target, std::move(arguments));
    return {};
  }

  Value set_global(const Node& node, ValueList operands) {
    if (operands.empty()) operands.push_back(constants_.blank(whole_.source.globals[node.global()].type));
    append(node, {.op = Op::SetGlobal, .global = node.global(), .operands = std::move(operands)});
    return nil();
  }

  Value read_constant(const Node& node) {
    Value value = whole_.value_of(node.function());
    if (!value) return emit(node, {.op = Op::Call, .callee = node.function()});
    GlobalId global = source_.is_constant ? GlobalId() : whole_.global_of(node.function());
    return global ? emit(node, {.op = Op::Global, .global = global}) : value;
  }

  ProgramBuilder& whole_;
  Constants& constants_;
  const core::Function& source_;
  Function function_;
  BlockId current_;
  Table<VariableId, Value> values_;
  ScopeTracker scopes_;
  // Those in scope.
  std::vector<VariableId> mutables_;
  std::unordered_map<core::Label, Target> targets_;
};

void ProgramBuilder::run() {
  program.target = source.target;
  program.types = std::move(source.types);
  program.hooks = source.hooks;
  program.debug.paths = source.paths;
  program.is_library = source.is_library;
  program.ints_grow = source.ints_grow;
  program.spawns = source.spawns;
  program.box_type = source.box_type;
  program.integer_type = source.integer_type;
  program.start = source.start;
  program.split_modules = source.split_modules;
  number_paths();
  program.functions.resize(source.functions.size());
  for (const core::Global& global : source.globals) {
    Value initial = global.initial ? value_of(global.initial) : Value();
    program.globals.add({global.name, global.type, initial ? initial : program.constants.blank(global.type), true,
                         global.home, global.is_per_thread});
  }
  for (const core::Export& exported : source.exports) add_export(exported);
  for (FunctionId id : source.functions.ids()) build_function(id);
  if (program.target.is_source) name_constants();
}

// Uses get the value itself. The global is there to give that a name.
void ProgramBuilder::name_constants() {
  for (const FunctionId id : source.functions.ids()) {
    const core::Function& function = source.functions[id];
    if (!function.is_constant || function.info.is_runtime || global_of(id)) continue;
    if (const Value value = value_of(id)) program.globals.add({function.info.name, function.result, value, false});
  }
}

void ProgramBuilder::number_paths() {
  constexpr size_t fewest_stable_paths = 8;
  for (const core::Function& function : source.functions) {
    for (const Node& node : function.nodes) {
      if (node.op == core::Op::Site) paths_.try_emplace(node.target, std::ssize(paths_));
    }
  }
  path_count_ = std::ssize(paths_);
  if (!program.target.caches_parts || paths_.size() < fewest_stable_paths) return;
  StablePlaces places(paths_.size());
  for (auto& [file, place] : paths_) place = places.take(source.paths[FileId(file)]);
  path_count_ = std::ssize(places);
}

void ProgramBuilder::build_function(FunctionId id) {
  if (program.functions[id].is_live()) return;
  program.functions[id] = FunctionBuilder(*this, source.functions[id]).run();
  tidy(program, program.functions[id]);
  remove_dead_code(program.functions[id]);
}

void ProgramBuilder::add_export(const core::Export& exported) {
  const core::Function& function = source.functions[exported.function];
  if (!function.is_constant) {
    program.exports.push_back({exported.name, exported.function});
  } else if (const Value value = value_of(exported.function); value && !program.constants[value].is_large_int()) {
    program.exports.push_back({.name = exported.name, .global = global_of(exported.function)});
  } else {
    context.diagnostics
        .report(Code::NotExported, function.info.location, concat('`', exported.name, "` is not exported"))
        .notes.emplace_back("Its value does not fit in 64 bits.");
  }
}

Value ProgramBuilder::value_of(FunctionId constant) {
  build_function(constant);
  const Block& body = program.functions[constant].blocks[entry_block];
  return body.instructions.empty() && body.terminator.kind == Exit::Return ? body.terminator.operands[0] : Value();
}

GlobalId ProgramBuilder::global_of(FunctionId constant) {
  const core::Function& function = source.functions[constant];
  if ((!core::is_number(function.result) && function.result != core::bool_type) || !value_of(constant)) return {};
  GlobalId& global = scalar_constants_[constant];
  if (!global)
    global = program.globals.add({function.info.name, function.result, value_of(constant), false, function.info.home});
  return global;
}

Value ProgramBuilder::site_paths() {
  std::vector<std::string_view> paths(path_count_);
  for (auto [file, place] : paths_) paths[place] = source.paths[FileId(file)];
  std::string text;
  for (std::string_view path : paths) append(text, path, '\n');
  Constants& constants = program.constants;
  return constants.intern({core::string_type,
                           0,
                           {constants.number(context.symbols.intern(text).index, core::buffer_type),
                            constants.number(0, core::u32_type), constants.number(std::ssize(text), core::u32_type)}});
}

}  // namespace

void build(Context& context, core::Program& source, Program& program, DebugLevel debug) {
  ProgramBuilder(context, source, program, debug).run();
}

}  // namespace xo::mir
