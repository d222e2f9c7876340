#include "core/lower/function_lowering.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "check/entries.hpp"
#include "core/lower/bundles.hpp"
#include "project/casts.hpp"
#include "project/locate.hpp"

namespace xo::core {
namespace {

// A closure copies what it captures, so a variable that both sides can assign lives in a cell. MIR removes those
// that do not escape.
bool needs_cell(const check::Local& local) {
  return local.is_mutable && local.is_captured;
}

Inlining inlining_of(const ast::Attributes& attributes) {
  if (attributes.always_inline) return Inlining::Always;
  return attributes.never_inline ? Inlining::Never : Inlining::ByCost;
}

// An external for this back end wins over a body. So does JavaScript's, in a project for that target.
std::optional<Import> import_of(const ast::Function& source, const ProgramLowering& whole,
                                const project::Module& module) {
  auto find = [&](ast::Target target, Import::Kind kind) -> std::optional<Import> {
    auto found = std::ranges::find(source.attributes.externals, target, &ast::External::target);
    if (found == source.attributes.externals.end()) return std::nullopt;
    return Import{found->module, found->name, kind};
  };
  const LowerOptions& options = whole.options;
  if (source.owner == ast::Owner::Effect)
    return Import{std::string(whole.context.symbols[module.name]),
                  std::string(whole.context.symbols[source.name.symbol]), Import::Kind::Wasm};
  if (module.syntax.attributes.support_imports) return find(options.target.system, Import::Kind::Support);
  if (module.syntax.attributes.direct_imports) return find(options.target.system, Import::Kind::Direct);
  if (options.target.host == Host::None || options.target.host == Host::Source) {
    const std::optional<Import> foreign = find(ast::Target::C, Import::Kind::C);
    return source.body ? std::nullopt : foreign.or_else([&] { return find(ast::Target::Wasm, Import::Kind::Wasm); });
  }
  if (options.target.is_script()) {
    const std::optional<Import> own = find(ast::Target::JavaScript, Import::Kind::JavaScript);
    return own || source.body ? own : find(ast::Target::Wasm, Import::Kind::Wasm);
  }
  bool is_native = options.target.host == Host::C;
  std::optional<Import> own = find(options.target.system, is_native ? Import::Kind::C : Import::Kind::Wasm);
  if (own || (source.body && !whole.project.prefers_javascript)) return own;
  if (options.target.has_bindings()) return find(ast::Target::JavaScript, Import::Kind::JavaScript);
  // The program that links a native library can define what a wasm host would supply.
  return is_native && whole.program.is_library ? find(ast::Target::Wasm, Import::Kind::Wasm) : std::nullopt;
}

// The name of an external type within this one that a bundled polyfill has replaced, if there is one.
std::string replaced_type_in(const ProgramLowering& whole, check::TypeId type) {
  const auto is_bundled = [&](project::ModuleId id) {
    return whole.project.modules[id].origin == project::Origin::Runtime;
  };
  const check::Types& types = whole.checked.types;
  std::set<check::TypeId> seen;
  for (std::vector pending{type}; !pending.empty();) {
    const check::TypeId part = types.resolve(pending.back());
    pending.pop_back();
    if (types.kind(part) == check::TypeKind::Variable || !seen.insert(part).second) continue;
    for (const check::TypeId argument : types.arguments(part)) pending.push_back(argument);
    if (types.kind(part) != check::TypeKind::Named) continue;
    const check::TypeDefinition& named = whole.checked.definitions[types.definition(part)];
    if (named.representation && std::ranges::any_of(whole.project.modules[named.module].polyfills, is_bundled))
      return std::string(whole.context.symbols[named.name]);
  }
  return {};
}

}  // namespace

FunctionLowering::FunctionLowering(ProgramLowering& whole, project::ModuleId module)
    : Builder(whole.program, whole.context.symbols),
      whole(whole),
      module(module),
      syntax(whole.project.modules[module].syntax),
      typed(whole.checked.modules[module]),
      overflow_(whole.options.overflow) {}

TypeId FunctionLowering::convert(check::TypeId type) {
  TypeId converted = whole.convert(type);
  return type_arguments_.empty() ? converted : whole.program.types.substitute(converted, type_arguments_, {});
}

void FunctionLowering::describe(std::string_view name, Span span, TypeId result) {
  const project::Module& source = whole.project.modules[module];
  function.info.name = concat(whole.context.symbols[source.name], '.', name);
  function.info.location = {syntax.file, span};
  function.info.home = whole.home_of(module);
  // A polyfill stands for a package's own code.
  function.info.is_hidden = source.origin == project::Origin::Runtime && !source.subject && !syntax.attributes.traced;
  if (source.origin == project::Origin::Runtime)
    function.info.hook = hook_named(whole.context.symbols[source.name], name);
  const bool is_internal =
      source.origin == project::Origin::Runtime && project::is_internal_module(whole.context.symbols[source.name]);
  function.info.preemption = is_internal && !syntax.attributes.preemptible ? Preemption::Never : Preemption::Allowed;
  function.info.is_runtime = source.origin == project::Origin::Runtime;
  function.is_user_code = source.origin == project::Origin::User;
  function.result = result;
  offset = span.begin;
}

void FunctionLowering::document(const ast::Declaration& source) {
  if (whole.options.target.is_source && !function.info.is_runtime && !source.documentation.empty())
    whole.program.documentation[function.info.name] = source.documentation;
}

Function FunctionLowering::lower_function(check::FunctionId id) {
  const ast::Function& source = whole.syntax_of(id);
  const TypeList& signature = whole.program.types[convert(whole.checked.functions[id].type)].arguments;
  describe(whole.context.symbols[source.name.symbol], source.span, signature.back());
  document(source);
  function.info.inlining = inlining_of(source.attributes);
  function.info.is_cold = source.attributes.cold;
  if (source.attributes.instance == ast::Derivable::View) function.info.preemption = Preemption::Never;
  function.info.is_sealed = source.attributes.sealed;
  for (size_t index = 0; index < source.parameters.size(); ++index) {
    function.parameters.push_back(parameter_variable(source.parameters[index].pattern, signature[index]));
  }
  const check::Function& checked = whole.checked.functions[id];
  constraints_ = checked.constraints;
  if (source.owner == ast::Owner::Trait) {
    function.chosen_by = convert(constraints_.front().type);
    return std::move(function);
  }
  for (const check::Need& need : checked.needs)
    handlers_[need.operation] = parameter(convert(whole.checked.functions[need.operation].type));
  if (source.attributes.blame_caller) caller_site_ = parameter(word_type, whole.context.symbols.intern("site"));

  if (whole.checked.functions[id].replacement || project::is_cast(source, whole.options.target.has_bindings())) {
    NodeList arguments;
    for (size_t index = 0; index < source.parameters.size(); ++index)
      arguments.push_back(get(function.parameters[index]));
    function.body = call_function(id, source.span, function.result, std::move(arguments));
    return std::move(function);
  }
  function.info.import = import_of(source, whole, whole.project.modules[module]);
  if (function.info.import) {
    if (function.info.import->kind == Import::Kind::JavaScript)
      function.info.import->replaced_type = replaced_type_in(whole, whole.checked.functions[id].type);
    return std::move(function);
  }
  if (source.body) return finish(lower(source.body));
  function.declaration = whole.context.sources[syntax.file].slice(source.span);
  return std::move(function);
}

Function FunctionLowering::lower_constant(check::ConstantId id) {
  const ast::Constant& source = syntax.constants[whole.checked.constants[id].index];
  describe(whole.context.symbols[source.name.symbol], source.span, type_of(source.value));
  document(source);
  function.is_constant = true;
  constraints_ = whole.checked.constants[id].constraints;
  const NodeId body = lower(source.value);
  // Gleam can use a constant that is computed. A literal of its own that is too large fails only when it is evaluated.
  const auto overflows = [&](const Node& node) {
    return node.op == Op::Call && node.function() == whole.function_of(Hook::Overflow);
  };
  function.may_compute =
      syntax.dialect == ast::Dialect::Xo || (std::ranges::contains(function.nodes, Op::Constant, &Node::op) &&
                                             std::ranges::none_of(function.nodes, overflows));
  return finish(body);
}

Function FunctionLowering::lower_entry(check::FunctionId id) {
  const ast::Function& source = whole.syntax_of(id);
  const TypeList& signature = whole.program.types[convert(whole.checked.functions[id].type)].arguments;
  describe(concat(whole.context.symbols[source.name.symbol], "/entry"), source.span, signature.back());
  NodeList arguments;
  for (const ast::Parameter& each : source.parameters)
    arguments.push_back(
        get(function.parameters.emplace_back(parameter_variable(each.pattern, signature[arguments.size()]))));
  return finish(call_function(id, source.span, function.result, std::move(arguments)));
}

Function FunctionLowering::finish(NodeId body) {
  function.body = body;
  excuse_unused_reads();
  return bundle_captures(whole.program.types, hoist(whole.program, std::move(function), nested_));
}

FunctionId FunctionLowering::lower_top_level() {
  const bool is_entry = whole.project.modules[module].is_entry;
  if (typed.statements.empty() && !is_entry) return {};
  exits_on_return_ = !is_entry && (module != whole.project.entry || whole.program.is_library || whole.program.is_test);
  describe("statements", typed.statements.empty() ? Span() : syntax.exprs[typed.statements[0]].span, int_type);
  NodeList steps;
  for (std::span<const ast::ExprId> rest = typed.statements; !rest.empty(); rest = rest.subspan(1)) {
    const ast::ExprId statement = rest.front();
    const auto* let = std::get_if<ast::Let>(&syntax.exprs[statement].node);
    offset = syntax.exprs[statement].span.begin;
    if (std::holds_alternative<ast::Use>(syntax.exprs[statement].node)) {
      steps.push_back(lower_statements(rest));
      break;
    }
    if (!let) {
      steps.push_back(lower(statement));
    } else if (!set_initial_value(*let)) {
      steps.push_back(lower_let(statement, *let, false));
    }
  }
  if (is_entry) answer(steps);
  if (steps.empty() && !is_entry) return {};
  return whole.program.functions.add(finish(sequence(std::move(steps), integer(is_entry ? entry_finished : 0))));
}

// An entry of the REPL ends by showing its constants, its variables, and the value of its last statement.
void FunctionLowering::answer(NodeList& steps) {
  NodeId last;
  if (const ast::ExprId shown = check::shown_statement(syntax)) {
    const VariableId value = variable(type_of(shown));
    steps[steps.size() - 1] = let(value, steps.back());
    last = get(value);
    if (typed.last_value) {
      steps.push_back(add({.op = Op::SetGlobal,
                           .type = nil_type,
                           .target = whole.id_of(typed.last_value).index,
                           .children = {get(value)}}));
    }
  }
  const auto show = [&](Op op, uint32_t target, check::TypeId type) {
    steps.push_back(call(Hook::Answer, {add({.op = op, .type = convert(type), .target = target})}));
  };
  for (const check::ConstantId id : typed.constants)
    show(Op::Constant, whole.id_of(id).index, whole.checked.constants[id].type);
  for (const check::GlobalId id : check::globals_of(whole.checked, module))
    show(Op::Global, whole.id_of(id).index, whole.checked.globals[id].type);
  if (last) steps.push_back(call(Hook::Answer, {last}));
}

// Whether an expression is made only of literals and constructors.
bool FunctionLowering::is_static(ast::ExprId expr) {
  auto all_static = [&](const auto& items, auto expr_of) {
    return std::ranges::all_of(items, [&](ast::ExprId item) { return is_static(item); }, expr_of);
  };
  auto is_constructor = [&](ast::ExprId name) {
    return std::holds_alternative<check::Constructor>(typed.references[name]);
  };
  const auto& node = syntax.exprs[expr].node;
  if (const auto* tuple = std::get_if<ast::Tuple>(&node)) return all_static(tuple->elements, std::identity());
  if (const auto* list = std::get_if<ast::List>(&node))
    return !list->tail && all_static(list->elements, std::identity());
  if (const auto* call = std::get_if<ast::Call>(&node))
    return is_constructor(call->callee) && all_static(call->arguments, &ast::Argument::value);
  return is_constructor(expr) || !std::holds_alternative<std::monostate>(whole.literals.evaluate(module, expr));
}

// A global whose value is known now needs no statement, so it costs nothing unless it is used.
bool FunctionLowering::set_initial_value(const ast::Let& let) {
  const auto* global = std::get_if<check::GlobalId>(&typed.pattern_references[let.pattern]);
  if (!global || !is_static(let.value)) return false;
  FunctionLowering initial(whole, module);
  initial.describe(whole.context.symbols[whole.checked.globals[*global].name], syntax.patterns[let.pattern].span,
                   type_of(let.value));
  initial.function.is_constant = true;
  initial.function.body = initial.lower(let.value);
  whole.program.globals[whole.id_of(*global)].initial = whole.program.functions.add(std::move(initial.function));
  return true;
}

VariableId FunctionLowering::variable_of(check::LocalId local) {
  VariableId& known = locals_[local];
  if (known) return known;
  const check::Local& source = typed.locals[local];
  TypeId type = convert(source.type);
  if (needs_cell(source))
    return known = variable(whole.program.types.intern(TypeKind::Slots, {type}, cell_identity), source.name);
  return known = variable(type, source.name, source.is_mutable);
}

VariableId FunctionLowering::variable_of(ast::PatternId pattern) {
  return variable_of(std::get<check::LocalId>(typed.pattern_references[pattern]));
}

VariableId FunctionLowering::parameter_variable(ast::PatternId pattern, TypeId type) {
  const auto* local = std::get_if<check::LocalId>(&typed.pattern_references[pattern]);
  if (local != nullptr) return variable_of(*local);
  // An operation has no body to bind its parameters in, but its host is told their names.
  const auto* named = std::get_if<ast::VariablePattern>(&syntax.patterns[pattern].node);
  return variable(type, named != nullptr ? named->name : Symbol());
}

NodeId FunctionLowering::bind_name(ast::PatternId pattern, NodeId value) {
  const check::Reference& reference = typed.pattern_references[pattern];
  if (const auto* global = std::get_if<check::GlobalId>(&reference)) {
    return add({.op = Op::SetGlobal, .type = nil_type, .target = whole.id_of(*global).index, .children = {value}});
  }
  auto local = std::get<check::LocalId>(reference);
  VariableId named = variable_of(local);
  return let(named, needs_cell(typed.locals[local]) ? cell(value) : value);
}

// Reads a variable, and has each closure between here and its binding capture it.
NodeId FunctionLowering::use_variable(VariableId variable) {
  for (size_t depth = closures_.size(); depth-- > 0;) {
    ClosureScope& scope = closures_[depth];
    if (variable >= scope.first_own || !scope.captured.insert(variable).second) break;
    scope.captures.push_back(variable);
  }
  return get(variable);
}

// Making a closure has no effect, so a generic one can be made afresh at each use, at the type of that use.
NodeId FunctionLowering::copy_generic_lambda(check::LocalId local, TypeId type) {
  Types& types = whole.program.types;
  Substitution inner;
  types.match(whole.convert(typed.locals[local].type), type, inner);
  for (auto [generic, concrete] : type_arguments_) {
    if (types[generic].kind == TypeKind::Parameter) inner.emplace(generic, concrete);
  }
  Substitution outer = std::exchange(type_arguments_, std::move(inner));
  auto outer_locals = locals_;
  const GenericLambda source = generic_lambdas_.at(local);
  Handlers outer_handlers = std::exchange(handlers_, source.handlers);
  NodeId copy = lower(source.expr);
  handlers_ = std::move(outer_handlers);
  locals_ = std::move(outer_locals);
  type_arguments_ = std::move(outer);
  return copy;
}

NodeId FunctionLowering::read_local(check::LocalId local) {
  if (const auto wide = unread_ints_.find(local); wide != unread_ints_.end())
    return call_at(wide->second.span, Hook::GetInt, place_of(wide->second));
  unused_reads_.erase(local);
  NodeId stored = use_variable(variable_of(local));
  if (!needs_cell(typed.locals[local])) return stored;
  return primitive(Primitive::SlotsGet, convert(typed.locals[local].type), {stored, word(0)});
}

NodeId FunctionLowering::write_local(check::LocalId local, NodeId value) {
  if (!needs_cell(typed.locals[local])) return assign(variable_of(local), value);
  return primitive(Primitive::SlotsSet, nil_type, {use_variable(variable_of(local)), word(0), value});
}

NodeId FunctionLowering::closure(TypeId type, const std::function<NodeId(std::vector<VariableId>&)>& make_body) {
  closures_.push_back({VariableId(function.variables.size()), whole.program.types[type].arguments.back()});
  std::vector<VariableId> parameters;
  const uint32_t start = offset;
  NodeId body = make_body(parameters);
  offset = start;
  NodeList children{handler(label(), parameters, body)};
  for (VariableId captured : closures_.back().captures) children.push_back(get(captured));
  closures_.pop_back();
  return add({.op = Op::Lambda, .type = type, .children = std::move(children)});
}

NodeId FunctionLowering::identify(NodeId closure, Source source, uint32_t index) {
  const bool is_numbered_by_module = source == Source::Expression || source == Source::NestedFunction;
  const int64_t scope = is_numbered_by_module ? module.index : 0;
  const int64_t identity = (int64_t{std::to_underlying(source)} << 56) | (scope << 32) | index;
  function.nodes[closure].value = source == Source::Expression ? identity : -identity;
  return closure;
}

NodeId FunctionLowering::lambda(TypeId type, std::span<const ast::Parameter> parameters,
                                const std::function<NodeId()>& make_body) {
  return closure(type, [&](std::vector<VariableId>& variables) {
    NodeList steps;
    for (const ast::Parameter& parameter : parameters) {
      TypeId parameter_type = whole.program.types[type].arguments[variables.size()];
      VariableId given = variables.emplace_back(parameter_variable(parameter.pattern, parameter_type));
      const auto& pattern = syntax.patterns[parameter.pattern].node;
      if (!std::holds_alternative<ast::VariablePattern>(pattern) &&
          !std::holds_alternative<ast::DiscardPattern>(pattern)) {
        steps.push_back(destructure(parameter.pattern, get(given)));
      }
    }
    return sequence(std::move(steps), make_body());
  });
}

NodeId FunctionLowering::site(Span span) {
  if (caller_site_) return use_variable(caller_site_);
  uint32_t line = whole.context.sources[syntax.file].line_of(span.begin);
  return add({.op = Op::Site, .type = word_type, .target = syntax.file.index, .value = line});
}

NodeId FunctionLowering::call_at(Span span, Hook hook, NodeList arguments, TypeId type) {
  if (whole.syntax_of(whole.source_of(hook)).attributes.blame_caller) arguments.push_back(site(span));
  return call(hook, std::move(arguments), type);
}

}  // namespace xo::core
