// Writes a function or a constant.
#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>

#include "base/bug.hpp"
#include "base/utf8.hpp"
#include "core/integers.hpp"
#include "source-backend/js/program.hpp"
#include "source-backend/statements/locals.hpp"

namespace xo::source::js {
namespace {

constexpr int64_t largest_safe = (int64_t{1} << 53) - 1;

Phrase number_literal(int64_t value, TypeId type) {
  if (core::is_floating(type)) {
    // A constructor may be called NaN.
    const auto number = std::bit_cast<double>(value);
    if (std::isfinite(number)) return {decimal(number), value < 0};
    if (std::isnan(number)) return {"0 / 0", true};
    return {number > 0 ? "1 / 0" : "-1 / 0", true};
  }
  if (!core::format_of(type).is_signed && value < 0) return {concat(static_cast<uint64_t>(value), 'n')};
  return {concat(value, value > largest_safe || value < -largest_safe ? "n" : ""), value < 0};
}

class RoutineWriter {
 public:
  RoutineWriter(ModuleFile& file, FunctionId id, Routine routine)
      : file_(file),
        program_(file.program),
        types_(program_.core.types),
        id_(id),
        item_(program_.items.at(id)),
        routine_(std::move(routine)),
        locals_(routine_, program_.lowering.context.symbols, file.names, "$") {
    for (const auto [parameter, need] : item_.needs) descriptions_[parameter] = locals_.take("$type");
  }

  void write(Writer& out) {
    out_ = &out;
    const core::Function& function = routine_.function;
    const std::string_view start = item_.is_exported ? "export " : "";
    if (function.is_constant && item_.needs.empty()) {
      if (routine_.body.size() == 1 && routine_.body[0].kind == Statement::Kind::Return)
        return out.line(start, "const ", item_.name, " = ", value(routine_.body[0].value).text, ';');
      out.open(start, "const ", item_.name, " = (() => {");
      write_block(routine_.body);
      return out.close("})();");
    }
    std::vector<std::string> parameters =
        each_shown(function.parameters, [&](VariableId each) { return locals_[each]; });
    std::vector<std::string> all = parameters;
    // With a default, it does not count in the function's length.
    for (const std::string& name : descriptions_ | std::views::values) all.push_back(name + " = undefined");
    out.open(start, "function ", item_.name, '(', comma_separated(all), ") {");
    enter(TailCycles::function(id_), item_.name);
    if (function.chosen_by) {
      parameters.append_range(descriptions_ | std::views::values);
      const std::string chosen =
          concat(file_.helper("traits", "choose"), '(', item_.name, ", ", descriptions_.at(function.chosen_by), ')');
      out.line("return ",
               group_ == 0 ? concat(chosen, '(', comma_separated(parameters), ')') : tail_call(chosen, parameters),
               ';');
    } else if (function.info.import) {
      parameters.insert(parameters.begin(), {quoted(Syntax::JavaScript, function.info.import->module),
                                             quoted(Syntax::JavaScript, function.info.import->name)});
      out.line(function.result == core::nil_type ? "" : "return ", file_.helper("host", "call", "$call_host"), '(',
               comma_separated(parameters), ");");
    } else {
      links_ = routine_.has_links;
      if (links_)
        out.line("const $first = new ", file_.from_prelude("NonEmpty"), "(undefined, ", empty_list(),
                 ");\nlet $last = $first;");
      write_block(routine_.body, true);
    }
    out.close("}");
  }

 private:
  std::string empty_list() { return file_.from_prelude("List$Empty$const"); }

  void enter(TailCycles::Caller caller, const std::string& self) {
    group_ = program_.cycles.group_of(caller);
    if (group_ == 0) return;
    depth_ = locals_.take("$depth");
    out_->line("const ", depth_, " = ", file_.helper("tail-calls", "enter"), '(', self, ");");
  }

  std::string tail_call(const std::string& callee, const std::vector<std::string>& arguments) {
    return concat(file_.helper("tail-calls", "leave"), '(', depth_, ", ", file_.helper("tail-calls", "callee"), '(',
                  depth_, ", ", callee, ")(", comma_separated(arguments), "))");
  }

