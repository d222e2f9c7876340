// Unless Ints grow, a segment of 64 bits or more can hold a number that no Int can, and reading that is a failure. A
// clause that does not match must have no effect, so such a segment is read only once its clause is chosen. Until then,
// sizes and the comparisons of a guard look at the bits themselves.
//
//   <<n:64, "N">> if n > 0 -> n   =>   require is_int(64, 8, 'N'); require compare(0, 64, 0) > 0; n = get_int(0, 64)
#include <algorithm>
#include <utility>

#include "core/lower/function_lowering.hpp"

namespace xo::core {

using Operator = ast::BinaryOperator;

NodeList FunctionLowering::place_of(const WideInt& wide) {
  return {use_variable(wide.subject), use_variable(wide.offset), use_variable(wide.size), boolean(wide.is_signed),
          boolean(wide.little_endian)};
}

const WideInt* FunctionLowering::unread_int(ast::ExprId expr) const {
  const auto* local = std::get_if<check::LocalId>(&typed.references[expr]);
  const auto found = local != nullptr ? unread_ints_.find(*local) : unread_ints_.end();
  return found == unread_ints_.end() ? nullptr : &found->second;
}

bool FunctionLowering::put_off_reading(ast::PatternId name, const WideInt& wide) {
  const auto* local = std::get_if<check::LocalId>(&typed.pattern_references[name]);
  if (local != nullptr) unread_ints_[*local] = wide;
  return local != nullptr;
}

NodeId FunctionLowering::read_now(ast::PatternId name) {
  const auto local = std::get<check::LocalId>(typed.pattern_references[name]);
  const WideInt wide = unread_ints_.extract(local).mapped();
  return unused_reads_[local].emplace_back(call_at(wide.span, Hook::GetInt, place_of(wide)));
}

// A number that only a guard or a size has looked at need not fit.
void FunctionLowering::excuse_unused_reads() {
  for (const auto& [local, reads] : unused_reads_) {
    for (const NodeId id : reads) {
      Node& read = function.nodes[id];
      read.target = whole.function_of(Hook::GetClampedInt).index;
      read.children = read.children.first(read.children.size() - 1);
    }
  }
}

NodeId FunctionLowering::compare_unread(const ast::Operators& run) {
  const auto [op, span, operand] = run.rest[0];
  const bool compares = op <= Operator::GreaterEqual && op >= Operator::Less;
  if (run.rest.size() != 1 || (!compares && op != Operator::Equal && op != Operator::NotEqual)) return {};
  const WideInt* left = unread_int(run.first);
  const WideInt* right = unread_int(operand);
  if (left == nullptr && right == nullptr) return {};
  NodeList arguments = place_of(left != nullptr ? *left : *right);
  if (left != nullptr && right != nullptr) {
    arguments.append(place_of(*right));
    return binary(op, span, call(Hook::CompareSegments, std::move(arguments)), word(0));
  }
  arguments.push_back(lower(left != nullptr ? operand : run.first));
  const NodeId order = call(Hook::CompareSegment, std::move(arguments));
  return left != nullptr ? binary(op, span, order, word(0)) : binary(op, span, word(0), order);
}

NodeId FunctionLowering::lower_pattern_size(ast::ExprId size) {
  if (grows(int_type)) return nearest_word(lower(size));
  if (const WideInt* wide = unread_int(size)) return widen(call(Hook::GetClampedInt, place_of(*wide)));
  const auto& node = syntax.exprs[size].node;
  if (const auto* block = std::get_if<ast::Block>(&node); block != nullptr && block->statements.size() == 1)
    return lower_pattern_size(block->statements[0]);
  const auto* run = std::get_if<ast::Operators>(&node);
  // A division could bring a number that was too large back into range.
  const auto divides = [](const ast::Operation& step) {
    return step.op == Operator::Divide || step.op == Operator::Remainder;
  };
  const bool must_wrap = overflow_ == Overflow::Wrap && unread_ints_.empty();
  if (run == nullptr || must_wrap || std::ranges::any_of(run->rest, divides)) return widen(lower(size));
  NodeList steps;
  VariableId result = bind(steps, lower_pattern_size(run->first));
  for (const auto& [op, span, operand] : run->rest) {
    const Hook sum = op == Operator::Add ? Hook::AddSizes : Hook::SubtractSizes;
    const Hook hook = op == Operator::Multiply ? Hook::MultiplySizes : sum;
    result = bind(steps, call_at(span, hook, {get(result), lower_pattern_size(operand)}));
  }
  return sequence(std::move(steps), get(result));
}

}  // namespace xo::core
