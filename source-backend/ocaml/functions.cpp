// Writes functions and constants. An assignment binds its name again, and a place where paths meet is a local function
// of the variables that they may have changed.
//
//   done: { if c { x = 1; break done } x = 2 } f(x)   =>   let join x = f x in if c then join 1 else join 2
#include <algorithm>
#include <ranges>

#include "base/bug.hpp"
#include "source-backend/ocaml/structure.hpp"
#include "source-backend/statements/locals.hpp"

namespace xo::source::ocaml {
namespace {

using Kind = Statement::Kind;

// Each part of a larger one is a function of its own, because ocamlopt's time grows far faster than a function's size.
constexpr size_t largest_whole_constant = 100;

// `$a` is an operand, and `$f` what a blank slot holds.
std::string_view pattern_of(Primitive primitive) {
  using enum Primitive;
  switch (primitive) {
    case Add: return "Int64.add $a $b";
    case Subtract: return "Int64.sub $a $b";
    case Multiply: return "Int64.mul $a $b";
    case UnsignedMultiplyHigh: return "Word.multiply_high $a $b";
    case CheckedAdd: return "Word.checked_add $a $b $c";
    case CheckedSubtract: return "Word.checked_subtract $a $b $c";
    case CheckedMultiply: return "Word.checked_multiply $a $b $c";
    case Quotient: return "Int64.div $a $b";
    case Remainder: return "Int64.rem $a $b";
    case UnsignedQuotient: return "Int64.unsigned_div $a $b";
    case UnsignedRemainder: return "Int64.unsigned_rem $a $b";
    case And: return "Int64.logand $a $b";
    case Or: return "Int64.logor $a $b";
    case Xor: return "Int64.logxor $a $b";
    case ShiftLeft: return "Word.shift_left $a $b";
    case ShiftRight: return "Word.shift_right $a $b";
    case UnsignedShiftRight: return "Word.unsigned_shift_right $a $b";
    case RotateLeft: return "Word.rotate_left $a $b";
    case LeadingZeros: return "Word.leading_zeros $a";
    case TrailingZeros: return "Word.trailing_zeros $a";
    case CountOnes: return "Word.count_ones $a";
    case Less:
    case FloatLess: return "$a < $b";
    case LessEqual:
    case FloatLessEqual: return "$a <= $b";
    case Greater:
    case FloatGreater: return "$a > $b";
    case GreaterEqual:
    case FloatGreaterEqual: return "$a >= $b";
    case UnsignedLess: return "Word.unsigned_less $a $b";
    case Identical: return "$a = $b";
    case Not: return "not $a";
    case BoolToWord: return "Int64.of_int (Bool.to_int $a)";
    case FloatAdd: return "$a +. $b";
    case FloatSubtract: return "$a -. $b";
    case FloatMultiply: return "$a *. $b";
    case FloatDivide: return "$a /. $b";
    case FloatNegate: return "Float.neg $a";
    case FloatAbsolute: return "Float.abs $a";
    case SquareRoot: return "Float.sqrt $a";
    case Floor: return "Float.floor $a";
    case Ceiling: return "Float.ceil $a";
    case Truncate: return "Float.trunc $a";
    case IntToFloat: return "Int64.to_float $a";
    case FloatToInt: return "Word.of_float $a";
    case FloatToBits: return "Int64.bits_of_float $a";
    case FloatFromBits: return "Int64.float_of_bits $a";
    case BufferNew: return "Store.make $a";
    case BufferCapacity: return "Store.capacity $a";
    case BufferUsed: return "Store.used $a";
    case BufferSetUsed: return "Store.set_used $a $b";
    case LoadByte: return "Store.load_byte $a $b";
    case LoadWord: return "Store.load_word $a $b";
    case StoreByte: return "Store.store_byte $a $b $c";
    case StoreWord: return "Store.store_word $a $b $c";
    case BufferCopy: return "Store.copy $a $b $c $d $e";
    case SlotsNew: return "(Row.make $a $f : $t)";
    case SlotsLength: return "Int64.of_int (Array.length $a)";
    case SlotsGet:
    case SlotsTake: return "Array.unsafe_get $a (Int64.to_int $b)";
    case SlotsSet:
    case SlotsFill: return "Array.unsafe_set $a (Int64.to_int $b) $c";
    case SlotsSplice: return "(Row.splice $a $b $c $d $f : $t)";
    case Pack: return "Whole.pack $a";
    case Unpack: return "Whole.unpack $a";
    case Trap: return "(assert false : unit)";
    case Peek: return "System.peek (Int64.add $a $b)";
    case PeekAddress: return "System.peek_address (Int64.add $a $b)";
    case Poke: return "System.poke (Int64.add $a $b) $c";
    case PokeAddress: return "System.poke_address (Int64.add $a $b) $c";
    case HeapStart: return "System.heap_start";
    case KeepAlive: return "ignore $a";
    case Unwind: return "(Stdlib.raise_notrace Unwinding : unit)";
    default: bug(concat("OCaml has no primitive ", core::name_of(primitive)));
  }
}

// Where Ints grow.
std::string_view pattern_for_ints(Primitive primitive) {
  using enum Primitive;
  switch (primitive) {
    case Add: return "Whole.add $a $b 0L";
    case CheckedAdd: return "Whole.add $a $b $c";
    case CheckedSubtract: return "Whole.subtract $a $b $c";
    case CheckedMultiply: return "Whole.multiply $a $b $c";
    case Quotient: return "Whole.quotient $a $b";
    case Remainder: return "Whole.remainder $a $b";
    case And: return "Whole.logand $a $b";
    case Or: return "Whole.logor $a $b";
    case Xor: return "Whole.logxor $a $b";
    case Less: return "Whole.less $a $b";
    case LessEqual: return "not (Whole.less $b $a)";
    case Greater: return "Whole.less $b $a";
    case GreaterEqual: return "not (Whole.less $a $b)";
    case Identical: return "Whole.same $a $b";
    case Saturate: return "Whole.saturate $a";
    case IsSmall: return "Whole.fits_word $a";
    case Widen: return "Whole.low $a";
    default: return pattern_of(primitive);
  }
}

std::string pattern_to_convert(TypeId from, TypeId to) {
  const NumberFormat& source = core::format_of(from);
  const NumberFormat& target = core::format_of(to);
  if (target.is_float) return target.bits == 32 ? "Int32.float_of_bits (Int32.bits_of_float $a)" : "$a";
  if (target.bits == 64) return source.bits == 64 ? "$a" : "Int64.of_int $a";
  if (!target.is_signed) return concat("Int64.to_int $a land ", target.highest());
  return concat("(Int64.to_int $a lsl ", 63 - target.bits, ") asr ", 63 - target.bits);
}

class RoutineWriter {
 public:
  RoutineWriter(Structure& structure, FunctionId id, Writer& out)
      : structure_(structure),
        program_(structure.program),
        id_(id),
        routine_(program_.routines.at(id)),
        out_(out),
        locals_(routine_, program_.context.symbols, structure.values, "t") {
    find_liveness(program_.routines.at(id));
    for_each_node(routine_, [&](NodeId each) {
      const Node& node = routine_[each];
      if (node.op == Op::Field && routine_[node.children[0]].op == Op::Variable)
        fields_read_[{routine_[node.children[0]].variable(), node.variant}].insert(node.target);
    });
  }