  // Its end is that of the function if `is_last`.
  void write_block(const Block& block, bool is_last = false) {
    for (const Statement& statement : block) write_statement(statement, is_last && &statement == &block.back());
  }

  void write_statement(const Statement& statement, bool is_last) {
    using enum Statement::Kind;
    switch (statement.kind) {
      case Declare: return out_->line("let ", locals_[statement.variable], ';');
      case Set: {
        const std::string_view start = routine_.sets[statement.variable] > 1 ? "let " : "const ";
        return out_->line(statement.declares ? start : "", locals_[statement.variable], " = ",
                          value(statement.value).text, ';');
      }
      case Do: {
        const std::string text = value(statement.value).text;
        const bool is_void = text.starts_with("void (") && routine_[statement.value].op != Op::Switch &&
                             routine_[statement.value].type == core::nil_type;
        return out_->line(is_void ? text.substr(6, text.size() - 7) : text, ';');
      }
      case Return: return write_return(statement.value, is_last);
      case Link:
        return out_->line("$last = $last.tail = new ", file_.from_prelude("NonEmpty"), '(', value(statement.value).text,
                          ", ", empty_list(), ");");
      case Switch: return write_switch(statement, is_last);
      case Scope:
        out_->open("block_", statement.label, ": {");
        write_block(statement.blocks[0]);
        return out_->close("}");
      case Loop:
        out_->open("loop_", statement.label, ": for (;;) {");
        write_block(statement.blocks[0]);
        return out_->close("}");
      case Break: return out_->line("break block_", statement.label, ';');
      case Repeat: return out_->line("continue loop_", statement.label, ';');
      case Unreachable: return out_->line("throw ", file_.helper("failures", "trap"), "();");
    }
  }

  void write_return(NodeId id, bool is_last) {
    const Node& node = routine_[id];
    if (links_) return out_->line("$last.tail = ", value(id).text, ";\nreturn $first.tail;");
    if (node.op == Op::Construct && node.type == core::nil_type) return is_last ? void() : out_->line("return;");
    const bool is_call = node.op == Op::Apply || node.op == Op::Call;
    if (group_ == 0 || !is_call || program_.cycles.group_of(callee_of(node)) != group_)
      return out_->line("return ", value(id).text, ';');
    std::vector<std::string> operands;
    const bool has_effects =
        std::ranges::any_of(node.children, [&](NodeId child) { return has_effect(routine_.function, child); });
    for (const NodeId child : node.children) {
      operands.push_back(value(child).text);
      if (!has_effects || (!has_effect(routine_.function, child) && child == node.children.back())) continue;
      const std::string name = locals_.take("$");
      out_->line("const ", name, " = ", std::exchange(operands.back(), name), ';');
    }
    if (node.op == Op::Apply)
      return out_->line("return ", tail_call(operands.front(), {operands.begin() + 1, operands.end()}), ';');
    const FunctionId callee = resolve(node);
    operands.append_range(extras(callee, node));
    out_->line("return ", tail_call(file_.function(callee), operands), ';');
  }

  FunctionId resolve(const Node& use) {
    return program_.resolve(use.function(), program_.signature_at(routine_.function, use));
  }

  TailCycles::Caller callee_of(const Node& call) {
    return call.op == Op::Apply ? TailCycles::closures(call.children.size() - 1) : TailCycles::function(resolve(call));
  }

  Phrase test(NodeId subject, int64_t key, bool is_negated) {
    const TypeId type = routine_[subject].type;
    const Node& node = routine_[subject];
    const bool is_denied = type == core::bool_type && is_negated == (key == true_key);
    if (is_denied && node.op == Op::Primitive && pattern_of(program_.core, routine_, node) == " $a === $b")
      return {concat(value(node.children[0]).operand(), " !== ", value(node.children[1]).operand()), true};
    Phrase tested = value(subject);
    if (type == core::bool_type) return is_denied ? Phrase{'!' + tested.operand()} : tested;
    if (core::is_number(type))
      return {concat(tested.operand(), is_negated ? " !== " : " === ", number_literal(key, type).text), true};
    if (types_.variants(type).size() == 2 && is_negated) return test_variant(tested, type, key == 0 ? 1 : 0);
    tested = test_variant(tested, type, static_cast<uint32_t>(key));
    return is_negated ? Phrase{'!' + tested.operand()} : tested;
  }

