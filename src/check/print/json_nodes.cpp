#include "check/print/json_nodes.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/overloaded.hpp"
#include "syntax/operators.hpp"
#include "syntax/segment_options.hpp"

namespace xo::check {
namespace {

Json node(std::string_view kind, Json fields = Json::object()) {
  Json object{{"kind", kind}};
  for (auto& [key, value] : fields.get_ref<Json::object_t&>()) object[key] = std::move(value);
  return object;
}

// As text, because a reader's numbers may have fewer bits.
Json literal(ast::IntLiteral number) {
  return node("int", {{"value", number.too_large ? Json() : Json(std::to_string(number.value))}});
}
Json literal(ast::FloatLiteral number) {
  return node("float", {{"value", number.value}});
}
Json literal(const ast::StringLiteral& text) {
  return node("string", {{"value", text.value}});
}

}  // namespace

JsonNodes::JsonNodes(const Context& context, const project::Project& project, const Program& program, ModuleId module)
    : context_(context),
      project_(project),
      program_(program),
      syntax_(project.modules[module].syntax),
      typed_(program.modules[module]),
      positions_(1) {
  for (const char byte : context.sources[syntax_.file].text()) {
    const auto [line, column] = positions_.back();
    const bool is_continuation = (byte & 0xC0) == 0x80;
    positions_.push_back(byte == '\n' ? Position{line + 1, 1} : Position{line, column + (is_continuation ? 0 : 1)});
  }
}

Json JsonNodes::of(Symbol symbol) const {
  return symbol ? Json(context_.symbols[symbol]) : Json();
}

Json JsonNodes::of(Span span) const {
  const Position begin = positions_[span.begin];
  const Position end = positions_[span.end];
  return {begin.line, begin.column, end.line, end.column};
}

Json JsonNodes::name_of(ModuleId module) const {
  return module ? of(project_.modules[module].name) : Json("gleam");
}

Json JsonNodes::of(TypeId type) {
  if (!type) return {};
  const Types& types = program_.types;
  type = types.resolve(type);
  if (const auto known = type_indices_.find(type); known != type_indices_.end()) return known->second;
  const std::span<const TypeId> parts = types.arguments(type);
  Json entry;
  if (types.kind(type) == TypeKind::Named) {
    const TypeDefinition& definition = program_.definitions[types.definition(type)];
    entry = node("named",
                 {{"module", name_of(definition.module)}, {"name", of(definition.name)}, {"arguments", each(parts)}});
  } else if (types.kind(type) == TypeKind::Tuple) {
    entry = node("tuple", {{"elements", each(parts)}});
  } else if (types.kind(type) == TypeKind::Function) {
    entry = node("function", {{"parameters", each(parts.first(parts.size() - 1))}, {"result", of(parts.back())}});
  } else {
    entry = node("variable", {{"name", of(types.name(type))}});
  }
  // Two variables of one name are not the same type.
  size_t index = type_table.size();
  if (types.kind(type) != TypeKind::Variable) index = indices_by_text_.emplace(entry.dump(), index).first->second;
  if (index == type_table.size()) type_table.push_back(std::move(entry));
  return type_indices_[type] = index;
}

Json JsonNodes::of(const Reference& reference) const {
  const auto member = [&](std::string_view kind, ModuleId module, Symbol name) {
    return node(kind, {{"module", name_of(module)}, {"name", of(name)}});
  };
  return std::visit(
      Overloaded{
          [](std::monostate) { return Json(); },
          [](LocalId local) { return node("local", {{"id", local.index}}); },
          [](Conversion) { return node("conversion"); },
          [](RecordField field) { return node("field", {{"index", field.index}}); },
          [&](GlobalId id) { return member("global", program_.globals[id].module, program_.globals[id].name); },
          [&](FunctionId id) {
            const Function& function = program_.functions[id];
            return member("function", function.module,
                          project_.modules[function.module].syntax.functions[function.index].name.symbol);
          },
          [&](ConstantId id) {
            const Constant& constant = program_.constants[id];
            return member("constant", constant.module,
                          project_.modules[constant.module].syntax.constants[constant.index].name.symbol);
          },
          [&](Constructor constructor) {
            const TypeDefinition& definition = program_.definitions[constructor.definition];
            return member("constructor", definition.module, definition.variants[constructor.variant].name);
          },
      },
      reference);
}

Json JsonNodes::of(const ast::Parameter& parameter) {
  return {{"label", of(parameter.label)}, {"pattern", of(parameter.pattern)}};
}

Json JsonNodes::of(ast::SegmentId id) {
  const ast::Segment& segment = syntax_.segments[id];
  Json options = Json::array();
  for (const ast::SegmentOption& option : segment.options)
    options.push_back({{"name", syntax::spelling(option.kind)}, {"argument", of(option.argument)}});
  return {{"value", segment.value ? of(segment.value) : of(segment.pattern)}, {"options", std::move(options)}};
}

Json JsonNodes::of(const ast::Clause& clause) {
  Json alternatives = Json::array();
  for (const std::vector<ast::PatternId>& patterns : clause.alternatives) alternatives.push_back(each(patterns));
  return {{"alternatives", std::move(alternatives)}, {"guard", of(clause.guard)}, {"body", of(clause.body)}};
}

Json JsonNodes::arguments(const auto& written, const ArgumentOrder& order, auto value_of) {
  Json array = Json::array();
  for (const auto& argument : written)
    array.push_back({{"label", of(argument.label)}, {"value", of(argument.*value_of)}});
  for (size_t position = 0; position < order.size(); ++position) {
    if (order[position] < array.size()) array[order[position]]["position"] = position;
  }
  return array;
}

Json JsonNodes::of(ast::PatternId pattern) {
  if (!pattern) return {};
  Json object = fields_of(pattern);
  object["span"] = of(syntax_.patterns[pattern].span);
  object["type"] = of(typed_.pattern_types[pattern]);
  if (Json reference = of(typed_.pattern_references[pattern]); !reference.is_null())
    object["reference"] = std::move(reference);
  return object;
}

Json JsonNodes::fields_of(ast::PatternId pattern) {
  return std::visit(
      Overloaded{
          [](ast::Invalid) { return node("invalid"); },
          [](const auto& value) { return literal(value); },
          [&](const ast::VariablePattern& variable) { return node("variable", {{"name", of(variable.name)}}); },
          [&](const ast::DiscardPattern& discard) { return node("discard", {{"name", of(discard.name)}}); },
          [&](const ast::AliasPattern& alias) {
            return node("alias", {{"pattern", of(alias.pattern)}, {"alias", of(alias.name)}});
          },
          [&](const ast::ListPattern& list) {
            return node("list", {{"elements", each(list.elements)}, {"tail", of(list.tail)}});
          },
          [&](const ast::TuplePattern& tuple) { return node("tuple", {{"elements", each(tuple.elements)}}); },
          [&](const ast::BitArray& bits) { return node("bit_array", {{"segments", each(bits.segments)}}); },
          [&](const ast::StringPrefixPattern& text) {
            return node("string_prefix", {{"prefix", text.prefix}, {"alias", of(text.alias)}, {"rest", of(text.rest)}});
          },
          [&](const ast::ConstructorPattern& record) {
            return node("constructor", {{"arguments", arguments(record.arguments, typed_.pattern_orders[pattern],
                                                                &ast::PatternArgument::pattern)},
                                        {"spread", record.spread.has_value()}});
          },
      },
      syntax_.patterns[pattern].node);
}

Json JsonNodes::of(ast::ExprId expr) {
  if (!expr) return {};
  Json object = fields_of(expr);
  object["span"] = of(syntax_.exprs[expr].span);
  object["type"] = of(typed_.expr_types[expr]);
  if (Json reference = of(typed_.references[expr]); !reference.is_null()) object["reference"] = std::move(reference);
  return object;
}

Json JsonNodes::fields_of(ast::ExprId expr) {
  const auto arguments_of = [&](const auto& call) {
    return arguments(call.arguments, typed_.argument_orders[expr], &ast::Argument::value);
  };
  return std::visit(
      Overloaded{
          [](ast::Invalid) { return node("invalid"); },
          [](const auto& value) { return literal(value); },
          [](ast::Hole) { return node("hole"); },
          [](ast::Break) { return node("break"); },
          [](ast::Continue) { return node("continue"); },
          [&](const ast::Variable& variable) { return node("variable", {{"name", of(variable.name)}}); },
          [&](const ast::FieldAccess& access) {
            return node("field_access", {{"subject", of(access.subject)}, {"name", of(access.field)}});
          },
          [&](const ast::TupleIndex& access) {
            return node("tuple_index", {{"subject", of(access.tuple)}, {"index", access.index}});
          },
          [&](const ast::Tuple& tuple) { return node("tuple", {{"elements", each(tuple.elements)}}); },
          [&](const ast::List& list) {
            return node("list", {{"elements", each(list.elements)}, {"tail", of(list.tail)}});
          },
          [&](const ast::BitArray& bits) { return node("bit_array", {{"segments", each(bits.segments)}}); },
          [&](const ast::Unary& unary) {
            return node("unary", {{"operator", unary.op == ast::UnaryOperator::Not ? "!" : "-"},
                                  {"operand", of(unary.operand)}});
          },
          [&](const ast::Operators& run) {
            Json object = node("operators", {{"first", of(run.first)}});
            for (const ast::Operation& next : run.rest)
              object["rest"].push_back({{"operator", syntax::spelling(next.op)}, {"operand", of(next.operand)}});
            return object;
          },
          [&](const ast::Pipeline& pipeline) {
            return node("pipeline", {{"first", of(pipeline.first)}, {"steps", each(pipeline.steps)}});
          },
          [&](const ast::Call& call) {
            return node("call", {{"callee", of(call.callee)}, {"arguments", arguments_of(call)}});
          },
          [&](const ast::Capture& capture) { return node("capture", {{"call", of(capture.call)}}); },
          [&](const ast::RecordUpdate& update) {
            return node("record_update", {{"constructor", of(update.constructor)},
                                          {"record", of(update.record)},
                                          {"arguments", arguments_of(update)}});
          },
          [&](const ast::Lambda& lambda) {
            return node("lambda", {{"parameters", each(lambda.parameters)}, {"body", of(lambda.body)}});
          },
          [&](const ast::Block& block) { return node("block", {{"statements", each(block.statements)}}); },
          [&](const ast::Case& match) {
            return node("case", {{"subjects", each(match.subjects)}, {"clauses", each(match.clauses)}});
          },
          [&](const ast::Panic& panic) { return node("panic", {{"message", of(panic.message)}}); },
          [&](const ast::Todo& todo) { return node("todo", {{"message", of(todo.message)}}); },
          [&](const ast::Echo& echo) {
            return node("echo", {{"value", of(echo.value)}, {"message", of(echo.message)}});
          },
          [&](const ast::Let& let) {
            constexpr std::array<std::string_view, 3> kinds{"let", "let_assert", "let_mut"};
            return node(kinds[std::to_underlying(let.kind)],
                        {{"pattern", of(let.pattern)}, {"value", of(let.value)}, {"message", of(let.message)}});
          },
          [&](const ast::Use& use) {
            return node("use", {{"parameters", each(use.parameters)}, {"call", of(use.call)}});
          },
          [&](const ast::Assert& claim) {
            return node("assert", {{"condition", of(claim.condition)}, {"message", of(claim.message)}});
          },
          [&](const ast::Assign& assign) {
            const Json op = assign.op ? Json(syntax::spelling(*assign.op)) : Json();
            return node("assign", {{"target", of(assign.target)}, {"operator", op}, {"value", of(assign.value)}});
          },
          [&](const ast::If& choice) {
            Json object = node("if");
            for (const ast::IfBranch& branch : choice.branches)
              object["branches"].push_back({{"condition", of(branch.condition)}, {"body", of(branch.body)}});
            object["otherwise"] = of(choice.otherwise);
            return object;
          },
          [&](const ast::Loop& loop) {
            return node("loop", {{"condition", of(loop.condition)}, {"body", of(loop.body)}});
          },
          [&](const ast::For& loop) {
            return node("for", {{"pattern", of(loop.pattern)},
                                {"subject", of(loop.subject)},
                                {"last", of(loop.last)},
                                {"body", of(loop.body)}});
          },
          [&](const ast::Return& jump) { return node("return", {{"value", of(jump.value)}}); },
          [&](const ast::Index& access) {
            return node("index", {{"subject", of(access.subject)}, {"index", of(access.index)}});
          },
          [&](const ast::Try& attempt) { return node("try", {{"subject", of(attempt.subject)}}); },
          [&](const ast::LocalFunction& function) {
            return node("function", {{"pattern", of(function.name)}, {"value", of(function.lambda)}});
          },
          [&](const ast::Handle& handle) {
            Json object = node("handle", {{"body", of(handle.body)}});
            for (const ast::Handler& handler : handle.handlers)
              object["handlers"].push_back({{"module", of(handler.module)},
                                            {"effect", of(handler.effect)},
                                            {"functions", each(handler.functions)}});
            return object;
          },
      },
      syntax_.exprs[expr].node);
}

}  // namespace xo::check
