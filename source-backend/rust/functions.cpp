// Writes a function or a constant. A variable is moved at its last read, and cloned at the others.
#include <algorithm>
#include <ranges>

#include "base/bug.hpp"
#include "core/interface.hpp"
#include "source-backend/rust/crate.hpp"
#include "source-backend/statements/locals.hpp"

namespace xo::source::rust {
namespace {

// `$a` is an operand, `$A` one that is only borrowed, and `$t` the result's type. One that starts with a space is
// compound.
std::string_view pattern_of(Primitive primitive) {
  using enum Primitive;
  switch (primitive) {
    case Add: return "$a.wrapping_add($b)";
    case Subtract: return "$a.wrapping_sub($b)";
    case Multiply: return "$a.wrapping_mul($b)";
    case UnsignedMultiplyHigh: return " (($a as u64 as u128 * $b as u64 as u128) >> 64) as i64";
    case CheckedAdd: return "checked($a.checked_add($b), $c)";
    case CheckedSubtract: return "checked($a.checked_sub($b), $c)";
    case CheckedMultiply: return "checked($a.checked_mul($b), $c)";
    case Quotient: return "$a.wrapping_div($b)";
    case Remainder: return "$a.wrapping_rem($b)";
    case UnsignedQuotient: return " ($a as u64 / $b as u64) as i64";
    case UnsignedRemainder: return " ($a as u64 % $b as u64) as i64";
    case And: return " $a & $b";
    case Or: return " $a | $b";
    case Xor: return " $a ^ $b";
    case ShiftLeft: return "$a.wrapping_shl($b as u32)";
    case ShiftRight: return "$a.wrapping_shr($b as u32)";
    case UnsignedShiftRight: return " ($a as u64).wrapping_shr($b as u32) as i64";
    case RotateLeft: return "$a.rotate_left($b as u32)";
    case LeadingZeros: return " $a.leading_zeros() as i64";
    case TrailingZeros: return " $a.trailing_zeros() as i64";
    case CountOnes: return " $a.count_ones() as i64";
    case Less:
    case FloatLess: return " $a < $b";
    case LessEqual:
    case FloatLessEqual: return " $a <= $b";
    case Greater:
    case FloatGreater: return " $a > $b";
    case GreaterEqual:
    case FloatGreaterEqual: return " $a >= $b";
    case UnsignedLess: return " ($a as u64) < ($b as u64)";
    case Identical: return " $a == $b";
    case Narrow:
    case Widen:
    case BoolToWord:
    case IntToFloat:
    case FloatToInt: return " $a as $t";
    case Not: return " !$a";
    case FloatAdd: return " $a + $b";
    case FloatSubtract: return " $a - $b";
    case FloatMultiply: return " $a * $b";
    case FloatDivide: return " $a / $b";
    case FloatNegate: return " -$a";
    case FloatAbsolute: return "$a.abs()";
    case SquareRoot: return "$a.sqrt()";
    case Floor: return "$a.floor()";
    case Ceiling: return "$a.ceil()";
    case Truncate: return "$a.trunc()";
    case FloatToBits: return " $a.to_bits() as i64";
    case FloatFromBits: return "f64::from_bits($a as u64)";
    case BufferNew: return "Buffer::new($a)";
    case BufferCapacity: return "$A.capacity()";
    case BufferUsed: return "$A.used()";
    case BufferSetUsed: return "$A.set_used($b)";
    case LoadByte: return "$A.load_byte($b)";
    case LoadWord: return "$A.load_word($b)";
    case StoreByte: return "$A.store_byte($b, $c)";
    case StoreWord: return "$A.store_word($b, $c)";
    case BufferCopy: return "$A.copy($b, &$C, $d, $e)";
    case SlotsNew: return "<$t>::new($a)";
    case SlotsLength: return "$A.length()";
    case SlotsGet: return "$A.get($b)";
    case SlotsTake: return "$A.take($b)";
    case SlotsSet:
    case SlotsFill: return "$A.set($b, $c)";
    case SlotsSplice: return "$a.splice($b, $c, $d)";
    case Pack: return "Int::pack($a)";
    case Unpack: return "$A.unpack()";
    case Trap: return "never::<()>()";
    case Peek: return "system::peek::<4>($a + $b)";
    case PeekAddress: return "system::peek::<8>($a + $b)";
    case Poke: return "system::poke::<4>($a + $b, $c)";
    case PokeAddress: return "system::poke::<8>($a + $b, $c)";
    case HeapStart: return "system::HEAP_START";
    case Unwind: return "unwind()";
    default: bug(concat("Rust has no primitive ", core::name_of(primitive)));
  }
}

// Where Ints grow.
std::string_view pattern_for_ints(Primitive primitive) {
  using enum Primitive;
  switch (primitive) {
    case Add: return "$A.add(&$B, 0)";
    case CheckedAdd: return "$A.add(&$B, $c)";
    case CheckedSubtract: return "$A.subtract(&$B, $c)";
    case CheckedMultiply: return "$A.multiply(&$B, $c)";
    case Quotient: return "$A.quotient(&$B)";
    case Remainder: return "$A.remainder(&$B)";
    case And: return "$A.and(&$B)";
    case Or: return "$A.or(&$B)";
    case Xor: return "$A.xor(&$B)";
    case Less: return "$A.less(&$B)";
    case LessEqual: return " !$A.greater(&$B)";
    case Greater: return "$A.greater(&$B)";
    case GreaterEqual: return " !$A.less(&$B)";
    case Identical: return "$A.same(&$B)";
    case Saturate: return "$A.saturate()";
    case IsSmall: return "$A.is_small()";
    case Widen: return "$A.low()";
    default: return pattern_of(primitive);
  }
}

class RoutineWriter {
 public:
  RoutineWriter(Crate& crate, FunctionId id, Writer& out)
      : crate_(crate),
        program_(crate.program),
        id_(id),
        routine_(program_.routines.at(id)),
        out_(out),
        locals_(routine_, program_.context.symbols, crate.values, "t"),
        last_reads_(find_liveness(program_.routines.at(id))),
        group_(program_.tail_group(id)) {}