  Phrase test_variant(const Phrase& subject, TypeId type, uint32_t variant) {
    if (types_.variants(type).size() == 1) return {concat(subject.text, ", true"), true};
    return {concat(subject.operand(), " instanceof ", file_.constructor(type, variant)), true};
  }

  void write_switch(const Statement& choice, bool is_last) {
    if (choice.keys.size() > 2 && core::is_number(routine_[choice.value].type)) return write_cases(choice);
    const bool is_reversed = choice.keys.size() == 1 && choice.blocks[0].empty();
    out_->open("if (", test(choice.value, choice.keys[0], is_reversed).text, ") {");
    write_block(choice.blocks[is_reversed ? 1 : 0], is_last);
    for (size_t index = 1; !is_reversed && index < choice.blocks.size(); ++index) {
      if (index < choice.keys.size()) {
        out_->reopen("} else if (", test(choice.value, choice.keys[index], false).text, ") {");
      } else if (!choice.blocks[index].empty()) {
        out_->reopen("} else {");
      }
      write_block(choice.blocks[index], is_last);
    }
    out_->close("}");
  }

  void write_cases(const Statement& choice) {
    out_->open("switch (", value(choice.value).text, ") {");
    for (size_t index = 0; index < choice.blocks.size(); ++index) {
      const bool is_case = index < choice.keys.size();
      out_->open(is_case ? "case " + number_literal(choice.keys[index], routine_[choice.value].type).text : "default",
                 ": {");
      write_block(choice.blocks[index]);
      if (is_case && falls_through(choice.blocks[index])) out_->line("break;");
      out_->close("}");
    }
    out_->close("}");
  }

  std::vector<std::string> values(std::span<const NodeId> ids) {
    std::vector<std::string> texts;
    for (const NodeId id : ids) texts.push_back(value(id).text);
    return texts;
  }

  // What a function takes after its own parameters.
  std::vector<std::string> extras(FunctionId callee, const Node& use) {
    const Item& item = program_.items.at(callee);
    std::vector<std::string> texts;
    if (item.replacement != nullptr && !item.replacement->given_module.empty())
      texts.push_back(file_.namespace_of(program_.module_named(item.replacement->given_module)));
    if (item.needs.empty()) return texts;
    const core::Substitution arguments = program_.arguments_of(callee, program_.signature_at(routine_.function, use));
    for (const auto [parameter, need] : item.needs)
      texts.push_back(arguments.contains(parameter) ? file_.describe(arguments.at(parameter), need, descriptions_)
                                                    : "undefined");
    while (!texts.empty() && texts.back() == "undefined") texts.pop_back();
    return texts;
  }

  Phrase use_function(const Node& node) {
    const FunctionId callee = resolve(node);
    const Item& item = program_.items.at(callee);
    if (node.op == Op::Call && item.replacement != nullptr) {
      const std::string& name = item.replacement->name;
      if (name == "append") return {concat(sum(node.children[0]), " + ", value(node.children[1]).operand()), true};
      if (name == "identity") return value(node.children[0]);
    }
    std::vector<std::string> arguments = values(node.children);
    const std::vector<std::string> more = extras(callee, node);
    const bool is_itself = node.op == Op::FunctionValue ? more.empty() : node.op == Op::Constant && item.needs.empty();
    if (is_itself) return {file_.function(callee)};
    for (size_t index = 1; node.op == Op::FunctionValue && index < types_[node.type].arguments.size(); ++index)
      arguments.push_back(locals_.take("$"));
    const std::string head = node.op == Op::FunctionValue ? concat('(', comma_separated(arguments), ") => ") : "";
    arguments.append_range(more);
    const Phrase made{concat(head, file_.function(callee), '(', comma_separated(arguments), ')'), !head.empty()};
    return node.op == Op::FunctionValue && is_compared(node) ? comparable(made, {file_.function(callee)}) : made;
  }

