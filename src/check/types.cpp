#include "check/types.hpp"

#include <algorithm>
#include <unordered_set>

namespace xo::check {
namespace {

constexpr size_t argument_block_size = 4096;
// Remembering the pairs that were compared pays off only for large types.
constexpr size_t pairs_before_remembering = 64;

bool admits(Numeric numeric, DefinitionId type) {
  if (numeric == Numeric::No) return true;
  const std::optional<uint32_t> format = prelude::number_format(type);
  return format && (numeric == Numeric::Any || number_formats[*format].is_float == (numeric == Numeric::Floating));
}

}  // namespace

// Construction

Types::Types() {
  add({.kind = TypeKind::Error, .is_closed = true});
}

TypeId Types::add(Node node) {
  if (!node.plain) node.plain = TypeId(nodes_.size());
  return nodes_.add(node);
}

std::span<TypeId> Types::allocate(size_t count) {
  if (argument_blocks_.empty() || argument_blocks_.back().size() + count > argument_blocks_.back().capacity()) {
    argument_blocks_.emplace_back().reserve(std::max(count, argument_block_size));
  }
  std::vector<TypeId>& block = argument_blocks_.back();
  block.resize(block.size() + count);
  return std::span(block).last(count);
}

TypeId Types::add_compound(TypeKind kind, DefinitionId definition, std::span<const TypeId> arguments,
                           bool keep_variants) {
  const std::span<TypeId> stored = allocate(arguments.size());
  bool is_closed = true;
  for (size_t index = 0; index < arguments.size(); ++index) {
    stored[index] = keep_variants ? resolve(arguments[index]) : without_variants(arguments[index]);
    is_closed = is_closed && nodes_[stored[index]].is_closed;
  }
  return add({.kind = kind,
              .is_closed = is_closed,
              .definition = definition,
              .count = static_cast<uint32_t>(stored.size()),
              .arguments = stored.data()});
}

TypeId Types::compound(TypeKind kind, DefinitionId definition, std::span<const TypeId> arguments) {
  const TypeId plain = add_compound(kind, definition, arguments, false);
  const auto has_variants = [&](TypeId argument) { return without_variants(argument) != resolve(argument); };
  if (kind == TypeKind::Named || std::ranges::none_of(arguments, has_variants)) return plain;
  const TypeId type = add_compound(kind, definition, arguments, true);
  nodes_[type].plain = plain;
  return type;
}

TypeId Types::variable(Role role, Symbol name) {
  return add({.kind = TypeKind::Variable, .role = role, .name = name});
}

TypeId Types::number(Numeric numeric) {
  const DefinitionId usual = numeric == Numeric::Floating ? prelude::float_type : prelude::int_type;
  return add({.kind = TypeKind::Variable, .numeric = numeric, .definition = usual});
}

TypeId Types::named(DefinitionId definition, std::span<const TypeId> arguments) {
  return compound(TypeKind::Named, definition, arguments);
}

TypeId Types::tuple(std::span<const TypeId> elements) {
  return compound(TypeKind::Tuple, {}, elements);
}

TypeId Types::function(std::span<const TypeId> signature) {
  return compound(TypeKind::Function, {}, signature);
}

TypeId Types::with_arguments(TypeId type, std::span<const TypeId> replacements) {
  if (std::ranges::equal(arguments(type), replacements, {}, [&](TypeId each) { return resolve(each); })) return type;
  const TypeId rebuilt = compound(kind(type), definition(type), replacements);
  const std::optional<uint32_t> known = variant(type);
  return known ? with_variant(rebuilt, *known) : rebuilt;
}

TypeId Types::with_variant(TypeId named, uint32_t variant) {
  Node node = nodes_[resolve(named)];
  node.variant = variant;
  node.walk = 0;
  return add(node);
}

std::optional<uint32_t> Types::variant(TypeId type) const {
  const uint32_t variant = nodes_[resolve(type)].variant;
  return variant == no_variant ? std::nullopt : std::optional(variant);
}

bool Types::is_open(TypeId type) const {
  const Node& node = nodes_[type];
  return node.kind == TypeKind::Variable && (node.role == Role::Flexible || node.role == Role::Pinned);
}

Types::Node& Types::edit(TypeId type) {
  if (!trials_.empty()) undo_.emplace_back(type, nodes_[type]);
  return nodes_[type];
}

void Types::set_role(TypeId variable, Role role) {
  edit(variable).role = role;
}

// Walks

// Visits each node that may have a variable, after its arguments. Marks those that turn out to have none.
template <typename Visit>
void Types::walk_open(TypeId type, Visit visit) {
  ++walk_;
  const auto enter = [&](TypeId next) {
    next = resolve(next);
    Node& node = nodes_[next];
    if (node.is_closed || node.walk == walk_) return;
    node.walk = walk_;
    path_.emplace_back(next, 0);
  };
  const auto is_closed = [&](TypeId argument) { return nodes_[resolve(argument)].is_closed; };
  enter(type);
  while (!path_.empty()) {
    const TypeId current = path_.back().first;
    const std::span<const TypeId> parts = arguments(current);
    if (path_.back().second < parts.size()) {
      enter(parts[path_.back().second++]);
      continue;
    }
    path_.pop_back();
    if (kind(current) != TypeKind::Variable && std::ranges::all_of(parts, is_closed)) {
      edit(current).is_closed = true;
    } else {
      visit(current);
    }
  }
}

// The type with the images of its arguments, or itself if they are unchanged.
TypeId Types::rebuild(TypeId type) {
  images_.clear();
  for (TypeId argument : arguments(type)) {
    argument = resolve(argument);
    images_.push_back(nodes_[argument].is_closed ? argument : nodes_[argument].image);
  }
  return with_arguments(type, images_);
}

template <typename Replace>
TypeId Types::copy(TypeId type, Replace replace) {
  type = resolve(type);
  walk_open(type, [&](TypeId part) {
    const TypeId image = kind(part) == TypeKind::Variable ? replace(part) : rebuild(part);
    nodes_[part].image = image;
  });
  return nodes_[type].is_closed ? type : nodes_[type].image;
}

TypeId Types::instantiate(TypeId type) {
  return copy(type,
              [&](TypeId old) { return role(old) == Role::Generic || role(old) == Role::Released ? variable() : old; });
}

TypeId Types::instantiate_released(TypeId type, std::vector<Instance>& instances) {
  return copy(type, [&](TypeId old) {
    return role(old) == Role::Released ? instances.emplace_back(old, variable()).replacement : old;
  });
}

TypeId Types::substitute(TypeId type, std::span<const TypeId> variables, std::span<const TypeId> replacements) {
  return copy(type, [&](TypeId old) {
    const auto found = std::ranges::find(variables, old);
    return found == variables.end() ? old : replacements[static_cast<size_t>(found - variables.begin())];
  });
}

size_t Types::generalise(TypeId type) {
  size_t open_nodes = 0;
  walk_open(type, [&](TypeId part) {
    ++open_nodes;
    if (kind(part) == TypeKind::Variable && role(part) != Role::Pinned) set_role(part, Role::Generic);
  });
  return open_nodes;
}

std::vector<TypeId> Types::variables_in(TypeId type) {
  std::vector<TypeId> found;
  walk_open(type, [&](TypeId part) {
    if (kind(part) == TypeKind::Variable) found.push_back(part);
  });
  return found;
}

std::vector<DefinitionId> Types::definitions_in(TypeId type) {
  ++walk_;
  std::vector<DefinitionId> found;
  images_.assign(1, type);
  while (!images_.empty()) {
    const TypeId part = resolve(images_.back());
    images_.pop_back();
    if (std::exchange(nodes_[part].walk, walk_) == walk_) continue;
    if (definition(part)) found.push_back(definition(part));
    images_.insert(images_.end(), arguments(part).begin(), arguments(part).end());
  }
  return found;
}

// Unification

// Leaves both with the number types that both allow, and tells whether there are any.
bool Types::join_numerics(TypeId left, TypeId right) {
  if (nodes_[left].numeric == nodes_[right].numeric) return true;
  const auto is_loose = [&](TypeId variable, Numeric loose) { return nodes_[variable].numeric == loose; };
  if (is_loose(right, Numeric::No) || (is_loose(right, Numeric::Any) && !is_loose(left, Numeric::No)))
    std::swap(left, right);
  if (!is_loose(left, Numeric::No) && !is_loose(left, Numeric::Any)) return false;
  edit(left).numeric = nodes_[right].numeric;
  nodes_[left].definition = nodes_[right].definition;
  return true;
}

void Types::join_variables(TypeId left, TypeId right) {
  if (nodes_[left].rank < nodes_[right].rank) std::swap(left, right);
  if (nodes_[left].rank == nodes_[right].rank) ++edit(left).rank;
  if (role(right) == Role::Pinned) set_role(left, Role::Pinned);
  edit(right).link = left;
}

Unified Types::link(TypeId variable, TypeId type) {
  if (!admits(nodes_[variable].numeric, definition(type))) return Unified::Mismatch;
  const bool is_pinned = role(variable) == Role::Pinned;
  Unified result = Unified::Yes;
  walk_open(type, [&](TypeId part) {
    if (part == variable) result = Unified::Infinite;
    if (!is_pinned || kind(part) != TypeKind::Variable) return;
    if (is_open(part)) {
      set_role(part, Role::Pinned);
    } else {
      result = Unified::GenericGlobal;
    }
  });
  if (result == Unified::Yes) edit(variable).link = type;
  return result;
}

// What the type that was reported would have fixed is not to be reported as unknown.
void Types::spread_error(TypeId type) {
  walk_open(type, [&](TypeId part) {
    if (is_open(part)) edit(part).link = error;
  });
}

// At least one of the two different types is a variable or the error type.
Unified Types::equate_leaf(TypeId left, TypeId right, Linking linking) {
  if (left == error || right == error) {
    if (linking != Linking::None) spread_error(left == error ? right : left);
    return Unified::Yes;
  }
  if (linking == Linking::None)
    return definition(left) && definition(left) == definition(right) ? Unified::Yes : Unified::Mismatch;
  if (!is_open(left)) std::swap(left, right);
  if (is_open(left)) {
    if (!is_open(right)) return link(left, right);
    if (!join_numerics(left, right)) return Unified::Mismatch;
    join_variables(left, right);
    return Unified::Yes;
  }
  if (linking != Linking::Merging || kind(left) != kind(right)) return Unified::Mismatch;
  join_variables(left, right);
  ++merges_;
  return Unified::Yes;
}

Unified Types::equate(TypeId left, TypeId right, Linking linking) {
  std::unordered_set<uint64_t> compared;
  size_t pairs = 0;
  const auto is_leaf = [&](TypeId type) { return type == error || kind(type) == TypeKind::Variable; };
  equations_.assign(1, {left, right});
  while (!equations_.empty()) {
    left = without_variants(equations_.back().first);
    right = without_variants(equations_.back().second);
    equations_.pop_back();
    if (left == right) continue;
    if (is_leaf(left) || is_leaf(right)) {
      if (const Unified result = equate_leaf(left, right, linking); result != Unified::Yes) return result;
      continue;
    }
    const Node& first = nodes_[left];
    const Node& second = nodes_[right];
    if (first.kind != second.kind || first.definition != second.definition || first.count != second.count) {
      return Unified::Mismatch;
    }
    const uint64_t pair = (uint64_t{left.index} << 32U) | right.index;
    if (++pairs > pairs_before_remembering && !compared.insert(pair).second) continue;
    for (uint32_t index = first.count; index-- > 0;) {
      equations_.emplace_back(first.arguments[index], second.arguments[index]);
    }
  }
  return Unified::Yes;
}

Unified Types::unify(TypeId left, TypeId right) {
  return without_variants(left) == without_variants(right) ? Unified::Yes : equate(left, right, Linking::Unknown);
}

Unified Types::unify_merging(TypeId left, TypeId right, bool& merged) {
  const size_t before = merges_;
  const Unified result = equate(left, right, Linking::Merging);
  merged = merged || merges_ != before;
  return result;
}

bool Types::same(TypeId left, TypeId right) {
  return equate(left, right, Linking::None) == Unified::Yes;
}

Types::Extent Types::extent() const {
  return {nodes_.size(), argument_blocks_.size(), argument_blocks_.empty() ? 0 : argument_blocks_.back().size()};
}

void Types::shrink_to(Extent extent) {
  nodes_.resize(extent.nodes);
  argument_blocks_.resize(extent.blocks);
  if (extent.blocks > 0) argument_blocks_.back().resize(extent.in_last_block);
}

void Types::end_trial(bool keep_changes) {
  for (; !keep_changes && undo_.size() > trials_.back(); undo_.pop_back())
    nodes_[undo_.back().first] = undo_.back().second;
  trials_.pop_back();
  if (trials_.empty()) undo_.clear();
}

bool Types::try_fix(std::span<const Instance> instances) {
  begin_trial();
  for (const Instance& instance : instances) {
    if (role(instance.variable) == Role::Released) set_role(instance.variable, Role::Flexible);
  }
  const bool agree = std::ranges::all_of(
      instances, [&](const Instance& each) { return unify(each.variable, each.replacement) == Unified::Yes; });
  end_trial(agree);
  return agree;
}

}  // namespace xo::check