  void write() {
    const core::Function& function = routine_.function;
    const std::string& name = crate_.functions.at(id_);
    const std::string result = crate_.type(function.result);
    out_.gap();
    if (crate_.is_const(id_)) {
      out_.comment(program_.documentation_of(function.info.name));
      return out_.line("pub const ", name, ": ", result, " = ", value(routine_.body[0].value).text, ';');
    }
    if (function.is_constant) out_.open("thread_local! {");
    if (!function.info.is_lambda) out_.comment(program_.documentation_of(function.info.name));
    if (function.is_constant) {
      out_.open("static ", name, ": ", result, " = (|| {");
      write_block(routine_.body, true);
      out_.close("})();");
      return out_.close("}");
    }
    write_head(name, result);
    if (function.info.import) {
      write_host_closure(result);
    } else {
      if (program_.recursive.contains(id_)) out_.line("check_stack();");
      if (routine_.has_links) out_.line("let mut result = List::Empty;\nlet mut hole = &mut result;");
      write_block(routine_.body, true);
    }
    out_.close("}");
  }

 private:
  TypeId type_of(VariableId variable) const { return routine_.function.variables[variable].type; }

  void write_head(const std::string& name, const std::string& result) {
    const core::FunctionInfo& info = routine_.function.info;
    if (info.inlining != core::Inlining::ByCost)
      out_.line(info.inlining == core::Inlining::Always ? "#[inline]" : "#[inline(never)]");
    std::vector<std::string> parameters;
    parameters.reserve(routine_.function.parameters.size() + 1);
    for (const VariableId each : routine_.function.parameters)
      parameters.push_back(concat(routine_.sets.size() > each.index && routine_.sets[each] > 0 ? "mut " : "",
                                  locals_[each], ": ", crate_.type(type_of(each))));
    if (group_ != 0) parameters.emplace_back("depth: u32");
    out_.open("fn ", name, '(', comma_separated(parameters), ") -> ",
              group_ != 0 ? concat("Step<", result, '>') : result, " {");
  }

  void write_host_closure(const std::string& result) {
    const auto given = std::span(routine_.function.parameters).subspan(1);
    out_.line(locals_[routine_.function.parameters[0]], ".downcast_ref::<Box<dyn Fn(",
              comma_separated(given, [&](VariableId each) { return crate_.type(type_of(each)); }), ") -> ", result,
              ">>().unwrap()(", comma_separated(given, [&](VariableId each) { return locals_[each]; }), ')');
  }

  void write_block(const Block& block, bool gives_result = false) {
    for (const Statement& statement : block) write_statement(statement, gives_result && &statement == &block.back());
  }