  // Where JavaScript can see a closure, only one that stands for a named function is equal to another.
  bool is_compared(const Node& closure) const {
    return program_.compared_arities.contains(types_[closure.type].arguments.size() - 1) &&
           (program_.is_sealed || closure.op == Op::FunctionValue || closure.value < 0);
  }

  Phrase comparable(const Phrase& closure, const std::vector<std::string>& parts) {
    return {concat(file_.helper("compare", "madeOf"), '(', closure.text, ", () => [", comma_separated(parts), "])")};
  }

  // What tells its code from any other, and what it captures.
  std::vector<std::string> parts_of(NodeId lambda) {
    std::vector<std::string> parts{concat('"', routine_[lambda].value, '"')};
    for (const VariableId each : captures_of(routine_, lambda)) parts.push_back(locals_[each]);
    return parts;
  }

  // The left side of `+`, which needs no brackets if it is one too.
  std::string sum(NodeId id) {
    const Phrase left = value(id);
    return routine_[id].op == Op::Call &&
                   program_.core.functions[routine_[id].function()].info.hook == core::Hook::Append
               ? left.text
               : left.operand();
  }

  Phrase value(NodeId id) {
    const Node& node = routine_[id];
    switch (node.op) {
      case Op::Number: return number_literal(node.value, node.type);
      case Op::Site:
        return {quoted(Syntax::JavaScript, concat(program_.core.paths[FileId(node.target)], ':', node.value))};
      case Op::Variable: return {locals_[node.variable()]};
      case Op::Global: return {file_.globals.at(node.global())};
      case Op::SetGlobal:
        return {concat("void (", file_.globals.at(node.global()), " = ", value(node.children[0]).text, ')'), true};
      case Op::Constant:
      case Op::Call:
      case Op::FunctionValue: return use_function(node);
      case Op::Lambda: return is_compared(node) ? comparable(lambda(id), parts_of(id)) : lambda(id);
      case Op::Apply:
        return {concat(value(node.children[0]).operand(), '(', comma_separated(values(node.children.from(1))), ')')};
      case Op::Primitive: return primitive(node);
      case Op::Construct: return construct(node);
      case Op::Field: return field(node);
      case Op::Switch: return conditional(node);
      default: bug(concat(routine_.function.info.name, " has a value that JavaScript cannot take"));
    }
  }

  Phrase lambda(NodeId id) {
    const Node& node = routine_[id];
    const Block& body = routine_.lambdas.at(id);
    const std::string parameters = concat('(', comma_separated(values(node.children)), ')');
    const TailCycles::Caller caller{TailCycles::Caller::Kind::Lambda, id_.index, node.target};
    const std::string self = program_.cycles.group_of(caller) == 0 ? "" : locals_.take("$self");
    if (self.empty() && body.size() == 1 && body[0].kind == Statement::Kind::Return)
      return {concat(parameters, " => ", value(body[0].value).text), true};
    Writer inner(Syntax::JavaScript);
    const auto outer = std::tuple(std::exchange(out_, &inner), group_, depth_, std::exchange(links_, false));
    self.empty() ? inner.open(parameters, " => {") : inner.open("function ", self, parameters, " {");
    enter(caller, self);
    write_block(body, true);
    inner.close("}");
    std::tie(out_, group_, depth_, links_) = outer;
    return {std::string(inner.trimmed()), true};
  }

  std::string_view bytes_of(NodeId id) const { return program_.lowering.context.symbols[Symbol(routine_[id].target)]; }