  void write(std::string_view start, bool is_recursive) {
    const core::Function& function = routine_.function;
    const std::vector<std::string> parameters =
        each_shown(function.parameters, [&](VariableId each) { return annotated(each); });
    const std::string_view attribute =
        function.info.inlining == core::Inlining::Always && !is_recursive ? "[@inline]" : "";
    out_.gap();
    if (!function.info.is_lambda) out_.comment(program_.documentation_of(function.info.name));
    out_.open(start, attribute, is_recursive && start == "let" ? " rec " : " ", structure_.call(id_, parameters), " : ",
              structure_.type(function.result), " =");
    if (routine_.has_links) out_.line("let list' = Links.start () in");
    function.info.import ? write_host_closure() : write_block(routine_.body, {});
    out_.close();
  }

 private:
  // What the end of a block leads to.
  using Next = std::function<void()>;
  using Choice = std::pair<VariableId, uint32_t>;

  TypeId type_of(VariableId variable) const { return routine_.function.variables[variable].type; }
  std::string annotated(VariableId variable) {
    return concat('(', locals_[variable], " : ", structure_.type(type_of(variable)), ')');
  }

  void write_host_closure() {
    const auto given = std::span(routine_.function.parameters).subspan(1);
    out_.line("(Obj.obj ", locals_[routine_.function.parameters[0]], ") ",
              given.empty() ? "()" : join(given, " ", [&](VariableId each) { return locals_[each]; }));
  }