  void write_statement(const Statement& statement, bool is_last) {
    using enum Statement::Kind;
    switch (statement.kind) {
      case Declare:
        return out_.line("let mut ", locals_[statement.variable], ": ", crate_.type(type_of(statement.variable)), ';');
      case Set: {
        if (routine_[statement.value].is(Primitive::Attempt)) attempts_.insert(statement.variable);
        const std::string_view start = routine_.sets[statement.variable] > 1 ? "let mut " : "let ";
        return out_.line(statement.declares ? start : "", locals_[statement.variable], " = ",
                         value(statement.value).text, ';');
      }
      case Do: return out_.line(value(statement.value).text, ';');
      case Return: return write_return(statement.value, is_last);
      case Link: return out_.line("hole = hole.link(", value(statement.value).text, ");");
      case Switch: return write_switch(statement, is_last);
      case Scope:
      case Loop:
        out_.open(statement.kind == Scope ? "'block_" : "'loop_", statement.label,
                  statement.kind == Scope ? ": {" : ": loop {");
        write_block(statement.blocks[0]);
        return out_.close("}");
      case Break: return out_.line("break 'block_", statement.label, ';');
      case Repeat: return out_.line("continue 'loop_", statement.label, ';');
      case Unreachable: return out_.line("unreachable!()");
    }
  }

  void write_return(NodeId id, bool is_last) {
    const auto give = [&](const auto&... text) { is_last ? out_.line(text...) : out_.line("return ", text..., ';'); };
    const Node& node = routine_[id];
    if (routine_.has_links) {
      out_.line("*hole = ", value(id).text, ';');
      return give("result");
    }
    if (group_ == 0) return give(value(id).text);
    if (node.op != Op::Call || program_.tail_group(node.function()) != group_)
      return give("Step::Done(", value(id).text, ')');
    std::string arguments;
    for (const NodeId child : node.children)
      append(arguments, ", ", locals_.take("argument"), " = ", value(child).text);
    give("tail_call!(depth, ", crate_.functions.at(node.function()), arguments, ')');
  }

  void write_switch(const Statement& choice, bool is_last) {
    const TypeId type = routine_[choice.value].type;
    const std::string subject = place(choice.value).operand();
    const auto pattern = [&](int64_t key) {
      if (program_.is_growing(type)) return concat("Small(", key, ')');
      return core::is_number(type) ? number_literal(key, type) : crate_.pattern(type, static_cast<uint32_t>(key));
    };
    if (choice.keys.size() > 1) {
      out_.open("match ", subject, " {");
      for (size_t index = 0; index < choice.blocks.size(); ++index) {
        out_.open(index < choice.keys.size() ? pattern(choice.keys[index]) : "_", " => {");
        write_block(choice.blocks[index], is_last);
        out_.close("}");
      }
      return out_.close("}");
    }
    const bool is_reversed = choice.blocks[0].empty();
    const bool is_negated = type == core::bool_type ? is_reversed == (choice.keys[0] == true_key) : is_reversed;
    out_.open("if ", is_negated ? "!" : "",
              type == core::bool_type ? subject : concat("matches!(", subject, ", ", pattern(choice.keys[0]), ')'),
              " {");
    write_block(choice.blocks[is_reversed ? 1 : 0], is_last);
    if (!is_reversed && !choice.blocks[1].empty()) {
      out_.reopen("} else {");
      write_block(choice.blocks[1], is_last);
    }
    out_.close("}");
  }

  // What can be borrowed, or read a field of.
  Phrase place(NodeId id) {
    const Node& node = routine_[id];
    if (node.op == Op::Variable && !attempts_.contains(node.variable())) return {locals_[node.variable()]};
    if (node.op != Op::Field) return value(id);
    return {place(node.children[0]).operand() +
            crate_.access(routine_[node.children[0]].type, node.variant, node.target)};
  }

  VariableId root_of(NodeId id) const {
    const Node& node = routine_[id];
    if (node.op == Op::Field) return root_of(node.children[0]);
    return node.op == Op::Variable ? node.variable() : VariableId();
  }

  bool can_move(NodeId id) const {
    const Node& node = routine_[id];
    if (node.op == Op::Field) return !crate_.is_indirect(routine_[node.children[0]].type) && can_move(node.children[0]);
    return node.op != Op::Variable || (last_reads_.contains(id) && !std::ranges::contains(borrowed_, node.variable()));
  }

  std::vector<std::string> values(const core::NodeList& ids) {
    std::vector<std::string> texts;
    for (const NodeId id : ids) texts.push_back(value(id).text);
    return texts;
  }