  Phrase construct(const Node& node) {
    if (node.type == core::nil_type) return {"undefined"};
    if (node.type == core::bool_type) return {node.variant == core::true_variant ? "true" : "false"};
    if (node.type == core::string_type) return {quoted(Syntax::JavaScript, bytes_of(node.children[0]))};
    if (node.type == core::bit_array_type) {
      const std::string bytes =
          comma_separated(bytes_of(node.children[0]), [](char byte) { return +static_cast<uint8_t>(byte); });
      return {concat(file_.helper("bits", "literal", "$bits"), "([", bytes, "], ", value(node.children[2]).text, ')')};
    }
    if (program_.is_transparent(node.type)) return value(node.children[0]);
    if (node.children.empty() && types_[node.type].kind == TypeKind::Data)
      return {file_.only_value(node.type, node.variant)};
    if (types_.is_list(node.type) && routine_[node.children[1]].op == Op::Construct &&
        !routine_[node.children[1]].children.empty())
      return list(node);
    const std::string fields = comma_separated(values(node.children));
    if (types_[node.type].kind != TypeKind::Data) return {concat('[', fields, ']')};
    return {concat("new ", file_.constructor(node.type, node.variant), '(', fields, ')')};
  }

  Phrase list(const Node& first) {
    std::vector<std::string> items;
    for (const Node* cell = &first;; cell = &routine_[cell->children[1]]) {
      items.push_back(value(cell->children[0]).text);
      const Node& rest = routine_[cell->children[1]];
      if (rest.op == Op::Construct && !rest.children.empty()) continue;
      return {concat(file_.from_prelude("toList"), "([", comma_separated(items), ']',
                     rest.op == Op::Construct ? "" : ", " + value(cell->children[1]).text, ')')};
    }
  }

  Phrase field(const Node& node) {
    const TypeId type = routine_[node.children[0]].type;
    if (program_.is_transparent(type)) return value(node.children[0]);
    const std::string whole = value(node.children[0]).operand();
    if (types_.is_list(type)) return {whole + (node.target == 0 ? ".head" : ".tail")};
    if (type == core::codepoint_type) return {whole + ".value"};
    if (types_[type].kind == TypeKind::Tuple) return {concat(whole, '[', node.target, ']')};
    return {whole + field_access(program_, types_.variants(type)[node.variant], node.target)};
  }

  Phrase conditional(const Node& node) {
    const auto is = [&](size_t index, uint32_t truth) {
      const Node& outcome = routine_[node.children[index]];
      return outcome.op == Op::Construct && outcome.type == core::bool_type && outcome.variant == truth;
    };
    const std::string condition = value(node.children[0]).operand();
    if (is(1, core::true_variant)) return {concat(condition, " || ", value(node.children[2]).operand()), true};
    if (is(2, core::false_variant)) return {concat(condition, " && ", value(node.children[1]).operand()), true};
    return {concat(condition, " ? ", value(node.children[1]).operand(), " : ", value(node.children[2]).operand()),
            true};
  }

  // A number with the same low 32 bits as a Word. The operators of JavaScript give those directly.
  Phrase low_bits(NodeId id) {
    using enum Primitive;
    const Node& node = routine_[id];
    if (node.op == Op::Number) return {concat(static_cast<int32_t>(node.value)), static_cast<int32_t>(node.value) < 0};
    if (node.is(Widen) && core::format_of(routine_[node.children[0]].type).bits <= 32) return value(node.children[0]);
    const auto part = [&](size_t index) { return low_bits(node.children[index]); };
    if (node.is(Multiply)) return {concat(file_.helper("words", "imul"), '(', part(0).text, ", ", part(1).text, ')')};
    for (const auto [operation, sign] :
         {std::pair(Add, " + "), {Subtract, " - "}, {And, " & "}, {Or, " | "}, {Xor, " ^ "}}) {
      if (node.is(operation)) return {concat(part(0).operand(), sign, part(1).operand()), true};
    }
    return {concat(file_.helper("integers", "low32"), '(', value(id).text, ')')};
  }

  Phrase large_literal(const Node& integer) {
    const Node& digits = routine_[integer.children[core::digits_field]];
    const int64_t low = routine_[integer.children[core::low_field]].value;
    if (digits.variant != core::big_variant)
      return number_literal(low, digits.variant == core::small_variant ? core::int_type : core::u64_type);
    const std::string_view content = bytes_of(digits.children[0]);
    const bool is_negative = (content.front() & 1) != 0;
    const auto magnitude = std::views::reverse(content.substr(sizeof low));
    return {concat(is_negative ? "-0x" : "0x",
                   join(magnitude, "", [](char byte) { return hexadecimal(static_cast<uint8_t>(byte), 2); }), 'n'),
            is_negative};
  }