  static bool is_straight(const Block& block) {
    return std::ranges::all_of(block, [](const Statement& each) { return each.blocks.empty(); });
  }

  // Opens a local function of what a statement changes, and gives its call.
  std::string open_function(const Statement& statement, std::string_view start, std::string_view wanted) {
    std::set<VariableId> changed;
    for (const Block& block : statement.blocks) {
      for_each_statement(block, [&](const Statement& each) {
        if (each.kind == Kind::Set && statement.live.contains(each.variable)) changed.insert(each.variable);
      });
    }
    const std::string name = locals_.take(wanted);
    const auto list = [&](const auto& show) { return changed.empty() ? "()" : join(changed, " ", show); };
    out_.open(start, name, ' ',
              list([&](VariableId each) { return attempts_.contains(each) ? locals_[each] : annotated(each); }), " =");
    return concat(name, ' ', list([&](VariableId each) { return locals_[each]; }));
  }

  void write_block(std::span<const Statement> block, const Next& next) {
    for (; !block.empty(); block = block.subspan(1)) {
      const Statement& statement = block.front();
      switch (statement.kind) {
        case Kind::Declare: break;
        case Kind::Set: {
          const bool is_attempt = routine_[statement.value].is(Primitive::Attempt);
          const std::string text = value(statement.value).text;
          if (is_attempt) attempts_.insert(statement.variable);
          const bool is_apart =
              routine_.function.is_constant && routine_.function.nodes.size() > largest_whole_constant;
          out_.line("let ", locals_[statement.variable], " = ",
                    is_apart ? concat("apart (fun () -> ", text, ')') : text, " in");
          break;
        }
        case Kind::Do: out_.line("let _ = ", value(statement.value).text, " in"); break;
        case Kind::Link: out_.line("let () = Links.add list' ", value(statement.value).operand(), " in"); break;
        case Kind::Return:
          if (routine_.has_links) return out_.line("Links.finish list' ", value(statement.value).operand());
          return out_.line(value(statement.value).text);
        case Kind::Break: return exits_.at(statement.label)();
        case Kind::Repeat: return out_.line(repeats_.at(statement.label));
        case Kind::Loop: {
          const std::string& call = repeats_[statement.label] = open_function(statement, "let rec ", "loop");
          write_block(statement.blocks[0], [&] { out_.line(call); });
          return out_.close("in\n", call);
        }
        case Kind::Switch:
        case Kind::Scope: return write_paths(statement, block.subspan(1), next);
        default: return out_.line("assert false");
      }
    }
    next();
  }

  void write_paths(const Statement& statement, std::span<const Statement> rest, const Next& next) {
    const auto goes_on = [](const Block& each) { return falls_through(each); };
    Next after = next;
    if (!rest.empty()) after = [&] { write_block(rest, next); };
    const bool has_one_way_on = statement.kind == Kind::Switch &&
                                std::ranges::count_if(statement.blocks, goes_on) == 1 &&
                                is_straight(*std::ranges::find_if(statement.blocks, goes_on));
    if (!rest.empty() && !has_one_way_on) {
      const std::string call = open_function(statement, "let ", "join");
      after();
      out_.close("in");
      after = [this, call] { out_.line(call); };
    }
    if (statement.kind == Kind::Switch) return write_switch(statement, after);
    exits_[statement.label] = after;
    write_block(statement.blocks[0], after);
  }

  // Names the fields that are read of a variable that does not change.
  std::string pattern_of_variant(const Node& subject, uint32_t variant) {
    std::vector<std::string> fields(program_.fields_of(subject.type, variant).size(), "_");
    if (subject.op == Op::Variable && !routine_.function.variables[subject.variable()].is_mutable) {
      for (const uint32_t field : fields_read_[{subject.variable(), variant}]) {
        const std::string_view label = program_.label_of(subject.type, variant, field);
        fields[field] = locals_.take(label.empty() ? "field" : label);
      }
      bound_[{subject.variable(), variant}] = fields;
    }
    return structure_.construct(subject.type, variant, fields).text;
  }