  Phrase value(NodeId id) {
    const Node& node = routine_[id];
    switch (node.op) {
      case Op::Number:
        if (program_.is_growing(node.type)) return {concat("Small(", node.value, ')')};
        return {number_literal(node.value, node.type), node.value < 0};
      case Op::Bytes:
        return {concat("Buffer::Literal(", quoted(Syntax::Rust, program_.context.symbols[Symbol(node.target)]), ')')};
      case Op::Site: return {number_literal(program_.site_number(node), node.type)};
      case Op::Variable:
        if (attempts_.contains(node.variable())) return {locals_[node.variable()] + ".clone().unwrap()"};
        [[fallthrough]];
      case Op::Field: return {place(id).text + (crate_.is_copy(node.type) || can_move(id) ? "" : ".clone()")};
      case Op::Global: return {concat("get(&", crate_.globals.at(node.global()), ')')};
      case Op::SetGlobal:
        if (node.children.empty()) return {"()"};
        return {concat("set(&", crate_.globals.at(node.global()), ", ", value(node.children[0]).text, ')')};
      case Op::Constant: return {crate_.read_constant(node.function())};
      case Op::Call: return {crate_.call(node.function(), values(node.children))};
      case Op::Primitive: return primitive(node);
      case Op::Construct:
        if (const auto text = literal_of(program_, routine_, node))
          return {concat("text(", quoted(Syntax::Rust, *text), ')')};
        return {crate_.construct(node.type, node.variant, values(node.children)), !node.children.empty()};
      case Op::Switch: return conditional(node);
      default: bug(concat(routine_.function.info.name, " has a value that Rust cannot take"));
    }
  }

  Phrase conditional(const Node& node) {
    const auto is = [&](size_t index, uint32_t truth) {
      const Node& outcome = routine_[node.children[index]];
      return outcome.op == Op::Construct && outcome.type == core::bool_type && outcome.variant == truth;
    };
    const std::string condition = value(node.children[0]).operand();
    if (is(1, core::true_variant)) return {concat(condition, " || ", value(node.children[2]).operand()), true};
    if (is(2, core::false_variant)) return {concat(condition, " && ", value(node.children[1]).operand()), true};
    return {
        concat("if ", condition, " { ", value(node.children[1]).text, " } else { ", value(node.children[2]).text, " }"),
        true};
  }

  std::string_view pattern_for(const Node& node) {
    const TypeId operand = node.children.empty() ? core::nil_type : routine_[node.children[0]].type;
    if (node.is(Primitive::Narrow) && program_.is_growing(node.type)) return "Small($a)";
    if (program_.is_growing(operand)) return pattern_for_ints(node.primitive());
    if (!node.is(Primitive::Identical) || crate_.is_copy(operand)) return pattern_of(node.primitive());
    crate_.compared.insert(operand);
    return operand == core::buffer_type || program_.core.types[operand].kind != TypeKind::External
               ? "$A.same(&$B)"
               : "Rc::ptr_eq(&$A, &$B)";
  }

  Phrase primitive(const Node& node) {
    if (node.is(Primitive::SitePaths)) return {concat("text(", quoted(Syntax::Rust, program_.site_paths()), ')')};
    if (node.is(Primitive::KeepAlive)) return {"()"};
    if (node.is(Primitive::Attempt))
      return {concat("attempt(|| ",
                     crate_.call(program_.applier_of(routine_[node.children[0]].type), values(node.children)), ')')};
    const std::string_view pattern = pattern_for(node);
    const size_t borrowed_before = borrowed_.size();
    const std::string text = expand(pattern.substr(pattern.starts_with(' ') ? 1 : 0), [&](char which) {
      if (which == 't') return crate_.type(node.type);
      if (which >= 'a') return value(node.children[which - 'a']).operand();
      const std::string lent = place(node.children[which - 'A']).operand();
      borrowed_.push_back(root_of(node.children[which - 'A']));
      return lent;
    });
    borrowed_.resize(borrowed_before);
    return {text, pattern.starts_with(' ')};
  }

  Crate& crate_;
  ClosedProgram& program_;
  FunctionId id_;
  const Routine& routine_;
  Writer& out_;
  Locals locals_;
  std::set<NodeId> last_reads_;
  uint32_t group_;
  // These hold nothing if the attempt unwound.
  std::set<VariableId> attempts_;
  // By operands of the value that is being written, so a later one cannot move them.
  std::vector<VariableId> borrowed_;
};

}  // namespace

void write_function(Crate& crate, FunctionId id, Writer& out) {
  RoutineWriter(crate, id, out).write();
}

}  // namespace xo::source::rust