  Phrase primitive(const Node& node) {
    if (node.is(Primitive::Explain)) {
      const core::Explanation& explanation = program_.core.explanations[node.value];
      return {concat(file_.helper("failures", "explain"), '(',
                     official_details(explanation, values(node.children.from(explanation.has_message ? 2 : 1))), ')')};
    }
    if (node.is(Primitive::Pack)) return large_literal(routine_[node.children[0]]);
    if (node.is(Primitive::Reflect) && program_.is_sealed)
      return {concat(file_.helper("dynamic", "reflect"), '(', value(node.children[0]).text, ", ",
                     file_.describe(routine_[node.children[0]].type, Need::Floats, descriptions_), ')')};
    if (node.is(Primitive::View))
      return {concat(file_.helper("dynamic", "view"), '(', value(node.children[0]).text, ", ",
                     file_.namespace_of(program_.module_named("xo/internal/dynamic/reflect")), ')')};
    if (node.is(Primitive::Equal)) {
      const Node& other = routine_[node.children[1]];
      const bool is_bare =
          other.op == Op::Construct && other.children.empty() && types_[other.type].kind == TypeKind::Data;
      if (is_bare && types_.variants(other.type).size() > 1) return test(node.children[0], other.variant, false);
    }
    std::string_view rest = pattern_of(program_.core, routine_, node);
    if (rest == "$a") return value(node.children[0]);
    Phrase made{"", rest.starts_with(' ')};
    for (rest.remove_prefix(made.is_compound ? 1 : 0); !rest.empty();) {
      const size_t mark = std::min(rest.find('$'), rest.size());
      made.text += rest.substr(0, mark);
      rest.remove_prefix(mark);
      if (!rest.empty()) made.text += fill(node, rest);
    }
    return made;
  }

  // Takes one `$` and what it stands for from the start of a pattern.
  std::string fill(const Node& node, std::string_view& pattern) {
    const char which = pattern[1];
    pattern.remove_prefix(2);
    if (which == 'l') return low_bits(node.children[0]).operand();
    if (which <= 'D') return value(node.children[which - 'A']).text;
    if (which <= 'd') return value(node.children[which - 'a']).operand();
    const std::string_view name = pattern.substr(0, pattern.find('('));
    pattern.remove_prefix(name.size());
    if (which == 'i') return file_.helper("integers", name);
    if (which != 'w') return file_.helper(which == 'v' ? "compare" : "failures", name);
    const bool is_shared = name == "add" || name == "subtract" || name == "multiply" || name.starts_with("shift");
    return file_.helper("words", name, is_shared ? concat("$word_", name) : "");
  }

  ModuleFile& file_;
  ScriptProgram& program_;
  core::Types& types_;
  FunctionId id_;
  const Item& item_;
  Routine routine_;
  Locals locals_;
  std::map<TypeId, std::string> descriptions_;
  // Of the function or the lambda that is being written.
  Writer* out_ = nullptr;
  uint32_t group_ = 0;
  std::string depth_;
  bool links_ = false;
};

// A loop keeps the descriptions that it started with.
bool calls_itself_alike(ScriptProgram& program, FunctionId id) {
  const TypeId own = signature_of(program.core.types, program.core.functions[id]);
  const Item& item = program.items.at(id);
  return item.needs.empty() || std::ranges::all_of(item.uses, [&](const Item::Use& use) {
           return use.function != id || use.signature == own;
         });
}

}  // namespace

void write_function(ModuleFile& file, FunctionId id, Writer& out) {
  ScriptProgram& program = file.program;
  const Shaping shaping =
      calls_itself_alike(program, id) ? Shaping{id, program.cycles.group_of(TailCycles::function(id)) == 0} : Shaping();
  RoutineWriter(file, id, program.shaped(id, shaping)).write(out);
}

}  // namespace xo::source::js