  void write_switch(const Statement& choice, const Next& next) {
    const Node& subject = routine_[choice.value];
    if (subject.type == core::bool_type) {
      const bool is_reversed = choice.blocks[0].empty();
      const bool is_negated = is_reversed == (choice.keys[0] == true_key);
      const Phrase condition = value(choice.value);
      out_.open("if ", is_negated ? "not " + condition.operand() : condition.text, " then begin");
      write_block(choice.blocks[is_reversed ? 1 : 0], next);
      out_.close("end else");
      return write_block(choice.blocks[is_reversed ? 0 : 1], next);
    }
    const bool is_growing = program_.is_growing(subject.type);
    out_.line("begin match ", is_growing ? "Whole.key " + value(choice.value).operand() : value(choice.value).text,
              " with");
    for (size_t index = 0; index < choice.blocks.size(); ++index) {
      const auto outer = bound_;
      std::optional<int64_t> key = index < choice.keys.size() ? choice.keys[index] : std::optional<int64_t>();
      if (!key && !core::is_number(subject.type) && program_.variant_count(subject.type) == choice.blocks.size())
        for (key = 0; std::ranges::contains(choice.keys, *key);) ++*key;
      std::string pattern = "_";
      if (key && core::is_number(subject.type))
        pattern = is_growing ? concat(*key) : number_literal(*key, subject.type, false).text;
      if (key && !core::is_number(subject.type)) pattern = pattern_of_variant(subject, static_cast<uint32_t>(*key));
      out_.open("| ", pattern, " ->");
      write_block(choice.blocks[index], next);
      out_.close();
      bound_ = outer;
    }
    out_.line("end");
  }

  bool depends_on_order(NodeId id) const {
    const Node& node = routine_[id];
    if (node.op == Op::Global || (node.op == Op::Primitive && core::effect_of(node.primitive()) == core::Effect::Reads))
      return true;
    return has_effect(routine_.function, id) ||
           std::ranges::any_of(node.children, [&](NodeId child) { return depends_on_order(child); });
  }

  // OCaml computes operands in any order, so those whose order matters are bound first.
  Phrase with_operands(const Node& node, const std::function<Phrase(const std::vector<std::string>&)>& combine) {
    const auto matters = [&](NodeId child) { return depends_on_order(child); };
    const bool has_effects =
        std::ranges::any_of(node.children, [&](NodeId child) { return has_effect(routine_.function, child); });
    ptrdiff_t unbound = has_effects ? std::ranges::count_if(node.children, matters) : 0;
    std::string bindings;
    std::vector<std::string> operands;
    for (const NodeId child : node.children) {
      const Phrase made = value(child);
      if (unbound < 2 || !matters(child)) {
        operands.push_back(made.operand());
        continue;
      }
      --unbound;
      append(bindings, "let ", operands.emplace_back(locals_.take("t")), " = ", made.text, " in ");
    }
    const Phrase combined = combine(operands);
    return bindings.empty() ? combined : Phrase{bindings + combined.text, true};
  }

  Phrase value(NodeId id) {
    const Node& node = routine_[id];
    switch (node.op) {
      case Op::Number: return number_literal(node.value, node.type, program_.is_growing(node.type));
      case Op::Bytes: return {structure_.literal(program_.context.symbols[Symbol(node.target)], false)};
      case Op::Site: return number_literal(program_.site_number(node), node.type, false);
      case Op::Variable:
        if (attempts_.contains(node.variable())) return {"Option.get " + locals_[node.variable()], true};
        return {locals_[node.variable()]};
      case Op::Field: return field(node);
      case Op::Global: return {'!' + structure_.globals.at(node.global()), true};
      case Op::SetGlobal:
        if (node.children.empty()) return {"()"};
        return {concat(structure_.globals.at(node.global()), " := ", value(node.children[0]).operand()), true};
      case Op::Constant:
      case Op::Call:
        return with_operands(node, [&](const auto& operands) {
          const std::string text = structure_.call(node.function(), operands);
          return Phrase{text, text.contains(' ')};
        });
      case Op::Primitive: return with_operands(node, [&](const auto& operands) { return primitive(node, operands); });
      case Op::Construct:
        if (const auto text = literal_of(program_, routine_, node)) return {structure_.literal(*text, true)};
        return with_operands(node, [&](const auto& operands) {
          if (program_.core.types[node.type].kind != TypeKind::Slots)
            return structure_.construct(node.type, node.variant, operands);
          return Phrase{concat("Row.padded [| ", join(operands, "; ", std::identity()), " |] ", node.variant, ' ',
                               blank_in(node.type)),
                        true};
        });
      case Op::Switch:
        return {concat("if ", value(node.children[0]).text, " then ", value(node.children[1]).operand(), " else ",
                       value(node.children[2]).operand()),
                true};
      default: bug(concat(routine_.function.info.name, " has a value that OCaml cannot take"));
    }
  }

  Phrase field(const Node& node) {
    const Node& holder = routine_[node.children[0]];
    const auto bound = holder.op == Op::Variable ? bound_.find({holder.variable(), node.variant}) : bound_.end();
    if (bound != bound_.end()) return {bound->second[node.target]};
    const std::string whole = value(node.children[0]).operand();
    if (const std::string* label = structure_.record_label(holder.type, node.target))
      return {concat(
          program_.is_predefined(holder.type) ? concat('(', whole, " : ", structure_.type(holder.type), ')') : whole,
          '.', *label)};
    std::vector<std::string> fields(program_.fields_of(holder.type, node.variant).size(), "_");
    fields[node.target] = "x";
    return {concat("(match ", whole, " with ", structure_.construct(holder.type, node.variant, fields).text, " -> x",
                   program_.variant_count(holder.type) == 1 ? ")" : " | _ -> assert false)")};
  }

  // An array of floats holds them unboxed. A tuple of one value is that value.
  std::string blank_in(TypeId row) const {
    const core::Types& types = program_.core.types;
    TypeId element = types[row].arguments[0];
    while (types[element].kind == TypeKind::Tuple && types[element].arguments.size() == 1)
      element = types[element].arguments[0];
    return core::is_floating(element) ? "0.0" : "(blank ())";
  }

  Phrase primitive(const Node& node, const std::vector<std::string>& operands) {
    const TypeId operand = node.children.empty() ? core::nil_type : routine_[node.children[0]].type;
    if (node.is(Primitive::SitePaths)) return {structure_.literal(program_.site_paths(), true)};
    if (node.is(Primitive::Attempt))
      return {concat("attempt ", structure_.functions.at(program_.applier_of(operand)), ' ', operands[0]), true};
    std::string pattern;
    if (program_.is_growing(operand)) {
      pattern = pattern_for_ints(node.primitive());
    } else if (node.is(Primitive::Narrow) || node.is(Primitive::Widen)) {
      pattern = program_.is_growing(node.type) ? "Whole.of_word $a" : pattern_to_convert(operand, node.type);
    } else {
      pattern = node.is(Primitive::Identical) && !core::is_number(operand) ? "$a == $b" : pattern_of(node.primitive());
    }
    return {expand(pattern,
                   [&](char which) {
                     if (which == 't') return structure_.type(node.type);
                     return which == 'f' ? blank_in(node.type) : operands[which - 'a'];
                   }),
            pattern != "$a"};
  }

  Structure& structure_;
  ClosedProgram& program_;
  FunctionId id_;
  const Routine& routine_;
  Writer& out_;
  Locals locals_;
  std::map<uint32_t, Next> exits_;
  std::map<uint32_t, std::string> repeats_;
  std::map<Choice, std::set<uint32_t>> fields_read_;
  // What the patterns around the current place call them.
  std::map<Choice, std::vector<std::string>> bound_;
  // These hold nothing if the attempt unwound.
  std::set<VariableId> attempts_;
};

}  // namespace

void write_group(Structure& structure, std::span<const FunctionId> group, Writer& out) {
  for (const FunctionId id : group)
    RoutineWriter(structure, id, out)
        .write(id == group.front() ? "let" : "and", structure.program.recursive.contains(id));
}

}  // namespace xo::source::ocaml
